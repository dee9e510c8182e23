// The networking module's part, played on the test's thread for fake players.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include <strake/testing/player.hpp>

namespace strake::kernel {
struct Core;
}

namespace strake::testing {

class Network {
public:
    explicit Network(kernel::Core& core) : core_(core) {}
    Network(const Network&) = delete;
    Network& operator=(const Network&) = delete;
    /// Closes every connection, as a shutdown does.
    ~Network();

    /// Returns the new connection.
    std::uint64_t connect(Player& player);
    /// Does nothing if it has ended already.
    void close(std::uint64_t connection, std::string_view cause);
    /// Waits for the reply.
    Value call(std::uint64_t connection, const Name& operation, View args);
    /// Lets the world and the players answer each other until both are quiet.
    void settle();

private:
    struct Link {
        Player* player = nullptr;
        /// What it is bound to, or 0.
        Id entity = 0;
    };

    void wait_for_rest() const;
    void obey(std::string_view record);
    void bind(std::uint64_t connection, Id entity);
    void deliver(std::uint64_t connection, std::string_view messages);
    void post(const Name& operation, std::uint64_t lane, Id subject, View args) const;
    void publish_links() const;

    kernel::Core& core_;
    std::map<std::uint64_t, Link> links_;
    std::uint64_t last_connection_ = 0;
};

}  // namespace strake::testing
