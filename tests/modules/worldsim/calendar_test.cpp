// Time of day, and the relations of factions.
#include "vale.hpp"

namespace strake::testing {
namespace {

/// An hour is a second.
constexpr std::string_view short_days = R"(
year:
  type: worldsim.calendar
  worldsim.day_length: 24000
  worldsim.start_hour: 5
  worldsim.day_phases:
    - {name: dawn, hour: 4, light: 0}
    - {name: day, hour: 8, light: 1}
    - {name: night, hour: 20, light: 0.5}
)";

constexpr auto note_phases =
    R"(strake.on("worldsim.phase_began", function (phase, day) { note(phase + " " + day); });)";

class TimeOfDay : public Vale {
protected:
    worldsim::Time now() { return decode<worldsim::Time>(ask("worldsim.time")); }
};

TEST_F(TimeOfDay, StartsAtTheCalendarsHourAndTellsOfEachPhaseOnce) {
    stored = true;
    start(short_days, {.script = note_phases});
    EXPECT_DOUBLE_EQ(now().hour, 5);
    EXPECT_EQ(now().phase, "dawn");
    EXPECT_DOUBLE_EQ(now().light, 0.25);
    game->advance(2999ms);
    EXPECT_THAT(notes(), IsEmpty());
    game->advance(1ms);
    EXPECT_THAT(notes(), ElementsAre("day 1"));
    game->reload("worldsim");
    game->advance(14s);
    game->restart();
    game->advance(4s);
    EXPECT_EQ(now().day, 2);
    EXPECT_DOUBLE_EQ(now().hour, 2);
    EXPECT_DOUBLE_EQ(now().light, 0.125);
    game->advance(2s);
    EXPECT_THAT(notes(), ElementsAre("night 1", "dawn 2"));
}

TEST_F(TimeOfDay, AWorldWithoutACalendarHasTheDefaultAndIsIdle) {
    start("");
    EXPECT_DOUBLE_EQ(now().hour, 8);
    EXPECT_EQ(jobs_in(10min), 0);
    game->advance(1min);
    EXPECT_EQ(now().phase, "dusk");
}

TEST_F(TimeOfDay, AClientWorksItOutFromOneValueThatStaysAsItIs) {
    start(short_days);
    Player ada{*game};
    const Value sent = ada.view_of(1).get("worldsim.clock");
    game->advance(40s);
    EXPECT_EQ(ada.view_of(1).get("worldsim.clock"), sent);
    const Millis clock_ms{ask("world.time")["clock_ms"].as_int()};
    const worldsim::Time own = worldsim::time_at(decode<worldsim::Clock>(sent), clock_ms);
    EXPECT_DOUBLE_EQ(own.hour, 21);
    EXPECT_EQ(to_value(own), ask("worldsim.time"));
}

TEST_F(TimeOfDay, IsSetForwardsByWordOrNumberAndKeptThroughACrash) {
    stored = true;
    start(short_days, {.script = note_phases});
    EXPECT_EQ(ask("worldsim.set_time", {"noon"})["hour"], 12.0);
    EXPECT_EQ(ask("worldsim.set_time", {"18:30"})["hour"], 18.5);
    EXPECT_EQ(ask("worldsim.set_time", {"night"})["hour"], 20.0);
    EXPECT_EQ(ask("worldsim.set_time", {6})["day"], 2);
    game->advance(2s);
    EXPECT_THAT(notes(), ElementsAre("day 1", "night 1", "dawn 2", "day 2"));
    for (const View bad :
         {View{"teatime"}, View{"12:60"}, View{""}, View{24}, View{-1}, View{true}}) {
        EXPECT_REFUSED(ask("worldsim.set_time", {bad}), "bad_time");
    }
    crash();
    EXPECT_EQ(now().day, 2);
    EXPECT_DOUBLE_EQ(now().hour, 8);
    Player ada{*game};
    EXPECT_NE(refusal_code([&] { ada.call("worldsim.set_time", {"noon"}); }), "");
}

TEST_F(TimeOfDay, AScriptBendsTheSetting) {
    start(short_days, {.script = R"(strake.on("worldsim.setting_time", function (hour) {
        if (hour === 0) refuse("too_dark", "no");
        return hour + 1;
    });)"});
    EXPECT_REFUSED(ask("worldsim.set_time", {"midnight"}), "too_dark");
    EXPECT_EQ(ask("worldsim.set_time", {"noon"})["hour"], 13.0);
}

TEST_F(TimeOfDay, ALongerDayGoesOnFromTheSameHour) {
    start(short_days);
    game->advance(31s);
    edit("year: {type: worldsim.calendar, worldsim.day_length: 48000}");
    EXPECT_EQ(now().day, 2);
    EXPECT_DOUBLE_EQ(now().hour, 12);
    game->advance(2s);
    EXPECT_DOUBLE_EQ(now().hour, 13);
}

constexpr std::string_view three_sides = R"(
folk: {type: worldsim.faction, worldsim.relations: {bandits: -60, guild: 40}, worldsim.drift: 1000}
bandits: {type: worldsim.faction, worldsim.drift: 0}
guild: {type: worldsim.faction, worldsim.relations: {folk: 10}}
)";

class Factions : public Vale {
protected:
    std::int64_t regard(std::string_view of, std::string_view to) {
        return number("worldsim.relation", {of, to});
    }
};

TEST_F(Factions, RelationsComeFromContentAndAreMutualUnlessBothSpeak) {
    start(three_sides);
    EXPECT_EQ(to_json(ask("worldsim.factions")),
              to_json(to_value(std::map<std::string, worldsim::Regards>{
                  {"bandits", {{"folk", -60}}},
                  {"folk", {{"bandits", -60}, {"guild", 40}}},
                  {"guild", {{"folk", 10}}}})));
    EXPECT_THAT(failure_message([&] { regard("folk", "bandit"); }), HasSubstr("'bandits'"));
    EXPECT_REFUSED(ask("worldsim.shift", {"wolf", "folk", 1}), "unknown_faction");
}

TEST_F(Factions, AChangeDriftsBackThroughSwapAndRestartWithoutAnyJob) {
    stored = true;
    start(three_sides);
    EXPECT_EQ(number("worldsim.shift", {"folk", "bandits", INT64_MIN}), -100);
    EXPECT_EQ(jobs_in(10s), 0);
    game->reload("worldsim");
    game->restart();
    EXPECT_EQ(regard("folk", "bandits"), -90);
    game->advance(60s);
    EXPECT_EQ(regard("folk", "bandits"), -60);
    EXPECT_EQ(regard("bandits", "folk"), -100);
}

TEST_F(Factions, FrequentChangesLoseNoDrift) {
    start(three_sides);
    for (int round = 0; round < 10; ++round) {
        ask("worldsim.shift", {"folk", "guild", 2, true});
        game->advance(500ms);
    }
    EXPECT_EQ(regard("folk", "guild"), 55);
    EXPECT_EQ(regard("guild", "folk"), 10);
}

TEST_F(Factions, AScriptAdjustsAndHearsOfChanges) {
    start(three_sides, {.script = R"(
strake.on("worldsim.shifting", function (of, to, by) { return of === "guild" ? by * 2 : by; });
strake.on("worldsim.shifted", function (of, to, now) { note(of + " " + to + " " + now); });)"});
    ask("scripting.eval", {"worldsim.shift('folk', 'guild', 5)"});
    EXPECT_THAT(notes(), ElementsAre("folk guild 45", "guild folk 20"));
}

}  // namespace
}  // namespace strake::testing
