// The open connections: what they are bound to, what they are sent, and how they end.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <strake/api/networking.hpp>

#include "admission.hpp"
#include "datagrams.hpp"
#include "state.hpp"

namespace strake::networking {

/// Each raises its notice.
inline constexpr Operation<void(Entity, Connection, std::string_view)> report_closed{
    "networking.report_closed"};
inline constexpr Operation<void(Entity, Connection, Millis)> report_round_trip{
    "networking.report_round_trip"};

/// For one thread. A Link stays where it is until `reap`. Sockets are closed by `reap` alone, so
/// that they outlive this object when they are handed over.
class Links {
public:
    /// Takes its part of `state`. Events of `epoll` carry links' ids. Throws std::system_error.
    Links(Host host, const Settings& settings, int epoll, Datagrams& datagrams, ByteCounts& bytes,
          State& state);
    void hand_over(State& state);

    std::size_t size() const { return links_.size(); }
    Link* find(std::uint64_t id);
    Link* bound_to(Id entity);
    template <class Visit>
    void for_each(Visit visit) {
        for (auto& entry : links_) visit(entry.second);
    }
    std::vector<ConnectionInfo> describe() const;
    const Tally& disconnects() const { return disconnects_; }
    Admission& admission() { return admission_; }

    /// Null if it is turned away, and then its socket is still the caller's.
    Link* admit(Link link);
    /// Entity 0 unbinds.
    void bind(Connection connection, Id entity);
    void hold_back(Link& link, bool held);
    /// Tells the world if the round trip has changed materially.
    void report_measurement(Link& link) const;

    void flush_soon(Link& link) {
        if (!std::exchange(link.awaits_flush, true)) unflushed_.push_back(&link);
    }
    /// Where to append whole messages, which the next flush sends.
    std::string& outbox(Link& link) {
        flush_soon(link);
        return link.queue();
    }
    /// Like appending to the outbox, but with no copy unless more is appended.
    void share(Link& link, std::shared_ptr<const std::string> messages) {
        outbox(link);
        link.shared = std::move(messages);
    }
    bool awaits_flush() const { return !unflushed_.empty(); }
    /// Sends to each link that has been given messages.
    void flush();
    /// One encryption and one write: its messages, a probe if one is due, and then bulk.
    void send(Link& link, Micros now);
    /// One write of what has been sealed.
    void write(Link& link);

    /// Records the cause and tells it to the client and the world, unless there is an earlier one.
    void close(Link& link, std::string_view code, std::string_view message);
    /// Likewise, and does not wait for the client to read it.
    void drop(Link& link, std::string_view code, std::string_view message);
    /// The client has hung up. Drops the link, once what waits has been served or time is up.
    void see_off(Link& link);
    /// Frees what has been dropped.
    void reap();

private:
    Link& add(Link link);
    void start_login_time(Link& link) const;
    void unbind(Link& link);
    void log_end(const Link& link, std::string_view code, std::string_view message) const;
    void watch(Link& link) const;

    Host host_;
    const Settings& settings_;
    int epoll_;
    Datagrams& datagrams_;
    ByteCounts& bytes_;
    Admission admission_;
    std::uint64_t next_id_;
    Tally disconnects_;
    std::unordered_map<std::uint64_t, Link> links_;
    std::unordered_map<Id, Link*> bound_;
    std::deque<Link*> unflushed_;
    std::vector<std::uint64_t> dropped_;
    /// Lent to one link after another, so that frames are sealed in memory that is in the cache.
    wire::ByteQueue frames_;
    Micros logged_refusal_at_ = 0;
};

}  // namespace strake::networking
