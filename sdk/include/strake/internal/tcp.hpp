// Non-blocking TCP sockets. Link strake::wire.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <strake/address.hpp>
#include <strake/files.hpp>
#include <strake/internal/wire.hpp>

namespace strake::tcp {

/// Whether `host` is an IPv4 or IPv6 address, as opposed to a name.
bool is_numeric(const std::string& host);
/// Whether a numeric `host` is this machine's own.
bool is_loopback(std::string_view host);
/// Port 0 takes a free one. Refuses with `cannot_listen`.
Descriptor listen(const Address& address);
/// Empty if that fails, with the cause in `errno`.
Descriptor accept(int listener);
/// Blocks only to resolve a name. Refuses with `unreachable`; a later failure shows in `send`.
Descriptor connect(const Address& address);
Address local_address(int socket);
/// Empty if the peer has gone. An IPv4 peer of an IPv6 listener has its IPv4 address.
Address peer_address(int socket);

/// One read. False if nothing was waiting. Refuses with `peer_closed` or `connection_lost`.
bool receive(int socket, wire::ByteQueue& into);
/// One write of as much as fits. Refuses with `connection_lost`.
void send(int socket, wire::ByteQueue& from);

/// Lifts the process's limit on descriptors as far as it may, and returns it.
std::uint64_t raise_descriptor_limit();

}  // namespace strake::tcp
