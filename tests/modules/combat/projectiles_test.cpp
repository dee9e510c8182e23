#include "ring.hpp"

namespace ring {
namespace {

/// Projectiles here cross a cell in 100 ms.
class Projectiles : public Ring {
protected:
    Id archer_at(Cell at) {
        const Id archer = spawn("man", at);
        give(archer, "bow", 1, "hand");
        give(archer, "arrow", 5);
        return archer;
    }
    Id thrower_at(Cell at) {
        const Id thrower = spawn("man", at);
        give(thrower, "knife", 3, "hand");
        return thrower;
    }
    std::size_t in_the_air() { return all_of(combat::projectile_type).size(); }
};

TEST_F(Projectiles, TakeTimeCrossWaterAndNeedALineOnBothGrids) {
    open();
    for (const char* name : {"field", "comb"}) {
        SCOPED_TRACE(name);
        map = map_named(name);
        const Id archer = archer_at({7, 1});
        const Id dummy = spawn("dummy", {13, 1});
        EXPECT_EQ(attack(archer, dummy), "no_line");
        put(archer, {3, 7});
        put(dummy, {9, 7});
        EXPECT_EQ(attack(archer, dummy), "launched");
        EXPECT_EQ(count(archer, "arrow"), 4);
        game->advance(599ms);
        EXPECT_EQ(where(all_of(combat::projectile_type).at(0)), "[8, 7]");
        EXPECT_EQ(health(dummy), 100);
        game->advance(1ms);
        EXPECT_EQ(health(dummy), 70);
        EXPECT_EQ(in_the_air(), 0U);
    }
}

TEST_F(Projectiles, MissWhoStepsAwayAndHitWhoStandsBehind) {
    open();
    const Id archer = archer_at({1, 4});
    const Id target = spawn("dummy", {8, 4});
    const Id behind = spawn("dummy", {11, 4});
    attack(archer, target);
    walk(target, {8, 6});
    game->advance(2s);
    EXPECT_EQ(health(target), 100);
    EXPECT_EQ(health(behind), 70);
}

TEST_F(Projectiles, HitABystanderButPassTheProtectedAndTheFallen) {
    open();
    const Id archer = archer_at({1, 4});
    const Id comrade = spawn("dummy", {2, 4});
    const Id fallen = spawn("dummy", {3, 4});
    const Id bystander = spawn("dummy", {5, 4});
    const Id target = spawn("dummy", {8, 4});
    set(archer, "critters.faction", "red");
    set(comrade, "critters.faction", "red");
    game->admin("critters.set_condition", {{"critter", fallen}, {"condition", "knocked_out"}});
    attack(archer, target);
    game->advance(2s);
    EXPECT_THAT((std::array{health(comrade), health(fallen), health(bystander), health(target)}),
                ElementsAre(100, 100, 70, 100));
}

TEST_F(Projectiles, SkipNoCellHoweverFastAndOutliveTheirShooter) {
    open();
    const Id archer = spawn("man", {1, 4});
    set(give(archer, "bow", 1, "hand"), "combat.projectile_speed", 1000.0);
    give(archer, "arrow");
    const Id target = spawn("dummy", {8, 4});
    attack(archer, target);
    game->run([&](Job& job) { job.entity(archer).destroy(); });
    game->advance(32ms);
    EXPECT_EQ(health(target), 100);
    game->advance(1ms);
    EXPECT_EQ(health(target), 70);
}

TEST_F(Projectiles, EndAtTheEdgeOfTheMapAndHitCrittersThatBlockShots) {
    open({.content = "ogre: {inherits: dummy, maps.body: 1, maps.blocks_shots: true}"});
    const Id archer = archer_at({14, 4});
    const Id target = spawn("dummy", {18, 4});
    EXPECT_EQ(attack(archer, target), "launched");
    put(target, {18, 8});
    game->advance(500ms);
    EXPECT_EQ(in_the_air(), 0U);
    const Id ogre = spawn("ogre", {4, 4});
    EXPECT_EQ(attack(archer, ogre), "launched");
    game->advance(2s);
    EXPECT_EQ(health(ogre), 70);
}

TEST_F(Projectiles, ThatAreThrownLandWhetherTheyHitOrMiss) {
    open();
    const Id thrower = thrower_at({1, 4});
    const Id target = spawn("dummy", {6, 4});
    attack(thrower, target);
    EXPECT_EQ(count(thrower, "knife"), 2);
    EXPECT_THAT(ground(), IsEmpty());
    game->advance(500ms);
    EXPECT_EQ(health(target), 85);
    attack(thrower, target);
    put(target, {7, 4});
    game->advance(500ms);
    EXPECT_EQ(health(target), 85);
    attack(thrower, target);
    game->admin("maps.block", {{"map", map}, {"at", Value::list({4, 4})}, {"flags", 7}});
    game->advance(1s);
    EXPECT_THAT(ground(), ElementsAre("1 knife [3, 4]", "2 knife [6, 4]"));
    EXPECT_EQ(count(thrower, "knife"), 0);
}

TEST_F(Projectiles, ThatAreThrownLandEvenOverWaterOrAgainstAVeto) {
    open({.script = R"(strake.on("items.may_move", function (item, holder) {
        if (holder.type === "map") refuse("litter", "keep it");
    });)"});
    const Id thrower = thrower_at({3, 7});
    attack(thrower, spawn("dummy", {9, 7}));
    game->admin("maps.block", {{"map", map}, {"at", Value::list({7, 7})}, {"flags", 7}});
    game->advance(1s);
    EXPECT_THAT(ground(), ElementsAre(HasSubstr("1 knife")));
    EXPECT_EQ(in_the_air(), 0U);
}

TEST_F(Projectiles, FlyOnThroughASwapARestartAndACrash) {
    open({.stored = true});
    const Id thrower = thrower_at({1, 4});
    const Id target = spawn("dummy", {9, 4});
    attack(thrower, target);
    game->advance(150ms);
    game->reload("combat");
    game->advance(150ms);
    game->restart();
    game->advance(250ms);
    crash();
    EXPECT_EQ(in_the_air(), 1U);
    game->advance(5s);
    EXPECT_EQ(health(target), 85);
    EXPECT_EQ(count(thrower, "knife"), 2);
    EXPECT_THAT(ground(), ElementsAre("1 knife [9, 4]"));
}

TEST_F(Projectiles, BeyondAMapsLimitAreRefusedAtNoCost) {
    open({.settings = "max_projectiles: 2"});
    const Id target = spawn("dummy", {9, 4});
    const Id thrower = thrower_at({1, 4});
    EXPECT_EQ(attack(archer_at({7, 4}), target), "launched");
    EXPECT_EQ(attack(archer_at({19, 4}), target), "launched");
    EXPECT_EQ(attack(thrower, target), "too_many_projectiles");
    EXPECT_EQ(count(thrower, "knife"), 3);
    EXPECT_EQ(assess(thrower, target)["ready_in"], 0);
    map = map_named("comb");
    EXPECT_EQ(attack(archer_at({1, 4}), spawn("dummy", {9, 4})), "launched");
    game->advance(200ms);
    EXPECT_EQ(attack(thrower, target), "launched");
}

TEST_F(Projectiles, ThatAreLateCatchUpOrIfTooLateFallHarmlessly) {
    open();
    const Id thrower = thrower_at({1, 4});
    const Id target = spawn("dummy", {9, 4});
    for (const Millis delay : {900ms, 1200ms}) {
        attack(thrower, target);
        game->advance(200ms);
        // Without the module its jobs wait, as they would behind others.
        game->admin("modules.unload", {{"name", "combat"}});
        game->advance(delay);
        game->admin("modules.load", {{"name", "combat"}});
        game->settle();
        EXPECT_EQ(health(target), 85);
    }
    EXPECT_THAT(ground(), ElementsAre("1 knife [3, 4]", "1 knife [9, 4]"));
}

TEST_F(Projectiles, AreSentToThoseWhoSeeThem) {
    open({.players = true});
    Player ada{*game};
    put(ada.id(), {5, 6});
    attack(archer_at({1, 4}), spawn("dummy", {9, 4}));
    const Id arrow = all_of(combat::projectile_type).at(0);
    const combat::Flight flight = ada.view_of(arrow).get(combat::flight);
    EXPECT_EQ(flight.look, "arrow");
    EXPECT_EQ(flight.from, (Cell{1, 4}));
    EXPECT_EQ(flight.to, (Cell{13, 4}));
    EXPECT_EQ(flight.end - flight.start, 1200ms);
    game->advance(400ms);
    EXPECT_THAT(ada.differences(), IsEmpty());
    game->advance(400ms);
    EXPECT_FALSE(ada.sees(arrow));
}

TEST_F(Projectiles, MayUseUpTheWeaponItselfToTheLast) {
    open({.content = "bomb: {inherits: bow, items.stackable: true, combat.ammo: bomb}"});
    const Id man = spawn("man", {1, 4});
    const Id target = spawn("dummy", {6, 4});
    give(man, "bomb", 2, "hand");
    for (int thrown = 0; thrown < 2; ++thrown) {
        EXPECT_EQ(attack(man, target), "launched");
        game->advance(1s);
    }
    EXPECT_EQ(health(target), 40);
    EXPECT_THAT(all_of(items::type), IsEmpty());
}

TEST_F(Projectiles, SpendNoAmmunitionThatIsFixedOrHoldsSomething) {
    open({.content = "pot: {type: item, items.container: true}\n"
                     "sling: {inherits: bow, combat.ammo: pot}"});
    const Id man = spawn("man", {1, 4});
    const Id target = spawn("dummy", {6, 4});
    give(man, "sling", 1, "hand");
    give(give(man, "pot"), "pelt");
    set(give(man, "pot"), "items.fixed", true);
    EXPECT_EQ(attack(man, target), "no_ammo");
    const Id empty = give(man, "pot");
    EXPECT_EQ(attack(man, target), "launched");
    EXPECT_FALSE(exists(empty));
}

TEST_F(Projectiles, PassTheShootersOwnMount) {
    open({.content = "mammoth: {inherits: dummy, maps.body: 1}"});
    const Id archer = archer_at({2, 4});
    const Id mammoth = spawn("mammoth", {2, 4});
    const Id target = spawn("dummy", {8, 4});
    game->admin("critters.attach", {{"critter", archer}, {"carrier", mammoth}});
    EXPECT_EQ(assess(archer, target)["in_line"].size(), 0U);
    attack(archer, target);
    game->advance(1s);
    EXPECT_EQ(health(mammoth), 100);
    EXPECT_EQ(health(target), 70);
}

}  // namespace
}  // namespace ring
