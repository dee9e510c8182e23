#include "top.hpp"

#include <cmath>

#include <strake/internal/command_line.hpp>

#include "rates.hpp"
#include "screen.hpp"
#include "top_picture.hpp"

namespace strake::ctl {
namespace {

constexpr double shortest_top_seconds = 0.05;
constexpr double longest_top_seconds = 3600;
/// The first picture should be of the present, and not keep anyone waiting.
constexpr std::chrono::milliseconds first_top_interval{250};

class Meter {
public:
    explicit Meter(Shell& shell) : shell_(shell), reading_(shell.peek("stats")) {}

    View rates() const { return rates_; }

    void read() {
        Value next = shell_.peek("stats");
        rates_ = rates_between(reading_, next);
        reading_ = std::move(next);
    }

private:
    Shell& shell_;
    Value reading_;
    Value rates_;
};

/// False after an interrupt.
bool sit_out(Terminal& terminal, std::chrono::milliseconds interval) {
    return terminal.pause(interval) != Terminal::Event::interrupt;
}

void watch_top(Shell& shell, Meter& meter, std::chrono::milliseconds interval) {
    std::string_view order = "busy_percent";
    const auto choose_order = [&](char key) {
        if (key == 'b') order = "busy_percent";
        if (key == 'c') order = "calls_per_second";
        if (key == 'w') order = "lock_wait_ms_per_second";
        if (key == 'f') order = "faults";
        return false;
    };
    if (!sit_out(shell.terminal(), first_top_interval)) return;
    show_live(shell,
              {.interval = interval,
               .refresh = [&] { meter.read(); },
               .draw = [&](const Canvas& canvas) { return draw_top(meter.rates(), order, canvas); },
               .keys = "sort by: b busy  c calls  w wait  f faults",
               .press = choose_order});
}

}  // namespace

void show_top(Shell& shell, View args) {
    const double seconds = args["seconds"].is_nil() ? 1 : args["seconds"].as_real();
    if (std::isnan(seconds) || seconds < shortest_top_seconds || seconds > longest_top_seconds) {
        refuse(bad_usage, "'seconds' is from ", shortest_top_seconds, " to ", longest_top_seconds);
    }
    const std::int64_t count = args["count"].is_nil() ? 1 : args["count"].as_int();
    if (count < 1) refuse(bad_usage, "'count' is at least 1");
    const std::chrono::milliseconds interval{std::lround(seconds * 1000)};
    Meter meter{shell};
    if (args["count"].is_nil() && can_show_live(shell)) {
        watch_top(shell, meter, interval);
        return;
    }
    for (std::int64_t shown = 0; shown < count && sit_out(shell.terminal(), interval); ++shown) {
        meter.read();
        Canvas canvas = Terminal::canvas();
        canvas.rows = Canvas::endless;
        shell.show(meter.rates(),
                   cat(shown > 0 ? "\n" : "", draw_top(meter.rates(), "busy_percent", canvas)));
    }
}

}  // namespace strake::ctl
