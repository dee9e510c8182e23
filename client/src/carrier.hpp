// What moves a connection's bytes.
#pragma once

#include <memory>

#include <strake/endpoint.hpp>
#include <strake/internal/udp.hpp>

namespace strake::client {

/// Its functions refuse with the reason why the connection has ended. Destroying it hangs up.
class Carrier {
public:
    Carrier() = default;
    Carrier(const Carrier&) = delete;
    Carrier& operator=(const Carrier&) = delete;
    virtual ~Carrier() = default;

    virtual int descriptor() const = 0;
    /// Whether anything has answered at the server's address.
    virtual bool reached() const = 0;
    /// Whether a writable descriptor means that `send` can go on.
    virtual bool waits_to_write() const = 0;
    virtual void send(wire::Stream& stream) = 0;
    virtual void receive(wire::Stream& stream) = 0;
};

std::unique_ptr<Carrier> carry_by_socket(Descriptor socket);
std::unique_ptr<Carrier> carry_in_process(const wire::Endpoint& server);
/// It refuses with `unreachable` only while the stream is untouched, so that another can carry it.
std::unique_ptr<Carrier> carry_by_udp(const wire::Endpoint& server, udp::Line line);

}  // namespace strake::client
