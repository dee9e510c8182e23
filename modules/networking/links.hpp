// The open connections: their sockets, what they are bound to, and how they end.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <strake/api/networking.hpp>

#include "state.hpp"

namespace strake::networking {

struct Limits {
    std::size_t max_connections = 0;
    std::size_t max_message_bytes = 0;
    std::size_t max_backlog_bytes = 0;
    std::int64_t messages_per_second = 0;
    std::int64_t message_burst = 0;
    std::int64_t max_calls = 0;
    Millis login_time{0};
    Millis flush_interval{0};
};

/// Raises `closed`.
inline constexpr Operation<void(Entity, Connection, std::string_view)> report_closed{
    "networking.report_closed"};

/// For one thread. A Link stays where it is until `reap`. Sockets are closed by `reap` alone, so
/// that they outlive this object when they are handed over.
class Links {
public:
    Links(Host host, const Limits& limits, int epoll)
        : host_(host), limits_(limits), epoll_(epoll) {}

    std::size_t size() const { return links_.size(); }
    Link* find(std::uint64_t id);
    Link* bound_to(Id entity);
    template <class Visit>
    void for_each(Visit visit) {
        for (auto& entry : links_) visit(entry.second);
    }

    /// Its events carry its id. Throws std::system_error.
    void add(Link link);
    void bind(Connection connection, Id entity);
    void hold_back(Link& link, bool held);

    /// Where to append whole messages, which the next flush sends.
    std::string& outbox(Link& link);
    bool awaits_flush() const { return !unflushed_.empty(); }
    /// One write for each link that has been given messages.
    void flush();
    /// One write of what has been sealed.
    void write(Link& link);

    /// Records the cause and tells it to the client and the world, unless there is an earlier one.
    void close(Link& link, std::string_view code, std::string_view message);
    /// Likewise, and does not wait for the client to read it.
    void drop(Link& link, std::string_view code, std::string_view message);
    /// Frees what has been dropped.
    void reap();

private:
    void unbind(Link& link, std::string_view cause);
    void report(Id entity, Connection connection, std::string_view cause) const;
    void watch(Link& link) const;

    Host host_;
    Limits limits_;
    int epoll_;
    std::unordered_map<std::uint64_t, Link> links_;
    std::unordered_map<Id, Link*> bound_;
    std::vector<std::uint64_t> unflushed_;
    std::vector<std::uint64_t> dropped_;
};

}  // namespace strake::networking
