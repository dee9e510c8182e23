// The module's keys in the config; docs/networking.md gives their meanings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <strake/internal/tcp.hpp>
#include <strake/module.hpp>
#include <strake/transport.hpp>

namespace strake::networking {

/// What takes a restart to change.
struct Listening {
    tcp::Address address;
    std::vector<wire::Transport> transports;
    /// Of the WebSocket listener without encryption.
    std::optional<tcp::Address> plain;

    bool accepts(wire::Transport transport) const;
    std::string text() const;
};

struct Settings {
    Listening listening;
    std::size_t max_connections = 0;
    std::size_t max_connections_per_address = 0;
    std::int64_t connects_per_second = 0;
    bool limit_loopback = false;
    std::size_t max_message_bytes = 0;
    std::size_t max_backlog_bytes = 0;
    std::int64_t messages_per_second = 0;
    std::int64_t message_burst = 0;
    std::int64_t max_calls = 0;
    Millis login_time{0};
    Millis download_time{0};
    Millis idle_time{0};
    Millis probe_interval{0};
    Millis max_round_trip{0};
    Millis flush_interval{0};
};

Settings read_settings(Module& module);

}  // namespace strake::networking
