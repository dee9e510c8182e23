// Where a server listens. Link strake::wire.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace strake::tcp {

struct Address {
    std::string host;
    std::uint16_t port = 0;

    /// `host:port` or `[ipv6]:port`. Refuses with `bad_address`.
    static Address parse(std::string_view text);
    std::string text() const;
};

}  // namespace strake::tcp
