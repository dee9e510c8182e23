// Turns the world's orders into messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "links.hpp"
#include "traffic.hpp"

namespace strake::networking {

class Orders {
public:
    Orders(Host host, Links& links, Traffic& traffic)
        : host_(host), links_(links), traffic_(traffic) {}

    /// Carries out all that waits in the outbound channel.
    void take();

private:
    /// A record of the channel, whose bytes it borrows.
    struct Record {
        Order order = Order::reply;
        /// Packed.
        std::string_view ids{};
        std::string_view body{};

        static Record parse(std::string_view bytes);
        std::uint64_t id(std::size_t index) const;
    };

    void sort(const Record& record);
    void end_run();
    void fan_out();
    void obey(const Record& record);
    void reply(Link& link, const Record& record);
    void adopt_socket(Descriptor socket);
    template <class Body>
    void guarded(Body body) const;

    Host host_;
    Links& links_;
    Traffic& traffic_;
    /// A run of sends to the same recipients: the first, and all their bodies.
    Record run_;
    std::string run_messages_;
    /// Replies need only follow what came before them, so they wait instead of ending a run.
    std::vector<Record> replies_;
};

}  // namespace strake::networking
