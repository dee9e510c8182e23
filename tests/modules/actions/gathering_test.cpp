#include <set>

#include "glade.hpp"

namespace glade {
namespace {

constexpr const char* wood_items = R"(
log: {type: item, items.stackable: true}
nut: {type: item, items.stackable: true}
resin: {type: item, items.stackable: true}
axe: {type: item, items.tags: [axe]}
)";

constexpr const char* wood_rules = R"(
chop: {type: actions.action, actions.time: 3000, actions.tool: axe,
       actions.gives: [{proto: log, count: 2}]}
shake: {type: actions.action, actions.time: 10, actions.reserves: false,
        actions.gives: [{proto: nut, count: 1, up_to: 3}, {proto: resin, chance: 25}]}
oak: {type: item, actions.offers: [chop], actions.charges: 2, actions.regrow: 60000}
hazel: {type: item, actions.offers: [chop, shake]}
twig: {type: item, actions.offers: [shake], actions.charges: 1, actions.vanishes: true}
bush: {type: item, actions.offers: [shake], actions.charges: 1}
)";

constexpr const char* wood_script = R"(
strake.property("game.skill", {of: "critter", type: "int"});
strake.on("actions.yielding", function (actor, action, target, proto, count) {
    return count + actor.skill;
});
strake.on("actions.gathered", function (actor, action, target, won) {
    if (won.log) note(action, won.log);
});
)";

class Gathering : public ::testing::Test, public Glade {
protected:
    Gathering() : Glade({.content = cat(wood_items, wood_rules), .script = wood_script}) {
        put(self, {2, 2});
    }

    void chop() {
        ada.call("actions.gather", {oak});
        wait(3000);
    }

    Player ada{game};
    Id self = ada.id();
    Id axe = give(self, "axe", 1, "hand");
    Id oak = item("oak", {3, 2});
};

TEST_F(Gathering, SpendsChargesThatGrowBackOneByOneThroughASwapAndARestart) {
    ada.call("actions.gather", {oak});
    EXPECT_EQ(ada.self().get("actions.progress")["name"], "chop");
    wait(2999);
    game.reload("actions");
    EXPECT_EQ(count(self, "log"), 0);
    wait(1);
    chop();
    EXPECT_EQ(count(self, "log"), 4);
    EXPECT_EQ(ada.view_of(oak).get("actions.spent"), 2);
    EXPECT_REFUSED(chop(), "exhausted");
    game.restart();
    wait(56'000);
    EXPECT_EQ(get(oak, "actions.spent"), 2);
    wait(2000);
    EXPECT_EQ(get(oak, "actions.spent"), 1);
    wait(60'000);
    EXPECT_EQ(get(oak, "actions.spent"), 0);
}

TEST_F(Gathering, TakesTheToolInHandAndChoosesWhatTheHandAllows) {
    const Id hazel = item("hazel", {2, 3});
    ada.call("items.equip", {axe});
    EXPECT_REFUSED(chop(), "needs_tool");
    const Value offers = ada.call("actions.offered", {hazel});
    EXPECT_EQ(
        offers.at(0),
        Value::map(
            {{"action", "chop"}, {"time", 3000}, {"tool", "axe"}, {"obstacle", "needs_tool"}}));
    EXPECT_TRUE(offers.at(1)["obstacle"].is_nil());
    ada.call("actions.gather", {hazel});
    EXPECT_EQ(ada.self().get("actions.progress")["name"], "shake");
}

TEST_F(Gathering, DrawsCountsAndChancesAsContentSays) {
    const Id hazel = item("hazel", {2, 3});
    std::set<std::int64_t> counts;
    std::int64_t before = 0;
    for (int i = 0; i < 120; ++i) {
        ada.call("actions.gather", {hazel, "shake"});
        wait(10);
        const std::int64_t now = count(self, "nut");
        counts.insert(now - std::exchange(before, now));
    }
    EXPECT_THAT(counts, ElementsAre(1, 2, 3));
    EXPECT_NEAR(static_cast<double>(count(self, "resin")), 30, 15);
}

TEST_F(Gathering, ReservesItsTargetOrElseGivesTheLastChargeToOneOnly) {
    const Id rival = critter("person", {3, 3});
    const Id bush = item("bush", {2, 3});
    give(rival, "axe", 1, "hand");
    call("actions.gather", {rival, oak});
    EXPECT_REFUSED(chop(), "reserved");
    wait(3000);

    call("actions.gather", {rival, bush});
    wait(1);
    ada.call("actions.gather", {bush});
    wait(10);
    EXPECT_GT(count(rival, "nut"), 0);
    EXPECT_EQ(count(self, "nut"), 0);
    EXPECT_EQ(ada.self().get("actions.outcome")["code"], "exhausted");
    wait(1'000'000);
    EXPECT_REFUSED(ada.call("actions.gather", {bush}), "exhausted");
    call("actions.replenish", {bush});
    EXPECT_REFUSED(ada.call("actions.gather", {bush}), "");
}

TEST_F(Gathering, DestroysWhatVanishesEvenOutOfTheHand) {
    const Id twig = give(self, "twig");
    ada.call("items.equip", {twig, "hand"});
    ada.call("actions.use", {twig});
    wait(10);
    EXPECT_FALSE(exists(twig));
    EXPECT_GT(count(self, "nut"), 0);
    EXPECT_EQ(ada.self().get("actions.outcome")["why"], "done");
}

TEST_F(Gathering, HandsOverWhatAVanishingTargetHolds) {
    const Id twig = item("twig", {2, 3});
    give(twig, "log", 3);
    ada.call("actions.gather", {twig});
    wait(10);
    EXPECT_FALSE(exists(twig));
    EXPECT_EQ(count(self, "log"), 3);
}

TEST_F(Gathering, LeavesNoTimerOnceAllHasGrownBack) {
    const auto timers = [&] { return call("status")["jobs"]["timers"].as_int(); };
    wait(600'000);
    const std::int64_t idle = timers();
    chop();
    EXPECT_GT(timers(), idle);
    wait(600'000);
    EXPECT_EQ(timers(), idle);
}

TEST_F(Gathering, IsBentAndHeardByAScript) {
    call("content.set", {self, "game.skill", 5});
    chop();
    EXPECT_EQ(count(self, "log"), 7);
    EXPECT_THAT(notes(), ElementsAre("chop 7"));
}

TEST_F(Gathering, RefusesBadCalls) {
    EXPECT_REFUSED(ada.call("actions.gather", {oak, "shake"}), "not_offered");
    EXPECT_REFUSED(ada.call("actions.gather", {oak, "nonsense"}), "not_offered");
    EXPECT_REFUSED(ada.call("actions.gather", {self}), "not_offered");
    put(oak, {5, 2});
    EXPECT_REFUSED(chop(), "too_far");
    put(oak, {3, 2}, "hollow");
    EXPECT_REFUSED(chop(), "unseen");
    EXPECT_REFUSED(ada.call("actions.offered", {oak}), "unseen");
    EXPECT_REFUSED(ada.call("actions.offered", {999'999}), "unseen");
}

TEST_F(Gathering, FailsWithoutAFaultIfItsRuleVanishesMeanwhile) {
    ada.call("actions.gather", {oak});
    rewrite(cat(wood_items, "oak: {type: item}\n"));
    wait(3000);
    EXPECT_EQ(ada.self().get("actions.outcome")["code"], "not_offered");
    EXPECT_EQ(count(self, "log"), 0);
}

TEST_F(Gathering, ListsEveryErrorOfBadContentWithItsLine) {
    const std::string errors = failure_message([&] {
        rewrite(cat(wood_items, R"(oak: {type: item, actions.offers: [axe]}
dig: {type: actions.action, actions.gives: [{proto: oak, count: 3, up_to: 2}, {proto: person}]}
sift: {type: actions.action, actions.gives: [{proto: log, chance: 101}]}
sand: {type: item, items.stackable: true, actions.charges: 2}
moss: {type: item, actions.regrow: 5}
)"));
    });
    EXPECT_THAT(errors, HasSubstr("game.yaml:11:1: 'oak' has 'axe' in 'actions.offers'"));
    EXPECT_THAT(errors, HasSubstr("'dig' has from 3 to 2 of 'oak' in 'actions.gives'"));
    EXPECT_THAT(errors, HasSubstr("'person' in 'actions.gives', which is no item"));
    EXPECT_THAT(errors, HasSubstr("'sift' needs a chance from 0 to 100 for 'log'"));
    EXPECT_THAT(errors, HasSubstr("'sand' has 'actions.charges' but stacks"));
    EXPECT_THAT(errors, HasSubstr("'moss' vanishes or regrows"));
}

TEST_F(Gathering, WarnsOfAToolOrAHandlerThatNothingIs) {
    EXPECT_THAT(game.log(), ::testing::Not(HasSubstr("game.yaml")));
    rewrite(cat(wood_items, wood_rules, R"(hew: {type: actions.action, actions.tool: axes}
bell: {type: item, actions.on_use: actions.cancle}
gong: {type: item, actions.on_use: actions.cancel}
)"));
    EXPECT_THAT(game.log(), HasSubstr(":1: 'hew' has 'axes' in 'actions.tool', which is no item's "
                                      "tag; did you mean 'axe'?"));
    EXPECT_THAT(game.log(), HasSubstr("'bell' has 'actions.cancle' in 'actions.on_use', which no "
                                      "module or script provides; did you mean 'actions.cancel'?"));
    EXPECT_THAT(game.log(), ::testing::Not(HasSubstr("'gong'")));
}

TEST_F(Gathering, RegrowsWhatWasExhaustedBeforeContentSaidSo) {
    // More than a page of items comes before it.
    for (int i = 0; i < 260; ++i) give(self, "axe");
    const Id bush = item("bush", {2, 3});
    ada.call("actions.gather", {bush});
    wait(60'000);
    std::string rules = wood_rules;
    rewrite(cat(wood_items, rules.insert(rules.rfind('}'), ", actions.regrow: 500")));
    wait(499);
    EXPECT_REFUSED(ada.call("actions.gather", {bush}), "exhausted");
    wait(1);
    EXPECT_REFUSED(ada.call("actions.gather", {bush}), "");
}

}  // namespace
}  // namespace glade
