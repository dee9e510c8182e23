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
    EXPECT_EQ(ada.view_of(pedlar).get("combat.health"), 13);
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
    for (const Id one : around) felt.push_back(number("worldsim.attitude", {one, thug}));
    EXPECT_THAT(felt, ElementsAre(-70, -30, 0, 0));
}

}  // namespace
}  // namespace strake::testing
