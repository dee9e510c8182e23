#include "top_picture.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <strake/text.hpp>

#include "display.hpp"
#include "table.hpp"

namespace strake::ctl {
namespace {

constexpr std::size_t most_handlers_printed = 15;
constexpr std::size_t most_locks_shown = 8;
constexpr std::size_t most_alerts_shown = 4;
constexpr std::size_t top_meter_width = 20;
constexpr std::size_t top_label_width = 9;

double figure(View value) {
    return value.is_nil() ? 0 : value.as_real();
}

/// Three digits are as many as change slowly enough to be read.
std::string rate_text(View value) {
    const double rate = figure(value);
    return with_decimals(rate, rate >= 100 || rate == 0 ? 0 : 1);
}

std::string size_text(View value) {
    constexpr std::array<std::string_view, 4> units{"B", "KiB", "MiB", "GiB"};
    double size = figure(value);
    std::size_t unit = 0;
    for (; size >= 1024 && unit + 1 < units.size(); ++unit) size /= 1024;
    return cat(with_decimals(size, unit == 0 ? 0 : 1), " ", units.at(unit));
}

std::string uptime_text(View milliseconds) {
    const auto seconds = static_cast<std::int64_t>(figure(milliseconds) / 1000);
    const auto two_digits = [](std::int64_t number) { return cat(number < 10 ? "0" : "", number); };
    const std::int64_t hours = seconds / 3600;
    return cat(hours >= 24 ? cat(hours / 24, " d ") : "", hours % 24, ":",
               two_digits(seconds / 60 % 60), ":", two_digits(seconds % 60));
}

std::string headline(View rates, const Canvas& canvas) {
    const View players = rates["gauges"]["players"];
    const std::string state =
        in_one_line(rates["state"]) + (rates["paused"] == true ? ", paused" : "");
    return cat(canvas.paint(state == "ready" ? Ink::green : Ink::red,
                            pad_right(state + " ", top_label_width)),
               "up ", uptime_text(rates["uptime_ms"]), "   ",
               players.is_nil() ? "" : in_one_line(players) + " players   ",
               in_one_line(rates["entities"]), " entities   ", size_text(rates["memory_bytes"]),
               "\n");
}

std::string load_text(View load, const Canvas& canvas) {
    std::string text = cat("jobs wait ", rate_text(load["wait_ms"]), " ms");
    if (figure(load["slowdown"]) > 1) {
        text += canvas.paint(Ink::yellow,
                             cat("   systems ", rate_text(load["slowdown"]), " times slower"));
    }
    return load["overloaded"] == true
               ? text + canvas.paint(Ink::red, "   overloaded: logins refused")
               : text;
}

std::string summary(View rates, const Canvas& canvas) {
    const View totals = rates["totals"];
    const View jobs = rates["jobs"];
    const View gauges = rates["gauges"];
    const double workers = std::max(figure(rates["workers"]), 1.0);
    // A job's time is counted only at its end.
    const double stuck = 100.0 * static_cast<double>(jobs["stuck"].size());
    const double busy = std::min((figure(totals["busy_percent"]) + stuck) / workers, 100.0);
    const auto line = [&](std::string_view label, const std::string& text) {
        return cat(canvas.paint(Ink::bold, pad_right(label, top_label_width)), text, "\n");
    };
    return line("cpu", cat(with_decimals(figure(rates["cpu_percent"]), 0), "% of a core   ",
                           workers, " workers ", meter(busy / 100, top_meter_width), " ",
                           with_decimals(busy, 0), "% busy")) +
           line("jobs", cat(rate_text(totals["jobs_per_second"]), "/s   ",
                            rate_text(totals["retries_per_second"]), " retries/s   ",
                            in_one_line(totals["faults"]), " faults   lock wait ",
                            rate_text(totals["lock_wait_ms_per_second"]), " ms/s")) +
           line("queue", cat(in_one_line(jobs["ready"]), " ready   ", in_one_line(jobs["parked"]),
                             " behind locks   ", in_one_line(jobs["held"]), " held   ",
                             in_one_line(jobs["timers"]), " timers   ", in_one_line(rates["tasks"]),
                             " tasks")) +
           line("load", load_text(rates["load"], canvas)) +
           line("journal", cat(in_one_line(rates["journal_lag"]), " records wait for the disk")) +
           line("traffic", cat(size_text(gauges["bytes_received_per_second"]), "/s in   ",
                               size_text(gauges["bytes_sent_per_second"]), "/s out"));
}

std::string alerts(View rates, const Canvas& canvas) {
    std::vector<std::string> texts;
    for (const View job : rates["jobs"]["stuck"].items())
        texts.push_back("stuck: " + in_one_line(job));
    for (const View warning : rates["warnings"].items()) texts.push_back(in_one_line(warning));
    if (texts.size() > most_alerts_shown) {
        texts[most_alerts_shown - 1] =
            cat("and ", texts.size() - most_alerts_shown + 1, " more; see 'status'");
        texts.resize(most_alerts_shown);
    }
    std::string out;
    for (const std::string& text : texts)
        out += canvas.paint(Ink::yellow, clip("! " + text, canvas.columns)) + '\n';
    return out;
}

Table lock_table(View locks, std::size_t most) {
    Table table{.heading = {"id", "lock", "held", ""}, .numeric = {true, false, true, false}};
    for (const View lock : locks.items()) {
        if (table.rows.size() == most) break;
        const double load = figure(lock["load"]);
        const std::string proto = lock["proto"].size() > 0 ? " " + in_one_line(lock["proto"]) : "";
        table.rows.push_back({in_one_line(lock["id"]), in_one_line(lock["type"]) + proto,
                              with_decimals(load * 100, 1) + "%", meter(load, top_meter_width)});
    }
    if (table.rows.empty()) table.rows.push_back({"-", "none was seen held", "-"});
    return table;
}

Table handler_table(View handlers, std::string_view order, std::size_t most) {
    std::vector<View> rows;
    rows.reserve(handlers.size());
    for (const View row : handlers.items()) rows.push_back(row);
    std::ranges::stable_sort(rows, std::greater{}, [&](View row) { return figure(row[order]); });
    rows.resize(std::min(rows.size(), most));
    Table table{
        .heading = {"busy", "calls/s", "us/call", "wait ms/s", "faults", "module", "handler"},
        .numeric = {true, true, true, true, true}};
    table.rows.reserve(rows.size());
    for (const View row : rows) {
        const double calls = figure(row["calls_per_second"]);
        const double busy = figure(row["busy_percent"]);
        table.rows.push_back({with_decimals(busy, 1) + "%", rate_text(calls),
                              calls > 0 ? rate_text(busy * 1e4 / calls) : "-",
                              rate_text(row["lock_wait_ms_per_second"]), in_one_line(row["faults"]),
                              in_one_line(row["module"]), in_one_line(row["handler"])});
    }
    return table;
}

}  // namespace

std::string draw_top(View rates, std::string_view order, const Canvas& canvas) {
    std::string out = headline(rates, canvas) + summary(rates, canvas) + alerts(rates, canvas);
    const auto rows_left = [&] {
        // Each table comes after an empty line and has a heading.
        const std::size_t used = static_cast<std::size_t>(std::ranges::count(out, '\n')) + 2;
        return std::max(canvas.rows, used + 1) - used;
    };
    out += '\n' +
           lock_table(rates["locks"], std::clamp<std::size_t>(rows_left() / 4, 1, most_locks_shown))
               .draw(canvas);
    const std::size_t handlers =
        canvas.rows == Canvas::endless ? most_handlers_printed : rows_left();
    return out + '\n' + handler_table(rates["handlers"], order, handlers).draw(canvas);
}

}  // namespace strake::ctl
