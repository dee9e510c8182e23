#include "academy.hpp"

namespace academy {
using strake::testing::failure_message;

TEST(ResearchContent, WithACycleStopsTheStartAndShowsThePath) {
    const std::string message = failure_message([] {
        const Academy game{{.content = "a: {type: research.node, research.requires: [fire, b]}\n"
                                       "b: {type: research.node, research.requires: [c]}\n"
                                       "c: {type: research.node, research.requires: [a]}\n"}};
    });
    EXPECT_THAT(message, HasSubstr("more.yaml:2:1: 'a' requires itself: a -> b -> c -> a"));
}

TEST(ResearchContent, ThatIsWrongIsRefusedAtAReload) {
    Academy game;
    const std::pair<const char*, const char*> cases[] = {
        {"type: research.node, research.requires: [x]", "x -> x"},
        {"type: research.node, research.requires: [fier]", "fier"},
        {"type: research.node, research.requires: [coin]", "no research.node prototype"},
        {"type: research.node, research.prototype: fire", "no item prototype"},
        {"type: research.node, research.study_time: -1", "research.study_time"},
        {"type: research.node, research.from_era: 2, research.opens_era: 2", "opens era 2"},
        {"type: research.node, research.common_from: 1, research.opens_era: 2", "nobody could"},
        {"inherits: desk, research.upgrades: {3: {coin: 1}}", "cannot reach"},
        {"inherits: desk, research.upgrades: {2: {gold: 1}}", "'gold'"},
        {"inherits: desk, research.upgrades: {2: {coin: 0}}", "asks for 0"},
        {"inherits: desk, items.stackable: true", "must not stack"},
        {"type: item, research.subject: fire", "must be book or notes"},
        {"type: item, research.becomes: wheel_notes", "must not stack"}};
    for (const auto& [keys, complaint] : cases) {
        EXPECT_THAT(failure_message([&] { game.rewrite(cat("x: {", keys, "}")); }),
                    HasSubstr(complaint));
    }
    game.rewrite("x: {type: research.node, research.requires: [fire, pottery]}");
    EXPECT_EQ(game.entry("x")["state"], "locked");
}

TEST(ResearchContent, ThatLeadsNowhereGetsAWarning) {
    Academy game;
    EXPECT_THAT(game.log(), ::testing::Not(HasSubstr("usual.yaml")));
    game.rewrite(
        "steel: {type: research.node, research.from_era: 2, research.tier: 3}\n"
        "mill: {type: research.node, research.requires: [steel], research.opens_era: 2}\n"
        "stool: {type: item, research.upgrades: {2: {coin: 1}}}");
    EXPECT_THAT(game.log(), HasSubstr("more.yaml:2:1: 'steel' belongs to era 2, but research leads "
                                      "no further than era 1"));
    EXPECT_THAT(game.log(), HasSubstr("'steel' needs tier 3, but the best bench has 2"));
    EXPECT_THAT(game.log(), HasSubstr("'stool' has upgrades, but no 'research.bench'"));
}

TEST(Node, ThatIsMisspeltIsNotJustUnknownToTheFaction) {
    Academy game;
    EXPECT_THAT(failure_message([&] { game.knows("potery"); }), HasSubstr("mean 'pottery'?"));
}

TEST(Tree, ListsEveryNodeInPages) {
    std::string many;
    for (int i = 100; i < 230; ++i) many += cat("z", i, ": {type: research.node}\n");
    Academy game{{.content = many}};
    Player ada{game};
    game.console("research.credit", {"north", "fire", 1200});
    const Value first = ada.call("research.tree");
    ASSERT_EQ(first["nodes"].size(), 128U);
    const View fire = first["nodes"].at(2);
    EXPECT_EQ(fire["name"], "Fire");
    EXPECT_EQ(fire["state"], "open");
    EXPECT_EQ(fire["studied_time"], 1200);
    EXPECT_EQ(first["nodes"].at(3)["requires"], Value::list({"fire"}));
    const Value rest = ada.call("research.tree", {first["next"]});
    EXPECT_EQ(rest["nodes"].size(), 8U);
    EXPECT_TRUE(rest["next"].is_nil());
}

}  // namespace academy
