#include "stop_signals.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>

#include <sys/signalfd.h>
#include <unistd.h>

namespace strake::kernel {
namespace {

/// False under other tracers, such as strace.
bool is_under_debugger() {
    std::ifstream status{"/proc/self/status"};
    std::string word;
    while (status >> word && word != "TracerPid:") {
    }
    std::string tracer;
    status >> tracer;
    std::string name;
    std::ifstream{"/proc/" + tracer + "/comm"} >> name;
    return name.starts_with("gdb") || name.starts_with("lldb");
}

Descriptor take_over_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    return Descriptor{::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK)};
}

}  // namespace

StopSignals::StopSignals(TaskState& stop) : stop_(stop), signals_(take_over_signals()) {}

void StopSignals::look() {
    signalfd_siginfo info{};
    if (::read(signals_.get(), &info, sizeof info) <= 0) return;
    // A debugger interrupts with SIGINT, but never sees one that is read from a descriptor.
    if (info.ssi_signo == SIGINT && is_under_debugger()) {
        std::raise(SIGTRAP);
        return;
    }
    if (first_ && Steady::now() - *first_ > std::chrono::seconds{1}) {
        std::fputs("strake: stopping at once; what was acknowledged is stored\n", stderr);
        std::_Exit(EXIT_FAILURE);
    }
    first_ = first_.value_or(Steady::now());
    stop_.cancelled = true;
    asked_.raise();
}

}  // namespace strake::kernel
