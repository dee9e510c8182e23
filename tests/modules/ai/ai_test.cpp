#include <set>

#include "modules/maps/yard.hpp"
#include "support/paths.hpp"

namespace strake::testing {
namespace {

using Ai = Yard;

TEST_F(Ai, OnlyWanderersWanderAndGoOnAfterASwap) {
    folder.write("content/rover.yaml", "rover: {inherits: walker, ai.wanders: true}");
    start("  ai:\n");
    const Entity rover = call(critters::create, "rover", map, Cell{30, 20});
    const Entity idler = walker({30, 20});
    for (int round = 0; round < 2; ++round) {
        std::set<Cell> visited;
        for (int second = 0; second < 60; ++second) {
            world->advance(1s);
            visited.insert(cell_of(rover));
        }
        EXPECT_GT(visited.size(), 5U);
        world->reload("ai");
    }
    EXPECT_EQ(cell_of(idler), (Cell{30, 20}));
}

TEST_F(Ai, TheDemoVillageIsLivelyWithNobodyWatching) {
    world = std::make_unique<World>(
        folder, cat("modules:\n  content: {paths: ['", support::source_path("config/demo/content"),
                    "']}\n  maps: {generate: [village]}\n  critters:\n  items:\n  ai:\n"));
    map = call(maps::find, "village");
    EXPECT_EQ(call(items::count, map, "coin"), 150);
    EXPECT_EQ(call(items::count, map, "lantern"), 1);
    const std::vector<Entity> folk = children(map, critters::type);
    ASSERT_EQ(folk.size(), 13U);
    std::set<Entity> walkers;
    for (int second = 0; second < 40; ++second) {
        world->advance(1s);
        for (const Entity one : folk) {
            if (get(one, critters::plan)) walkers.insert(one);
        }
    }
    EXPECT_EQ(walkers.size(), 12U) << "all but the innkeeper";
    EXPECT_EQ(world->log().find("inert"), std::string::npos);
}

}  // namespace
}  // namespace strake::testing
