// Takes a link from its first byte to its welcome.
#pragma once

#include "links.hpp"

namespace strake::networking {

class Greeter {
public:
    Greeter(Host host, const Settings& settings, const noise::Key& secret, Links& links)
        : host_(host),
          settings_(settings),
          keys_(noise::KeyPair::from_secret(secret)),
          links_(links) {}

    const noise::Key& secret() const { return keys_.secret; }

    /// Goes through as many stages as the link's input allows. Refuses with the cause to close it.
    void greet(Link& link);

private:
    void choose_transport(Link& link) const;
    void upgrade(Link& link);
    void believe_proxy(Link& link, const std::string& address);
    void shake_hands(Link& link);

    Host host_;
    const Settings& settings_;
    noise::KeyPair keys_;
    Links& links_;
};

}  // namespace strake::networking
