#include "ring.hpp"

namespace ring {
namespace {

using Vitals = Ring;

constexpr const char* larder = R"(
troll: {inherits: man, combat.regeneration: 2}
hero: {inherits: troll, combat.max_food: 10, combat.hunger: 1, combat.starvation: 10,
       combat.max_stamina: 20}
bread: {type: item, items.stackable: true, combat.feeds: 6}
tonic: {type: item, combat.heals: 25, combat.cures: [poison], combat.grants: [rage]}
fang: {inherits: sword, combat.inflicts: [poison]}
poison: {type: combat.buff, combat.duration: 3000, combat.periodic_damage: 4, combat.max_stacks: 2}
rage: {type: combat.buff, combat.duration: 5000, combat.damage_bonus: 100}
bark: {type: combat.buff, combat.duration: 5000, combat.armour: 3, combat.regeneration: 1}
haste: {type: combat.buff, combat.duration: 1000, combat.speed_bonus: 100}
)";

TEST_F(Vitals, CanBeHurtAndHealedFromTheConsole) {
    open();
    const Id dummy = spawn("dummy", {3, 4});
    EXPECT_EQ(hurt(dummy, 30), 30);
    EXPECT_EQ(game->admin("combat.heal", {{"critter", dummy}, {"amount", 10}}), 10);
    EXPECT_EQ(game->admin("combat.heal", {{"critter", dummy}}), 20);
    EXPECT_REFUSED(hurt(dummy, -1), "out_of_range");
    EXPECT_REFUSED(hurt(map, 1), "wrong_type");
    EXPECT_REFUSED(hurt(spawn("ghost", {1, 1}), 1), "invulnerable");
    hurt(dummy, 100);
    EXPECT_REFUSED(game->admin("combat.heal", {{"critter", dummy}}), "already_dead");
    game->admin("combat.restore", {{"critter", dummy}});
    EXPECT_EQ(condition(dummy), "alive");
    EXPECT_EQ(health(dummy), 100);
}

TEST_F(Vitals, RegenerateWithoutAWriteAndClientsWorkThatOut) {
    open({.content = larder, .players = true});
    Player ada{*game};
    Player bob{*game};
    put(ada.id(), {2, 4});
    put(bob.id(), {2, 5});
    const Id troll = spawn("troll", {3, 4});
    EXPECT_TRUE(value(troll, "combat.health").is_nil());
    hurt(troll, 50);
    const Value written = value(troll, "combat.health");
    game->advance(4s);
    EXPECT_EQ(health(troll), 58);
    EXPECT_EQ(value(troll, "combat.health"), written);
    const Millis now = game->run([](Job& job) { return job.now(); });
    EXPECT_EQ(combat::health_of(ada.view_of(troll), now), 58);
    EXPECT_EQ(combat::level_of(ada.self().get(combat::food), 10, now), 6);
    buff(ada.id(), "rage");
    EXPECT_EQ(ada.self().get(combat::buffs).count("rage"), 1U);
    EXPECT_FALSE(bob.view_of(ada.id()).get(combat::food));
    EXPECT_THAT(bob.view_of(ada.id()).get(combat::buffs), IsEmpty());
    game->advance(60s);
    EXPECT_EQ(health(troll), 100);
}

TEST_F(Vitals, HungerStopsRegenerationAndHurtsUntilItEats) {
    open({.content = larder, .stored = true});
    const Id hero = spawn("hero", {3, 4});
    const Id bread = give(hero, "bread", 2);
    hurt(hero, 50);
    game->advance(4s);
    game->restart();
    game->advance(6s);
    EXPECT_EQ(vital(hero, "food"), 0);
    EXPECT_EQ(health(hero), 70);
    game->advance(2s);
    EXPECT_EQ(health(hero), 50);
    game->admin("combat.consume", {{"actor", hero}, {"item", bread}});
    EXPECT_EQ(count(hero, "bread"), 1);
    game->advance(6s);
    EXPECT_EQ(health(hero), 62);
    set(map, "combat.safe", true);
    game->advance(5s);
    EXPECT_EQ(health(hero), 62);
    set(map, "combat.safe", false);
    game->admin("combat.review", {{"critter", hero}});
    game->advance(7s);
    EXPECT_EQ(condition(hero), "dead");
}

TEST_F(Vitals, StandStillWhileAPlayerIsAway) {
    open({.content = larder, .stored = true, .players = true});
    {
        Player ada{*game, "Ada"};
        buff(ada.id(), "poison");
        game->advance(500ms);
        ada.call("players.logout");
    }
    game->advance(1h);
    Player ada{*game, "Ada"};
    EXPECT_EQ(vital(ada.id(), "food"), 9);
    EXPECT_THAT(ada.self().get(combat::buffs), IsEmpty());
    EXPECT_GE(health(ada.id()), 96);
    game->advance(3s);
    EXPECT_EQ(vital(ada.id(), "food"), 6);
}

TEST_F(Vitals, OnlyWhatIsHeldAndEdibleIsConsumedAlsoThroughUse) {
    open({.content = larder, .modules = "  actions:\n", .players = true});
    Player ada{*game};
    const Id hero = ada.id();
    EXPECT_REFUSED(ada.call("combat.consume", {give(map, "bread")}), "not_yours");
    EXPECT_REFUSED(ada.call("combat.consume", {999'999}), "not_yours");
    EXPECT_REFUSED(ada.call("combat.consume", {give(hero, "pelt")}), "not_consumable");
    hurt(hero, 50);
    buff(hero, "poison");
    ada.call("actions.use", {give(hero, "tonic")});
    EXPECT_EQ(health(hero), 75);
    EXPECT_EQ(count(hero, "tonic"), 0);
    EXPECT_THAT(ada.self().get(combat::buffs), ElementsAre(::testing::Key("rage")));
}

TEST_F(Vitals, BuffsAlterDamageArmourAndRegenerationUntilTheyEnd) {
    open({.content = larder, .stored = true});
    const Id man = spawn("man", {2, 4});
    const Id dummy = spawn("dummy", {3, 4});
    buff(man, "rage");
    buff(man, "rage");
    buff(dummy, "bark");
    attack(man, dummy);
    EXPECT_EQ(health(dummy), 100 - (10 - 3));
    game->advance(2s);
    game->reload("combat");
    game->restart();
    game->advance(10s);
    EXPECT_EQ(health(dummy), 93 + 5);
    attack(man, dummy);
    EXPECT_EQ(health(dummy), 98 - 5);
    EXPECT_REFUSED(buff(man, "luck"), "unknown_prototype");
}

TEST_F(Vitals, ABuffChangesTheSpeedOfAWalkUnderWay) {
    open({.content = larder});
    const Id man = spawn("man", {0, 4});
    walk(man, {19, 4});
    game->advance(500ms);
    buff(man, "haste");
    game->advance(1s);
    EXPECT_EQ(where(man), "[10, 4]");
    game->advance(1s);
    EXPECT_EQ(where(man), "[14, 4]");
}

TEST_F(Vitals, DosesStackKeepTheirRhythmAndCreditTheirSource) {
    open({.content = larder, .script = R"(
        strake.on("combat.killed", function (victim, killer) { note("killed by", killer); });
        strake.on("combat.may_buff", function (critter) {
            if (critter.proto === "troll") refuse("immune", "trolls shrug it off");
        });
    )"});
    const Id man = spawn("man", {2, 4});
    const Id dummy = spawn("dummy", {3, 4});
    give(man, "fang", 1, "hand");
    attack(man, dummy);
    game->advance(1500ms);
    EXPECT_EQ(health(dummy), 80 - 4);
    buff(dummy, "poison");
    buff(dummy, "poison");
    game->advance(500ms);
    EXPECT_EQ(health(dummy), 76 - 8);
    game->advance(10s);
    EXPECT_EQ(health(dummy), 68 - 16);
    hurt(dummy, 50);
    buff(dummy, "poison", man);
    game->advance(1s);
    EXPECT_THAT(notes(), ElementsAre("killed by man"));
    EXPECT_EQ(value(dummy, "combat.buffs").size(), 0U);
    EXPECT_REFUSED(buff(spawn("troll", {1, 1}), "poison"), "immune");
}

TEST_F(Vitals, NothingFixedOrFullOrVetoedIsConsumed) {
    open({.content = cat(larder, "pie: {type: item, items.container: true, combat.heals: 5}"),
          .script = R"(strake.on("combat.may_consume", function (actor, item) {
              if (item.proto === "tonic") refuse("sober", "you have sworn off");
          });)"});
    const Id man = spawn("man", {2, 4});
    const auto eat = [&](Id item) {
        game->admin("combat.consume", {{"actor", man}, {"item", item}});
    };
    hurt(man, 50);
    const Id pie = give(man, "pie");
    const Id file = give(pie, "knife");
    EXPECT_REFUSED(eat(pie), "not_empty");
    EXPECT_REFUSED(eat(give(pie, "bread")), "not_yours");
    EXPECT_REFUSED(eat(give(man, "tonic")), "sober");
    const Id glued = give(man, "pie");
    set(glued, "items.fixed", true);
    EXPECT_REFUSED(eat(glued), "fixed");
    EXPECT_TRUE(exists(file));
    EXPECT_EQ(health(man), 50);
}

TEST_F(Vitals, StaminaFoodAndRatesAreAScriptsToChange) {
    open({.content = larder, .script = "// none"});
    const Id hero = spawn("hero", {2, 4});
    const auto eval = [&](std::string_view code) {
        return game->admin("scripting.eval",
                           {{"code", cat("var hero = strake.entity(", hero, ");", code)}});
    };
    EXPECT_EQ(eval("combat.add_stamina(hero, -15)"), -15);
    EXPECT_EQ(eval("combat.add_stamina(hero, -15)"), -5);
    EXPECT_EQ(eval("combat.add_food(hero, -99)"), -10);
    game->advance(1s);
    EXPECT_EQ(health(hero), 90);
    EXPECT_EQ(eval("combat.add_food(hero, 99)"), 10);
    eval("hero['combat.hunger'] = 0; hero['combat.recovery'] = 1; combat.review(hero)");
    game->advance(4s);
    EXPECT_EQ(vital(hero, "food"), 10);
    EXPECT_EQ(vital(hero, "stamina"), 4);
    EXPECT_EQ(health(hero), 98);
    EXPECT_REFUSED(eval("combat.add_food(hero, -1e12)"), "out_of_range");
    hurt(hero, 100);
    EXPECT_REFUSED(eval("combat.add_stamina(hero, 1)"), "already_dead");
}

TEST_F(Vitals, NeedNoTimerOnceAFightIsOverOrWhileAnNpcStarvesInSafety) {
    open({.content = larder});
    const auto timers = [&] {
        game->advance(10min);
        return game->admin("status")["jobs"]["timers"].as_int();
    };
    const std::int64_t idle = timers();
    const Id archer = spawn("man", {2, 4});
    const Id troll = spawn("troll", {6, 4});
    give(archer, "knife", 1, "hand");
    EXPECT_EQ(attack(archer, troll), "launched");
    buff(troll, "poison");
    hurt(spawn("dummy", {1, 1}), 100);
    map = map_named("comb");
    set(map, "combat.safe", true);
    const Id hero = spawn("hero", {2, 4});
    EXPECT_EQ(timers(), idle);
    EXPECT_EQ(health(troll), 100);

    map = map_named("field");
    put(hero, {2, 2});
    game->advance(2s);
    EXPECT_EQ(health(hero), 80);
}

}  // namespace
}  // namespace ring
