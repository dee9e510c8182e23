#include "glade.hpp"

namespace glade {
namespace {

constexpr const char* use_content = R"(
dig: {type: actions.action, actions.tool: spade}
mound: {type: item, actions.offers: [dig]}
spade: {type: item, items.tags: [spade]}
pebble: {type: item}
bag: {type: item, items.container: true}
gong: {type: item, actions.on_use: game.by_key}
relic: {type: item, actions.on_use: gone.module}
)";

constexpr const char* use_script = R"(
strake.property("game.claimed", {of: "item", type: "bool"});
strake.property("game.warded", {of: "item", type: "bool"});
["by_key", "by_target", "by_item"].forEach(function (name) {
    strake.operation("game." + name, {params: {actor: "entity", item: "entity?", target: "entity?"}},
                     function (actor, item, target) {
        note(name, item ? item.proto : "-", target ? target.proto : "-");
    });
});
strake.on("actions.may_use", function (actor, item, target) {
    if (target && target.warded) refuse("warded", "it is warded");
});
strake.on("actions.using_target", function (actor, item, target, handler) {
    if (!handler && target.claimed) return "game.by_target";
});
strake.on("actions.using_item", function (actor, item, target, handler) {
    if (!handler && item.claimed) return "game.by_item";
});
strake.on("actions.used", function () { note("used"); });
)";

class UseDispatch : public ::testing::Test, public Glade {
protected:
    UseDispatch() : Glade({.content = use_content, .script = use_script}) { put(self, {2, 2}); }

    Lines use(View thing, View target = {}) {
        ada.call("actions.use", {thing, target});
        return notes();
    }

    Player ada{game};
    Id self = ada.id();
    Id spade = give(self, "spade", 1, "hand");
    Id mound = item("mound", {3, 2});
};

TEST_F(UseDispatch, GoesByVetoTargetItemAndContentInThatOrder) {
    EXPECT_REFUSED(use(give(self, "pebble"), mound), "nothing_happens");
    EXPECT_THAT(use(spade, mound), ElementsAre("used"));
    EXPECT_EQ(ada.self().get("actions.progress")["name"], "dig");
    EXPECT_REFUSED(use(spade, mound), "busy");
    ada.call("actions.cancel");

    call("content.set", {spade, "game.claimed", true});
    EXPECT_THAT(use(spade, mound), ElementsAre("by_item spade mound", "used"));
    call("content.set", {mound, "game.claimed", true});
    EXPECT_THAT(use(spade, mound), ElementsAre("by_target spade mound", "used"));
    call("content.set", {mound, "actions.on_use", "game.by_key"});
    EXPECT_THAT(use(spade, mound), ElementsAre("by_key spade mound", "used"));
    call("content.set", {mound, "game.warded", true});
    EXPECT_REFUSED(use(spade, mound), "warded");
    EXPECT_TRUE(ada.self().get("actions.progress").is_nil());
}

TEST_F(UseDispatch, TakesAnItemOrATargetAlone) {
    EXPECT_THAT(use(give(self, "gong")), ElementsAre("by_key gong -", "used"));
    EXPECT_THAT(use({}, item("gong", {2, 3})), ElementsAre("by_key - gong", "used"));
    EXPECT_REFUSED(use(spade), "nothing_happens");
    EXPECT_REFUSED(use(give(self, "relic")), "nothing_happens");
    use({}, mound);
    EXPECT_EQ(ada.self().get("actions.progress")["name"], "dig");
}

TEST_F(UseDispatch, RefusesWhatIsNotAtHand) {
    EXPECT_REFUSED(use({}), "nothing_happens");
    EXPECT_REFUSED(use(mound), "not_yours");
    EXPECT_REFUSED(use(999'999), "not_yours");
    EXPECT_REFUSED(use(give(give(self, "bag"), "gong")), "not_yours");
    EXPECT_REFUSED(use(spade, give(critter("person", {2, 3}), "gong")), "unseen");
    EXPECT_REFUSED(use(spade, item("gong", {4, 2})), "too_far");
    set_condition(self, "dead");
    EXPECT_REFUSED(use(spade, mound), "unable");
}

}  // namespace
}  // namespace glade
