#include <set>

#include "ring.hpp"

namespace ring {
namespace {

using Attacks = Ring;

TEST_F(Attacks, UseTheWeaponInHandOrElseTheCrittersOwn) {
    open();
    const Id man = spawn("man", {2, 4});
    const Id dummy = spawn("dummy", {3, 4});
    give(man, "sword");
    const Id pelt = give(man, "pelt", 1, "hand");
    EXPECT_EQ(attack(man, dummy), "hit");
    EXPECT_EQ(health(dummy), 95);
    EXPECT_EQ(value(man, "critters.facing"), 90);
    game->admin("items.destroy", {{"item", pelt}});
    give(man, "sword", 1, "hand");
    game->advance(1s);
    EXPECT_EQ(attack(man, dummy), "hit");
    EXPECT_EQ(health(dummy), 75);
    EXPECT_EQ(attack(dummy, man), "no_weapon");
}

TEST_F(Attacks, NeedRangeAndAClearLineOnBothGrids) {
    open({.content = "pike: {inherits: sword, combat.range: 2}"});
    for (const char* name : {"field", "comb"}) {
        SCOPED_TRACE(name);
        map = map_named(name);
        const Id man = spawn("man", {4, 4});
        // A neighbour on squares, but two steps away on hexes.
        const Id dummy = spawn("dummy", {5, 5});
        EXPECT_EQ(attack(man, dummy), map == map_named("field") ? "hit" : "too_far");
        game->advance(1s);
        give(man, "pike", 1, "hand");
        put(man, {9, 1});
        put(dummy, {11, 1});
        EXPECT_EQ(attack(man, dummy), "no_line");
        put(dummy, {6, 1});
        EXPECT_EQ(attack(man, dummy), "too_far");
        put(dummy, {7, 1});
        EXPECT_EQ(attack(man, dummy), "hit");
    }
}

TEST_F(Attacks, WaitForTheCooldownAlsoAcrossASwapAndARestart) {
    open({.stored = true});
    const Id man = spawn("man", {2, 4});
    const Id dummy = spawn("dummy", {3, 4});
    EXPECT_EQ(attack(man, dummy), "hit");
    game->advance(400ms);
    game->reload("combat");
    game->restart();
    EXPECT_EQ(assess(man, dummy)["ready_in"], 600);
    game->advance(599ms);
    EXPECT_EQ(attack(man, dummy), "too_soon");
    game->advance(1ms);
    EXPECT_EQ(attack(man, dummy), "hit");
    EXPECT_EQ(health(dummy), 90);
}

TEST_F(Attacks, CostStaminaWhichComesBack) {
    open({.content = "boxer: {inherits: man, combat.max_stamina: 10, combat.recovery: 2,"
                     " combat.stamina_cost: 8}"});
    const Id boxer = spawn("boxer", {2, 4});
    const Id dummy = spawn("dummy", {3, 4});
    EXPECT_EQ(attack(boxer, dummy), "hit");
    EXPECT_EQ(vital(boxer, "stamina"), 2);
    game->advance(1s);
    EXPECT_EQ(attack(boxer, dummy), "too_tired");
    EXPECT_EQ(assess(boxer, dummy)["ready_in"], 2000);
    game->advance(2s);
    EXPECT_EQ(attack(boxer, dummy), "hit");
    EXPECT_EQ(vital(boxer, "stamina"), 0);
}

constexpr const char* armoury = R"(
head: {type: combat.zone, combat.covered_by: [hat], combat.damage_bonus: 100, combat.share: 1}
chest: {type: combat.zone, combat.covered_by: [coat], combat.share: 3}
eye: {type: combat.zone, combat.aim_penalty: 100, combat.share: 0}
helmet: {type: item, combat.armour: 7}
mail: {type: item, combat.armour: 12}
knight: {inherits: dummy, combat.zones: [head, chest, eye], combat.armour: 1,
         combat.max_health: 100000}
)";

TEST_F(Attacks, MeetOnlyTheArmourOfTheZoneThatTheyHit) {
    open({.content = armoury});
    const Id man = spawn("man", {2, 4});
    const Id knight = spawn("knight", {3, 4});
    give(man, "sword", 1, "hand");
    give(knight, "helmet", 1, "hat");
    give(knight, "mail", 1, "coat");
    give(knight, "mail");
    const auto loss_at = [&](View zone) {
        game->advance(500ms);
        const std::int64_t before = health(knight);
        attack(man, knight, zone);
        return before - health(knight);
    };
    EXPECT_EQ(attack(man, knight, "tail"), "unknown_zone");
    EXPECT_EQ(attack(man, knight, "eye"), "missed");
    EXPECT_EQ(loss_at("head"), 40 - 7 - 1);
    EXPECT_EQ(loss_at("chest"), 20 - 12 - 1);
    std::map<std::int64_t, int> unaimed;
    for (int blow = 0; blow < 120; ++blow) ++unaimed[loss_at({})];
    EXPECT_EQ(unaimed[32] + unaimed[7], 120);
    EXPECT_NEAR(unaimed[32], 30, 15);
}

TEST_F(Attacks, MeetAllWornArmourOnACritterWithoutZones) {
    open({.content = armoury});
    const Id man = spawn("man", {2, 4});
    const Id dummy = spawn("dummy", {3, 4});
    give(dummy, "helmet", 1, "hat");
    EXPECT_EQ(attack(man, dummy), "hit");
    EXPECT_EQ(health(dummy), 100);
    give(dummy, "mail", 1, "coat");
    give(dummy, "mail", 1, "hand");
    give(man, "sword", 1, "hand");
    game->advance(1s);
    attack(man, dummy);
    EXPECT_EQ(health(dummy), 99);
}

TEST_F(Attacks, VaryByAccuracyEvasionAndSpread) {
    open({.content = "drunk: {inherits: man, combat.accuracy: 80, combat.spread: 1}\n"
                     "eel: {inherits: dummy, combat.evasion: 30, combat.max_health: 9999}"});
    const Id drunk = spawn("drunk", {2, 4});
    const Id eel = spawn("eel", {3, 4});
    std::set<std::int64_t> losses;
    int misses = 0;
    for (int blow = 0; blow < 200; ++blow) {
        const std::int64_t before = health(eel);
        misses += attack(drunk, eel) == "missed" ? 1 : 0;
        losses.insert(before - health(eel));
        game->advance(1s);
    }
    EXPECT_THAT(losses, ElementsAre(0, 4, 5, 6));
    EXPECT_NEAR(misses, 100, 22);
}

TEST_F(Attacks, SpareWhomContentProtects) {
    open();
    const Id man = spawn("man", {2, 4});
    const Id dummy = spawn("dummy", {3, 4});
    EXPECT_EQ(attack(man, spawn("ghost", {1, 4})), "invulnerable");
    EXPECT_EQ(attack(man, man), "bad_target");
    set(map, "combat.safe", true);
    EXPECT_EQ(attack(man, dummy), "safe_map");
    set(map, "combat.safe", false);
    set(man, "critters.faction", "red");
    set(dummy, "critters.faction", "red");
    EXPECT_EQ(attack(man, dummy), "same_faction");
    set(map, "combat.friendly_fire", true);
    EXPECT_EQ(attack(man, dummy), "hit");
}

TEST_F(Attacks, ByPlayersNeedSightAndAMapThatAllowsDuels) {
    open({.players = true});
    Player ada{*game};
    Player bob{*game};
    put(ada.id(), {9, 1});
    put(bob.id(), {8, 1});
    for (const Id unknown : {spawn("dummy", {11, 1}), Id{999'999}, map}) {
        EXPECT_REFUSED(ada.call("combat.attack", {unknown}), "unseen");
        EXPECT_EQ(ada.call("combat.aim", {unknown})["refusal"], "unseen");
    }
    EXPECT_REFUSED(ada.call("combat.attack", {bob.id()}), "no_pvp");
    set(map, "combat.pvp", true);
    EXPECT_EQ(ada.call("combat.attack", {bob.id()}), "hit");
    std::vector<std::string> events;
    for (const auto& shown : bob.shown()) events.push_back(shown.event);
    EXPECT_THAT(events, ElementsAre("combat.attack", "combat.hurt"));
    for (const char* name : {"combat.hurt", "combat.heal", "combat.come_back", "combat.fly"}) {
        EXPECT_REFUSED(ada.call(name, {bob.id()}), "unknown_operation") << name;
    }
}

TEST_F(Attacks, CanBeAssessedWithoutActing) {
    open();
    const Id archer = spawn("man", {1, 4});
    const Id between = spawn("ghost", {4, 4});
    const Id dummy = spawn("dummy", {8, 4});
    spawn("dummy", {9, 4});
    const Id bow = give(archer, "bow", 1, "hand");
    EXPECT_EQ(assess(archer, dummy)["refusal"], "no_ammo");
    give(archer, "arrow", 3);
    EXPECT_EQ(to_json(assess(archer, dummy)),
              cat(R"({"ammo":3,"in_line":[)", between, R"(],"range":12,"ranged":true,)",
                  R"("ready_in":0,"refusal":null,"weapon":)", bow, "}"));
    put(dummy, {14, 4});
    EXPECT_EQ(assess(archer, dummy)["refusal"], "too_far");
    EXPECT_EQ(assess(archer, dummy)["range"], 12);
    EXPECT_EQ(count(archer, "arrow"), 3);
}

TEST_F(Attacks, ArePreviewedToAPlayerWithoutWhatIsConcealed) {
    open({.players = true});
    Player ada{*game};
    put(ada.id(), {1, 4});
    give(ada.id(), "knife", 1, "hand");
    const Id sneak = spawn("dummy", {3, 4});
    const Id dummy = spawn("dummy", {6, 4});
    EXPECT_EQ(ada.call("combat.aim", {dummy})["in_line"], Value::list({sneak}));
    set(sneak, "maps.concealed", true);
    game->admin("maps.refresh", {{"entity", sneak}});
    EXPECT_EQ(ada.call("combat.aim", {dummy})["in_line"], Value::list());
}

TEST_F(Attacks, AreVetoedAdjustedAndHeardByAScript) {
    open({.script = R"(
        strake.on("combat.may_attack", function (attacker, target) {
            if (target["critters.name"] === "King") refuse("treason", "not the king");
        });
        strake.on("combat.aiming", function (target, attacker, zone, chance) {
            return target["critters.name"] === "Imp" ? 0 : chance;
        });
        strake.on("combat.damaging", function (victim, harm, damage) {
            return harm.cause === "sword" ? damage * 3 : damage;
        });
        strake.on("combat.missed", function (target, attacker) { note("missed", attacker); });
        strake.on("combat.damaged", function (victim, attacker, damage, harm) {
            note("damaged", victim, attacker, damage, harm.cause);
        });
        strake.on("combat.killed", function (victim, killer) { note("killed", victim, killer); });
    )"});
    const Id man = spawn("man", {2, 4});
    const Id dummy = spawn("dummy", {3, 4});
    give(man, "sword", 1, "hand");
    set(dummy, "critters.name", "King");
    EXPECT_EQ(attack(man, dummy), "treason");
    EXPECT_EQ(assess(man, dummy)["refusal"], "treason");
    for (const char* name : {"Imp", "Tom", "Tom"}) {
        set(dummy, "critters.name", name);
        attack(man, dummy);
        game->advance(1s);
    }
    EXPECT_THAT(notes(), ElementsAre("missed man", "damaged dummy man 60 sword",
                                     "damaged dummy man 40 sword", "killed dummy man"));
    EXPECT_EQ(attack(man, dummy), "already_dead");
}

TEST_F(Attacks, GoByContentWhileAScriptIsBroken) {
    open({.content = "deer: {inherits: dummy, combat.max_health: 5, combat.loot: [{proto: pelt}]}",
          .script = R"(
        strake.on("combat.aiming", function () { throw new Error("oops"); });
        strake.on("combat.damaging", function () { return "much"; });
        strake.on("combat.looting", function () { return [{count: 1}]; });
    )"});
    const Id deer = spawn("deer", {3, 4});
    EXPECT_EQ(attack(spawn("man", {2, 4}), deer), "hit");
    EXPECT_EQ(condition(deer), "dead");
    EXPECT_THAT(ground(), ElementsAre("1 pelt [3, 4]"));
    EXPECT_FALSE(game->faults().empty());
}

TEST_F(Attacks, CancelTheAttackersActionUnlessTheyAreRefused) {
    open({.modules = "  actions:\n"});
    const Id man = spawn("man", {2, 4});
    const Id dummy = spawn("dummy", {4, 4});
    for (const Id worker : {man, dummy}) {
        game->admin("actions.start", {{"actor", worker}, {"name", "dig"}, {"time", 5000}});
    }
    EXPECT_EQ(attack(man, dummy), "too_far");
    EXPECT_FALSE(value(man, "actions.progress").is_nil());
    set(man, "combat.range", 2);
    EXPECT_EQ(attack(man, dummy), "hit");
    EXPECT_EQ(value(man, "actions.outcome")["why"], "cancelled");
    EXPECT_FALSE(value(dummy, "actions.progress").is_nil());
}

}  // namespace
}  // namespace ring
