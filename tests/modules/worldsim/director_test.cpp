#include "vale.hpp"

namespace strake::testing {
namespace {

constexpr std::string_view stage_set = R"(
folk: {type: worldsim.faction, worldsim.drift: 1000}
pack: {type: worldsim.faction}
den: {type: worldsim.site, worldsim.map: moor, worldsim.at: [50, 5]}
)";

constexpr std::string_view raid = R"(
raid:
  type: worldsim.story
  worldsim.when: {during: [night], unless: [peace]}
  worldsim.cooldown: 100000
  worldsim.opening: [{publish: danger, value: 3}, {announce: Wolves howl.}]
  worldsim.closing: [{retract: danger}, {clear: true}]
  worldsim.phases:
    - {name: omen, lasts: 5000, then: attack}
    - name: attack
      effects: [{spawn: {proto: wolf, site: den, count: 3}}]
      lasts: 20000
      then: lost
      branches:
        - {when: {defeated: true}, to: won}
        - {when: {facts: [peace]}, to: end}
    - {name: won, effects: [{publish: heroes}]}
    - {name: lost, effects: [{shift: {faction: folk, other: pack, by: -40}}]}
)";

constexpr auto note_stories = R"(
strake.on("worldsim.story_started", function (story) { note("start"); });
strake.on("worldsim.story_turned", function (story, phase) { note(phase); });
strake.on("worldsim.story_ended", function (story) { note("end"); });)";

class Director : public Vale {
protected:
    void start_event(std::string_view keys) {
        start(cat(stage_set, "event: {type: worldsim.story, worldsim.every: 1000, ", keys, "}"));
    }
    void start_raid(std::string_view script = "") {
        start(cat(stage_set, raid), {.script = cat(note_stories, script)});
    }
    void reach_attack() {
        ask("worldsim.set_time", {"night"});
        game->advance(5s);
    }
    worldsim::Story story() { return decode<worldsim::Story>(ask("worldsim.stories").at(0)); }
    Value fact(std::string_view name) { return ask("worldsim.fact", {name}); }
};

TEST_F(Director, PlayersAreSentFactsButNoSecrets) {
    start("");
    Player ada{*game};
    ask("worldsim.publish", {"fair"});
    ask("worldsim.publish", {"culprit", "miller", true});
    ask("worldsim.publish", {"culprit", "smith"});
    EXPECT_EQ(ada.view_of(1).get("worldsim.facts"), Value::map({{"fair", true}}));
    EXPECT_EQ(fact("culprit"), "smith");
    EXPECT_NE(refusal_code([&] { ada.call("worldsim.fact", {"culprit"}); }), "");
    EXPECT_NE(refusal_code([&] { ada.call("worldsim.publish", {"rich"}); }), "");
    ask("worldsim.publish", {"culprit", "smith", false});
    EXPECT_EQ(ask("worldsim.retract", {"fair"}), true);
    EXPECT_EQ(ask("worldsim.retract", {"fair"}), false);
    EXPECT_EQ(ada.view_of(1).get("worldsim.facts"), Value::map({{"culprit", "smith"}}));
    EXPECT_EQ(ask("worldsim.list_facts")["secret"].size(), 0U);
}

TEST_F(Director, FactsHaveLimits) {
    start("");
    EXPECT_REFUSED(ask("worldsim.publish", {"a\nb"}), "bad_text");
    EXPECT_REFUSED(ask("worldsim.publish", {std::string(65, 'a')}), "too_long");
    EXPECT_REFUSED(ask("worldsim.publish", {"saga", std::string(2000, 'a')}), "too_large");
    game->run([](Job& job) {
        for (std::size_t at = 0; at < worldsim::max_facts; ++at)
            job.call(worldsim::publish, cat(at));
    });
    EXPECT_REFUSED(ask("worldsim.publish", {"more"}), "too_many_facts");
    ask("worldsim.publish", {"7", 8});
    EXPECT_EQ(fact("7"), 8);
}

TEST_F(Director, AStoryRunsByTimeThroughSwapAndCrashAndThenCoolsDown) {
    stored = true;
    start_raid();
    EXPECT_EQ(jobs_in(1min), 0);
    {
        Player ada{*game};
        reach_attack();
        const auto told = ada.told();
        ASSERT_EQ(told.size(), 1U);
        EXPECT_EQ(told[0].args, Value::list({"Wolves howl."}));
    }
    EXPECT_EQ(fact("danger"), 3);
    game->reload("worldsim");
    game->advance(10s);
    crash();
    const std::vector<Id> wolves = all_of("wolf");
    ASSERT_EQ(wolves.size(), 3U);
    EXPECT_EQ(holder_of(wolves[0]), map("moor"));
    EXPECT_EQ(cell_of(wolves[0]), (Cell{50, 5}));
    game->advance(9999ms);
    EXPECT_EQ(story().phase, "attack");
    game->advance(101ms);
    EXPECT_THAT(notes(), ElementsAre("start", "omen", "attack", "lost", "end"));
    EXPECT_EQ(number("worldsim.relation", {"pack", "folk"}), -40);
    EXPECT_THAT(all_of("wolf"), IsEmpty());
    EXPECT_TRUE(fact("danger").is_nil());
    game->advance(99s);
    EXPECT_EQ(story().runs, 1);
    game->advance(1s);
    EXPECT_EQ(story().runs, 2);
}

TEST_F(Director, DefeatingTheCastTakesABranchAndLeavesTheCorpses) {
    start_raid();
    reach_attack();
    game->advance(1s);
    for (const Id wolf : all_of("wolf")) {
        EXPECT_EQ(story().phase, "attack");
        ask("critters.set_condition", {wolf, "dead"});
    }
    EXPECT_EQ(fact("heroes"), true);
    game->advance(1s);
    EXPECT_THAT(notes(), ElementsAre("start", "omen", "attack", "won", "end"));
    EXPECT_EQ(all_of("wolf").size(), 3U);
}

TEST_F(Director, AScriptsFactEndsAPhaseAndKeepsTheStoryAway) {
    start_raid(R"(
strake.on("worldsim.publishing", function (name, value) { return name === "danger" ? 9 : value; });
strake.on("worldsim.fact_changed", function (name, holds) { note(name + " " + holds); });)");
    reach_attack();
    game->advance(1s);
    EXPECT_EQ(ask("scripting.eval", {"worldsim.fact('danger')"}), 9);
    notes();
    ask("scripting.eval", {"worldsim.publish('peace')"});
    EXPECT_THAT(notes(), ElementsAre("peace true", "end", "danger false"));
    game->advance(200s);
    EXPECT_EQ(story().runs, 1);
    ask("worldsim.publish", {"peace", false});
    EXPECT_EQ(story().runs, 2);
}

TEST_F(Director, AScriptVetoesAStartAndRedirectsATurn) {
    start_raid(R"(
strake.on("worldsim.may_start_story", function () {
    if (!worldsim.fact("allowed")) refuse("not_yet", "wait");
});
strake.on("worldsim.story_turning", function (story, from, to) {
    return from === "omen" ? "won" : to;
});)");
    reach_attack();
    EXPECT_REFUSED(ask("worldsim.start_story", {"raid"}), "not_yet");
    ask("worldsim.publish", {"allowed"});
    game->advance(11s);
    EXPECT_THAT(notes(), ElementsAre("start", "omen", "won", "end"));
}

TEST_F(Director, TheConsoleStartsTurnsAndEnds) {
    start_raid();
    EXPECT_REFUSED(ask("worldsim.turn_story", {"raid"}), "not_running");
    EXPECT_REFUSED(ask("worldsim.start_story", {"feast"}), "unknown_prototype");
    ask("worldsim.start_story", {"raid"});
    EXPECT_REFUSED(ask("worldsim.start_story", {"raid"}), "running");
    EXPECT_REFUSED(ask("worldsim.turn_story", {"raid", "feast"}), "unknown_phase");
    EXPECT_THAT(failure_message([&] { ask("worldsim.turn_story", {"raid", "atack"}); }),
                HasSubstr("did you mean 'attack'?"));
    ask("worldsim.turn_story", {"raid", "attack"});
    EXPECT_EQ(story().cast.size(), 3U);
    ask("worldsim.turn_story", {"raid"});
    EXPECT_THAT(notes(), ElementsAre("start", "omen", "attack", "end"));
    EXPECT_THAT(all_of("wolf"), IsEmpty());
}

TEST_F(Director, AStoryOrPhaseThatContentDropsEnds) {
    start_raid();
    reach_attack();
    edit(cat(stage_set, "raid: {type: worldsim.story, worldsim.chance: 0}"));
    EXPECT_EQ(story().phase, std::nullopt);
    EXPECT_EQ(all_of("wolf").size(), 3U);
    edit(stage_set);
    EXPECT_THAT(all_of("wolf"), IsEmpty());
    EXPECT_THAT(notes(), ElementsAre("start", "omen", "attack", "end"));
}

TEST_F(Director, AnEffectThatFailsIsLoggedAndTheRestHappen) {
    start_event(
        "worldsim.chance: 0, worldsim.opening: "
        "[{spawn: {proto: wolf, site: den}}, {publish: done}]");
    ask("maps.destroy", {map("moor")});
    ask("worldsim.start_story", {"event"});
    EXPECT_EQ(fact("done"), true);
    EXPECT_THAT(game->log(), HasSubstr("the map of 'den' is not in the world"));
}

TEST_F(Director, AnEventWaitsForPlayersOnAMapAndRunsOnlySoOften) {
    start_event("worldsim.when: {players: 2, on: moor}, worldsim.times: 3");
    Player ada{*game};
    Player bob{*game};
    put(ada.id(), "moor", {1, 1});
    game->advance(5s);
    EXPECT_EQ(story().runs, 0);
    put(bob.id(), "moor", {1, 1});
    game->advance(10s);
    EXPECT_EQ(story().runs, 3);
}

TEST_F(Director, AnEventWaitsForItsDayANumberAndARelationThatDrifts) {
    start_event(
        "worldsim.when: {from_day: 2, at_least: {pelts: 3}, "
        "relation: {faction: folk, other: pack, min: -5}}, worldsim.times: 1");
    ask("worldsim.publish", {"pelts", 3});
    game->advance(2s);
    ask("worldsim.publish", {"pelts", 2});
    ask("worldsim.set_time", {1});
    ask("worldsim.shift", {"folk", "pack", -10});
    ask("worldsim.publish", {"pelts", 3});
    game->advance(4s);
    EXPECT_EQ(story().runs, 0);
    game->advance(1s);
    EXPECT_EQ(story().runs, 1);
}

TEST_F(Director, ChanceIsTriedOnceAPeriodHoweverOftenFactsChange) {
    start_event("worldsim.chance: 25");
    for (int step = 0; step < 800; ++step) {
        game->run([&](Job& job) { job.call(worldsim::publish, "noise", View{step}); });
        game->advance(250ms);
    }
    EXPECT_GT(story().runs, 30);
    EXPECT_LT(story().runs, 70);
}

TEST_F(Director, PhasesInACircleTakeTheirTime) {
    start_event("worldsim.phases: [{name: tick, then: tock}, {name: tock, then: tick}]");
    game->advance(150ms);
    EXPECT_EQ(story().phase, "tock");
    EXPECT_LE(jobs_in(1s), 20);
}

}  // namespace
}  // namespace strake::testing
