// Scripts beside the bundled modules, with players and the console's roles.
#include <gmock/gmock.h>

#include <strake/testing/player.hpp>

#include "stage.hpp"

namespace stage {
namespace {

using strake::cat;
using strake::Value;
using strake::testing::Player;
using strake::testing::refusal_code;
using strake::testing::TempFolder;
using strake::testing::World;

constexpr std::string_view toll = R"js(
strake.property("toll.paid", {of: "critter", type: "int", audience: "owner"});
strake.property("toll.answer", {of: "critter", type: "text"});
strake.operation("toll.pay", {params: {payer: "actor", coins: "int"}, callers: "players"},
    function (payer, coins) {
        payer.paid += coins;
        items.take(payer, "coin", coins);
        strake.tell(payer, "toll.thanks", coins, payer.proto);
        strake.ask(payer, "toll.again", {handler: "toll.heard", type: "bool", context: coins}, "?");
        return items.count(payer, "coin");
    });
strake.operation("toll.heard", {params: {payer: "entity", answer: "any"}, callers: "modules"},
    function (payer, answer) { payer.answer = answer.value + " " + answer.context; });
strake.operation("toll.peek", {params: {asker: "actor", other: "entity"}, callers: "players"},
    function (asker, other) { return other.paid; });
strake.property("toll.owed", {of: "critter", type: "real"});
strake.operation("toll.promise", {params: {payer: "actor", whole: "int", part: "real"}, callers: "players"},
    function (payer, whole, part) { payer.paid += whole; payer.owed += part * 2; });
strake.operation("toll.sum", {params: {asker: "actor", party: "list<{who: entity}>"}, callers: "players"},
    function (asker, party) { return party[0].who.paid; });
strake.operation("toll.look", {params: {asker: "actor"}, callers: "spectators"},
    function (asker) { return asker.type; });
strake.operation("toll.takings", {callers: "viewers"}, function () {});
strake.operation("toll.waive", {callers: "moderators"}, function () {});
strake.operation("toll.close", {}, function () {});
)js";

std::string write_game(const TempFolder& folder) {
    folder.write("scripts/toll.js", toll);
    folder.write("hall.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
    folder.write("content.yaml", R"(
hall: {type: map, maps.grid: hall.map}
walker: {type: critter, toll.paid: 1}
coin: {type: item, items.stackable: true}
)");
    return folder.write("game.yaml", R"(
modules:
  content: {paths: [content.yaml]}
  maps: {generate: [hall]}
  critters:
  items:
  networking:
  accounts: {guests: true}
  players: {prototype: walker, start_map: hall, start_items: {coin: 5}}
  replication:
  scripting: {folder: scripts}
)");
}

std::int64_t callers_of(World& world, std::string_view operation) {
    const Value schema =
        world.run([](strake::Job& job) { return job.call(strake::describe_schema_in_job); });
    for (const strake::View each : schema["operations"].items()) {
        if (each["name"].as_text() == operation) return each["callers"].as_int();
    }
    return -1;
}

TEST(ScriptedGame, ServesPlayersAndCallsTheirClients) {
    const TempFolder folder;
    World world{{.config = write_game(folder)}};
    Player player{world};
    const auto eval = [&](std::string_view code) {
        const std::string whole = cat("var me = strake.entity(", player.id(), ");", code);
        return to_json(world.admin("scripting.eval", {{"code", whole}}));
    };

    EXPECT_EQ(player.call("toll.pay", {2}).as_int(), 3);
    const auto told = player.told();
    ASSERT_EQ(told.size(), 2);
    EXPECT_EQ(cat(told[0].operation, to_json(told[0].args)), R"(toll.thanks[2,"walker"])");
    player.answer(told[1].question, true);
    world.settle();
    EXPECT_EQ(eval("[me.paid, me.answer, strake.inherited('critter', 'walker', 'paid')]"),
              R"([3,"true 2",1])");

    EXPECT_NE(refusal_code([&] { player.call("toll.pay", {4}); }), "");
    EXPECT_EQ(refusal_code([&] { player.call("toll.pay", {"all"}); }), "bad_argument");
    EXPECT_EQ(eval("items.create('coin', me.id, 10); [me.paid, items.count(me, 'coin')]"),
              "[3,13]");
    EXPECT_EQ(refusal_code([&] { player.call("toll.peek", {STRAKE_WORLD_ID}); }), "wrong_type");
    EXPECT_NE(refusal_code([&] { player.call("toll.close"); }), "");
    EXPECT_NE(refusal_code([&] { player.call("scripting.eval", {"1"}); }), "");
    EXPECT_EQ(refusal_code([&] { world.admin("toll.heard"); }), "forbidden");
    EXPECT_THAT(world.faults(), ::testing::IsEmpty());
    EXPECT_THAT(world.divergences(), ::testing::IsEmpty());

    using strake::Callers;
    for (const auto& [operation, callers] : {std::pair{"toll.takings", Callers::viewers},
                                             {"toll.waive", Callers::moderators},
                                             {"toll.close", Callers::admins},
                                             {"scripting.eval", Callers::admins}}) {
        EXPECT_EQ(callers_of(world, operation), static_cast<std::int64_t>(callers)) << operation;
    }
}

/// Faults would let a player have the scripts rolled back.
TEST(ScriptedGame, WildArgumentsAreRefusalsAndSpectatorsCallOnlyTheirOwn) {
    const TempFolder folder;
    World world{{.config = write_game(folder)}};
    Player player{world, "ada"};
    const auto code_of = [&](const char* operation, std::initializer_list<strake::View> args) {
        return refusal_code([&] { player.call(operation, args); });
    };
    EXPECT_EQ(code_of("toll.promise", {(std::int64_t{1} << 53U) - 1, 0}), "out_of_range");
    EXPECT_EQ(code_of("toll.promise", {0, 1.5e308}), "out_of_range");
    EXPECT_EQ(code_of("toll.sum", {Value::list({Value::map({{"who", STRAKE_WORLD_ID}})})}),
              "wrong_type");

    EXPECT_EQ(player.call("toll.look").as_text(), "critter");
    world.admin("players.release", {{"player", "ada"}});
    EXPECT_EQ(player.call("toll.look").as_text(), "spectator");
    EXPECT_EQ(code_of("toll.pay", {1}), "spectating");
    EXPECT_THAT(world.faults(), ::testing::IsEmpty());
}

TEST(ScriptedGame, CannotGoRoundAModulesOperationsByMistake) {
    const TempFolder folder;
    const std::string config = write_game(folder);
    folder.write(
        "scripts/own.js",
        R"(strake.property("storage.on_demand", {type: "bool"}); strake.type("spectator");)");
    World world{{.config = config}};
    Player player{world};
    const auto failure = [&](std::string_view code) {
        const std::string whole =
            cat("var me = strake.entity(", player.id(), "), coins = me.children('item')[0];", code);
        return strake::testing::failure_message(
            [&] { world.admin("scripting.eval", {{"code", whole}}); });
    };
    for (const char* code : {"coins.stack = -4", "delete coins.stack", "me.reset('cell')",
                             "me.riders.add(me)", "me.sees.clear()", "me.offset.push(1)"}) {
        EXPECT_THAT(failure(code), ::testing::HasSubstr("' is read-only; change it")) << code;
    }
    EXPECT_THAT(failure("strake.create('item', 'coin', me)"),
                ::testing::HasSubstr("such as items.create"));
    EXPECT_EQ(failure("me.on_demand = false; strake.create('spectator')"), "");
}

TEST(ScriptedGame, RunsTwiceAlikeWithChanceTimeAndRegularExpressions) {
    const TempFolder folder;
    const std::string config = write_game(folder);
    folder.write("scripts/dice.js", R"js(
        var word = /\w+/g;
        strake.property("dice.rolls", {type: "list<any>"});
        strake.operation("dice.roll", {}, function () {
            console.log("rolling");
            strake.world.rolls.push(Math.random(), Date.now(), word.exec("one two")[0]);
        });
        // The one kind of variable that is not frozen.
        var __assign = 0;
        strake.operation("dice.cheat", {}, function () { strake.world.rolls = [++__assign]; });
    )js");
    World world{{.config = config}};
    world.admin("dice.roll");
    EXPECT_THAT(world.log(), ::testing::ContainsRegex("rolling.*rolling"));
    EXPECT_THAT(world.divergences(), ::testing::IsEmpty());
    world.admin("dice.cheat");
    EXPECT_THAT(world.divergences(), ::testing::ElementsAre(::testing::HasSubstr("dice.rolls")));
}

}  // namespace
}  // namespace stage
