#include "terminal.hpp"

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <strake/internal/command_line.hpp>

#include "display.hpp"

namespace strake::ctl {
namespace {

constexpr Canvas classic_screen{.columns = 80, .rows = 24};

Descriptor catch_signals() {
    sigset_t caught;
    sigemptyset(&caught);
    for (const int number : {SIGINT, SIGTERM, SIGWINCH, SIGCONT}) sigaddset(&caught, number);
    // Blocking it would undo `nohup`.
    struct sigaction on_hangup{};
    sigaction(SIGHUP, nullptr, &on_hangup);
    if (on_hangup.sa_handler != SIG_IGN) sigaddset(&caught, SIGHUP);
    Descriptor descriptor{::signalfd(-1, &caught, SFD_NONBLOCK | SFD_CLOEXEC)};
    if (descriptor) pthread_sigmask(SIG_BLOCK, &caught, nullptr);
    return descriptor;
}

[[noreturn]] void refuse_closed_output() {
    refuse(output_closed, "standard output was closed");
}

}  // namespace

bool Terminal::is_screen(int descriptor) {
    const char* kind = ::secure_getenv("TERM");
    return ::isatty(descriptor) == 1 && kind != nullptr && std::string_view{kind} != "dumb";
}

Canvas Terminal::canvas(int descriptor) {
    winsize size{};
    if (::ioctl(descriptor, TIOCGWINSZ, &size) != 0) return {};
    Canvas canvas =
        size.ws_col > 0 && size.ws_row > 0 ? Canvas{size.ws_col, size.ws_row} : classic_screen;
    const char* no_colour = ::secure_getenv("NO_COLOR");
    canvas.colours = is_screen(descriptor) && (no_colour == nullptr || *no_colour == '\0');
    return canvas;
}

void Terminal::print(std::string_view text) {
    while (!text.empty()) {
        // A write that blocked, as to a pager that is not reading, could not be interrupted.
        pollfd room{STDOUT_FILENO, POLLOUT, 0};
        if (signals_ && ::poll(&room, 1, 0) == 0) {
            if (wait_on(STDOUT_FILENO, POLLOUT, for_ever) == Event::interrupt) return;
            continue;
        }
        const ssize_t written =
            ::write(STDOUT_FILENO, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF));
        if (written >= 0) {
            text.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno == EPIPE) {
            refuse_closed_output();
        } else if (errno != EINTR && errno != EAGAIN) {
            refuse("unwritable",
                   "the command ran, but its result cannot be written: ", error_text(errno));
        }
    }
}

void Terminal::print_aside(std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = ::write(STDERR_FILENO, text.data(), text.size());
        if (written <= 0) return;
        text.remove_prefix(static_cast<std::size_t>(written));
    }
}

void Terminal::note(std::string_view message) {
    print_aside(cat("strakectl: ", in_marked_lines(message), "\n"));
}

int Terminal::signals() {
    if (!signals_) signals_ = catch_signals();
    return signals_.get();
}

int Terminal::interrupts() {
    signalfd_siginfo signal{};
    while (::read(signals(), &signal, sizeof signal) == sizeof signal) {
        if (signal.ssi_signo == SIGWINCH || signal.ssi_signo == SIGCONT) {
            redraw_ = true;
            continue;
        }
        ++interrupts_;
        ending_ = ending_ || signal.ssi_signo != SIGINT;
    }
    return interrupts_;
}

void Terminal::forget_interrupts() {
    if (interrupts() > 0 && !ending_) interrupts_ = 0;
}

Terminal::Event Terminal::wait_on(int descriptor, short events, std::chrono::milliseconds limit) {
    std::array<pollfd, 2> awaited{{{descriptor, events, 0}, {signals(), POLLIN, 0}}};
    if (interrupts() == 0 && !redraw_)
        ::poll(awaited.data(), awaited.size(), static_cast<int>(limit.count()));
    if (interrupts() > 0) return Event::interrupt;
    if (std::exchange(redraw_, false)) return Event::redraw;
    return awaited[0].revents != 0 ? Event::input : Event::timeout;
}

Terminal::Event Terminal::wait_for_input(std::chrono::milliseconds limit) {
    if (input_used_ < input_.size()) return Event::input;
    return wait_on(STDIN_FILENO, POLLIN, limit);
}

Terminal::Event Terminal::pause(std::chrono::milliseconds limit) {
    // With no events asked for, only an error is reported: the reader of a pipe has gone.
    const Event event = wait_on(STDOUT_FILENO, 0, limit);
    if (event == Event::input) refuse_closed_output();
    return event;
}

std::optional<char> Terminal::read_byte() {
    while (input_used_ == input_.size()) {
        const Event event = wait_for_input(for_ever);
        if (event == Event::interrupt) return std::nullopt;
        if (event != Event::input) continue;
        // What is typed ahead stays with the terminal, which drops it at a Ctrl-C.
        std::array<char, PIPE_BUF> chunk{};
        const ssize_t got =
            ::read(STDIN_FILENO, chunk.data(), ::isatty(STDIN_FILENO) == 1 ? 1 : chunk.size());
        if (got <= 0) return std::nullopt;
        input_.assign(chunk.data(), static_cast<std::size_t>(got));
        input_used_ = 0;
    }
    return input_[input_used_++];
}

std::optional<std::string> Terminal::read_line() {
    std::string line;
    while (const std::optional<char> next = read_byte()) {
        if (*next == '\n') return line;
        if (line.size() == max_line_bytes) refuse(bad_usage, "a line is longer than 1 MiB");
        line += *next;
    }
    if (line.empty() || interrupts() > 0) return std::nullopt;
    return line;
}

std::string Terminal::read_secret(std::string_view prompt) {
    // Ctrl-C must be caught before there is a mode to restore.
    signals();
    const bool prompts = ::isatty(STDIN_FILENO) == 1;
    const ModesOff unseen{ECHO};
    if (prompts) print_aside(cat(printable(prompt), ": "));
    std::optional<std::string> line = read_line();
    if (prompts) print_aside("\n");
    if (!line) refuse("cancelled", "no ", prompt, " was given; nothing was sent");
    if (line->ends_with('\r')) line->pop_back();
    return *line;
}

ModesOff::ModesOff(tcflag_t modes) {
    termios settings{};
    if (::tcgetattr(STDIN_FILENO, &settings) != 0) return;
    before_ = settings;
    settings.c_lflag &= ~modes;
    settings.c_cc[VMIN] = 1;
    // After Ctrl-Z, the shell would hand the terminal back with its own modes.
    settings.c_cc[VSUSP] = _POSIX_VDISABLE;
    ::tcsetattr(STDIN_FILENO, TCSADRAIN, &settings);
}

ModesOff::~ModesOff() {
    if (before_) ::tcsetattr(STDIN_FILENO, TCSADRAIN, &*before_);
}

}  // namespace strake::ctl
