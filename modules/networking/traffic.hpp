// Turns clients' messages into jobs, and the world's orders into messages.
#pragma once

#include <cstdint>
#include <string_view>

#include "links.hpp"

namespace strake::networking {

class Traffic {
public:
    Traffic(Host host, const Limits& limits, const noise::Key& secret, Links& links)
        : host_(host), limits_(limits), keys_(noise::KeyPair::from_secret(secret)), links_(links) {}

    const noise::Key& secret() const { return keys_.secret; }

    /// Acts on what the link has received, as far as its limits allow. Bad input closes it.
    void serve(Link& link);
    /// Carries out all that waits in the outbound channel.
    void take_orders();

private:
    void greet(Link& link);
    void read_messages(Link& link);
    void handle(Link& link, View message);
    void call(Link& link, std::uint64_t request, std::string_view operation, View args);
    void obey(std::string_view bytes);
    void reply(Link& link, std::uint64_t request, std::string_view outcome);

    Host host_;
    Limits limits_;
    noise::KeyPair keys_;
    Links& links_;
    Arena arena_;
};

}  // namespace strake::networking
