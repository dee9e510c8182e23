#include "screen.hpp"

#include <unistd.h>

namespace strake::ctl {
namespace {

/// The other buffer, without a cursor, and with long lines cut instead of wrapped.
constexpr std::string_view enter_screen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view leave_screen = "\x1b[?7h\x1b[?25h\x1b[?1049l";
constexpr std::chrono::milliseconds escape_sequence_limit{50};
constexpr char end_of_text = '\x04';

class FullScreen {
public:
    FullScreen() { write_out(enter_screen); }
    FullScreen(const FullScreen&) = delete;
    FullScreen& operator=(const FullScreen&) = delete;
    ~FullScreen() { write_out(leave_screen); }

private:
    static void write_out(std::string_view text) {
        [[maybe_unused]] const ssize_t written = ::write(STDOUT_FILENO, text.data(), text.size());
    }

    ModesOff keys_at_once_{ECHO | ICANON};
};

void paint_screen(Terminal& terminal, const LiveView& view, const std::string& trouble) {
    Canvas canvas = Terminal::canvas();
    std::string frame = "\x1b[H";
    std::size_t rows = canvas.rows - 1;
    if (!trouble.empty() && rows > 0) {
        const std::string line = clip("NOT LIVE: " + printable(trouble), canvas.columns);
        frame += cat("\x1b[K", canvas.paint(Ink::red, canvas.paint(Ink::inverse, line)), "\n");
        --rows;
    }
    canvas.rows = rows;
    const std::string picture = view.draw(canvas);
    std::string_view rest = picture;
    for (; rows > 0; --rows) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        frame += cat("\x1b[K", line, "\n");
    }
    terminal.print(
        cat(frame, "\x1b[K", canvas.paint(Ink::dim, clip("q quit  " + view.keys, canvas.columns))));
}

char read_key(Terminal& terminal) {
    const char first = terminal.read_byte().value_or('q');
    if (first != '\x1b') return first == end_of_text ? 'q' : first;
    char last = '[';
    for (int i = 0;
         i < 2 && terminal.wait_for_input(escape_sequence_limit) == Terminal::Event::input; ++i)
        last = terminal.read_byte().value_or('q');
    const std::size_t arrow = std::string_view{"ABCD"}.find(last);
    return arrow == std::string::npos ? first : std::string_view{"kjlh"}[arrow];
}

/// False when the operator has had enough.
bool await_next_frame(Terminal& terminal, const LiveView& view, const std::string& trouble) {
    const auto due = std::chrono::steady_clock::now() + view.interval;
    while (terminal.interrupts() == 0) {
        paint_screen(terminal, view, trouble);
        const auto left =
            std::chrono::ceil<std::chrono::milliseconds>(due - std::chrono::steady_clock::now());
        const Terminal::Event event =
            terminal.wait_for_input(std::max(left, std::chrono::milliseconds{0}));
        if (event == Terminal::Event::timeout) return true;
        if (event != Terminal::Event::input) continue;
        const char key = read_key(terminal);
        if (key == 'q') return false;
        if (view.press(key)) return true;
    }
    return false;
}

}  // namespace

bool can_show_live(Shell& shell) {
    return !shell.options().json && Terminal::is_screen(STDOUT_FILENO) &&
           ::isatty(STDIN_FILENO) == 1;
}

void show_live(Shell& shell, const LiveView& view) {
    view.refresh();
    const FullScreen screen;
    std::string trouble;
    while (await_next_frame(shell.terminal(), view, trouble)) {
        try {
            view.refresh();
            trouble.clear();
        } catch (const Refusal& error) {
            trouble = error.what();
        }
    }
}

}  // namespace strake::ctl
