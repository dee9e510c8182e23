// Orders, following, scripts and content.
#include "glade.hpp"

namespace strake::testing {
namespace {

class Orders : public Glade {};

TEST_P(OnBothGrids, AFollowerPicksAFriendAndKeepsNearItAlsoOntoAnotherMap) {
    open("", GetParam());
    const Entity dog = put("dog", {20, 20});
    put("stranger", {19, 20});
    const Entity man = put("man", {25, 20});
    ASSERT_TRUE(soon([&] { return get(dog, ai::leader) == man; }));
    call(critters::walk, man, Cell{50, 20});
    world->advance(15s);
    EXPECT_EQ(cell_of(man), (Cell{50, 20}));
    EXPECT_EQ(apart(dog, man), 2);

    const Entity cave = call(maps::create, "yard");
    call(critters::transfer, man, cave, Cell{5, 15});
    EXPECT_EQ(apart(dog, man), 1);
    EXPECT_EQ(get(dog, ai::home), cell_of(dog));
}

TEST_F(Orders, AFollowerJoinsItsLeadersFightsAndStaysWhenDismissed) {
    open();
    const Entity dog = put("dog", {20, 20});
    const Entity master = put("stranger", {22, 20});
    const Entity man = put("man", {26, 20});
    call(ai::follow, dog, master);
    call(ai::provoke, master, man);
    EXPECT_EQ(mind(dog).target, man.id());
    call(ai::calm, dog, 0ms);
    EXPECT_EQ(mind(dog).activity, ai::Activity::following);
    call(ai::provoke, man, master);
    EXPECT_EQ(mind(dog).target, man.id());

    call(ai::follow, dog);
    const Cell left_at = cell_of(dog);
    call(critters::walk, master, Cell{5, 20});
    world->advance(5s);
    EXPECT_EQ(cell_of(dog), left_at);
    EXPECT_EQ(get(dog, ai::leader), std::nullopt);

    call(ai::follow, dog, master);
    world->run([&](Job& job) { job.entity(master.id()).destroy(); });
    EXPECT_EQ(get(dog, ai::leader), std::nullopt);
}

TEST_F(Orders, AFollowerWhoseLeaderIsAwayStrollsWhereItWasLeft) {
    open();
    const Entity dog = put("dog", {20, 20});
    const Entity man = put("man", {22, 20});
    set(dog, ai::restlessness, 100);
    set(dog, ai::wander_radius, 2);
    call(ai::follow, dog, man);
    call(critters::travel, man);
    EXPECT_TRUE(soon([&] { return cell_of(dog) != Cell{20, 20}; }, 10s));
    EXPECT_FALSE(soon([&] { return distance(Geometry::square, cell_of(dog), {20, 20}) > 2; }, 20s));
    EXPECT_EQ(mind(dog).why, cat("It waits for critter ", man.id(), "."));
    teleport(man, {30, 20});
    EXPECT_TRUE(soon([&] { return apart(dog, man) == 2; }));
}

TEST_F(Orders, AJourneyGoesOnAfterAFightAndEndsInANewHome) {
    open();
    const Entity wolf = put("wolf", {2, 20});
    const Entity man = put("man", {14, 16});
    world->admin("ai.go", {{"critter", wolf.id()}, {"to", to_value(Cell{50, 20})}});
    ASSERT_TRUE(soon([&] { return apart(wolf, man) == 1 && mind(wolf).target; }, 15s));
    call(critters::set_condition, man, critters::Condition::dead);
    ASSERT_TRUE(comes_to(wolf, ai::Activity::none, 15s));
    EXPECT_EQ(cell_of(wolf), (Cell{50, 20}));
    EXPECT_EQ(mind(wolf).home, (Cell{50, 20}));
}

TEST_F(Orders, OneThatComesWithAMoveToAnotherMapHoldsAndOlderOnesDoNot) {
    open("  scripting:\n");
    const Entity cave = call(maps::create, "yard");
    const Entity wolf = put("wolf", {20, 20});
    const Entity ghoul = put("ghoul", {50, 20});
    call(ai::go, ghoul, Cell{50, 30});
    world->admin("scripting.eval", {{"code", cat("var cave = ", cave.id(), ", wolf = ", wolf.id(),
                                                 ", ghoul = ", ghoul.id(), R"(;
critters.transfer(wolf, cave, [20, 5]);
critters.transfer(ghoul, cave, [30, 5]);
ai.go(wolf, [20, 15]);
ai.attack(ghoul, wolf);)")}});
    EXPECT_EQ(mind(wolf).destination, (Cell{20, 15}));
    EXPECT_EQ(mind(ghoul).target, wolf.id());
    EXPECT_EQ(mind(ghoul).destination, std::nullopt);
    EXPECT_EQ(mind(ghoul).home, (Cell{30, 5}));
}

TEST_F(Orders, ACalmedNpcLooksForNoEnemyForThatLong) {
    open();
    const Entity ghoul = put("ghoul", {20, 20});
    put("man", {24, 20});
    ASSERT_TRUE(comes_to(ghoul, ai::Activity::fighting));
    call(ai::calm, ghoul, 6s);
    EXPECT_FALSE(comes_to(ghoul, ai::Activity::fighting, 5750ms));
    EXPECT_TRUE(comes_to(ghoul, ai::Activity::fighting, 2s));
}

TEST_F(Orders, ACritterWithoutABehaviourObeysAndThenStands) {
    open();
    const Entity man = put("man", {20, 20});
    const Entity other = put("man", {22, 20});
    call(ai::flee, man, other);
    ASSERT_TRUE(comes_to(man, ai::Activity::none, 15s));
    EXPECT_GT(apart(man, other), 12);
    EXPECT_EQ(mind(man).why, "It waits for orders.");
}

TEST_F(Orders, BadOnesAreRefused) {
    open();
    const Entity wolf = put("wolf", {20, 20});
    const Entity abroad = call(critters::create, "man", call(maps::create, "yard"));
    for (const Entity other : {wolf, abroad, map, spectator, Entity{99'999}}) {
        EXPECT_REFUSED(call(ai::attack, wolf, other), "bad_target");
        EXPECT_REFUSED(call(ai::follow, wolf, other), "bad_target");
        EXPECT_REFUSED(call(ai::provoke, wolf, other), "bad_target");
    }
    EXPECT_REFUSED(call(ai::go, wolf, Cell{60, 0}), "bad_cell");
    EXPECT_REFUSED(call(ai::calm, wolf, -1ms), "out_of_range");
    EXPECT_REFUSED(call(ai::explain, map), "wrong_type");
    call(critters::travel, abroad);
    EXPECT_REFUSED(call(ai::calm, abroad), "not_on_map");
    for (int x = 0; x < 32; ++x) call(ai::follow, put("dog", {x, 35}), wolf);
    EXPECT_REFUSED(call(ai::follow, put("dog", {0, 36}), wolf), "too_many_followers");
    call(critters::set_condition, wolf, critters::Condition::dead);
    EXPECT_REFUSED(call(ai::go, wolf, Cell{1, 1}), "unable");
}

TEST_F(Orders, BadContentIsRefusedWithItsPlace) {
    const auto error_of = [&](std::string_view keys) {
        folder.write("content/odd.yaml", cat("odd: {inherits: wolf, ", keys, "}"));
        std::string error = failure_message([&] { open(); });
        EXPECT_MENTIONS(error, "odd.yaml:1:");
        return error;
    };
    EXPECT_MENTIONS(error_of("ai.behaviour: sulk"), "sulk");
    EXPECT_MENTIONS(error_of("ai.restlessness: 101"), "ai.restlessness");
    EXPECT_MENTIONS(error_of("ai.stance: attack"), "ai.stance");
    EXPECT_MENTIONS(error_of("ai.friends: [deer]"), "has 'deer' in ai.prey");
}

TEST_F(Orders, AMisspeltFactionGetsAWarning) {
    folder.write("content/odd.yaml", "odd: {inherits: wolf, ai.enemies: [deeer, invaders]}");
    open();
    EXPECT_MENTIONS(world->log(), "'odd' has 'deeer' in 'ai.enemies'");
    EXPECT_MENTIONS(world->log(), "did you mean 'deer'?");
    EXPECT_EQ(world->log().find("invaders"), std::string::npos);
}

TEST_F(Orders, AScriptBendsAttitudesTargetsAndSightAndHearsWhatHappens) {
    folder.write("scripts/game.js", R"(
strake.property("game.thief", {of: "critter", type: "bool"});
strake.property("game.holy", {of: "critter", type: "bool"});
strake.property("game.diary", {of: "critter", type: "text"});
function note(critter, line) { critter.diary += line + ";"; }
strake.on("ai.regarding", function (critter, other, attitude) { return other.thief ? -500 : attitude; });
strake.on("ai.may_target", function (critter, target) { if (target.holy) refuse("holy", "no"); });
strake.on("maps.looking", function (watcher, target, mode) { return watcher.proto === "guard" ? "full" : mode; });
strake.on("ai.targeted", function (critter, target, cause) { note(critter, cause); });
strake.on("ai.stance_changed", function (critter) { note(critter, critter["ai.stance"]); });
strake.on("ai.lost", function (critter, target, why) { note(critter, why); });
strake.on("ai.arrived", function (critter, reached) {
    note(critter, reached ? "there" : "stuck");
    if (reached) ai.go(critter, [59, 39]);
});
)");
    open("  scripting: {folder: scripts}\n");
    const Property<bool> thief{"game.thief"};
    const Property<bool> holy{"game.holy"};
    const Property<std::string> diary{"game.diary"};
    const Entity guard = put("guard", {20, 20});
    const Entity man = put("man", {24, 20});
    set(man, maps::concealed, true);
    set(man, thief, true);
    set(man, holy, true);
    EXPECT_EQ(call(ai::attitude, guard, man), -100);
    EXPECT_FALSE(comes_to(guard, ai::Activity::watching, 3s));
    EXPECT_REFUSED(call(ai::attack, guard, man), "holy");

    set(man, holy, false);
    ASSERT_TRUE(comes_to(guard, ai::Activity::fighting));
    set(man, thief, false);
    world->advance(1s);
    EXPECT_EQ(get(guard, diary), "seen;alert;attack;peace;idle;");

    set(guard, diary, "");
    call(ai::go, guard, Cell{20, 25});
    world->advance(10s);
    EXPECT_EQ(get(guard, diary), "there;stuck;");
}

}  // namespace
}  // namespace strake::testing
