#include "vale.hpp"

namespace strake::testing {
namespace {

constexpr std::string_view shop = R"(
folk: {type: worldsim.faction, worldsim.relations: {guild: 20}}
guild: {type: worldsim.faction}
robbed: {type: worldsim.memory, worldsim.weight: -60, worldsim.fades: 60000, worldsim.stacks: 2}
struck: {type: worldsim.memory, worldsim.weight: -80, worldsim.fades: 0}
helped: {type: worldsim.memory, worldsim.weight: 10, worldsim.fades: 0}
trader: {type: critter, critters.faction: folk, worldsim.on_theft: robbed, worldsim.capacity: 2}
chest: {type: item, items.container: true, items.fixed: true, worldsim.owner: trader}
bag: {type: item, items.container: true}
apple: {type: item, items.stackable: true, worldsim.owner: folk}
)";

class Minds : public Vale {
protected:
    void open(const Extras& extras, std::string_view more = "") {
        start(cat(shop, more), extras);
        trader = spawn("trader", {5, 1});
    }
    void open() { open({}); }
    std::int64_t feeling(Id other) { return number("worldsim.attitude", {trader, other}); }
    bool remember(Id other, std::string_view kind) {
        return ask("worldsim.remember", {trader, other, kind}).as_bool();
    }
    Id lay(std::string_view proto, Cell at, int count = 1) {
        return id_of(ask("items.create", {proto, map("town"), count, to_value(at)}));
    }
    Id fill(Id holder, std::string_view proto, int count = 1) {
        return id_of(ask("items.create", {proto, holder, count}));
    }

    Id trader = 0;
};

TEST_F(Minds, AMemoryColoursTheRelationAndFadesWithoutAnyJob) {
    stored = true;
    open();
    const Id rogue = spawn("person", {1, 1});
    ask("content.set", {rogue, "critters.faction", "guild"});
    EXPECT_EQ(feeling(rogue), 20);
    EXPECT_TRUE(remember(rogue, "robbed"));
    EXPECT_EQ(feeling(rogue), -40);
    EXPECT_EQ(feeling(spawn("person", {2, 1})), 0);
    EXPECT_EQ(jobs_in(30s), 0);
    game->reload("worldsim");
    crash();
    EXPECT_EQ(feeling(rogue), -10);
    EXPECT_EQ(ask("worldsim.recall", {trader}),
              Value::list({Value::map(
                  {{"kind", "robbed"}, {"about", rogue}, {"age", 30'000}, {"weight", -30}})}));
    game->advance(30s);
    EXPECT_EQ(feeling(rogue), 20);
    EXPECT_EQ(ask("worldsim.recall", {trader}).size(), 0U);
}

TEST_F(Minds, RepeatsAddUpToTheirLimit) {
    open();
    const Id rogue = spawn("person", {1, 1});
    remember(rogue, "robbed");
    game->advance(30s);
    remember(rogue, "robbed");
    EXPECT_EQ(feeling(rogue), -90);
    remember(rogue, "robbed");
    EXPECT_EQ(feeling(rogue), -100);
    game->advance(30s);
    EXPECT_EQ(feeling(rogue), -60);
}

TEST_F(Minds, AFullMindDropsTheFaintest) {
    open();
    const Id first = spawn("person", {1, 1});
    const Id second = spawn("person", {2, 1});
    remember(first, "struck");
    remember(first, "helped");
    EXPECT_TRUE(remember(second, "robbed"));
    EXPECT_FALSE(remember(second, "helped"));
    EXPECT_EQ(feeling(first), -80);
    EXPECT_EQ(feeling(second), -60);
    EXPECT_EQ(number("worldsim.forget", {trader, second}), 1);
    EXPECT_EQ(feeling(second), 0);
    EXPECT_EQ(feeling(first), -80);
    EXPECT_REFUSED(remember(first, "coin"), "unknown_prototype");
    EXPECT_REFUSED(remember(map("town"), "struck"), "wrong_type");
}

TEST_F(Minds, AKindThatContentDropsWeighsNothing) {
    open({}, "insulted: {type: worldsim.memory, worldsim.weight: -5}");
    const Id rogue = spawn("person", {1, 1});
    remember(rogue, "insulted");
    EXPECT_EQ(feeling(rogue), -5);
    edit(shop);
    EXPECT_EQ(feeling(rogue), 0);
}

TEST_F(Minds, ATraderRemembersWhoTookFromItsChestThroughALogout) {
    stored = true;
    open();
    const Id coins = fill(fill(lay("chest", {7, 1}), "bag"), "coin", 5);
    Player ada{*game, "Ada"};
    put(ada.id(), "town", {8, 1});
    EXPECT_EQ(ada.call("worldsim.standing", {trader}), 0);
    ada.call("items.pick_up", {coins, 2});
    EXPECT_EQ(ada.call("worldsim.standing", {trader}), -60);
    ada.quit();
    game->restart();
    Player again{*game, "Ada"};
    EXPECT_EQ(again.call("worldsim.standing", {trader}), -60);
    put(again.id(), "moor", {8, 1});
    EXPECT_REFUSED(again.call("worldsim.standing", {trader}), "unseen");
}

TEST_F(Minds, GoodsAreMissedEvenIfTheyJoinAStackButNotFromOnesOwnBagOrAsAGift) {
    open();
    Player ada{*game};
    put(ada.id(), "town", {8, 1});
    ada.call("items.pick_up", {fill(fill(ada.id(), "bag"), "apple")});
    ada.call("items.pick_up", {lay("coin", {7, 1})});
    ask("items.move", {lay("apple", {7, 1}), ada.id()});
    EXPECT_EQ(feeling(ada.id()), 0);
    ada.call("items.pick_up", {lay("apple", {7, 1})});
    EXPECT_EQ(number("items.count", {ada.id(), "apple"}), 3);
    EXPECT_EQ(feeling(ada.id()), -60);
}

TEST_F(Minds, ATheftOutOfSightOrByAnOwnerGoesUnnoticed) {
    open();
    Player ada{*game};
    const auto steal_at = [&](Cell at) {
        put(ada.id(), "town", at);
        ada.call("items.pick_up", {lay("apple", at)});
        return feeling(ada.id());
    };
    EXPECT_EQ(steal_at({12, 1}), 0) << "behind the wall";
    EXPECT_EQ(steal_at({18, 9}), 0) << "too far off";
    ask("critters.set_condition", {trader, "knocked_out"});
    EXPECT_EQ(steal_at({7, 1}), 0);
    ask("critters.set_condition", {trader, "alive"});
    ask("content.set", {ada.id(), "maps.concealed", true});
    EXPECT_EQ(steal_at({7, 1}), 0);
    ask("content.set", {ada.id(), "maps.concealed"});
    ask("content.set", {ada.id(), "critters.faction", "folk"});
    EXPECT_EQ(steal_at({7, 1}), 0);
    ask("content.set", {ada.id(), "critters.faction"});
    EXPECT_EQ(steal_at({17, 9}), -60);
}

TEST_F(Minds, AScriptReportsVetoesAndAdjusts) {
    open({.script = R"(
strake.on("worldsim.may_remember", function (npc, about) {
    if (about.proto === "wolf") refuse("beast", "it knows no better");
});
strake.on("worldsim.regarding", function (npc, other, attitude) { return attitude + 7; });
strake.on("worldsim.theft_seen", function (npc, thief) { note("saw " + thief.proto); });
strake.on("worldsim.remembered", function (npc, about, kind) { note(kind); });)"});
    const Id wolf = spawn("wolf", {1, 1});
    const Id rogue = spawn("person", {2, 1});
    ask("scripting.eval", {cat("worldsim.report_theft(", wolf, ", 'trader')")});
    EXPECT_EQ(ask("worldsim.report_theft", {rogue, "folk"}), Value::list({trader}));
    EXPECT_THAT(notes(), ElementsAre("saw wolf", "robbed", "saw person"));
    EXPECT_EQ(feeling(wolf), 7);
    EXPECT_EQ(feeling(rogue), -53);
}

}  // namespace
}  // namespace strake::testing
