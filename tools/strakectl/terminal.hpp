// The standard streams and the signals of the process, whether or not there is a terminal.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include <termios.h>

#include <strake/failure.hpp>
#include <strake/files.hpp>

#include "canvas.hpp"

namespace strake::ctl {

/// The code of the refusal that says that nobody reads standard output any more.
inline constexpr std::string_view output_closed = "output_closed";
inline constexpr std::size_t max_line_bytes = std::size_t{1} << 20U;

/// From its first wait on, SIGINT, SIGTERM and SIGHUP no longer end the process: they are counted.
class Terminal {
public:
    enum class Event { timeout, input, interrupt, redraw };
    static constexpr std::chrono::milliseconds for_ever{-1};

    /// Of standard output, or of `descriptor`.
    static Canvas canvas(int descriptor = 1);
    /// Whether it is a terminal that can move its cursor.
    static bool is_screen(int descriptor);

    /// To standard output. Refuses with `output_closed` or `unwritable`.
    void print(std::string_view text);
    /// A line to standard error, escaped, after the program's name.
    static void note(std::string_view message);
    /// To standard error, as it is.
    static void print_aside(std::string_view text);

    /// `redraw` follows a change of size or a return to the foreground.
    Event wait_for_input(std::chrono::milliseconds limit);
    /// Likewise, whatever input there is. Refuses with `output_closed`.
    Event pause(std::chrono::milliseconds limit);
    /// The next byte, waiting for it. Nothing at the end of the input, or after an interrupt.
    std::optional<char> read_byte();
    /// Likewise a line without its end. Refuses with `bad_usage` beyond `max_line_bytes`.
    std::optional<std::string> read_line();
    /// A line, which a terminal prompts for and does not echo. Refuses with `cancelled`.
    std::string read_secret(std::string_view prompt);

    /// Readable when a signal has come.
    int signals();
    /// How many have come since `forget_interrupts`.
    int interrupts();
    void forget_interrupts();
    /// Whether one of them was SIGTERM or SIGHUP, which cannot be forgotten.
    bool ending() const { return ending_; }

private:
    Event wait_on(int descriptor, short events, std::chrono::milliseconds limit);

    Descriptor signals_;
    int interrupts_ = 0;
    bool ending_ = false;
    bool redraw_ = false;
    std::string input_;
    std::size_t input_used_ = 0;
};

/// Switches off some local modes of the terminal on standard input, such as ECHO, while it lives.
class ModesOff {
public:
    explicit ModesOff(tcflag_t modes);
    ModesOff(const ModesOff&) = delete;
    ModesOff& operator=(const ModesOff&) = delete;
    ~ModesOff();

private:
    std::optional<termios> before_;
};

}  // namespace strake::ctl
