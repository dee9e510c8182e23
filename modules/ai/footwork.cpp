#include "footwork.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "perception.hpp"

namespace strake::ai {
namespace {

/// How many cells a search may expand: in a chase, and for a cell close by.
constexpr std::int64_t chase_search_limit = 4096;
constexpr std::int64_t near_search_limit = 256;
constexpr std::int32_t sidestep_radius = 3;
/// How far it plans a flight ahead.
constexpr std::int32_t flight_radius = 4;
/// Of the cells that would do, how many one search is given.
constexpr std::size_t max_goals = 8;

/// Empty if there is none.
std::vector<Cell> way_to(const Npc& npc, const std::vector<Cell>& goals, std::int32_t cut,
                         std::int64_t limit) {
    if (goals.empty()) return {};
    const maps::PathOptions options{.walker = npc.self, .cut = cut, .limit = limit};
    try {
        return npc.job.call(maps::find_nearest, npc.map, npc.here, goals, options).cells;
    } catch (const Refusal& cause) {
        if (cause.code() != "no_path") throw;
        return {};
    }
}

bool sets_off(const Npc& npc, const std::vector<Cell>& way) {
    return way.size() > 1 && npc.self.get(maps::cell) == way.front() &&
           npc.job.call(critters::follow, npc.self, way) == critters::Outcome::walking;
}

bool is_free(const Npc& npc, Cell at) {
    return npc.job.call(maps::can_stand, npc.map, at, npc.self);
}

/// As the crow flies, which unlike steps tells straight away from sideways.
double gap(const Npc& npc, Cell from, Cell to) {
    const Point a = centre_of(npc.geometry(), from);
    const Point b = centre_of(npc.geometry(), to);
    return std::hypot(a.x - b.x, a.y - b.y);
}

/// Sets off for the nearest other cell within `radius` that suits, unless the way is a detour.
bool slips_to(const Npc& npc, std::int32_t radius, const std::function<bool(Cell)>& suits) {
    std::vector<Cell> around = cells_within(npc.geometry(), npc.here, radius);
    std::ranges::stable_sort(around, {}, [&](Cell at) { return gap(npc, npc.here, at); });
    std::vector<Cell> goals;
    for (const Cell at : around) {
        if (at != npc.here && is_free(npc, at) && suits(at)) goals.push_back(at);
        if (goals.size() == max_goals) break;
    }
    const std::vector<Cell> way = way_to(npc, goals, 0, near_search_limit);
    return std::ssize(way) <= (2 * radius) + 1 && sets_off(npc, way);
}

/// Tries the cells `radius` steps off, those farthest from the threat first.
bool escapes(const Npc& npc, Cell threat, std::int32_t radius) {
    const double present = gap(npc, npc.here, threat);
    std::vector<Cell> ring = cells_within(npc.geometry(), npc.here, radius);
    std::erase_if(ring, [&](Cell at) {
        return npc.steps(npc.here, at) != radius || gap(npc, at, threat) <= present ||
               !is_free(npc, at);
    });
    std::ranges::stable_sort(ring, std::greater{}, [&](Cell at) { return gap(npc, at, threat); });
    const auto best = std::min<std::ptrdiff_t>(std::ssize(ring), max_goals / 2);
    return sets_off(npc, way_to(npc, {ring.begin(), ring.begin() + best}, 0, near_search_limit)) ||
           sets_off(npc, way_to(npc, {ring.begin() + best, ring.end()}, 0, near_search_limit));
}

}  // namespace

bool close_in(const Npc& npc, Cell goal, std::int32_t cut) {
    // Each new route is sent to every onlooker.
    const std::optional<WalkPlan> route = npc.self.get(critters::plan);
    if (route && npc.steps(route->destination(), goal) <= cut) return true;
    if (npc.steps(npc.here, goal) > cut &&
        sets_off(npc, way_to(npc, {goal}, cut, chase_search_limit))) {
        return true;
    }
    npc.halt();
    return false;
}

void run_from(const Npc& npc, Cell threat) {
    const std::optional<WalkPlan> route = npc.self.get(critters::plan);
    if (route) {
        const Cell end = route->destination();
        const bool leads_away = gap(npc, end, threat) > gap(npc, npc.here, threat);
        if (leads_away && npc.steps(npc.here, end) > flight_radius / 2) return;
    }
    if (!escapes(npc, threat, flight_radius)) escapes(npc, threat, 1);
}

bool take_cover(const Npc& npc, Cell threat) {
    const std::int32_t radius = std::clamp(npc.self.get(cover_radius), 0,
                                           static_cast<std::int32_t>(cover_radius.bounds.high));
    return slips_to(npc, radius, [&](Cell at) {
        const maps::Line line = npc.job.call(maps::trace, npc.map, threat, at, closed_to_shots);
        // Its own body will not stay behind to shield it.
        return !is_clear(line, at) && line.stopped_at != npc.here;
    });
}

bool has_bystander(const Npc& npc, const Outlook& outlook, const std::vector<Entity>& in_line) {
    return std::ranges::any_of(in_line, [&](Entity other) {
        return other != npc.self && other != npc.mind.target && other.is(critters::type) &&
               other.get(critters::condition) != critters::Condition::dead &&
               !outlook.is_enemy(npc.job, other);
    });
}

bool sidestep(const Npc& npc, Cell there, std::int64_t range, std::uint8_t flags) {
    const Outlook outlook{npc.self};
    return slips_to(npc, sidestep_radius, [&](Cell at) {
        if (at == there || npc.steps(at, there) > range) return false;
        const maps::Line line = npc.job.call(maps::trace, npc.map, at, there, flags);
        return is_clear(line, there) && !has_bystander(npc, outlook, line.entities);
    });
}

bool make_room(const Npc& npc, Cell there, std::int64_t range, std::uint8_t flags) {
    const auto has_first_claim = [&](const Neighbour& one) {
        return one.critter == npc.mind.target || one.critter.id() < npc.self.id();
    };
    if (std::ranges::none_of(neighbours(npc, 0), has_first_claim)) return false;
    const std::vector<Neighbour> around = neighbours(npc, 1);
    return slips_to(npc, 1, [&](Cell at) {
        return npc.steps(at, there) <= range &&
               std::ranges::count(around, at, &Neighbour::cell) == 0 &&
               is_clear(npc.job.call(maps::trace, npc.map, at, there, flags), there);
    });
}

}  // namespace strake::ai
