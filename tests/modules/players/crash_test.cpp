#include <strake/api/maps.hpp>

#include "match.hpp"
#include "support/paths.hpp"
#include "support/server_process.hpp"

namespace online {
namespace {

TEST(AutomaticResume, FollowsAKilledServer) {
    const strake::testing::TempFolder folder;
    const std::string data = folder / "data";
    std::optional<support::ServerProcess> server;
    server.emplace(support::source_path("config/demo.yaml"), data);
    Client client{wire::Endpoint::read(data),
                  {.locate = [&] { return wire::Endpoint::read(data); }}};
    const auto until = [&](const std::function<bool()>& condition) {
        while (!condition() && !client.failure()) client::pump(std::array{&client}, Millis{50});
        return !client.failure();
    };
    const auto is_ready = [&] {
        return client.state() == State::online && client.gate() == Gate::ready;
    };
    client.guest();
    ASSERT_TRUE(until(is_ready));
    const Id critter = self(client);
    const auto place = client.mirror().self()->get(maps::position);
    server->admin({"items.create", "coin", cat(critter), "7"});
    const Value coins = server->admin({"items.count", cat(critter), "coin"});

    server->kill();
    ASSERT_TRUE(until([&] { return client.state() == State::resuming; }));
    server.emplace(support::source_path("config/demo.yaml"), data);
    EXPECT_EQ(server->admin({"players.list"}).at(0)["presence"].as_text(), "away");
    ASSERT_TRUE(until(is_ready));

    std::optional<client::Reply> audit;
    client.compare_view([&](const client::Reply& reply) { audit = reply; });
    ASSERT_TRUE(until([&] { return audit.has_value(); }));
    EXPECT_EQ(to_json(audit.value_or(client::Reply{}).result), "[]");
    EXPECT_EQ(self(client), critter);
    EXPECT_EQ(client.mirror().self()->get(maps::position), place);
    EXPECT_EQ(server->admin({"items.count", cat(critter), "coin"}), coins);
    EXPECT_EQ(server->admin({"status"})["players"].as_int(), 1);
}

}  // namespace
}  // namespace online
