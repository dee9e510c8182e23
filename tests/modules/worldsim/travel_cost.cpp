// The benchmark of travellers in docs/gameplay.md.
#include <ctime>
#include <fstream>

#include <unistd.h>

#include "vale.hpp"

namespace strake::testing {
namespace {

using TravelCost = Vale;

constexpr std::string_view shuttle = R"(
west: {type: worldsim.site, worldsim.map: town, worldsim.at: [20, 5], worldsim.routes: {east: 60000}}
east: {type: worldsim.site, worldsim.map: moor, worldsim.at: [20, 5]}
crowd:
  type: worldsim.traveller
  worldsim.critter: wolf
  worldsim.itinerary: [west, east]
  worldsim.population: )";

std::int64_t resident_kib() {
    std::int64_t mapped = 0;
    std::int64_t resident = 0;
    std::ifstream{"/proc/self/statm"} >> mapped >> resident;
    return resident * sysconf(_SC_PAGESIZE) / 1024;
}

TEST_F(TravelCost, OfTenThousandRecords) {
    stored = true;
    const auto report = [&](std::string_view what, const auto& work) {
        const std::clock_t before = std::clock();
        work();
        std::cout << what << ": " << (std::clock() - before) * 1000 / CLOCKS_PER_SEC
                  << " ms of processor time, " << ask("status")["entities"].as_int()
                  << " entities, " << resident_kib() << " KiB resident\n";
    };
    report("an empty world", [&] { start(cat(shuttle, 0), {.twice = false}); });
    report("making them", [&] { edit(cat(shuttle, 10'000)); });
    report("10 minutes, asleep", [&] { EXPECT_EQ(jobs_in(10min), 100'000); });
    report("a swap", [&] {
        game->reload("worldsim");
        game->settle();
    });
    Player ada{*game};
    put(ada.id(), "town", {99, 5});
    report("2 minutes with a player far off", [&] { game->advance(2min); });
    EXPECT_THAT(all_of("wolf"), IsEmpty());
}

}  // namespace
}  // namespace strake::testing
