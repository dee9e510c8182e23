// All that a plain wanderer does.
#include <cstdlib>

#include "npc.hpp"

namespace strake::ai {
namespace {

/// Along one axis: a stride of up to `radius` that ends within `radius` of `centre`.
std::int32_t stride(Job& job, std::int32_t from, std::int32_t centre, std::int32_t radius) {
    if (std::abs(std::int64_t{from} - centre) > radius) return centre;
    const auto step = static_cast<std::int32_t>(job.random(-radius, radius));
    return std::abs(std::int64_t{from} + step - centre) <= radius ? from + step : from - step;
}

}  // namespace

void stroll(Job& job, Entity critter) {
    if (job.random(1, 100) > critter.get(restlessness)) return;
    if (critters::is_walking(critter)) return;
    const std::optional<Cell> here = critter.get(maps::cell);
    if (!here || !is_its_own_master(critter)) return;
    if (behaviour_of(job, critter) == Behaviour::none) return;

    const std::optional<Cell> known = critter.get(home);
    if (!known) critter.set(home, here);
    const Cell centre = known.value_or(*here);
    const std::int32_t radius = critter.get(wander_radius);
    const Cell goal{stride(job, here->x, centre.x, radius), stride(job, here->y, centre.y, radius)};
    // If that is a wall, the critter stays and thinks again at its next turn.
    if (goal != *here) job.call(critters::walk, critter, goal);
}

}  // namespace strake::ai
