// What the tests of `networking` share.
#pragma once

#include <gtest/gtest.h>

#include <strake/api/networking.hpp>
#include <strake/internal/websocket.hpp>
#include <strake/msgpack.hpp>

#include "client/online.hpp"
#include "client/probe.hpp"

namespace edge {
using namespace online;
using networking::Connection;
using websocket::Opcode;
using wire::Tag;
using wire::Transport;

/// More than the system's socket buffers take.
inline constexpr std::size_t large = 8'000'000;
/// Clients ignore it.
inline constexpr Tag unknown_tag{29};

/// A Game with the module `tap`.
class Tapped : public Game {
public:
    explicit Tapped(Transport transport = Transport::tcp,
                    const std::string& networking = Settings{}.networking);

    Connection connection_of(Client& client);
    /// Uses request 1.
    static Connection connection_of(RawPeer& peer);
    /// Binds the connection to a new entity.
    Id bind(Connection connection);
    Value property(Id entity, std::string_view name);
    /// Its entry in `networking.connections`, or nil.
    Value listed(Connection connection);
    std::int64_t ended(std::string_view cause);
    /// Returns once `probe.blob` is a bulk operation.
    void mark_blobs_as_bulk();
    void fail_a_swap();
    std::string configure(const char* key, View value, bool dry_run = false);
};

/// Run with a Client on each transport.
using AnyTransport = ::testing::TestWithParam<Transport>;
/// Run with a RawPeer on each transport that is a socket of its own.
class AnySocket : public ::testing::TestWithParam<Transport> {};

std::string ping(std::int64_t token);
/// The code of the next `closed`.
std::string cause_told(RawPeer& peer);
/// Services the connection until such a message comes.
Value await(Game& game, client::Connection& connection, Tag wanted);
/// A client's WebSocket frame, and the way back.
std::string masked(const websocket::Frame& frame);
std::string payload_of(std::string_view frame);

/// Calls `tap.count` and `tap.echo` in turn, and expects each answer once and in order.
class Chatter {
public:
    explicit Chatter(Client& client) : client_(client) {}
    void say(int calls);
    bool answered() const { return answered_ == asked_; }

private:
    Client& client_;
    std::int64_t asked_ = 0;
    std::int64_t answered_ = 0;
};

}  // namespace edge
