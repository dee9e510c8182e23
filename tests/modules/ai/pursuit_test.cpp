// Noticing, chasing and fleeing, in a world without combat.
#include <set>

#include "glade.hpp"
#include "support/strain.hpp"

namespace strake::testing {
namespace {

using ai::Activity;
using ai::Loss;
using ai::Stance;

TEST_P(OnBothGrids, AHunterWarnsThenChasesItsPreyAndIgnoresOthers) {
    open("", GetParam());
    const Entity wolf = put("wolf", {20, 20});
    put("stranger", {20, 22});
    put("wolf", {10, 20});
    world->advance(3s);
    EXPECT_EQ(stance(wolf), Stance::idle);

    const Entity man = put("man", {27, 20});
    ASSERT_TRUE(comes_to(wolf, Activity::watching));
    world->advance(625ms);
    EXPECT_EQ(stance(wolf), Stance::alert);
    EXPECT_EQ(cell_of(wolf), (Cell{20, 20}));
    EXPECT_EQ(get(wolf, critters::facing), 90);
    EXPECT_TRUE(soon([&] { return apart(wolf, man) == 1; }));
    EXPECT_EQ(stance(wolf), Stance::attack);
    EXPECT_EQ(mind(wolf).why, cat("It attacks critter ", man.id(), ", because it saw an enemy."));
    EXPECT_EQ(members(map, maps::watchers), std::vector{spectator});
}

TEST_P(OnBothGrids, PreyRunsFromItsHunterOnlyAndComesHomeOnceThatIsGone) {
    open("", GetParam());
    const Entity deer = put("deer", {20, 20});
    put("man", {20, 16});
    world->advance(3s);
    EXPECT_EQ(stance(deer), Stance::idle);

    const Entity wolf = put("wolf", {24, 20});
    call(critters::set_speed, wolf, 0.0);
    ASSERT_TRUE(soon([&] { return apart(deer, wolf) > 8; }));
    EXPECT_EQ(stance(deer), Stance::alert);
    call(critters::set_condition, wolf, critters::Condition::dead);
    ASSERT_TRUE(comes_to(deer, Activity::none, 10s));
    EXPECT_EQ(cell_of(deer), (Cell{20, 20}));
}

TEST_P(OnBothGrids, ALostTargetIsSoughtWhereItWasLastSeenAndThenForgotten) {
    open("", GetParam());
    const Entity ghoul = put("ghoul", {30, 20});
    const Entity man = put("stranger", {37, 20});
    ASSERT_TRUE(soon([&] { return stance(ghoul) != Stance::idle; }));
    EXPECT_EQ(stance(ghoul), Stance::attack) << "the hostile give no warning";
    teleport(man, {42, 20});
    ASSERT_TRUE(soon([&] { return cell_of(ghoul) == Cell{37, 20}; }));
    world->advance(3s);
    EXPECT_EQ(mind(ghoul).activity, Activity::searching);
    EXPECT_EQ(mind(ghoul).last_known, (Cell{37, 20}));
    ASSERT_TRUE(comes_to(ghoul, Activity::none, 10s));
    EXPECT_EQ(mind(ghoul).lost, Loss::unseen);
    EXPECT_EQ(cell_of(ghoul), (Cell{30, 20}));
}

TEST_F(Glade, PreyWithItsBackToAWallRunsAlongIt) {
    open();
    const Entity deer = put("deer", {39, 20});
    const Entity wolf = put("wolf", {36, 20});
    call(critters::set_speed, wolf, 0.0);
    EXPECT_TRUE(soon([&] { return apart(deer, wolf) > 8; }, 8s));
}

TEST_F(Glade, SightEndsAtItsRangeAtWallsAndAtConcealment) {
    open();
    const Entity ghoul = put("ghoul", {38, 20});
    const Entity far = put("man", {29, 20});
    const Entity walled = put("man", {42, 20});
    const Entity sneak = put("man", {36, 20});
    set(sneak, maps::concealed, true);
    world->advance(4s);
    EXPECT_EQ(stance(ghoul), Stance::idle);
    for (const Entity one : {far, walled, sneak}) EXPECT_FALSE(call(ai::perceives, ghoul, one));
    teleport(far, {30, 20});
    EXPECT_TRUE(call(ai::perceives, ghoul, far));
    set(ghoul, maps::sees_through, true);
    EXPECT_TRUE(call(ai::perceives, ghoul, walled));

    set(ghoul, maps::sight, 3);
    call(ai::provoke, ghoul, sneak);
    EXPECT_EQ(mind(ghoul).target, sneak.id());
    EXPECT_EQ(mind(ghoul).last_known, (Cell{36, 20}));
}

TEST_F(Glade, ACrowdOfFriendsHidesNoEnemy) {
    open();
    const Entity guard = put("guard", {20, 20});
    for (int one = 0; one < 30; ++one) put("man", {17 + (one % 6), 21 + (one / 6)});
    const Entity ghoul = put("ghoul", {20, 13});
    set(ghoul, ai::behaviour, ai::Behaviour::none);
    EXPECT_TRUE(soon([&] { return mind(guard).target == ghoul.id(); }));
}

TEST_F(Glade, AttitudesComeFromFactions) {
    folder.write("content/more.yaml", R"(
hermit: {inherits: guard, ai.enemies: ["*"], ai.friends: [deer]}
slime: {inherits: ghoul, critters.faction: ""})");
    open();
    int x = 0;
    const auto thinks = [&](std::string_view one, std::string_view other) {
        ++x;
        return call(ai::attitude, put(one, {x, 20}), put(other, {x, 21}));
    };
    EXPECT_EQ(thinks("guard", "man"), 100);
    EXPECT_EQ(thinks("guard", "wolf"), 0);
    EXPECT_EQ(thinks("guard", "ghoul"), -100);
    EXPECT_EQ(thinks("wolf", "deer"), -75);
    EXPECT_EQ(thinks("deer", "wolf"), -100);
    EXPECT_EQ(thinks("hermit", "stranger"), -100);
    EXPECT_EQ(thinks("hermit", "deer"), 100);
    EXPECT_EQ(thinks("slime", "slime"), 100);
    EXPECT_EQ(thinks("slime", "stranger"), -100);
}

TEST_F(Glade, AChaseEndsAtTheLeashAndTheTiredGoHome) {
    open();
    const Entity ghoul = put("ghoul", {20, 20});
    set(ghoul, ai::leash, 9);
    const Entity man = put("man", {24, 20});
    ASSERT_TRUE(soon([&] { return apart(ghoul, man) == 1; }));
    call(critters::walk, man, Cell{30, 20});
    ASSERT_TRUE(soon([&] { return stance(ghoul) == Stance::tired; }));
    EXPECT_EQ(mind(ghoul).lost, Loss::leash);
    ASSERT_TRUE(comes_to(ghoul, Activity::none, 10s));
    EXPECT_EQ(cell_of(ghoul), (Cell{20, 20}));

    call(ai::provoke, ghoul, man);
    EXPECT_EQ(mind(ghoul).activity, Activity::fleeing) << "it is hurt from where it may not go";
}

TEST_F(Glade, AChaseInVainTiresItAndItRestsBeforeTheNext) {
    open();
    const Entity ghoul = put("ghoul", {55, 36});
    set(ghoul, ai::chase_time, 3000);
    set(ghoul, maps::sees_through, true);
    put("man", {59, 39});
    ASSERT_TRUE(comes_to(ghoul, Activity::fighting));
    world->advance(2500ms);
    EXPECT_EQ(stance(ghoul), Stance::attack);
    ASSERT_TRUE(comes_to(ghoul, Activity::resting, 1s));
    EXPECT_EQ(mind(ghoul).lost, Loss::outrun);
    world->advance(3500ms);
    EXPECT_EQ(stance(ghoul), Stance::tired);
    EXPECT_TRUE(comes_to(ghoul, Activity::fighting, 3s));
}

TEST_F(Glade, AWandererLooksAtNobodyButRunsWhenHurtAndDefendersAnswerItsCall) {
    open();
    const Entity peasant = put("peasant", {38, 20});
    set(peasant, ai::enemies, {"wolves"});
    const Entity behind_the_wall = put("guard", {42, 20});
    const Entity out_of_earshot = put("guard", {20, 20});
    const Entity not_a_friend = put("guard", {38, 24});
    set(not_a_friend, critters::faction, "elves");
    const Entity wolf = put("wolf", {37, 20});
    set(wolf, ai::behaviour, ai::Behaviour::none);
    world->advance(3s);
    EXPECT_EQ(stance(peasant), Stance::idle);

    call(ai::provoke, peasant, wolf);
    EXPECT_EQ(mind(behind_the_wall).cause, ai::Cause::called);
    EXPECT_EQ(stance(out_of_earshot), Stance::idle);
    EXPECT_EQ(stance(not_a_friend), Stance::idle);
    EXPECT_TRUE(soon([&] { return apart(peasant, wolf) > 8; }));
    EXPECT_TRUE(soon([&] { return apart(behind_the_wall, wolf) == 1; }, 10s));
}

TEST_F(Glade, TheFallenNeitherChaseNorAreChasedAndAVanishedTargetIsLost) {
    open();
    const Entity ghoul = put("ghoul", {20, 20});
    const Entity man = put("man", {28, 20});
    ASSERT_TRUE(soon([&] { return cell_of(ghoul).x > 21; }));
    call(critters::set_condition, ghoul, critters::Condition::knocked_out);
    const Cell fell = cell_of(ghoul);
    world->advance(3s);
    EXPECT_EQ(cell_of(ghoul), fell);
    EXPECT_EQ(stance(ghoul), Stance::idle);
    call(critters::set_condition, ghoul, critters::Condition::alive);
    ASSERT_TRUE(comes_to(ghoul, Activity::fighting));

    call(critters::set_condition, man, critters::Condition::knocked_out);
    world->advance(1s);
    EXPECT_EQ(mind(ghoul).target, man.id());
    set(ghoul, ai::spares, true);
    world->advance(2s);
    EXPECT_EQ(mind(ghoul).lost, Loss::down);
    call(critters::set_condition, man, critters::Condition::alive);
    ASSERT_TRUE(comes_to(ghoul, Activity::fighting));
    world->run([&](Job& job) { job.entity(man.id()).destroy(); });
    world->advance(500ms);
    EXPECT_EQ(mind(ghoul).lost, Loss::gone);
}

TEST_F(Glade, AStrollStaysWithinItsRadiusOfHome) {
    folder.write("content/more.yaml", R"(
rover: {inherits: peasant, ai.restlessness: 100, ai.wander_radius: 2, ai.home: [25, 20]})");
    open();
    const Entity rover = put("rover", {15, 20});
    world->advance(6s);
    std::set<Cell> visited;
    for (int look = 0; look < 120; ++look) {
        world->advance(500ms);
        visited.insert(cell_of(rover));
    }
    EXPECT_GT(visited.size(), 12U);
    for (const Cell at : visited) EXPECT_LE(distance(Geometry::square, at, {25, 20}), 2);
}

TEST_F(Glade, ARiddenNpcNeitherStrollsNorRuns) {
    open();
    const Entity deer = put("deer", {20, 20});
    set(deer, ai::restlessness, 100);
    const Entity rider = put("man", {21, 20});
    call(critters::attach, rider, deer);
    const Entity wolf = put("wolf", {26, 20});
    call(critters::set_speed, wolf, 0.0);
    call(ai::provoke, deer, wolf);
    EXPECT_FALSE(soon([&] { return get(deer, critters::plan).has_value(); }));
    call(critters::detach, rider);
    EXPECT_TRUE(comes_to(deer, Activity::fleeing));
}

TEST_F(Glade, FightersThinkMoreOftenWithinTheirMapsShareAndSlowDownUnderLoad) {
    ai_settings = "{fight_turns: 2}";
    open();
    const Entity man = put("man", {20, 20});
    std::vector<Entity> pack{put("ghoul", {25, 20})};
    ASSERT_TRUE(comes_to(pack[0], Activity::fighting));
    EXPECT_EQ(jobs_of("ai.think", 2s), 8);
    for (const Cell at : {Cell{15, 20}, Cell{20, 15}, Cell{20, 25}})
        pack.push_back(put("ghoul", at));
    for (const Entity one : pack) EXPECT_TRUE(soon([&] { return apart(one, man) == 1; }));
    EXPECT_EQ(jobs_of("ai.think", 2s), 16);

    support::strain_until(*world, [](Load load) { return load.slowdown >= 4; });
    world->advance(1s);
    const std::int64_t slowed = jobs_of("ai.think", 2s);
    EXPECT_GE(slowed, 2);
    EXPECT_LE(slowed, 4);
}

TEST_F(Glade, AFightCostsNothingWhileItsMapSleepsAndGoesOnWhenItWakes) {
    open();
    const auto sleep = [&] {
        world->run([&](Job& job) { job.entity(spectator.id()).destroy(); });
        world->advance(3s);
    };
    sleep();
    const std::int64_t of_a_bare_world = jobs_of("", 10s);
    wake();
    const Entity ghoul = put("ghoul", {20, 20});
    const Entity man = put("man", {24, 20});
    set(ghoul, ai::chase_time, 60'000);
    ASSERT_TRUE(soon([&] { return apart(ghoul, man) == 1; }));
    sleep();
    teleport(man, {29, 20});
    call(ai::attack, ghoul, man);
    EXPECT_EQ(jobs_of("", 10s), of_a_bare_world);
    EXPECT_EQ(apart(ghoul, man), 6);
    EXPECT_MENTIONS(mind(ghoul).why, "its map sleeps");
    wake();
    EXPECT_TRUE(soon([&] { return apart(ghoul, man) == 1; }));
}

TEST_F(Glade, AChaseAndAJourneyOutlastASwapAnUnloadAndARestart) {
    open("  persistence:\n");
    const Entity guard = put("guard", {2, 20});
    const Entity stranger = put("stranger", {50, 20});
    const Entity peasant = put("peasant", {2, 35});
    call(ai::attack, guard, stranger);
    call(ai::go, peasant, Cell{50, 35});
    world->advance(1s);
    world->reload("ai");
    world->advance(1s);
    world->admin("modules.unload", {{"name", "ai"}});
    world->advance(1s);
    world->admin("modules.load", {{"name", "ai"}});
    world->advance(1s);
    world->restart();
    EXPECT_EQ(mind(guard).target, stranger.id());
    wake();
    teleport(stranger, {52, 20});
    EXPECT_TRUE(soon([&] { return apart(guard, stranger) == 1; }, 20s));
    EXPECT_TRUE(comes_to(peasant, Activity::none, 20s));
    EXPECT_EQ(cell_of(peasant), (Cell{50, 35}));
}

}  // namespace
}  // namespace strake::testing
