// Networking: clients' connections, as jobs see them.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/job.hpp>
#include <strake/transport.hpp>

namespace strake::networking {

/// Its number is never used again while the process lives.
struct Connection {
    std::uint64_t id = 0;
    auto operator<=>(const Connection&) const = default;
};

/// A connection with what is known of it as it calls. An operation for `Callers::clients` may take
/// this in place of its first parameter.
struct Peer {
    Connection connection;
    /// An IP address without a port, or "local" for a client in the server's process.
    std::string address;
    wire::Transport transport = wire::Transport::tcp;
};

}  // namespace strake::networking

template <>
struct strake::Codec<strake::networking::Connection> {
    static constexpr Kind kind = Kind::integer;
    static std::string type() { return "connection"; }
    static View encode(networking::Connection connection, Scratch /*scratch*/) {
        return connection.id;
    }
    static networking::Connection decode(View value, strake_job* /*job*/) {
        return {strake::decode<std::uint64_t>(value.kind() == Kind::list ? value.at(0) : value)};
    }
};

template <>
struct strake::Codec<strake::networking::Peer> {
    static constexpr Kind kind = Kind::list;
    static std::string type() { return "connection"; }
    static View encode(const networking::Peer& peer, Scratch scratch) {
        return scratch.list({peer.connection.id, peer.address, wire::name_of(peer.transport)});
    }
    static networking::Peer decode(View value, strake_job* /*job*/) {
        return {strake::decode<networking::Connection>(value.at(0)),
                std::string{value.at(1).as_text()}, strake::decode<wire::Transport>(value.at(2))};
    }
};

namespace strake::networking {

inline constexpr Interface api{"networking", 1};

/// It follows every call that the connection made. `wire::is_drop(cause)` tells a connection that
/// was merely dropped from one that was closed for good.
inline constexpr Notice<Entity, Connection, std::string_view> closed{
    "networking.closed",
    {{"entity", "connection", "cause"}, "A connection that was bound to the entity has ended"}};

/// Raised after `bind`, once there is a measurement, and after each material change.
inline constexpr Notice<Entity, Connection, Millis> round_trip_changed{
    "networking.round_trip_changed",
    {{"entity", "connection", "round_trip"}, "The server has measured a bound connection"}};

struct ConnectionInfo {
    Connection connection;
    wire::Transport transport = wire::Transport::tcp;
    /// As in Peer.
    std::string address;
    /// What it is bound to.
    std::optional<Id> entity;
    /// Whether the handshake is done.
    bool greeted = false;
    Millis age{0};
    std::optional<Millis> round_trip;
    /// Bytes that wait to be sent, bulk replies included.
    std::int64_t backlog = 0;

    static constexpr auto fields = std::tuple{Field{"connection", &ConnectionInfo::connection},
                                              Field{"transport", &ConnectionInfo::transport},
                                              Field{"address", &ConnectionInfo::address},
                                              Field{"entity", &ConnectionInfo::entity},
                                              Field{"greeted", &ConnectionInfo::greeted},
                                              Field{"age", &ConnectionInfo::age},
                                              Field{"round_trip", &ConnectionInfo::round_trip},
                                              Field{"backlog", &ConnectionInfo::backlog}};
};

inline constexpr TaskOperation<std::vector<ConnectionInfo>()> connections{
    "networking.connections",
    {{}, "Every open connection, logged in or not, oldest first", Callers::moderators}};
inline constexpr TaskOperation<std::map<std::string, std::int64_t>()> disconnects{
    "networking.disconnects",
    {{}, "How many connections have ended, by first cause", Callers::viewers}};
inline constexpr TaskOperation<std::string()> public_key{
    "networking.public_key",
    {{}, "The key by which clients know this server, in hex", Callers::viewers}};

/// For a program that hosts the server: serves one end of a non-blocking socket pair as an
/// `in_process` connection. See wire::Endpoint::adopt.
inline constexpr Operation<void(int)> adopt{
    "networking.adopt", {{"socket"}, "Serve a client in this process", Callers::modules}};

/// All that the world tells the network, in the order committed. A record is an Order, a native
/// uint32_t size, that many bytes of ids, and a body. Use the functions below.
inline constexpr Channel outbound{"networking.outbound"};

enum class Order : std::uint8_t {
    send_to_entities,
    send_to_connection,
    send_to_all,
    bind,
    close,
    reply,
    bulk_reply,
    mark_bulk,
    adopt
};

/// Each id as its difference from the one before, seven bits to a byte, so a list that is in order
/// takes about a byte for each.
inline std::string pack_ids(std::span<const std::uint64_t> ids) {
    std::string out;
    out.reserve(ids.size() + sizeof(Id));
    std::uint64_t previous = 0;
    for (const std::uint64_t id : ids) {
        std::uint64_t rest = id - previous;
        for (; rest >= 0x80; rest >>= 7U) out.push_back(static_cast<char>(rest | 0x80U));
        out.push_back(static_cast<char>(rest));
        previous = id;
    }
    return out;
}

template <class Visit>
void for_each_id(std::string_view packed, Visit visit) {
    std::uint64_t id = 0;
    unsigned shift = 0;
    for (const char each : packed) {
        const auto byte = static_cast<unsigned char>(each);
        id += std::uint64_t{byte & 0x7fU} << shift;
        shift = byte >= 0x80 ? (shift + 7) % 64 : 0;
        if (byte < 0x80) visit(id);
    }
}

inline std::string packed_record(Order order, std::string_view packed_ids, std::string_view body) {
    const auto size = static_cast<std::uint32_t>(packed_ids.size());
    std::string out;
    out.reserve(sizeof order + sizeof size + size + body.size());
    out.push_back(static_cast<char>(order));
    out.append(reinterpret_cast<const char*>(&size), sizeof size).append(packed_ids).append(body);
    return out;
}

inline std::string record(Order order, std::span<const std::uint64_t> ids,
                          std::string_view body = {}) {
    return packed_record(order, pack_ids(ids), body);
}

/// Sends whole wire messages to those of the entities that are bound to a connection. Sends
/// in a row to the very same list are joined, and its recipients share one copy of them.
inline void send(const Job& job, std::span<const Id> entities, std::string_view messages) {
    if (!entities.empty()) job.emit(outbound, record(Order::send_to_entities, entities, messages));
}

/// Likewise, for a list from `pack_ids` that is used again and again.
inline void send_to_packed(const Job& job, std::string_view entities, std::string_view messages) {
    job.emit(outbound, packed_record(Order::send_to_entities, entities, messages));
}

inline void send(const Job& job, Connection to, std::string_view messages) {
    job.emit(outbound, record(Order::send_to_connection, std::array{to.id}, messages));
}

/// Sends to every connection that is bound.
inline void send_to_all(const Job& job, std::string_view messages) {
    job.emit(outbound, record(Order::send_to_all, {}, messages));
}

/// From now on the connection acts as the entity and gets what is sent to it. This silently ends
/// any earlier binding of either. If the connection has gone, `closed` is raised.
inline void bind(const Job& job, Connection connection, Entity entity) {
    job.emit(outbound, record(Order::bind, std::array{connection.id, entity.id()}));
}

/// The connection stays open, and its time to log in starts again.
inline void unbind(const Job& job, Connection connection) {
    job.emit(outbound, record(Order::bind, std::array{connection.id, Id{0}}));
}

/// A client's further calls to bulk operations are refused with `busy`.
inline constexpr std::size_t max_bulk_calls = 8;

/// From now on the operation's replies queue apart and use only what other traffic leaves of a
/// connection, and a client that keeps receiving them gets more time to log in. Call it in
/// `on_activate`.
inline void mark_bulk(const Job& job, const Name& operation) {
    job.emit(outbound, record(Order::mark_bulk, {}, operation.view()));
}

/// The client is told the code, which is one word, and the message.
inline void close(const Job& job, Connection connection, std::string_view code,
                  std::string_view message) {
    job.emit(outbound, record(Order::close, std::array{connection.id}, cat(code, " ", message)));
}

}  // namespace strake::networking
