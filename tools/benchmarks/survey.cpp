// Our side of the `paths` benchmark: asks `maps` for each route, as a game's module would.
#include <ctime>

#include <strake/api/maps.hpp>
#include <strake/module.hpp>

#include "scenario.hpp"

namespace {
using namespace strake;

/// Returns the microseconds of CPU that the whole server took.
std::int64_t survey_routes(Task& task, Entity map, std::string_view scenario) {
    const std::vector<Query> queries = read_scenario(std::string{scenario});
    const std::clock_t start = std::clock();
    for (const Query& query : queries) {
        query.check(task.run([&](Job& job) {
            const Cell from{query.from_x, query.from_y};
            const Cell to{query.to_x, query.to_y};
            return job.call(maps::find_path, job.entity(map.id()), from, to).cost;
        }));
    }
    return std::clock() - start;
}

}  // namespace

STRAKE_MODULE(survey, module) {
    module.needs(maps::api);
    module.provide("survey.run", survey_routes,
                   {{"map", "scenario"}, "Time a file of path queries"});
}
