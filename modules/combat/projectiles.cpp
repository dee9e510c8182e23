#include "projectiles.hpp"

#include <cmath>
#include <unordered_set>

#include <strake/api/items/events.hpp>

namespace strake::combat {
namespace {

struct Shot {
    Blow blow;
    /// Without the start.
    std::vector<Cell> cells;
    static constexpr auto fields =
        std::tuple{Field{"blow", &Shot::blow}, Field{"cells", &Shot::cells}};
};
constexpr Property<Shot> shot{
    "combat.shot", Audience::server, Storage::durable, {}, content::forbidden};
/// How many of its cells it has entered.
constexpr Property<std::int64_t> flown{"combat.flown", Audience::server, Storage::lazy, 0,
                                       content::forbidden};
/// Whom it has missed. A large body gets one roll, and not one for each cell.
constexpr SetProperty<Id> dodged{
    "combat.dodged", Audience::server, Storage::lazy, {}, content::forbidden};

constexpr Operation<void(Entity)> fly{"combat.fly"};
/// Set from the launch on, so that a projectile comes down even if a job of `fly` is lost.
constexpr Operation<void(Entity)> come_down{"combat.come_down"};

constexpr Gauge launched_gauge{"projectiles_launched_total"};
constexpr Gauge late_gauge{"projectiles_late_total"};

struct Airborne {
    explicit Airborne(Entity /*map*/) {}
    void update(Id id, std::optional<Entity> held) {
        if (held && held->is(projectile_type)) {
            ids.insert(id);
        } else {
            ids.erase(id);
        }
    }
    std::unordered_set<Id> ids;
};
constexpr Index<Airborne> airborne{"combat.airborne"};

/// A throw ends on the target's cell, and a shot flies its whole range.
std::vector<Cell> course_of(const Job& job, Entity attacker, Entity target, const Spot& from,
                            std::optional<std::int64_t> reach) {
    const Cell to = target.get(maps::cell).value_or(from.cell);
    if (job.call(maps::distance, attacker, target) == 0) return {to};
    std::optional<std::int32_t> steps;
    if (reach) steps = static_cast<std::int32_t>(*reach) + attacker.get(maps::body);
    maps::Line line = job.call(maps::trace, from.map, from.cell, to,
                               std::optional<std::uint8_t>{closed_to_shots}, steps);
    // What stops the line may be a critter, to be hit there.
    if (line.stopped_at) {
        const std::vector<Entity> there = job.call(maps::near, from.map, *line.stopped_at, 0);
        if (std::ranges::any_of(there, [](Entity one) { return one.is(critters::type); })) {
            line.cells.push_back(*line.stopped_at);
        }
    }
    if (line.cells.empty()) line.cells.push_back(from.cell);
    return std::move(line.cells);
}

/// When it enters the last of its first `count` cells.
Millis time_after(const Flight& path, std::int64_t count, std::int64_t of) {
    return path.start + ((path.end - path.start) * count / of);
}

void fly_at(const Job& job, const Ballistics& limits, Entity projectile, Millis time) {
    job.schedule({.delay = std::max(time - job.now(), limits.tick),
                  .storage = Storage::lazy,
                  .priority = Priority::high},
                 fly, projectile);
}

/// The item is inside the projectile or on the ground in every commit.
void land(const Job& job, Entity projectile, const Spot& spot) {
    for (const Entity item : projectile.children(items::type)) {
        if (set_down(job, item, spot)) continue;
        job.cancel(projectile, fly.name);
        job.schedule({.delay = set_down_retry, .storage = Storage::durable}, come_down, projectile);
        return;
    }
    if (projectile.exists()) projectile.destroy();
}

bool is_in_the_way(const Job& job, Entity map, const Blow& blow, Entity other) {
    if (!other.exists() || !other.is(critters::type) || other.id() == blow.attacker) return false;
    const bool is_aimed_at = other.id() == blow.target;
    if (!is_aimed_at && !is_able(other)) return false;
    if (protection_of(job, map, other, blow.faction, blow.by_player)) return false;
    const std::optional<Entity> attacker = if_present(job, blow.attacker);
    if (!attacker) return true;
    if (!is_aimed_at && ride_together(*attacker, other)) return false;
    return attempt([&] { job.raise(may_attack, *attacker, other); });
}

enum class Passage : std::uint8_t { free, hit, closed };

Passage enter_cell(const Job& job, Entity projectile, const Blow& blow, const Spot& spot) {
    std::vector<Entity> there = job.call(maps::near, spot.map, spot.cell, 0);
    std::ranges::stable_partition(there, [&](Entity one) { return one.id() == blow.target; });
    bool is_leaving_attacker = false;
    for (const Entity other : there) {
        is_leaving_attacker = is_leaving_attacker || other.id() == blow.attacker;
        if (projectile.contains(dodged, other.id())) continue;
        if (!is_in_the_way(job, spot.map, blow, other)) continue;
        if (strike(job, blow, other)) return Passage::hit;
        projectile.insert(dodged, other.id());
    }
    const bool is_closed = (job.call(maps::flags_at, spot.map, spot.cell) & closed_to_shots) != 0;
    return is_closed && !is_leaving_attacker ? Passage::closed : Passage::free;
}

/// It enters every cell that has fallen due, so that no speed or delay lets it skip one.
void advance_projectile(const Job& job, const Ballistics& limits, Entity projectile) {
    std::optional<Spot> spot = spot_of(projectile);
    if (!spot) return;
    const Flight path = projectile.get(flight);
    const Shot plan = projectile.get(shot);
    const std::int64_t length = std::ssize(plan.cells);
    std::int64_t done = projectile.get(flown);
    Passage passage = Passage::free;
    if (job.now() - time_after(path, done + 1, length) > limits.max_lag + limits.tick) {
        job.add(late_gauge, 1);
        passage = Passage::closed;
    }
    while (passage == Passage::free && done < length &&
           time_after(path, done + 1, length) <= job.now()) {
        const Spot next{spot->map, plan.cells.at(static_cast<std::size_t>(done++))};
        passage = enter_cell(job, projectile, plan.blow, next);
        if (passage != Passage::closed) spot = next;
    }
    if (!projectile.exists()) return;
    if (passage != Passage::free || done == length) {
        land(job, projectile, *spot);
        return;
    }
    projectile.set(flown, done);
    fly_at(job, limits, projectile, time_after(path, done + 1, length));
    job.call(maps::place, projectile, spot->map, std::optional{spot->cell});
}

void give_up_flight(Job& job, Entity projectile) {
    const std::optional<Spot> spot = spot_of(projectile);
    if (spot) land(job, projectile, *spot);
}

}  // namespace

bool has_room_in_the_air(Entity map, const Ballistics& limits) {
    return map.index(airborne).ids.size() < limits.max_projectiles;
}

void launch(const Job& job, const Ballistics& limits, const Blow& blow, Entity weapon) {
    const Entity attacker = job.entity(blow.attacker);
    const std::optional<Spot> from = spot_of(attacker);
    if (!from) refuse("not_on_map", "critter ", attacker.id(), " does not stand on a map");
    const bool is_thrown = weapon != attacker && weapon.get(thrown);
    const std::optional<content::Reference> round = weapon.get(ammo);
    const Shot plan{blow, course_of(job, attacker, job.entity(blow.target), *from,
                                    is_thrown ? std::nullopt : std::optional{weapon.get(range)})};
    const double speed = std::max(weapon.get(projectile_speed), 1.0);
    const Millis time{std::llround(static_cast<double>(plan.cells.size()) * 1000 / speed)};
    const Flight path{round && !is_thrown ? round->name : blow.cause, from->cell, plan.cells.back(),
                      job.now(), job.now() + time};

    const Entity projectile = job.create(projectile_type, {}, from->map);
    projectile.set(shot, plan);
    projectile.set(flight, path);
    projectile.set(maps::on_walls, true);
    fly_at(job, limits, projectile, time_after(path, 1, std::ssize(plan.cells)));
    job.schedule(
        {.delay = time + (2 * (limits.max_lag + limits.tick)), .storage = Storage::durable},
        come_down, projectile);
    if (is_thrown) {
        job.raise(items::may_handle, attacker, weapon, from->map);
        job.call(items::move, weapon, projectile, items::Count{1});
    }
    job.call(maps::place, projectile, from->map, std::optional{from->cell});
    job.add(launched_gauge, 1);
}

Ballistics provide_projectiles(Module& module) {
    const Ballistics limits{
        Millis{module.setting("tick_ms", 33, 1, 1000)},
        Millis{module.setting("max_lag_ms", 1000, 1, 60'000)},
        static_cast<std::size_t>(module.setting("max_projectiles", 256, 1, 100'000))};
    module.define(projectile_type);
    module.declare(projectile_type, flight, shot, flown, dodged);
    module.declare(airborne);
    module.declare(launched_gauge);
    module.declare(late_gauge);
    module.provide(fly, [limits](Job& job, Entity projectile) {
        advance_projectile(job, limits, projectile);
    });
    module.provide(come_down, give_up_flight);
    return limits;
}

}  // namespace strake::combat
