#include "crash.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <ctime>

#include <dlfcn.h>
#include <execinfo.h>
#include <unistd.h>

#include "activity.hpp"
#include "log/log.hpp"

namespace strake::kernel {
namespace {

constexpr std::size_t crash_stack_size = 131072;
constexpr std::time_t seconds_for_report = 5;

/// The module whose code is innermost on the stack, going by the names of the loader's copies.
std::string_view module_among(std::span<void* const> frames) {
    constexpr std::string_view folder = "/images/";
    for (const void* frame : frames) {
        Dl_info info{};
        if (::dladdr(frame, &info) == 0) continue;
        const std::string_view path = info.dli_fname;
        const std::size_t at = path.rfind(folder);
        if (at == std::string_view::npos || !path.ends_with(".so")) continue;
        const std::string_view file = path.substr(at + folder.size());
        return file.substr(0, file.rfind('-'));
    }
    return {};
}

/// Allocates nothing: the heap may be what broke.
void report_crash(int signal) {
    std::array<void*, 64> frames{};
    const auto stack = std::span{frames}.first(
        static_cast<std::size_t>(::backtrace(frames.data(), frames.size())));
    const Activity* activity = this_thread_activity();
    const Symbol* module = activity != nullptr ? activity->module.load() : nullptr;
    const Symbol* handler = activity != nullptr ? activity->handler.load() : nullptr;
    const std::string_view name = sigabbrev_np(signal);
    constexpr std::string_view advice =
        ". What was acknowledged is stored; start the server again.";
    if (module != nullptr && handler != nullptr) {
        Log::last_words(
            {"SIG", name, " in '", handler->text, "' of module '", module->text, "'", advice},
            stack);
    } else if (const std::string_view owner = module_among(stack); !owner.empty()) {
        Log::last_words({"SIG", name, " in a thread of module '", owner, "'", advice}, stack);
    } else {
        Log::last_words({"SIG", name, advice}, stack);
    }
}

void on_crash(int signal) {
    // A bug often hits several workers at once. The others must not end the process mid-report.
    static constinit std::atomic<pid_t> reporter{0};
    pid_t first = 0;
    if (reporter.compare_exchange_strong(first, ::gettid())) {
        report_crash(signal);
    } else if (first != ::gettid()) {
        const timespec patience{.tv_sec = seconds_for_report, .tv_nsec = 0};
        ::nanosleep(&patience, nullptr);
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

Activity*& this_thread_activity() {
    static thread_local Activity* activity = nullptr;
    return activity;
}

void report_crashes() {
    // The first call loads the unwinder, which a signal handler could not do.
    std::array<void*, 1> frame{};
    ::backtrace(frame.data(), frame.size());
    struct sigaction action{};
    action.sa_handler = on_crash;
    action.sa_flags = static_cast<int>(SA_ONSTACK | SA_NODEFER);
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
        ::sigaction(signal, &action, nullptr);
}

CrashStack::CrashStack() {
    stack_t stack{};
    // A sanitizer may have set up its own.
    if (::sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
    memory_.resize(crash_stack_size);
    stack = {memory_.data(), 0, memory_.size()};
    ::sigaltstack(&stack, nullptr);
}

CrashStack::~CrashStack() {
    const stack_t none{nullptr, SS_DISABLE, 0};
    if (!memory_.empty()) ::sigaltstack(&none, nullptr);
}

}  // namespace strake::kernel
