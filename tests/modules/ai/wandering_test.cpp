#include <map>
#include <set>

#include <strake/api/storage.hpp>
#include <strake/files.hpp>

#include "modules/maps/yard.hpp"
#include "support/paths.hpp"

namespace strake::testing {
namespace {

class Ai : public Yard {
protected:
    std::int64_t jobs_in(Millis time) {
        const auto total = [&] {
            std::int64_t jobs = 0;
            const Value rows = world->admin("jobs.usage");
            for (const View row : rows.items()) jobs += row["jobs"].as_int();
            return jobs;
        };
        world->settle();
        const std::int64_t before = total();
        world->advance(time);
        return total() - before;
    }

    /// Whether it walks, once walks that are under way have had time to end.
    bool roams(Entity critter) {
        world->advance(5s);
        const Cell start = cell_of(critter);
        for (int second = 0; second < 30 && cell_of(critter) == start; ++second) world->advance(1s);
        return cell_of(critter) != start;
    }
};

TEST_F(Ai, OnlyWanderersWanderAndGoOnAfterASwap) {
    folder.write("content/rover.yaml", "rover: {inherits: walker, ai.behaviour: wander}");
    start("  ai:\n");
    const Entity rover = call(critters::create, "rover", map, Cell{30, 20});
    const Entity idler = walker({30, 20});
    call(maps::spectate, map);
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

TEST_F(Ai, NobodyWandersWithoutRestlessness) {
    folder.write("content/rover.yaml",
                 "rover: {inherits: walker, ai.behaviour: wander, ai.restlessness: 0}");
    start("  ai:\n");
    const Entity rover = call(critters::create, "rover", map, Cell{30, 20});
    call(maps::spectate, map);
    EXPECT_FALSE(roams(rover));
}

TEST_F(Ai, EmptyMapsCostNoJobsHoweverManyNpcsTheyHave) {
    folder.write("content/rover.yaml", R"(
rover: {inherits: walker, ai.behaviour: wander}
town: {inherits: yard, maps.spawns: [{proto: rover, count: 10}]})");
    start("  ai:\n");
    const std::int64_t of_a_bare_world = jobs_in(10s);
    EXPECT_LE(of_a_bare_world, 40);
    for (int made = 0; made < 10; ++made) map = call(maps::create, "town");
    EXPECT_EQ(jobs_in(10s), of_a_bare_world);

    const Entity visitor = walker({1, 1});
    call(maps::watch, visitor, true);
    EXPECT_GT(jobs_in(10s), of_a_bare_world + 200);
    call(critters::transfer, visitor, call(maps::create, "yard"));
    call(maps::watch, visitor, false);
    world->advance(10s);
    EXPECT_EQ(jobs_in(10s), of_a_bare_world);
}

TEST_F(Ai, AMapIsAwakeWhileAnyWatcherButAnNpcIsOnItOrItsPrototypeSaysSo) {
    const std::string_view content = R"(
rover: {inherits: walker, ai.behaviour: wander}
sentry: {inherits: walker, maps.keeps_awake: false}
city: {inherits: yard, maps.awake: true}
town: {inherits: yard, maps.awake: )";
    folder.write("content/rover.yaml", cat(content, "false}"));
    maps_settings = "{generate: [yard, city, town]}";
    start("  ai:\n  persistence:\n");
    const auto rover_on = [&](std::string_view proto) {
        return call(critters::create, "rover", call(maps::find, proto), Cell{30, 20});
    };
    const Entity rover = rover_on("yard");
    call(maps::watch, call(critters::create, "sentry", map), true);
    EXPECT_FALSE(roams(rover));
    for (const Entity spectator : {call(maps::spectate, map), call(maps::spectate, map)}) {
        EXPECT_TRUE(roams(rover));
        world->run([&](Job& job) { job.entity(spectator.id()).destroy(); });
    }
    EXPECT_FALSE(roams(rover));

    EXPECT_TRUE(roams(call(critters::create, "rover", call(maps::create, "city"))));
    const Entity citizen = rover_on("city");
    const Entity townsman = rover_on("town");
    call(maps::spectate, map);
    start("  ai:\n  persistence:\n");
    EXPECT_FALSE(roams(rover));
    EXPECT_TRUE(roams(citizen));
    EXPECT_FALSE(roams(townsman));
    folder.write("content/rover.yaml", cat(content, "true}"));
    world->reload("content");
    EXPECT_TRUE(roams(townsman));
}

TEST_F(Ai, AMapThatNeverSleepsWakesThoughAHookBringsAWatcherAsItLoads) {
    folder.write("content/rover.yaml", R"(
rover: {inherits: walker, ai.behaviour: wander}
city: {inherits: yard, maps.awake: true})");
    start(cat("  ai:\n  persistence:\n  usher: {file: '",
              support::build_path("tests/modules/ai/usher.so"), "'}\n"));
    const Entity city = call(maps::create, "city");
    world->run([&](Job& job) { job.entity(city.id()).set_storage_root(); });
    const Entity rover = call(critters::create, "rover", city, Cell{30, 20});
    call(storage::unload, city);
    world->advance(5s);
    world->admin("storage.load", {{"id", city.id()}});
    EXPECT_TRUE(roams(rover));
}

TEST(AiExample, TheReadmesEditFindsItsLine) {
    const auto text_of = [](const std::string& path) {
        return read_file(support::source_path(path), 1U << 20U);
    };
    EXPECT_MENTIONS(text_of("README.md"),
                    "s/critter.get(wander_radius)/1/' modules/ai/strolling.cpp");
    EXPECT_MENTIONS(text_of("modules/ai/strolling.cpp"), "radius = critter.get(wander_radius);");
}

TEST_F(Ai, TheDemoVillageIsLivelyOnceSomebodyIsThere) {
    world = std::make_unique<World>(
        folder, cat("modules:\n  content: {paths: ['", support::source_path("config/demo/content"),
                    "']}\n  maps: {generate: [village]}\n  critters:\n  items:\n  ai:\n"));
    map = call(maps::find, "village");
    EXPECT_EQ(call(items::count, map, "coin"), 150);
    EXPECT_EQ(call(items::count, map, "lantern"), 1);
    const std::vector<Entity> folk = children(map, critters::type);
    ASSERT_EQ(folk.size(), 19U);
    call(maps::spectate, map);
    std::set<Entity> walkers;
    std::map<Entity, Cell> starts;
    for (const Entity one : folk) starts[one] = cell_of(one);
    // The guards stir only now and then.
    for (int second = 0; second < 300 && walkers.size() < 15; ++second) {
        world->advance(1s);
        for (const Entity one : folk) {
            if (cell_of(one) != starts[one]) walkers.insert(one);
        }
    }
    EXPECT_EQ(walkers.size(), 15U) << "all but the innkeeper, the warden, the trader and the pony";
    EXPECT_EQ(world->log().find("inert"), std::string::npos);
}

}  // namespace
}  // namespace strake::testing
