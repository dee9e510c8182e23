// How many connections the server takes, in all and from one address.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "state.hpp"

namespace strake::networking {

/// How many connections over a limit are told so at a time. Further ones are just cut off.
inline constexpr std::size_t max_surplus = 64;

class Admission {
public:
    explicit Admission(const Settings& settings) : settings_(settings) {}

    /// Sets the link's `network` and `surplus`, unless its address is still to come from a proxy.
    /// False if it is not even worth a handshake.
    bool judge(Link& link, Millis now);
    /// Count a link as it was judged.
    void add(const Link& link);
    void remove(const Link& link);
    /// Forgets the addresses that have no connection and have earned back their rate.
    void sweep(Millis now);

    /// In words, for a link that is surplus.
    std::string explain(const Link& link) const;

private:
    struct Usage {
        std::size_t open = 0;
        Micros paid_until = 0;
    };

    const Settings& settings_;
    std::size_t admitted_ = 0;
    std::size_t surplus_ = 0;
    std::map<std::string, Usage> networks_;
};

}  // namespace strake::networking
