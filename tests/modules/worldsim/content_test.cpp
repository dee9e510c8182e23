#include "vale.hpp"

namespace strake::testing {
namespace {

using WorldsimContent = Vale;

TEST_F(WorldsimContent, EachMistakeIsNamedWithItsLine) {
    start("");
    const std::vector<std::pair<std::string_view, std::string_view>> mistakes{
        {"calendar, worldsim.day_phases: [{name: a, hour: 9, light: 1}, {name: b, hour: 3, "
         "light: 1}]",
         "has 'b' at hour 3"},
        {"calendar", "is one too many"},
        {"faction, worldsim.relations: {wolf: 5}", "has 'wolf' in 'worldsim.relations'"},
        {"faction, worldsim.relations: {folk: 101}", "has 101 for a relation"},
        {"site, worldsim.map: town", "needs both"},
        {"site, worldsim.map: wolf, worldsim.at: [1, 1]", "has 'wolf' in 'worldsim.map'"},
        {"site, worldsim.routes: {inn: 0}", "has 0 for a route's time"},
        {"traveller", "needs 'worldsim.critter'"},
        {"traveller, worldsim.critter: coin, worldsim.itinerary: [inn]", "has 'coin' in"},
        {"traveller, worldsim.critter: wolf, worldsim.itinerary: [inn, isle]", "has no route"},
        {"story, worldsim.when: {during: [teatime]}", "names 'teatime'"},
        {"story, worldsim.when: {relation: {faction: folk, other: folk, min: 5, max: 4}}",
         "has 4 for"},
        {"story, worldsim.phases: [{name: one, then: two}]", "names 'two'"},
        {"story, worldsim.phases: [{name: end}]", "has a phase named 'end'"},
        {"story, worldsim.opening: [{publish: a, retract: b}]", "has an effect that is not"},
        {"story, worldsim.opening: [{spawn: {proto: wolf, site: isle}}]", "spawns at 'isle'"},
        {"story, worldsim.closing: [{announce: ''}]", "has a bad text"}};
    std::string content;
    for (std::size_t at = 0; at < mistakes.size(); ++at) {
        content += cat("bad", at, ": {type: worldsim.", mistakes[at].first, "}\n");
    }
    const std::string errors = failure_message([&] {
        edit(content + R"(folk: {type: worldsim.faction}
inn: {type: worldsim.site}
isle: {type: worldsim.site}
sulker: {type: critter, worldsim.on_theft: coin}
pie: {type: item, worldsim.owner: folc})");
    });
    for (std::size_t at = 0; at < mistakes.size(); ++at) {
        EXPECT_THAT(errors, HasSubstr(cat("rules.yaml:", at + 1, ":1: 'bad", at, "' ",
                                          mistakes[at].second)));
    }
    EXPECT_THAT(errors, HasSubstr("'sulker' has 'coin' in 'worldsim.on_theft'"));
    EXPECT_THAT(errors, HasSubstr("did you mean 'folk'?"));
}

TEST_F(WorldsimContent, NumbersHaveBoundsAndStateIsNotForContent) {
    start("");
    const std::string errors = failure_message([&] {
        edit(
            "year: {type: worldsim.calendar, worldsim.day_length: 0}\n"
            "seer: {type: critter, worldsim.memories: []}\n"
            "tale: {type: worldsim.story, worldsim.when: {fact: [a]}}");
    });
    for (const auto* place : {"rules.yaml:1:", "rules.yaml:2:", "rules.yaml:3:"}) {
        EXPECT_THAT(errors, HasSubstr(place));
    }
}

}  // namespace
}  // namespace strake::testing
