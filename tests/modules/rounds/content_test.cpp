#include "lists.hpp"

namespace lists {
using strake::testing::failure_message;

TEST(RoundsContent, ThatIsWrongIsRefusedWithItsPlace) {
    Lists game;
    const std::pair<const char*, const char*> cases[] = {
        {"rounds.arenas: []", "needs 'rounds.arenas'"},
        {"rounds.arenas: [pot]", "'pot'"},
        {"rounds.arenas: [coin]", "no map prototype"},
        {"rounds.arenas: [void]", "has no map"},
        {"rounds.arenas: [hall], rounds.hold_time: 5", "no 'rounds.goal'"},
        {"rounds.arenas: [lopsided]", "'blue', which has no 'rounds.spawns'"},
        {"rounds.teams: [red, red]", "twice"},
        {"rounds.teams: ['']", "1 to 64 bytes"},
        {"rounds.teams: [red], rounds.last_standing: true", "two teams"},
        {"rounds.late_join: true, rounds.last_standing: true", "join late"},
        {"rounds.kit: {rat: 1}", "no item prototype"},
        {"rounds.kit: {coin: 0}", "cannot have 0"},
        {"rounds.hold_item: flag", "without 'rounds.hold_time'"},
        {"rounds.finish_time: 0", "rounds.finish_time"}};
    const char* const more =
        "void: {type: location}\nlopsided: {inherits: hall, rounds.spawns: {red: [[1, 1]]}}";
    for (const auto& [keys, complaint] : cases) {
        const std::string message = failure_message([&] { game.rewrite(keys, more); });
        EXPECT_THAT(message, HasSubstr("mode.yaml:1:"));
        EXPECT_THAT(message, HasSubstr(complaint));
    }
}

TEST(RoundsContent, ThatLooksLikeASlipGetsAWarning) {
    Lists game{{.modules = {"combat"}}};
    EXPECT_THAT(game.log(), ::testing::Not(HasSubstr("[rounds]")));
    game.rewrite("rounds.arenas: [bog], rounds.kill_score: 1",
                 "bog: {inherits: hall, rounds.goal: [8, 0],\n"
                 "      rounds.spawns: {bleu: [[1, 1]], any: [[0, 80]]}}");
    EXPECT_THAT(game.log(), HasSubstr("mode.yaml:2:1: 'bog' has 'bleu' in 'rounds.spawns'"));
    EXPECT_THAT(game.log(), HasSubstr("'game' scores kills, but 'bog' has no 'combat.pvp'"));
    Player ada{game};
    Player bob{game};
    game.begin({&ada, &bob});
    EXPECT_THAT(game.log(), HasSubstr("'bog' has [0, 80] in 'rounds.spawns', which is outside"));
    EXPECT_THAT(game.log(), HasSubstr("'bog' has [8, 0] in 'rounds.goal', which is outside"));
}

TEST(RoundsSetting, MustNameAMode) {
    Lists game;
    EXPECT_THAT(failure_message([&] {
                    game.console("modules.configure", {"rounds", Value::map({{"mode", "gane"}})});
                }),
                HasSubstr("did you mean 'game'"));
    EXPECT_EQ(game.phase(), "lobby");
}

}  // namespace lists
