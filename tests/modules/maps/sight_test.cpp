#include "buckets.hpp"
#include "pitch.hpp"

namespace strake::testing {
namespace {

using maps::Visibility;
using referee::Reaction;

class Sight : public Pitch {
public:
    Entities seen(Entity by) { return members(by, maps::sees); }
    Lines notices() { return events({"appeared", "disappeared", "mode_changed", "changed"}); }

    std::size_t looks_in(const std::function<void()>& action) {
        world->clear_log();
        action();
        const std::string log = world->log();
        std::size_t count = 0;
        for (auto at = log.find("looked"); at != std::string::npos;
             at = log.find("looked", at + 1)) {
            ++count;
        }
        return count;
    }
};

std::string corridor(std::string_view objects = "") {
    return sketch({"............"}, objects);
}

TEST_F(Sight, PassesWaterAndWindowsButNotFogUnlessItSeesThrough) {
    play_on(sketch({".~o.*.."}));
    const Entity hero = watcher("hero", {0, 0});
    const Entity outside = put("coin", {3, 0});
    const Entity in_fog = put("walker", {4, 0});
    const Entity behind = put("walker", {5, 0});
    put("walker", {6, 0});
    EXPECT_EQ(seen(hero), (Entities{outside, in_fog}));
    set(hero, maps::sees_through, true);
    call(maps::refresh, hero);
    EXPECT_EQ(seen(hero), (Entities{outside, in_fog, behind}));
}

TEST_F(Sight, NoticesTellOfComingChangingAndGoing) {
    play_on(corridor());
    const Entity hero = watcher("hero", {0, 0});
    const Entity coin = put("coin", {6, 0});
    call(maps::show_change, coin);
    EXPECT_EQ(notices(), Lines{});
    steps(hero, {{1, 0}, {2, 0}});
    call(maps::show_change, coin);
    steps(hero, {{1, 0}, {0, 0}, {1, 0}});
    destroy(coin);
    EXPECT_EQ(notices(),
              (Lines{"appeared coin hero full", "changed coin hero", "disappeared coin hero",
                     "appeared coin hero full", "disappeared something hero"}));
}

TEST_F(Sight, AnItemThatTheFirstOnlookerDestroysIsAnnouncedToNoOther) {
    play_on(corridor());
    watcher("hero", {0, 0});
    watcher("guard", {8, 0});
    react("appeared coin hero full", Reaction::destroy);
    put("coin", {4, 0});
    EXPECT_EQ(events({"appeared"}), Lines{"appeared coin hero full"});
}

TEST_F(Sight, ADoorHidesWhatIsBehindItWhileItIsShutAndThere) {
    play_on(corridor());
    const Entity hero = watcher("hero", {0, 0});
    const Entity coin = put("coin", {4, 0});
    const Entity door = put("door", {2, 0});
    EXPECT_EQ(seen(hero), Entities{door});
    events();
    call(maps::set_open, door, true);
    EXPECT_EQ(notices(), (Lines{"appeared coin hero full", "changed door hero"}));
    call(maps::set_open, door, false);
    EXPECT_EQ(seen(hero), Entities{door});
    destroy(door);
    EXPECT_EQ(seen(hero), Entities{coin});
}

TEST_F(Sight, FollowsManualBlocksAndRemovedStaticItems) {
    play_on(corridor(drawn(1, "static", "11,0 2,0", {{"closes", "sight"}})));
    const Entity hero = watcher("hero", {0, 0});
    const Entity coin = put("coin", {4, 0});
    EXPECT_EQ(seen(hero), Entities{});
    call(maps::remove_static, map, -1);
    EXPECT_EQ(seen(hero), Entities{coin});
    call(maps::block, map, Cell{3, 0}, closed_to_sight);
    EXPECT_EQ(seen(hero), Entities{});
}

TEST_F(Sight, ABigScreenDoesNotHideItself) {
    kick_off();
    const Entity hero = watcher("hero", {20, 20});
    put("coin", {25, 20});
    const Entity haystack = put("haystack", {23, 20});
    EXPECT_EQ(seen(hero), Entities{haystack});
}

TEST_F(Sight, ACheckFindsASneakerInModesThatFollowTheDistance) {
    play_on(corridor());
    const Entity hero = watcher("hero", {0, 0});
    const Entity thief = put("thief", {4, 0});
    EXPECT_EQ(seen(hero), Entities{});
    steps(thief, {{3, 0}, {2, 0}});
    EXPECT_EQ(get(hero, maps::modes), (std::map<Entity, Visibility>{{thief, Visibility::outline}}));
    steps(hero, {{1, 0}});
    EXPECT_TRUE(get(hero, maps::modes).empty());
    steps(thief, {{3, 0}, {4, 0}, {5, 0}});
    EXPECT_EQ(notices(), (Lines{"appeared thief hero outline", "mode_changed thief hero full",
                                "mode_changed thief hero outline", "disappeared thief hero"}));
    EXPECT_TRUE(get(hero, maps::modes).empty());
}

TEST_F(Sight, ATrapIsUnseenUntilACheckAndAFreshLookRevealIt) {
    play_on(corridor());
    const Entity hero = watcher("hero", {0, 0});
    const Entity trap = put("plate", {2, 0});
    set(trap, maps::concealed, true);
    call(maps::refresh, trap);
    EXPECT_EQ(seen(hero), Entities{});
    set(trap, referee::stealth, 2);
    EXPECT_EQ(seen(hero), Entities{});
    call(maps::refresh, map);
    EXPECT_EQ(seen(hero), Entities{trap});
}

TEST_F(Sight, AFaultyCheckHidesItsTargetAndStopsNobody) {
    play_on(corridor());
    const Entity hero = watcher("hero", {0, 0});
    const Entity other = put("walker", {3, 0});
    set(other, referee::stealth, -1);
    steps(hero, {{1, 0}});
    EXPECT_EQ(seen(hero), Entities{other}) << "neither asks for checks";
    set(hero, maps::checked_sight, true);
    steps(hero, {{2, 0}});
    EXPECT_EQ(seen(hero), Entities{});
}

TEST_F(Sight, ASpectatorWatchesFromAnywhereUnseenAndInNobodysWay) {
    play_on(sketch({"#...."}));
    const Entity hero = watcher("hero", {1, 0});
    const Entity spectator = call(maps::spectate, map, Cell{0, 0}, 2);
    const Entity guard = put("guard", {3, 0});
    EXPECT_EQ(seen(spectator), Entities{hero});
    call(maps::place, spectator, map, Cell{2, 0});
    EXPECT_EQ(seen(spectator), (Entities{hero, guard}));
    EXPECT_EQ(seen(hero), Entities{guard});
    EXPECT_EQ(call(maps::near, map, Cell{2, 0}, 0), Entities{});
    EXPECT_EQ(members(map, maps::watchers), (Entities{hero, spectator}));
    steps(guard, {{2, 0}});
    EXPECT_REFUSED(call(maps::spectate, map, Cell{5, 0}), "blocked");
    EXPECT_REFUSED(call(maps::spectate, map, Cell{1, 0}, 65), "bad_radius");
}

TEST_F(Sight, ASpectatorSurvivesASwapButNotARestart) {
    kick_off("  persistence:\n");
    const Entity spectator = call(maps::spectate, map);
    world->reload("maps");
    EXPECT_TRUE(exists(spectator));
    kick_off("  persistence:\n");
    EXPECT_FALSE(exists(spectator));
}

TEST_F(Sight, AStepChecksItsNeighboursWhateverTheMapsPopulation) {
    kick_off();
    const Entity hero = watcher("hero", {5, 20});
    const Entity thief = put("thief", {7, 20});
    put("thief", {7, 22});
    const Entity loner = put("thief", {20, 20});
    const auto looks = [&](int y) {
        return std::vector{looks_in([&] { steps(hero, {{5, y}}); }),
                           looks_in([&] { steps(thief, {{7, y}}); }),
                           looks_in([&] { steps(loner, {{20, y}}); })};
    };
    const std::vector<std::size_t> expected{2, 1, 0};
    EXPECT_EQ(looks(21), expected);
    world->run([&](Job& job) {
        job.world().set(referee::recording, false);
        for (int i = 0; i < 300; ++i) {
            const Entity far = job.call(critters::create, i % 30 == 0 ? "hero" : "thief", map,
                                        Cell{30 + (i % 29), i / 10});
            job.call(maps::watch, far, i % 30 == 0);
        }
        job.world().set(referee::recording, true);
    });
    EXPECT_EQ(looks(20), expected);
}

TEST(Buckets, VisitOnlyTheNeighbourhoodWhateverThePopulation) {
    struct Dot {
        Cell cell;
    };
    const auto visits_among = [](int side) {
        std::vector<Dot> dots(static_cast<std::size_t>(side * side));
        maps::Buckets<Dot> buckets;
        int number = 0;
        for (Dot& dot : dots) {
            dot.cell = {4 * (number % side), 4 * (number / side)};
            ++number;
            buckets.add(dot);
        }
        int visits = 0;
        buckets.each_in(maps::Area::around({24, 24}, 12), [&](const Dot& /*dot*/) { ++visits; });
        return visits;
    };
    EXPECT_EQ(visits_among(12), 49);
    EXPECT_EQ(visits_among(250), 49);
}

}  // namespace
}  // namespace strake::testing
