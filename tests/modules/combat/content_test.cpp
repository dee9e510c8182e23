#include "ring.hpp"

namespace ring {
namespace {

using CombatContent = Ring;

TEST_F(CombatContent, ThatMakesNoSenseIsRefusedWithItsPlace) {
    open();
    const std::vector<std::pair<const char*, const char*>> cases{
        {"inherits: bow, combat.ammo: dummy", "combat.ammo"},
        {"inherits: sword, combat.inflicts: [pelt]", "combat.inflicts"},
        {"inherits: sword, combat.spread: 21", "more combat.spread"},
        {"inherits: sword, combat.range: 0", "combat.range"},
        {"inherits: sword, combat.thrown: true", "needs a combat.projectile_speed"},
        {"inherits: knife, combat.ammo: arrow", "cannot have combat.ammo"},
        {"inherits: man, combat.zones: [pelt]", "combat.zones"},
        {"inherits: man, combat.loot: [{proto: pelt, count: 3, up_to: 2}]", "the lesser first"},
        {"inherits: man, combat.loot: [{proto: sword, count: 101}]", "from 0 to 100,"},
        {"inherits: man, combat.loot: [{proto: pelt, chance: 101}]", "a chance from 0 to 100"},
        {"inherits: man, combat.remains: pelt", "fixed container"},
        {"inherits: man, combat.respawn_point: {map: pelt}", "combat.respawn_point"},
        {"inherits: man, combat.knock_out_at: 100", "below its combat.max_health"},
        {"inherits: man, combat.health: {value: 1, at: 0, rate: 0}", "combat.health"},
        {"type: combat.buff, combat.periodic_damage: 1, combat.duration: 500", "would end before"}};
    for (const auto& [keys, complaint] : cases) {
        write_content(cat("odd: {", keys, "}"));
        const std::string message =
            strake::testing::failure_message([&] { game->reload("content"); });
        EXPECT_THAT(message, HasSubstr(complaint)) << keys;
        EXPECT_THAT(message, HasSubstr("all.yaml:18:")) << keys;
    }
}

TEST_F(CombatContent, WarnsOfArmourInASlotThatNobodyHas) {
    open({.content = "fist: {type: combat.zone, combat.covered_by: [hand, glove]}"});
    EXPECT_THAT(game->log(), HasSubstr("'fist' has 'glove' in 'combat.covered_by'"));
    EXPECT_THAT(game->log(), ::testing::Not(HasSubstr("'hand'")));
}

TEST_F(CombatContent, MayLoseARuleThatIsInUse) {
    open({.content = "head: {type: combat.zone, combat.damage_bonus: 100}\n"
                     "rot: {type: combat.buff, combat.periodic_damage: 1}\n"
                     "dart: {inherits: knife, combat.inflicts: [rot]}\n"
                     "giant: {inherits: dummy, combat.zones: [head]}"});
    const Id man = spawn("man", {1, 4});
    const Id giant = spawn("giant", {8, 4});
    give(man, "dart", 1, "hand");
    buff(giant, "rot");
    EXPECT_EQ(attack(man, giant, "head"), "launched");
    write_content("dart: {inherits: knife}\ngiant: {inherits: dummy}");
    game->reload("content");
    game->advance(5s);
    EXPECT_EQ(health(giant), 85);
    EXPECT_EQ(value(giant, "combat.buffs").size(), 0U);
}

TEST_F(CombatContent, GivesNewRatesToCrittersThatExist) {
    open({.content = "troll: {inherits: dummy}"});
    const Id troll = spawn("troll", {1, 4});
    hurt(troll, 50);
    game->advance(10s);
    write_content("troll: {inherits: dummy, combat.regeneration: 3}");
    game->reload("content");
    game->advance(10s);
    EXPECT_EQ(health(troll), 80);
}

TEST_F(CombatContent, TakesEffectWhenTheModuleIsLoadedLater) {
    open({.content = "monk: {inherits: dummy, combat.max_food: 50, combat.hunger: 1,"
                     " combat.respawn_time: 1000}"});
    game->admin("modules.unload", {{"name", "combat"}});
    const Id hungry = spawn("monk", {1, 4});
    const Id dead = spawn("monk", {2, 4});
    game->admin("critters.set_condition", {{"critter", dead}, {"condition", "dead"}});
    game->admin("modules.load", {{"name", "combat"}});
    game->advance(10s);
    EXPECT_EQ(vital(hungry, "food"), 40);
    EXPECT_EQ(condition(dead), "alive");
}

}  // namespace
}  // namespace ring
