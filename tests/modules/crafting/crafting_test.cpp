#include "glade.hpp"

namespace glade {
namespace {

constexpr const char* smithy_items = R"(
ore: {type: item, items.stackable: true}
log: {type: item, items.stackable: true}
bar: {type: item, items.stackable: true}
slag: {type: item, items.stackable: true}
sword: {type: item}
bag: {type: item, items.container: true}
hammer: {type: item, items.tags: [hammer]}
)";

constexpr const char* smithy_recipes = R"(
smelt: {type: crafting.recipe, crafting.inputs: {ore: 2, log: 1},
        crafting.outputs: {bar: 1, slag: 3}}
forge: {type: crafting.recipe, crafting.inputs: {bar: 2}, crafting.outputs: {sword: 1},
        crafting.time: 3000, crafting.tools: [hammer], crafting.stations: [anvil]}
glance: {type: crafting.recipe, crafting.outputs: {slag: 1}, crafting.stations: [anvil],
         crafting.reach: 2}
burn: {type: crafting.recipe, crafting.inputs: {bag: 1}, crafting.outputs: {slag: 1}}
alloy: {type: crafting.recipe, crafting.outputs: {bar: 1}, crafting.factions: [guild],
        crafting.era: 1, crafting.research: [metals]}
rite: {type: crafting.recipe, crafting.outputs: {ore: 1}, crafting.factions: [cult],
       crafting.secret: true}
metals: {type: research.node}
)";

constexpr const char* smithy_script = R"(
strake.property("game.state", {of: "critter", type: "text"});
strake.on("crafting.may_craft", function (actor) {
    if (actor["game.state"] === "drunk") refuse("drunk", "sober up");
});
strake.on("crafting.costing", function (actor, recipe, proto, count) {
    if (actor["game.state"] === "banned") refuse("banned", "the guild says no");
    return actor["game.state"] === "thrifty" ? count - 1 : count;
});
strake.on("crafting.yielding", function (actor, recipe, proto, count) {
    if (actor["game.state"] === "greedy") return 1e15;
    if (actor["game.state"] !== "master") return count;
    return proto === "slag" ? -1 : count + 1;
});
strake.property("game.mark", {of: "item", type: "text"});
strake.on("crafting.making", function (actor, recipe, count, made) {
    if (actor["game.state"] === "master") made.forEach(function (item) { item.mark = recipe; });
    if (actor["game.state"] === "clumsy") refuse("botched", "it slips");
});
strake.on("items.may_create", function (holder, proto) {
    if (proto === "slag" && holder["game.state"] === "tidy") refuse("too_heavy", "no room");
});
strake.on("crafting.crafted", function (actor, recipe, count, won) {
    note(recipe, count, won.bar);
});
)";

class Crafting : public ::testing::Test, public Glade {
protected:
    Crafting()
        : Glade({.content = cat(smithy_items, smithy_recipes),
                 .script = smithy_script,
                 .modules = "  actions:\n  crafting:\n"}) {
        put(self, {2, 2});
        give(self, "log", 5);
    }

    /// Ore, logs, bars and slag.
    std::vector<std::int64_t> stock() {
        return {count(self, "ore"), count(self, "log"), count(self, "bar"), count(self, "slag")};
    }
    void craft(std::string_view recipe, View times = {}) {
        ada.call("crafting.craft", {recipe, times});
    }
    Value listed(std::string_view recipe) {
        const Value all = ada.call("crafting.recipes");
        for (const View row : all.items()) {
            if (row["recipe"] == recipe) return row;
        }
        return {};
    }
    Lines obstacles(std::string_view recipe, std::string_view field = "code") {
        const Value row = listed(recipe);
        Lines codes;
        for (const View one : row["obstacles"].items()) codes.emplace_back(one[field].as_text());
        return codes;
    }
    Value failure() { return ada.self().get("actions.outcome")["code"]; }

    Player ada{game};
    Id self = ada.id();
    Id ore = give(self, "ore", 7);
};

TEST_F(Crafting, ChangesInputsIntoOutputsOnlyAtTheEndAlsoAcrossSwaps) {
    craft("smelt", 3);
    EXPECT_EQ(ada.self().get("actions.progress")["name"], "smelt");
    EXPECT_REFUSED(craft("smelt"), "busy");
    wait(2999);
    game.reload("crafting");
    game.reload("actions");
    EXPECT_THAT(stock(), ElementsAre(7, 5, 0, 0));
    wait(1);
    EXPECT_THAT(stock(), ElementsAre(1, 2, 3, 9));
    EXPECT_THAT(notes(), ElementsAre("smelt 3 3"));
}

TEST_F(Crafting, TakesNothingIfAnInputLeftOrAScriptRefusesAtTheEnd) {
    for (const auto& [state, code] : {std::pair{"drunk", "drunk"}, std::pair{"clumsy", "botched"},
                                      std::pair{"tidy", "too_heavy"}}) {
        craft("smelt");
        call("content.set", {self, "game.state", state});
        wait(1000);
        EXPECT_EQ(failure(), code);
        call("content.set", {self, "game.state"});
    }
    craft("smelt");
    ada.call("items.drop", {ore, 6});
    wait(1000);
    EXPECT_EQ(failure(), "not_enough");
    EXPECT_THAT(stock(), ElementsAre(1, 5, 0, 0));
    EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(Crafting, CostsWhatAScriptSaysAlsoInTheList) {
    call("content.set", {self, "game.state", "thrifty"});
    const Value row = listed("smelt");
    EXPECT_EQ(Value{row["inputs"]}, Value::map({{"ore", 1}}));
    EXPECT_EQ(row["possible"], 7);
    craft("smelt", 6);
    wait(6000);
    EXPECT_THAT(stock(), ElementsAre(1, 5, 6, 18));
    craft("smelt");
    call("content.set", {self, "game.state"});
    wait(1000);
    EXPECT_EQ(failure(), "not_enough");
    call("content.set", {self, "game.state", "banned"});
    EXPECT_THAT(obstacles("smelt"), ElementsAre("banned", "not_enough"));
    EXPECT_REFUSED(craft("smelt"), "banned");
}

TEST_F(Crafting, GivesWhatAScriptSaysAndLetsItMarkThat) {
    call("content.set", {self, "game.state", "master"});
    craft("smelt", 3);
    wait(3000);
    EXPECT_THAT(stock(), ElementsAre(1, 2, 4, 0));
    EXPECT_THAT(notes(), ElementsAre("smelt 3 4"));

    give(self, "hammer");
    give(self, "sword");
    item("anvil", {3, 2});
    craft("forge");
    wait(3000);
    EXPECT_EQ(eval(cat("strake.entity(", self, ").children('item').filter(function (item) {",
                       "return item.proto === 'sword' && item.mark === 'forge'; }).length")),
              2);
    EXPECT_EQ(count(self, "sword"), 3);

    call("content.set", {self, "game.state", "greedy"});
    craft("forge");
    wait(3000);
    EXPECT_EQ(failure(), "too_many");
    EXPECT_EQ(count(self, "bar"), 2);
}

TEST_F(Crafting, TakesAToolAndAStationAtBothEnds) {
    give(self, "bar", 4);
    EXPECT_REFUSED(craft("forge"), "needs_tool");
    const Id hammer = give(self, "hammer");
    const Id anvil = item("anvil", {4, 2});
    EXPECT_REFUSED(craft("forge"), "needs_station");
    put(anvil, {3, 2});
    craft("forge", 2);
    put(anvil, {4, 2});
    wait(6000);
    EXPECT_EQ(failure(), "needs_station");
    put(anvil, {3, 2});
    craft("forge", 2);
    wait(6000);
    EXPECT_EQ(count(self, "sword"), 2);
    EXPECT_TRUE(exists(hammer));
}

TEST_F(Crafting, FindsStaticStationsButNoneBehindAWall) {
    put(self, {7, 1});
    EXPECT_THAT(obstacles("glance"), ElementsAre("needs_station"));
    put(self, {8, 1});
    EXPECT_THAT(obstacles("glance"), IsEmpty());
    call("maps.block", {map(), xy(9, 1), 1});
    EXPECT_THAT(obstacles("glance"), ElementsAre("needs_station"));
    put(self, {7, 1});
    item("anvil", {5, 1});
    EXPECT_THAT(obstacles("glance"), ElementsAre("needs_station"));
}

TEST_F(Crafting, SpendsNoFullBagAndNothingFixed) {
    const Id full = give(self, "bag");
    give(full, "sword");
    call("content.set", {give(self, "bag"), "items.fixed", true});
    EXPECT_REFUSED(craft("burn"), "not_enough");
    const Id empty = give(self, "bag");
    craft("burn");
    wait(1000);
    EXPECT_FALSE(exists(empty));
    EXPECT_EQ(count(self, "bag"), 2);
}

TEST_F(Crafting, IsGatedByFactionAndWithResearchByEraAndNodes) {
    EXPECT_REFUSED(craft("alloy"), "wrong_faction");
    call("content.set", {self, "critters.faction", "guild"});
    EXPECT_THAT(obstacles("alloy"), IsEmpty());
    call("modules.load", {"research"});
    EXPECT_THAT(obstacles("alloy"), ElementsAre("too_early", "not_researched"));
    EXPECT_THAT(obstacles("alloy", "subject"), ElementsAre("1", "metals"));
    call("research.set_era", {"guild", 1});
    call("research.grant", {"cult", "metals"});
    EXPECT_REFUSED(craft("alloy"), "not_researched");
    call("research.grant", {"guild", "metals"});
    craft("alloy");
    wait(1000);
    EXPECT_EQ(count(self, "bar"), 1);
}

TEST_F(Crafting, KeepsASecretRecipeFromOutsiders) {
    EXPECT_TRUE(listed("rite").is_nil());
    EXPECT_REFUSED(craft("rite"), "unknown_recipe");
    EXPECT_EQ(failure_message([&] { craft("ritr"); }), "you know no recipe 'ritr'");
    call("content.set", {self, "critters.faction", "cult"});
    EXPECT_EQ(listed("rite")["possible"], 100);
    craft("rite");
    EXPECT_EQ(ada.self().get("actions.progress")["name"], "craft");
}

TEST_F(Crafting, ListsIngredientsAndEveryObstacle) {
    const Value row = listed("smelt");
    EXPECT_EQ(Value{row["inputs"]}, Value::map({{"ore", 2}, {"log", 1}}));
    EXPECT_EQ(Value{row["held"]}, Value::map({{"ore", 7}, {"log", 5}}));
    EXPECT_EQ(row["possible"], 3);
    EXPECT_THAT(obstacles("forge"), ElementsAre("needs_tool", "needs_station", "not_enough"));
    EXPECT_THAT(obstacles("forge", "subject"), ElementsAre("hammer", "anvil", "bar"));
    call("content.set", {self, "game.state", "drunk"});
    EXPECT_THAT(obstacles("smelt"), ElementsAre("drunk"));
    EXPECT_EQ(listed("smelt")["possible"], 0);
}

TEST_F(Crafting, ListsInPages) {
    std::string many = smithy_items;
    for (int i = 100; i < 170; ++i) {
        many += cat("r", i, ": {type: crafting.recipe, crafting.outputs: {ore: 1}}\n");
    }
    rewrite(many);
    EXPECT_EQ(ada.call("crafting.recipes").size(), 64);
    const Value rest = ada.call("crafting.recipes", {"r163"});
    EXPECT_EQ(rest.size(), 6);
    EXPECT_EQ(rest.at(0)["recipe"], "r164");
}

TEST_F(Crafting, RefusesBadCalls) {
    for (const std::int64_t times : {std::int64_t{0}, std::int64_t{-1}, std::int64_t{101},
                                     std::numeric_limits<std::int64_t>::max()}) {
        EXPECT_REFUSED(craft("smelt", times), "bad_count");
    }
    EXPECT_REFUSED(craft("smelt", 4), "not_enough");
    EXPECT_REFUSED(craft("ore"), "unknown_recipe");
    EXPECT_REFUSED(craft(""), "unknown_recipe");
    EXPECT_REFUSED(craft(std::string(5000, 'x')), "unknown_recipe");
    EXPECT_REFUSED(ada.call("crafting.fulfil"), "unknown_operation");
    set_condition(self, "knocked_out");
    EXPECT_REFUSED(craft("smelt"), "unable");
}

TEST_F(Crafting, IsInstantWithoutActions) {
    call("modules.unload", {"actions"});
    craft("smelt");
    EXPECT_THAT(stock(), ElementsAre(5, 4, 1, 3));
}

TEST_F(Crafting, TakesNothingIfItsModuleOrRecipeGoesMeanwhile) {
    craft("smelt");
    call("modules.unload", {"crafting"});
    wait(1000);
    EXPECT_EQ(failure(), "bad_action");
    call("modules.load", {"crafting"});
    craft("smelt");
    rewrite(smithy_items);
    wait(1000);
    EXPECT_EQ(failure(), "unknown_recipe");
    EXPECT_THAT(stock(), ElementsAre(7, 5, 0, 0));
}

TEST_F(Crafting, LeavesOnDiskEitherTheInputsOrTheOutputs) {
    const Id smith = critter("person", {4, 4});
    give(smith, "ore", 4);
    give(smith, "log", 2);
    call("crafting.craft", {smith, "smelt"});
    wait(1000);
    call("crafting.craft", {smith, "smelt"});
    wait(999);
    strake::testing::Game crashed{{.config = folder / "server.yaml", .data = copy_of_disk()}};
    crashed.advance(Millis{5000});
    EXPECT_EQ(crashed.admin("items.count", {{"holder", smith}, {"proto", "ore"}}), 2);
    EXPECT_EQ(crashed.admin("items.count", {{"holder", smith}, {"proto", "bar"}}), 1);
}

TEST_F(Crafting, ListsEveryErrorOfBadContentWithItsLine) {
    const std::string errors = failure_message([&] {
        rewrite(cat(smithy_items, R"(a: {type: crafting.recipe, crafting.inputs: {oer: 1}}
b: {type: crafting.recipe, crafting.inputs: {ore: 0}, crafting.outputs: {sword: 1001}}
c: {type: crafting.recipe, crafting.outputs: {person: 1}, crafting.research: [ore],
    crafting.tools: [""]}
)"));
    });
    EXPECT_THAT(errors, HasSubstr("game.yaml:14:1: 'a' has 'oer' in 'crafting.inputs'"));
    EXPECT_THAT(errors, HasSubstr("'a' has no 'crafting.outputs'"));
    EXPECT_THAT(errors, HasSubstr("'b' has 0 of 'ore'"));
    EXPECT_THAT(errors, HasSubstr("'b' has 1001 of 'sword'"));
    EXPECT_THAT(errors, HasSubstr("'person' in 'crafting.outputs', which is no item"));
    EXPECT_THAT(errors, HasSubstr("'ore' in 'crafting.research', which is no research.node"));
    EXPECT_THAT(errors, HasSubstr("'c' has an empty name in 'crafting.tools'"));
}

TEST(Recipe, ThatLooksLikeASlipGetsAWarning) {
    Glade world{{.content = R"(
mallet: {type: item, items.tags: [hammer, forge]}
smith: {type: critter, critters.faction: guild}
odd: {type: crafting.recipe, crafting.outputs: {mallet: 1}, crafting.tools: [hammer, tongs],
      crafting.stations: [frge, mapped], crafting.factions: [gild, red], crafting.era: 1}
)",
                 .modules = "  crafting:\n  research:\n"}};
    const std::string log = world.game.log();
    EXPECT_THAT(log, HasSubstr("'odd' has 'tongs' in 'crafting.tools', which is no item's tag"));
    EXPECT_THAT(log, HasSubstr("'frge' in 'crafting.stations'"));
    EXPECT_THAT(log, HasSubstr("did you mean 'guild'?"));
    EXPECT_THAT(log, HasSubstr("'odd' belongs to era 1, which no node opens"));
    for (const char* fine : {"'hammer'", "'mapped'", "'red'"}) {
        EXPECT_THAT(log, ::testing::Not(HasSubstr(fine)));
    }
}

}  // namespace
}  // namespace glade
