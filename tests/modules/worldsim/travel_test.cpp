#include "vale.hpp"

namespace strake::testing {
namespace {

using worldsim::Stage;

constexpr std::string_view roads = R"(
market:
  type: worldsim.site
  worldsim.map: town
  worldsim.at: [20, 5]
  worldsim.gate: [32, 5]
  worldsim.routes: {ford: 10000, mill: 70000}
mill: {type: worldsim.site, worldsim.map: town, worldsim.at: [90, 5]}
ford: {type: worldsim.site, worldsim.routes: {camp: 10000}}
camp: {type: worldsim.site, worldsim.map: moor, worldsim.at: [50, 5]}
island: {type: worldsim.site}
pedlar: {type: critter}
cheated: {type: worldsim.memory, worldsim.weight: -30, worldsim.fades: 0}
)";

constexpr auto note_travel = R"(
["departed", "arrived", "perished", "returned"].forEach(function (event) {
    strake.on("worldsim." + event, function (record, site) { note(event + " " + (site || "")); });
});)";

class Travellers : public Vale {
protected:
    static std::string with_pedlar(std::string_view keys = "",
                                   std::string_view itinerary = "market, camp") {
        return cat(roads, "rounds: {type: worldsim.traveller, worldsim.critter: pedlar, ",
                   "worldsim.stay: 20000, worldsim.carries: {coin: 9}, worldsim.itinerary: [",
                   itinerary, "], ", keys, "}\n");
    }
    worldsim::Traveller first() {
        return decode<worldsim::Traveller>(ask("worldsim.travellers").at(0));
    }
    Id body() { return first().critter.value_or(Entity{}).id(); }
    void visit(Player& player, std::string_view on, Cell at) {
        put(player.id(), on, at);
        game->advance(1s);
    }
};

TEST_F(Travellers, ARecordMakesItsRoundThroughSwapAndRestartWithoutACritter) {
    stored = true;
    start(with_pedlar(), {.script = note_travel});
    game->advance(25s);
    EXPECT_EQ(first().stage, Stage::travelling);
    EXPECT_EQ(first().to, "ford");
    game->reload("worldsim");
    game->restart();
    game->advance(14'999ms);
    EXPECT_THAT(notes(), ElementsAre("departed market", "arrived ford", "departed ford"));
    game->advance(1ms);
    EXPECT_THAT(notes(), ElementsAre("arrived camp"));
    game->advance(40s);
    EXPECT_EQ(first().site, "market");
    EXPECT_EQ(jobs_in(80s), 6);
    EXPECT_THAT(all_of("pedlar"), IsEmpty());
    EXPECT_EQ(ask("worldsim.travellers").size(), 1U);
}

TEST_F(Travellers, OneIsACritterOnlyNearAPlayerAndKeepsAllThatItHas) {
    start(with_pedlar());
    Player ada{*game};
    visit(ada, "town", {53, 5});
    EXPECT_FALSE(first().embodied);
    visit(ada, "town", {25, 5});
    const Id pedlar = body();
    EXPECT_TRUE(ada.sees(pedlar));
    EXPECT_EQ(cell_of(pedlar), (Cell{20, 5}));
    ask("items.give", {pedlar, ada.id(), "coin", 4});
    ask("worldsim.remember", {pedlar, ada.id(), "cheated"});
    visit(ada, "town", {60, 5});
    EXPECT_TRUE(first().embodied);
    visit(ada, "town", {61, 5});
    EXPECT_EQ(holder_of(pedlar), first().record.id());

    visit(ada, "moor", {45, 5});
    game->advance(40s);
    EXPECT_TRUE(ada.sees(pedlar));
    EXPECT_EQ(number("items.count", {pedlar, "coin"}), 5);
    EXPECT_EQ(ada.call("worldsim.standing", {pedlar}), -30);
    EXPECT_THAT(all_of("pedlar"), ElementsAre(pedlar));
    EXPECT_THAT(ada.differences(), IsEmpty());
}

TEST_F(Travellers, OneThatIsWatchedLeavesAndComesByTheGate) {
    start(with_pedlar());
    Player ada{*game};
    visit(ada, "town", {26, 8});
    game->advance(20s);
    EXPECT_EQ(first().stage, Stage::leaving);
    EXPECT_EQ(cell_of(body()), (Cell{24, 5}));
    game->advance(2s);
    EXPECT_EQ(first().stage, Stage::travelling);
    EXPECT_FALSE(ada.sees(body()));
    game->advance(61s);
    EXPECT_GE(cell_of(body()).x, 28);
    game->advance(4s);
    EXPECT_EQ(cell_of(body()), (Cell{20, 5}));
}

TEST_F(Travellers, OneIsMetOnTheRoadWithinAMapAndWalksOn) {
    start(with_pedlar("", "market, mill"));
    game->advance(55s);
    Player ada{*game};
    put(ada.id(), "town", {70, 8});
    EXPECT_EQ(cell_of(body()), (Cell{55, 5}));
    game->advance(10s);
    EXPECT_EQ(cell_of(body()), (Cell{90, 5}));
}

TEST_F(Travellers, NoneIsDoubledOrLostByCrashesAndSwapsAtAnyStage) {
    stored = true;
    start(with_pedlar("worldsim.population: 2"));
    const auto look_about = [&](Player& player) {
        for (const auto* on : {"moor", "town"}) visit(player, on, {35, 8});
    };
    std::vector<Id> met;
    for (int round = 0; round < 6; ++round) {
        {
            Player ada{*game};
            look_about(ada);
            if (met.empty()) met = all_of("pedlar");
            game->reload("worldsim");
            game->advance(13s);
        }
        crash();
        ASSERT_EQ(all_of("pedlar"), met);
        const auto all = decode<std::vector<worldsim::Traveller>>(ask("worldsim.travellers"));
        ASSERT_EQ(all.size(), 2U);
        for (const worldsim::Traveller& one : all) {
            ASSERT_TRUE(one.critter);
            EXPECT_EQ(holder_of(one.critter->id()), one.record.id());
            EXPECT_EQ(number("items.count", {one.critter->id(), "coin"}), 9);
        }
    }
}

TEST_F(Travellers, OneOutlivesItsMapAndCannotBeUnloaded) {
    stored = true;
    start(with_pedlar());
    Player ada{*game};
    visit(ada, "town", {25, 5});
    const Id pedlar = body();
    EXPECT_REFUSED(ask("storage.unload", {pedlar}), "in_use");
    ask("maps.destroy", {map("town")});
    visit(ada, "moor", {45, 5});
    game->advance(45s);
    EXPECT_TRUE(ada.sees(pedlar));
}

TEST_F(Travellers, TheDeadStayDead) {
    stored = true;
    start(with_pedlar(), {.script = note_travel});
    Player ada{*game};
    visit(ada, "town", {25, 5});
    const Id pedlar = body();
    ask("critters.set_condition", {pedlar, "dead"});
    EXPECT_REFUSED(ask("worldsim.send", {pedlar, "mill"}), "already_dead");
    game->restart();
    EXPECT_EQ(jobs_in(5min), 0);
    EXPECT_EQ(first().stage, Stage::dead);
    EXPECT_EQ(holder_of(pedlar), map("town"));
    EXPECT_THAT(notes(), ElementsAre("perished "));
    ask("critters.set_condition", {pedlar, "alive"});
    EXPECT_THAT(notes(), ElementsAre("returned ", "departed market"));
}

TEST_F(Travellers, OneThatReturnsHasANewCritterWithTheOldMemories) {
    start(with_pedlar("worldsim.returns_after: 30000"));
    Player ada{*game};
    visit(ada, "town", {25, 5});
    const Id pedlar = body();
    ask("worldsim.remember", {pedlar, ada.id(), "cheated"});
    ask("critters.set_condition", {pedlar, "dead"});
    game->advance(29s);
    EXPECT_EQ(first().stage, Stage::dead);
    game->advance(2s);
    EXPECT_NE(body(), pedlar);
    EXPECT_THAT(all_of("pedlar"), ElementsAre(body()));
    EXPECT_EQ(ada.call("worldsim.standing", {body()}), -30);

    game->run([gone = body()](Job& job) { job.entity(gone).destroy(); });
    EXPECT_EQ(first().stage, Stage::dead);
    game->advance(31s);
    EXPECT_EQ(ada.call("worldsim.standing", {body()}), -30);
}

TEST_F(Travellers, ADeathWhileTheModuleIsAbsentIsFoundOut) {
    start(with_pedlar());
    Player ada{*game};
    visit(ada, "town", {25, 5});
    const Id pedlar = body();
    ask("modules.unload", {"worldsim"});
    ask("critters.set_condition", {pedlar, "dead"});
    game->advance(5s);
    ask("modules.load", {"worldsim"});
    EXPECT_EQ(first().stage, Stage::dead);
}

TEST_F(Travellers, TheConsoleSendsAddsAndRemoves) {
    start(with_pedlar("", "market"));
    const Id record = first().record.id();
    EXPECT_EQ(jobs_in(2min), 1);
    EXPECT_REFUSED(ask("worldsim.send", {record, "island"}), "no_route");
    EXPECT_REFUSED(ask("worldsim.send", {record, "town"}), "unknown_prototype");
    EXPECT_REFUSED(ask("worldsim.locate", {map("town")}), "not_traveller");
    ask("worldsim.send", {record, "camp"});
    game->advance(39s);
    EXPECT_EQ(first().site, "camp");
    EXPECT_EQ(first().stage, Stage::resting);
    game->advance(21s);
    EXPECT_EQ(first().site, "market");

    const Value second = ask("worldsim.enlist", {"rounds"});
    Player ada{*game};
    visit(ada, "town", {25, 5});
    EXPECT_EQ(all_of("pedlar").size(), 2U);
    ask("worldsim.dismiss", {body()});
    game->reload("worldsim");
    EXPECT_EQ(first().record.id(), id_of(second));
    EXPECT_EQ(ask("worldsim.travellers").size(), 1U);
    EXPECT_THAT(all_of("pedlar"), ElementsAre(body()));
}

TEST_F(Travellers, OneWhoseKindOrSiteVanishesLosesNothing) {
    start(with_pedlar("", "inn, market") +
          "inn: {inherits: market, worldsim.routes: {market: 1000}}");
    Player ada{*game};
    visit(ada, "town", {25, 5});
    const Id pedlar = body();
    edit(roads);
    visit(ada, "moor", {5, 5});
    visit(ada, "town", {25, 5});
    EXPECT_FALSE(first().embodied);
    edit(with_pedlar());
    game->advance(1s);
    EXPECT_EQ(first().site, "market");
    EXPECT_TRUE(ada.sees(pedlar));
}

TEST_F(Travellers, AScriptHoldsOneBackAndKeepsItHidden) {
    start(with_pedlar(), {.script = R"(
function unless_free() { if (!worldsim.fact("free")) refuse("held", "not yet"); }
strake.on("worldsim.may_depart", unless_free);
strake.on("worldsim.may_embody", unless_free);)"});
    Player ada{*game};
    visit(ada, "town", {25, 5});
    game->advance(60s);
    EXPECT_EQ(first().stage, Stage::resting);
    EXPECT_FALSE(first().embodied);
    ask("worldsim.publish", {"free"});
    game->advance(8s);
    EXPECT_NE(first().stage, Stage::resting);
}

TEST_F(Travellers, OneThatAHookHoldsOnItsMapGoesOnAfterwards) {
    start(with_pedlar(), {.script = R"(strake.on("entities.moving", function (entity) {
        if (entity.proto === "pedlar" && worldsim.fact("chained")) refuse("chained", "it stays");
    });)"});
    Player ada{*game};
    visit(ada, "town", {25, 5});
    ask("worldsim.publish", {"chained"});
    visit(ada, "moor", {5, 5});
    EXPECT_TRUE(first().embodied);
    ask("worldsim.retract", {"chained"});
    game->advance(5s);
    EXPECT_FALSE(first().embodied);
}

TEST_F(Travellers, ACrowdCostsAJobALegAndOnlySoManyAppear) {
    start(with_pedlar("worldsim.population: 300", "market, ford"), {.settings = "max_embodied: 5"});
    // Each rests for 20 s and then travels for 10 s.
    EXPECT_EQ(jobs_in(30s), 600);
    Player ada{*game};
    visit(ada, "town", {25, 5});
    std::size_t embodied = 0;
    for (const Id pedlar : all_of("pedlar")) embodied += holder_of(pedlar) == map("town") ? 1U : 0U;
    EXPECT_EQ(embodied, 5U);
}

}  // namespace
}  // namespace strake::testing
