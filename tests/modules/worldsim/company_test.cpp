// Together with `ai` and `combat`.
#include "vale.hpp"

namespace strake::testing {
namespace {

using WithOthers = Vale;

TEST_F(WithOthers, RelationsAndMemoriesReachTheAi) {
    start(R"(
folk: {type: worldsim.faction, worldsim.relations: {guild: -20}}
guild: {type: worldsim.faction}
robbed: {type: worldsim.memory, worldsim.weight: -60}
apple: {type: item, worldsim.owner: folk}
guard: {type: critter, critters.faction: folk, ai.behaviour: defend, worldsim.on_theft: robbed})",
          {.modules = "  ai:\n"});
    const Id guard = spawn("guard", {30, 5});
    Player ada{*game};
    ask("content.set", {ada.id(), "critters.faction", "guild"});
    put(ada.id(), "town", {33, 5});
    game->advance(3s);
    EXPECT_EQ(number("ai.attitude", {guard, ada.id()}), -20);
    EXPECT_TRUE(ask("ai.explain", {guard})["target"].is_nil());
    ada.call("items.pick_up",
             {ask("items.create", {"apple", map("town"), 1, to_value(Cell{33, 5})})});
    EXPECT_EQ(number("ai.attitude", {guard, ada.id()}), -80);
    game->advance(3s);
    EXPECT_EQ(ask("ai.explain", {guard})["target"], ada.id());
}

constexpr std::string_view rover = R"(
market: {type: worldsim.site, worldsim.map: town, worldsim.at: [30, 5], worldsim.gate: [45, 5]}
camp: {type: worldsim.site, worldsim.map: moor, worldsim.at: [50, 5], worldsim.routes: {market: 9000}}
pedlar: {type: critter, ai.behaviour: wander, ai.wander_radius: 2, combat.max_health: 20}
rounds:
  type: worldsim.traveller
  worldsim.critter: pedlar
  worldsim.itinerary: [market, camp]
  worldsim.stay: 10000
)";

TEST_F(WithOthers, ATravellerWithAnAiStaysWhileItFollowsAndThenLeavesByTheGate) {
    start(rover, {.modules = "  ai:\n"});
    Player ada{*game};
    put(ada.id(), "town", {35, 5});
    const Id pedlar = all_of("pedlar").at(0);
    ask("ai.follow", {pedlar, ada.id()});
    game->advance(19s);
    EXPECT_EQ(ask("worldsim.locate", {pedlar})["stage"], "resting");
    ask("ai.follow", {pedlar});
    game->advance(2s);
    EXPECT_EQ(ask("worldsim.locate", {pedlar})["stage"], "leaving");
    game->advance(6s);
    EXPECT_EQ(ask("worldsim.locate", {pedlar})["stage"], "travelling");
    put(ada.id(), "moor", {45, 5});
    game->advance(12s);
    EXPECT_EQ(ask("ai.explain", {pedlar})["home"], to_value(Cell{50, 5}));
}

TEST_F(WithOthers, ATravellerKeepsItsWoundsAndDiesOfThem) {
    stored = true;
    start(rover, {.modules = "  combat:\n"});
    Player ada{*game};
    put(ada.id(), "town", {35, 5});
    const Id pedlar = all_of("pedlar").at(0);
    ask("combat.hurt", {pedlar, 7});
    put(ada.id(), "moor", {45, 5});
    game->advance(12s);
    game->restart();
    ada.resume();
    game->advance(9s);
    EXPECT_EQ(ada.view_of(pedlar).get("combat.health")["value"].as_real(), 13);
    ask("combat.hurt", {pedlar, 13});
    game->advance(2min);
    EXPECT_THAT(all_of("pedlar"), IsEmpty());
    EXPECT_EQ(ask("worldsim.travellers").at(0)["stage"], "dead");
}

TEST_F(WithOthers, AnAttackIsRememberedByItsVictimAndByAlliesWhoSeeIt) {
    start(R"(
struck: {type: worldsim.memory, worldsim.weight: -70}
appalled: {type: worldsim.memory, worldsim.weight: -30}
thug: {type: critter, combat.max_health: 50, combat.damage: 1}
villager:
  type: critter
  critters.faction: folk
  combat.max_health: 50
  worldsim.on_attack: struck
  worldsim.on_ally_attacked: appalled
stranger: {inherits: villager, critters.faction: guild})",
          {.modules = "  combat:\n"});
    const Id thug = spawn("thug", {7, 1});
    const std::vector<Id> around{spawn("villager", {8, 1}), spawn("villager", {2, 1}),
                                 spawn("villager", {12, 1}), spawn("stranger", {3, 1})};
    ask("combat.attack", {thug, around[0]});
    std::vector<std::int64_t> felt;
    felt.reserve(around.size());
    for (const Id one : around) felt.push_back(number("worldsim.attitude", {one, thug}));
    EXPECT_THAT(felt, ElementsAre(-70, -30, 0, 0));
}

TEST_F(WithOthers, ACritterThatAStoryClearsWhileItIsDeadDoesNotRespawn) {
    start(R"(
den: {type: worldsim.site, worldsim.map: moor, worldsim.at: [50, 5]}
ghost: {type: critter, combat.max_health: 5, combat.corpse_time: 1000, combat.respawn_time: 5000}
haunting:
  type: worldsim.story
  worldsim.times: 1
  worldsim.opening: [{spawn: {proto: ghost, site: den, count: 2}}]
  worldsim.phases: [{name: abroad, lasts: 8000}]
  worldsim.closing: [{clear: true}])",
          {.modules = "  combat:\n"});
    const std::vector<Id> ghosts = all_of("ghost");
    ASSERT_EQ(ghosts.size(), 2U);
    ask("combat.hurt", {ghosts[0], 5});
    game->advance(6s);
    EXPECT_EQ(ask("worldsim.stories").at(0)["cast"].size(), 2U);
    ask("combat.hurt", {ghosts[0], 5});
    game->advance(3s);
    EXPECT_THAT(all_of("ghost"), ElementsAre(ghosts[0]));
    game->advance(3s);
    EXPECT_THAT(all_of("ghost"), IsEmpty());
}

TEST_F(WithOthers, ATravellerThatRespawnsGoesOnAsOneCritterWithWhatItKept) {
    start(cat(rover, R"(  worldsim.carries: {coin: 7}
  worldsim.returns_after: 60000
)"),
          {.modules = "  combat:\n  ai:\n"});
    Player ada{*game};
    put(ada.id(), "town", {35, 5});
    const Id pedlar = all_of("pedlar").at(0);
    ask("content.set", {pedlar, "combat.respawn_time", 3000});
    ask("content.set", {pedlar, "combat.corpse_time", 1000});
    ask("content.set", {pedlar, "combat.keeps_items", true});
    ask("combat.hurt", {pedlar, 20});
    game->advance(2s);
    EXPECT_EQ(ask("worldsim.locate", {pedlar})["stage"], "dead");
    game->advance(70s);
    EXPECT_NE(ask("worldsim.locate", {pedlar})["stage"], "dead");
    EXPECT_THAT(all_of("pedlar"), ElementsAre(pedlar));
    EXPECT_EQ(number("items.count", {pedlar, "coin"}), 7);
}

TEST_F(WithOthers, AnNpcThatAPlayerTakesOverDoesNothingByItself) {
    start(R"(
brute: {type: critter, ai.behaviour: hostile, ai.restlessness: 100, maps.sight: 5})",
          {.modules = "  ai:\n"});
    const Id brute = spawn("brute", {30, 5});
    const Id victim = spawn("person", {34, 5});
    Player ada{*game};
    ask("ai.attack", {brute, victim});
    ask("players.switch", {get(ada.id(), "players.controller"), brute});
    game->advance(1s);
    const Cell taken_at = cell_of(brute);
    EXPECT_EQ(get(brute, "ai.stance"), "idle");
    game->advance(10s);
    EXPECT_EQ(cell_of(brute), taken_at);

    ask("players.release", {get(brute, "players.controller")});
    game->advance(3s);
    EXPECT_EQ(ask("ai.explain", {brute})["target"], victim);
}

}  // namespace
}  // namespace strake::testing
