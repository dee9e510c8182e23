#include "perception.hpp"

#include <algorithm>
#include <stdexcept>

namespace strake::ai {
namespace {

bool makes_out(const Npc& npc, Entity other) {
    const bool hidden = other.get(maps::concealed);
    if (!hidden && !npc.self.get(maps::checked_sight)) return true;
    try {
        const auto start = hidden ? maps::Visibility::none : maps::Visibility::full;
        return npc.job.raise(maps::looking, npc.self, other, start) != maps::Visibility::none;
    } catch (const std::runtime_error&) {
        return false;
    }
}

bool is_in_line_of_sight(const Npc& npc, Entity other, Cell there) {
    const maps::Line line = npc.job.call(maps::trace, npc.map, npc.here, there, closed_to_sight);
    if (!line.stopped_at || line.stopped_at == there) return true;
    // A large body does not hide itself.
    const Body shape = maps::body_of(other);
    return (shape.own.flags & closed_to_sight) != 0 &&
           npc.steps(*line.stopped_at, there) <= shape.radius;
}

}  // namespace

bool is_clear(const maps::Line& line, Cell to) {
    return line.stopped_at.value_or(to) == to;
}

bool can_see(const Npc& npc, Entity other) {
    const std::optional<Cell> there = npc.place_of(other);
    const std::int32_t range = std::min(npc.self.get(maps::sight), maps::max_sight);
    if (!there || npc.steps(npc.here, *there) > range) return false;
    return (npc.self.get(maps::sees_through) || is_in_line_of_sight(npc, other, *there)) &&
           makes_out(npc, other);
}

std::vector<Neighbour> neighbours(const Npc& npc, std::int32_t radius) {
    std::vector<Neighbour> found;
    radius = std::clamp(radius, 0, maps::max_sight);
    for (const Entity other : npc.job.call(maps::near, npc.map, npc.here, radius)) {
        if (other == npc.self || !other.is(critters::type)) continue;
        if (other.get(critters::condition) == critters::Condition::dead) continue;
        const Cell there = other.get(maps::cell).value_or(npc.here);
        found.push_back({other, there, npc.steps(npc.here, there)});
    }
    std::ranges::stable_sort(found, {}, &Neighbour::steps);
    return found;
}

}  // namespace strake::ai
