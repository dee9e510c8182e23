#include "settings.hpp"

#include <algorithm>
#include <chrono>

namespace strake::networking {
namespace {

using wire::Transport;

constexpr std::int64_t default_port = 7450;
constexpr std::int64_t max_port = 65535;
constexpr std::int64_t kibibyte = 1024;
constexpr std::int64_t mebibyte = 1024 * kibibyte;
constexpr std::int64_t seconds_per_day = 86'400;
/// So many probes fit into the idle time, whatever `ping_ms` says.
constexpr int min_probes_per_idle_time = 3;

std::string read_host(Module& module, std::string_view key) {
    auto host = module.setting<std::string>(key, "127.0.0.1");
    if (!tcp::is_numeric(host)) {
        module.reject_setting(key, cat("'", printable(host),
                                       "' is no IP address; use 127.0.0.1 for this machine "
                                       "alone, or 0.0.0.0 for all networks"));
    }
    return host;
}

Listening read_listening(Module& module) {
    Listening out;
    out.address = {read_host(module, "address"),
                   static_cast<std::uint16_t>(module.setting("port", default_port, 0, max_port))};
    out.transports = module.setting(
        "transports", std::vector{Transport::tcp, Transport::websocket, Transport::udp});
    if (out.accepts(Transport::in_process) || out.accepts(Transport::plain_websocket)) {
        module.reject_setting("transports",
                              "list only tcp, websocket and udp; in_process is always on, and "
                              "plain_port turns plain_websocket on");
    }
    std::ranges::sort(out.transports);
    const std::string plain_host = read_host(module, "plain_address");
    if (!module.setting<View>("plain_port", {}).is_nil()) {
        out.plain = {plain_host,
                     static_cast<std::uint16_t>(module.setting("plain_port", 0, 0, max_port))};
    }
    return out;
}

}  // namespace

bool Listening::accepts(Transport transport) const {
    return std::ranges::find(transports, transport) != transports.end();
}

std::string Listening::text() const {
    return cat(address.text(), " ", to_json(to_value(transports)),
               plain ? cat(" and plain ", plain->text()) : "");
}

Settings read_settings(Module& module) {
    using std::chrono::seconds;
    const auto size = [&](std::string_view key, std::int64_t fallback, std::int64_t low,
                          std::int64_t high) {
        return static_cast<std::size_t>(module.setting(key, fallback, low, high));
    };
    Settings out{
        .listening = read_listening(module),
        .max_connections = size("max_connections", 10'000, 1, 1'000'000),
        .max_connections_per_address = size("max_connections_per_address", 64, 1, 1'000'000),
        .connects_per_second = module.setting("connects_per_second", 10, 1, 1'000'000),
        .limit_loopback = module.setting("limit_loopback", false),
        .max_message_bytes = size("max_message_bytes", 16 * kibibyte, kibibyte, 16 * mebibyte),
        .max_backlog_bytes = size("max_backlog_bytes", 4 * mebibyte, kibibyte, 1024 * mebibyte),
        .messages_per_second = module.setting("messages_per_second", 100, 1, 1'000'000),
        .message_burst = module.setting("message_burst", 400, 1, 1'000'000),
        .max_calls = module.setting("max_calls", 16, 1, 4096),
        .login_time = seconds{module.setting("login_seconds", 60, 1, seconds_per_day)},
        .download_time = seconds{module.setting("download_seconds", 3600, 0, seconds_per_day)},
        .idle_time = seconds{module.setting("idle_seconds", 30, 1, seconds_per_day)},
        .probe_interval = Millis{module.setting("ping_ms", 5000, 100, 1000 * seconds_per_day)},
        .max_round_trip = Millis{module.setting("max_round_trip_ms", 2000, 0, 60'000)},
        .flush_interval = Millis{module.setting("flush_ms", 10, 0, 1000)},
    };
    out.probe_interval = std::min(out.probe_interval, out.idle_time / min_probes_per_idle_time);
    return out;
}

}  // namespace strake::networking
