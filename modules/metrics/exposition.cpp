#include "exposition.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <span>
#include <utility>

#include <strake/text.hpp>

#include "health.hpp"

namespace strake::metrics {
namespace {

/// A metric whose name ends in `_total` is a counter.
struct Family {
    /// In a map of `stats`. If it ends in `_ms`, the value is turned into seconds.
    std::string_view key;
    std::string_view name;
    std::string_view help;
};

constexpr std::array of_server{
    Family{"uptime_ms", "strake_uptime_seconds", "Time since the server started."},
    Family{"clock_ms", "strake_game_time_seconds", "The game clock."},
    Family{"paused", "strake_paused", "Whether the game clock is paused."},
    Family{"entities", "strake_entities", "Entities in memory."},
    Family{"journal_lag", "strake_journal_lag_records", "Commits that are not yet on disk."},
    Family{"workers", "strake_workers", "Threads that run jobs."},
    Family{"tasks", "strake_tasks", "Tasks that run or wait."},
    Family{"warnings", "strake_warnings", "Warnings in the server's status."},
    Family{"cpu_ms", "process_cpu_seconds_total", "CPU time of the process."},
    Family{"memory_bytes", "process_resident_memory_bytes", "Resident memory of the process."}};

constexpr std::array of_queues{
    Family{"ready", "strake_jobs_ready", "Jobs that wait for a worker."},
    Family{"parked", "strake_jobs_parked", "Jobs that wait for a lock."},
    Family{"timers", "strake_jobs_scheduled", "Jobs that are not yet due."},
    Family{"held", "strake_jobs_held", "Jobs whose handler no module provides."},
    Family{"stuck", "strake_jobs_stuck", "Jobs that have run for longer than job_warning_ms."}};

constexpr std::array of_load{
    Family{"wait_ms", "strake_job_wait_seconds",
           "How long a job now waits for a worker or a lock."},
    Family{"slowdown", "strake_slowdown_ratio",
           "By how much periodic work is slowed to shed load."},
    Family{"overloaded", "strake_overloaded", "Whether new logins are turned away."}};

constexpr std::array of_totals{
    Family{"jobs", "strake_jobs_total", "Jobs that have run."},
    Family{"time_ms", "strake_job_seconds_total", "Time that workers spent in jobs."},
    Family{"lock_wait_ms", "strake_lock_wait_seconds_total", "Time that jobs waited for locks."},
    Family{"retries", "strake_job_retries_total", "Jobs that ran again after a lock conflict."},
    Family{"faults", "strake_faults_total", "Unexpected failures in modules."}};

constexpr std::array of_handlers{
    Family{"calls", "strake_handler_calls_total", "Calls of an operation, subscriber or observer."},
    Family{"time_ms", "strake_handler_seconds_total", "Time in a handler's own code."},
    Family{"lock_wait_ms", "strake_handler_lock_wait_seconds_total",
           "Lock wait of the jobs that began with a handler."},
    Family{"faults", "strake_handler_faults_total", "Unexpected failures in a handler."}};

constexpr std::array of_gauges{
    Family{"players", "strake_players", "Players who are connected."},
    Family{"maintenance", "strake_maintenance", "Whether only staff may log in."},
    Family{"connections", "strake_connections", "Open connections, logged in or not."},
    Family{"bytes_received_total", "strake_network_received_bytes_total", "Bytes from clients."},
    Family{"bytes_sent_total", "strake_network_sent_bytes_total", "Bytes to clients."},
    Family{"storage_failures", "strake_storage_failures",
           "Failed attempts to write since one succeeded."},
    Family{"backup_failures", "strake_backup_failures",
           "Scheduled backups that have failed since one succeeded."},
    Family{"damaged_records", "strake_damaged_records",
           "Stored records that have been set aside."}};

constexpr std::array<std::string_view, 4> server_states{"starting", "ready", "stalled", "stopping"};

/// A list counts its items.
std::string sample_value(std::string_view key, View value) {
    if (value.kind() == Kind::boolean) return value.as_bool() ? "1" : "0";
    if (value.kind() == Kind::list) return cat(value.size());
    if (key.ends_with("_ms")) return cat(value.as_real() / 1000);
    return value.kind() == Kind::integer ? cat(value.as_int()) : cat(value.as_real());
}

std::string label_value(View value) {
    if (value.is_nil()) return "";
    std::string escaped;
    for (const char c : value.kind() == Kind::text ? printable(value.as_text()) : to_json(value)) {
        if (c == '"' || c == '\\') escaped += '\\';
        escaped += c;
    }
    return escaped;
}

class Exposition {
public:
    using Labels = std::initializer_list<std::pair<std::string_view, View>>;

    /// A family's samples must come one after another.
    void add(const Family& family, View value, Labels labels = {}) {
        if (value.is_nil()) return;
        if (std::exchange(current_, family.name) != family.name) {
            text_ += cat("# HELP ", family.name, " ", family.help, "\n# TYPE ", family.name,
                         family.name.ends_with("_total") ? " counter\n" : " gauge\n");
        }
        text_ += family.name;
        char separator = '{';
        for (const auto& [name, label] : labels) {
            text_ += cat(std::exchange(separator, ','), name, "=\"", label_value(label), '"');
        }
        text_ += cat(labels.size() > 0 ? "} " : " ", sample_value(family.key, value), '\n');
    }

    void add_each(std::span<const Family> families, View figures) {
        for (const Family& family : families) add(family, figures[family.key]);
    }

    const std::string& text() const { return text_; }

private:
    std::string text_;
    std::string_view current_;
};

/// Their names are labels, since a module may give them any.
void add_other_gauges(Exposition& out, View gauges) {
    for (const Family& family :
         {Family{"", "strake_module_value", "A module's gauge."},
          Family{"", "strake_module_events_total", "A module's gauge that only grows."}}) {
        for (const auto [name, value] : gauges.entries()) {
            const bool is_known = std::ranges::count(of_gauges, name.as_text(), &Family::key) > 0;
            if (is_known || name.as_text().ends_with("_total") != family.name.ends_with("_total"))
                continue;
            out.add(family, value, {{"name", name}});
        }
    }
}

}  // namespace

std::string exposition_of(View stats) {
    Exposition out;
    out.add({"", "strake_healthy", "Whether /healthz answers with 200."}, is_healthy(stats));
    for (const std::string_view state : server_states) {
        out.add({"", "strake_state", "1 for the server's state."}, stats["state"] == state,
                {{"state", state}});
    }
    out.add_each(of_server, stats);
    out.add_each(of_queues, stats["jobs"]);
    out.add_each(of_load, stats["load"]);
    out.add_each(of_totals, stats["totals"]);
    out.add_each(of_gauges, stats["gauges"]);
    add_other_gauges(out, stats["gauges"]);
    for (const Family& family : of_handlers) {
        for (const View row : stats["handlers"].items()) {
            out.add(family, row[family.key],
                    {{"module", row["module"]}, {"handler", row["handler"]}});
        }
    }
    for (const View row : stats["locks"].items()) {
        out.add({"", "strake_lock_load_ratio",
                 "Share of the last seconds in which a busy lock was held."},
                row["load"],
                {{"entity", row["id"]}, {"type", row["type"]}, {"proto", row["proto"]}});
    }
    return out.text();
}

}  // namespace strake::metrics
