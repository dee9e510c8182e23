#include "crash.hpp"

#include <array>
#include <csignal>
#include <cstring>

#include <dlfcn.h>
#include <execinfo.h>
#include <unistd.h>

#include "activity.hpp"

namespace strake::kernel {
namespace {

constexpr std::size_t crash_stack_size = 131072;

void say(std::initializer_list<std::string_view> pieces) {
    for (const std::string_view piece : pieces) {
        if (::write(STDERR_FILENO, piece.data(), piece.size()) < 0) return;
    }
}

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
void on_crash(int signal) {
    std::array<void*, 64> frames{};
    const int depth = ::backtrace(frames.data(), frames.size());
    const Activity* activity = this_thread_activity();
    const Symbol* module = activity != nullptr ? activity->module.load() : nullptr;
    const Symbol* handler = activity != nullptr ? activity->handler.load() : nullptr;
    say({"fatal: SIG", sigabbrev_np(signal)});
    if (module != nullptr && handler != nullptr) {
        say({" in '", handler->text, "' of module '", module->text, "'"});
    } else if (const auto name = module_among({frames.data(), static_cast<std::size_t>(depth)});
               !name.empty()) {
        say({" in a thread of module '", name, "'"});
    }
    say({". What was acknowledged is stored; start the server again.\n"});
    ::backtrace_symbols_fd(frames.data(), depth, STDERR_FILENO);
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
    action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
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
