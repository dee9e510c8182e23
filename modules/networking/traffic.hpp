// Turns clients' messages into jobs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "greeter.hpp"
#include "links.hpp"

namespace strake::networking {

class Traffic {
public:
    Traffic(Host host, const Settings& settings, Links& links, State& state)
        : host_(host),
          settings_(settings),
          links_(links),
          greeter_(host, settings, state.secret, links),
          bulk_operations_(std::move(state.bulk_operations)) {}
    void hand_over(State& state) const;

    /// Acts on what the link has received, as far as its limits allow. Bad input closes it.
    void serve(Link& link);
    void mark_bulk(std::string_view operation);

private:
    /// What a message costs its sender, and whether its answer should wait for a flush.
    struct Handled {
        bool free = false;
        bool urgent = false;
    };

    /// True if there is an urgent answer.
    bool read_messages(Link& link);
    Handled handle(Link& link, View message);
    Handled confirm_bulk(Link& link, std::int64_t total) const;
    void call(Link& link, std::uint64_t request, std::string_view operation, View args);
    bool is_bulk(std::string_view operation) const;

    Host host_;
    const Settings& settings_;
    Links& links_;
    Greeter greeter_;
    std::vector<std::string> bulk_operations_;
    Arena arena_;
};

}  // namespace strake::networking
