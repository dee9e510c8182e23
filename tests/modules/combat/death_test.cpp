#include "ring.hpp"

namespace ring {
namespace {

using Death = Ring;

constexpr const char* bestiary = R"(
club: {inherits: sword, combat.damage: 500, combat.stuns: true}
brand: {type: item, items.fixed: true}
bones: {type: item, items.fixed: true, items.container: true}
frail: {inherits: man, combat.knock_out_at: 30, combat.knock_out_time: 4000}
wolf:
  inherits: man
  maps.blocks_walking: true
  combat.corpse_time: 5000
  combat.loot: [{proto: pelt, count: 2}, {proto: sword, chance: 0}]
alpha: {inherits: wolf, combat.respawn_time: 20000}
skeleton: {inherits: wolf, combat.remains: bones}
)";

TEST_F(Death, AKnockOutStopsWalkingAttackingAndHandlingUntilItWakes) {
    open({.content = bestiary, .stored = true});
    const Id frail = spawn("frail", {2, 4});
    const Id dummy = spawn("dummy", {3, 5});
    const Id pelt = give(frail, "pelt");
    walk(frail, {15, 4});
    game->advance(250ms);
    hurt(frail, 69);
    EXPECT_EQ(condition(frail), "alive");
    hurt(frail, 21);
    EXPECT_EQ(condition(frail), "knocked_out");
    EXPECT_FALSE(walk(frail, {1, 1}));
    EXPECT_EQ(attack(frail, dummy), "unable");
    EXPECT_REFUSED(game->admin("items.drop", {{"actor", frail}, {"item", pelt}}), "unable");
    game->advance(2s);
    game->restart();
    game->advance(1999ms);
    EXPECT_EQ(where(frail), "[3, 4]");
    EXPECT_EQ(condition(frail), "knocked_out");
    game->advance(1ms);
    EXPECT_EQ(health(frail), 31);
    EXPECT_EQ(attack(frail, dummy), "hit");
}

TEST_F(Death, LeavesNoWayToMoveOrEat) {
    open({.content = cat(bestiary, "bun: {type: item, combat.heals: 5, items.fixed: true}")});
    const Id man = spawn("man", {2, 4});
    const Id bun = give(man, "bun");
    give(man, "pelt");
    hurt(man, 100);
    const Id pelt = all_of(items::type).at(1);
    EXPECT_REFUSED(game->admin("items.pick_up", {{"actor", man}, {"item", pelt}}), "unable");
    EXPECT_REFUSED(game->admin("combat.consume", {{"actor", man}, {"item", bun}}), "unable");
    EXPECT_REFUSED(game->admin("critters.face", {{"critter", man}, {"facing", 90}}), "unable");
    const Value path = to_value(std::vector<Cell>{{2, 4}, {3, 4}});
    EXPECT_EQ(game->admin("critters.follow", {{"critter", man}, {"cells", path}}), "vetoed");
}

TEST_F(Death, NeverComesFromAStunningWeaponButMayFollowIt) {
    open({.content = bestiary});
    const Id man = spawn("man", {2, 4});
    const Id dummy = spawn("dummy", {3, 4});
    give(man, "club", 1, "hand");
    for (int blow = 0; blow < 2; ++blow) {
        EXPECT_EQ(attack(man, dummy), "hit");
        game->advance(1s);
        EXPECT_EQ(condition(dummy), "knocked_out");
        EXPECT_EQ(health(dummy), 1);
    }
    hurt(dummy, 1);
    game->advance(20s);
    EXPECT_EQ(condition(dummy), "dead");
}

TEST_F(Death, DropsTheTableAndWhatWasCarriedAndTheCorpseGoes) {
    open({.content = bestiary});
    const Id wolf = spawn("wolf", {3, 4});
    give(wolf, "bow", 1, "hand");
    give(wolf, "pelt");
    give(wolf, "brand");
    EXPECT_EQ(hurt(wolf, 500), 100);
    EXPECT_THAT(ground(), ElementsAre("1 bow [3, 4]", "3 pelt [3, 4]"));
    EXPECT_EQ(value(wolf, "maps.blocks_walking"), false);
    EXPECT_FALSE(walk(wolf, {1, 1}));
    game->advance(4999ms);
    EXPECT_TRUE(exists(wolf));
    game->advance(1ms);
    EXPECT_FALSE(exists(wolf));
    EXPECT_EQ(ground().size(), 2U);
}

TEST_F(Death, PutsLootIntoRemainsThatGoWithIt) {
    open({.content = bestiary});
    hurt(spawn("skeleton", {3, 4}), 100);
    EXPECT_THAT(ground(), ElementsAre("1 bones [3, 4]"));
    EXPECT_EQ(count(all_of(items::type).at(0), "pelt"), 2);
    game->advance(5s);
    EXPECT_THAT(all_of(items::type), IsEmpty());
}

TEST_F(Death, EndsForAnNpcAtHomeWithItsKitDespiteASwapAndACrash) {
    open({.content = bestiary,
          .script = R"(strake.on("critters.init", function (critter, first) {
              if (first) items.create("sword", critter, 1, null, "hand");
          });)",
          .stored = true});
    const Id alpha = spawn("alpha", {3, 4});
    set(alpha, "critters.name", "Grey");
    put(alpha, {15, 6});
    hurt(alpha, 100);
    game->reload("combat");
    game->advance(10s);
    EXPECT_EQ(where(alpha), "nowhere");
    crash();
    game->advance(9999ms);
    EXPECT_EQ(where(alpha), "nowhere");
    game->advance(1ms);
    EXPECT_EQ(where(alpha), "[3, 4]");
    EXPECT_EQ(condition(alpha), "alive");
    EXPECT_EQ(health(alpha), 100);
    EXPECT_EQ(value(alpha, "critters.name"), "Grey");
    EXPECT_EQ(value(alpha, "maps.blocks_walking"), true);
    EXPECT_EQ(assess(alpha, alpha)["weapon"].kind(), Kind::integer);
    EXPECT_THAT(ground(), ElementsAre("1 sword [15, 6]", "2 pelt [15, 6]"));
    EXPECT_THAT(all_of({"combat.grave"}), IsEmpty());
}

TEST_F(Death, AndRevivalByAnotherModuleHaveTheSameConsequences) {
    open({.content = bestiary});
    const Id alpha = spawn("alpha", {3, 4});
    game->admin("critters.set_condition", {{"critter", alpha}, {"condition", "dead"}});
    EXPECT_EQ(health(alpha), 0);
    game->advance(6s);
    game->admin("critters.set_condition", {{"critter", alpha}, {"condition", "alive"}});
    EXPECT_EQ(where(alpha), "[3, 4]");
    EXPECT_EQ(health(alpha), 100);
    put(alpha, {5, 5});
    game->advance(60s);
    EXPECT_EQ(where(alpha), "[5, 5]");
    EXPECT_THAT(ground(), ElementsAre("2 pelt [3, 4]"));
}

TEST_F(Death, LeavesNoGraveIfTheBuriedIsMovedOrDestroyed) {
    open({.content = bestiary});
    const Id moved = spawn("alpha", {3, 4});
    const Id destroyed = spawn("alpha", {4, 4});
    hurt(moved, 100);
    hurt(destroyed, 100);
    game->advance(6s);
    EXPECT_EQ(all_of({"combat.grave"}).size(), 2U);
    put(moved, {8, 8});
    game->run([&](Job& job) { job.entity(destroyed).destroy(); });
    game->advance(14s + combat::respawn_retry);
    EXPECT_THAT(all_of({"combat.grave"}), IsEmpty());
    EXPECT_EQ(where(moved), "[3, 4]");
}

TEST_F(Death, LeavesNoDoubleWhenTheMapIsRegenerated) {
    open({.content = cat(bestiary, "den: {inherits: field, maps.spawns: [{proto: alpha}]}")});
    map = decode<Id>(game->admin("maps.create", {{"source", "den"}}));
    hurt(all_of(critters::type).at(0), 100);
    game->advance(6s);
    game->admin("maps.regenerate", {{"map", map}});
    game->advance(60s);
    EXPECT_EQ(all_of(critters::type).size(), 1U);
}

TEST_F(Death, EndsForAPlayerEvenWithoutARespawnTime) {
    open({.content = "hero: {inherits: man, combat.corpse_time: 1000, combat.keeps_items: true}",
          .players = true});
    Player ada{*game};
    const Id hero = ada.id();
    const std::string start = where(hero);
    const Id wolf = spawn("man", {4, 4});
    put(hero, {3, 4});
    give(hero, "sword");
    hurt(hero, 100, wolf);
    const Player::Shown last = ada.shown().back();
    EXPECT_EQ(last.event, "combat.killed");
    EXPECT_EQ(last.data["killer"], wolf);
    game->advance(combat::default_player_respawn - 1ms);
    EXPECT_EQ(ada.self().get(critters::condition), Condition::dead);
    EXPECT_EQ(where(hero), "[3, 4]");
    game->advance(1ms);
    EXPECT_EQ(ada.self().get(critters::condition), Condition::alive);
    EXPECT_EQ(where(hero), start);
    EXPECT_EQ(count(hero, "sword"), 1);
    EXPECT_THAT(ada.differences(), IsEmpty());
}

class DeadPlayer : public Ring, public ::testing::WithParamInterface<bool> {};

TEST_P(DeadPlayer, WhoLoggedOutReturnsAlive) {
    open({.content = "hero: {inherits: man, combat.respawn_point: {map: comb, at: [2, 2]}}",
          .stored = GetParam(),
          .players = true});
    {
        Player ada{*game, "Ada"};
        hurt(ada.id(), 100);
        ada.call("players.logout");
    }
    game->advance(10min);
    if (GetParam()) game->restart();
    Player ada{*game, "Ada"};
    EXPECT_EQ(ada.self().get(critters::condition), Condition::alive);
    EXPECT_EQ(where(ada.id()), "[2, 2]");
    EXPECT_EQ(ada.mirror().map(), ada.mirror().find(map_named("comb")));
    EXPECT_EQ(health(ada.id()), 100);
}
INSTANTIATE_TEST_SUITE_P(OnDiskOrNot, DeadPlayer, ::testing::Bool());

TEST_F(Death, IsBentByAScriptWhoseFaultKeepsNobodyDead) {
    open({.content = bestiary, .script = R"(
        strake.on("combat.looting", function (victim, killer, drops) {
            return killer ? [{proto: "arrow", count: drops[0].count * 10}] : [];
        });
        strake.on("combat.respawning", function (critter, place) {
            var name = critter["critters.name"];
            if (name === "Late") refuse("not_yet", "wait");
            if (name === "Bug") throw new Error("oops");
            return {map: place.map, at: [12, 6]};
        });
    )"});
    const Id alpha = spawn("alpha", {3, 4});
    set(alpha, "critters.name", "Late");
    hurt(alpha, 100, spawn("man", {1, 1}));
    EXPECT_THAT(ground(), ElementsAre("20 arrow [3, 4]"));
    game->advance(22s);
    EXPECT_EQ(condition(alpha), "dead");
    set(alpha, "critters.name", "Grey");
    game->advance(3s);
    EXPECT_EQ(where(alpha), "[12, 6]");

    set(alpha, "critters.name", "Bug");
    game->admin("combat.set_home", {{"critter", alpha}, {"map", map}, {"at", Value::list({1, 8})}});
    hurt(alpha, 100);
    game->advance(20s);
    EXPECT_EQ(where(alpha), "[1, 8]");
    EXPECT_FALSE(game->faults().empty());
    EXPECT_REFUSED(game->admin("combat.respawn", {{"critter", alpha}}), "not_dead");
}

TEST_F(Death, LosesNothingOfAPlayersToRemains) {
    open({.content = cat(bestiary, "hero: {inherits: man, combat.remains: bones}"),
          .stored = true,
          .players = true});
    {
        Player ada{*game};
        put(ada.id(), {2, 4});
        const Id sword = give(ada.id(), "sword");
        hurt(spawn("skeleton", {3, 4}), 100);
        const Id bones = all_of(items::type).at(1);
        EXPECT_REFUSED(ada.call("items.put", {sword, bones}), "remains");
        ada.call("items.pick_up", {all_of(items::type).at(2), 1});
        hurt(ada.id(), 100);
    }
    EXPECT_THAT(ground(), ElementsAre("1 bones [2, 4]", "1 bones [3, 4]"));
    crash();
    game->advance(60s);
    EXPECT_THAT(ground(), ElementsAre("1 pelt [2, 4]", "1 sword [2, 4]"));
}

TEST_F(Death, RestocksWhatAnNpcWasMadeWithAndNothingThatItGotLater) {
    open({.content = bestiary, .script = R"(strake.on("critters.init", function (critter, first) {
              if (!first) return;
              items.create("knife", critter);
              if (critter.holder.proto === "comb") combat.set_home(critter, critter.holder, [1, 1]);
          });)"});
    map = map_named("comb");
    const Id homed = spawn("alpha", {3, 4});
    map = map_named("field");
    game->admin("modules.unload", {{"name", "combat"}});
    const Id lent = spawn("alpha", {3, 4});
    give(lent, "sword");
    game->admin("modules.load", {{"name", "combat"}});
    game->settle();
    hurt(homed, 100);
    hurt(lent, 100);
    game->advance(20s);
    EXPECT_EQ(where(homed), "[1, 1]");
    EXPECT_EQ(count(homed, "knife"), 1);
    EXPECT_EQ(condition(lent), "alive");
    EXPECT_EQ(count(lent, "sword"), 0);
}

TEST_F(Death, EndsTheGripOnACorpseThatGoesAndTheRideOfWhoDies) {
    open({.content = cat(bestiary,
                         "pony: {inherits: alpha, actions.draggable: true,"
                         " actions.seats: 1}"),
          .modules = "  actions:\n"});
    const Id man = spawn("man", {2, 4});
    const Id pony = spawn("pony", {3, 4});
    game->admin("actions.ride", {{"actor", man}, {"mount", pony}});
    game->admin("actions.steer", {{"actor", man}, {"to", Value::list({18, 4})}});
    game->advance(1s);
    hurt(pony, 100);
    EXPECT_TRUE(value(man, "critters.carrier").is_nil());
    game->admin("actions.pull", {{"actor", man}, {"target", pony}});
    walk(man, {18, 4});
    game->advance(4s);
    EXPECT_EQ(value(man, "actions.pulling"), pony);
    game->advance(2s);
    EXPECT_EQ(where(pony), "nowhere");
    EXPECT_TRUE(value(man, "actions.pulling").is_nil());
    game->advance(20s);
    EXPECT_EQ(where(pony), "[3, 4]");
    EXPECT_EQ(where(man), "[18, 4]");
}

}  // namespace
}  // namespace ring
