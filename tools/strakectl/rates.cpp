#include "rates.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <strake/text.hpp>

namespace strake::ctl {
namespace {

constexpr std::string_view counter_suffix = "_total";

double number_or_zero(View value) {
    return value.is_nil() ? 0 : value.as_real();
}

/// A count that has shrunk began again, as a module's does at a swap.
double per_second(View before, View after, std::string_view key, double seconds) {
    const double earlier = number_or_zero(before[key]);
    const double later = number_or_zero(after[key]);
    return (later < earlier ? later : later - earlier) / seconds;
}

Value work_rates(View before, View after, double seconds) {
    return Value::map(
        {{"jobs_per_second", per_second(before, after, "jobs", seconds)},
         {"busy_percent", per_second(before, after, "time_ms", seconds) / 10},
         {"lock_wait_ms_per_second", per_second(before, after, "lock_wait_ms", seconds)},
         {"retries_per_second", per_second(before, after, "retries", seconds)},
         {"faults", after["faults"]}});
}

Value handler_rates(View before, View after, double seconds) {
    const auto key_of = [](View row) {
        return std::pair{row["module"].as_text(), row["handler"].as_text()};
    };
    std::map<std::pair<std::string_view, std::string_view>, View> earlier;
    for (const View row : before.items()) earlier.emplace(key_of(row), row);
    std::vector<Value> rows;
    rows.reserve(after.size());
    for (const View row : after.items()) {
        const View then = earlier[key_of(row)];
        Value& rates = rows.emplace_back(work_rates(then, row, seconds));
        rates.set("module", row["module"]);
        rates.set("handler", row["handler"]);
        rates.set("calls_per_second", per_second(then, row, "calls", seconds));
    }
    std::ranges::stable_sort(rows, std::greater{},
                             [](View row) { return row["busy_percent"].as_real(); });
    Value list = Value::list();
    for (Value& row : rows) list.push(std::move(row));
    return list;
}

Value gauge_rates(View before, View after, double seconds) {
    Value gauges = Value::map();
    for (const auto [key, value] : after.entries()) {
        const std::string_view name = key.as_text();
        gauges.set(name, value);
        if (!name.ends_with(counter_suffix)) continue;
        gauges.set(cat(name.substr(0, name.size() - counter_suffix.size()), "_per_second"),
                   per_second(before, after, name, seconds));
    }
    return gauges;
}

}  // namespace

Value rates_between(View before, View after) {
    const double now = number_or_zero(after["uptime_ms"]);
    if (number_or_zero(before["uptime_ms"]) >= now ||
        number_or_zero(before["cpu_ms"]) > number_or_zero(after["cpu_ms"]))
        before = {};
    const double seconds = std::max(now - number_or_zero(before["uptime_ms"]), 1.0) / 1000;
    Value rates = after;
    rates.erase("cpu_ms");
    rates.set("seconds", seconds);
    rates.set("cpu_percent", per_second(before, after, "cpu_ms", seconds) / 10);
    rates.set("totals", work_rates(before["totals"], after["totals"], seconds));
    rates.set("handlers", handler_rates(before["handlers"], after["handlers"], seconds));
    rates.set("gauges", gauge_rates(before["gauges"], after["gauges"], seconds));
    return rates;
}

}  // namespace strake::ctl
