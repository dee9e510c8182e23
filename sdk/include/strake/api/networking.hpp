// Networking: clients' connections, as jobs see them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <strake/job.hpp>

namespace strake::networking {

/// Its number is never used again while the process lives.
struct Connection {
    std::uint64_t id = 0;
    auto operator<=>(const Connection&) const = default;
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
        return {strake::decode<std::uint64_t>(value)};
    }
};

namespace strake::networking {

inline constexpr Interface api{"networking", 1};

/// (entity, connection, cause): a connection that was bound to the entity has ended. It follows
/// every call that the connection made.
inline constexpr Notice<Entity, Connection, std::string_view> closed{"networking.closed"};

/// All that the world tells the network, in the order committed. A record is an Order, a native
/// uint32_t count, that many native uint64_t ids, and a body. Use the functions below.
inline constexpr Channel outbound{"networking.outbound"};

enum class Order : std::uint8_t { send_to_entities, send_to_connection, bind, close, reply };

inline std::string record(Order order, std::span<const std::uint64_t> ids,
                          std::string_view body = {}) {
    const auto count = static_cast<std::uint32_t>(ids.size());
    std::string out;
    out.reserve(sizeof order + sizeof count + ids.size_bytes() + body.size());
    out.push_back(static_cast<char>(order));
    out.append(reinterpret_cast<const char*>(&count), sizeof count);
    out.append(reinterpret_cast<const char*>(ids.data()), ids.size_bytes());
    out.append(body);
    return out;
}

/// Sends whole wire messages to those of the entities that are bound to a connection.
inline void send(const Job& job, std::span<const Id> entities, std::string_view messages) {
    if (!entities.empty()) job.emit(outbound, record(Order::send_to_entities, entities, messages));
}

inline void send(const Job& job, Connection to, std::string_view messages) {
    job.emit(outbound, record(Order::send_to_connection, std::array{to.id}, messages));
}

/// From now on the connection acts as the entity and gets what is sent to it. If the connection
/// has gone, `closed` is raised.
inline void bind(const Job& job, Connection connection, Entity entity) {
    job.emit(outbound, record(Order::bind, std::array{connection.id, entity.id()}));
}

/// The client is told the code, which is one word, and the message.
inline void close(const Job& job, Connection connection, std::string_view code,
                  std::string_view message) {
    job.emit(outbound, record(Order::close, std::array{connection.id}, cat(code, " ", message)));
}

}  // namespace strake::networking
