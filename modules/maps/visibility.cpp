#include "visibility.hpp"

#include <algorithm>
#include <stdexcept>

#include <strake/trace.hpp>

#include "placement.hpp"
#include "presence.hpp"

namespace strake::maps {
namespace {

/// The reverse of `modes`, so that a step learns them without visiting each watcher.
constexpr MapProperty<Entity, Visibility> seen_as{.name = "maps.seen_as",
                                                  .loader = content::forbidden};
/// Set while it was closed to sight at its last review: its radius then.
constexpr Property<std::optional<std::int32_t>> shade{.name = "maps.shade",
                                                      .loader = content::forbidden};

/// The other party of a sighting.
struct Sighting {
    Id other = 0;
    Visibility mode = Visibility::none;
};

/// The one rule of sight.
class Eye {
public:
    /// For watchers and targets within `area`.
    Eye(Job& job, const Instance& instance, Area area)
        : job_(job), instance_(instance), ground_(instance.ground()), area_(area) {}

    Visibility judge(const Occupant& watcher, const Occupant& target) {
        if (watcher.id == target.id || target.spectator ||
            ground_.grid().distance(watcher.cell, target.cell) > watcher.range) {
            return Visibility::none;
        }
        if (!watcher.sees_through && !has_line(watcher, target)) return Visibility::none;
        if (!target.concealed && !watcher.checked_sight) return Visibility::full;
        try {
            return job_.raise(looking, job_.entity(watcher.id), job_.entity(target.id),
                              target.concealed ? Visibility::none : Visibility::full);
        } catch (const std::runtime_error&) {
            // A faulty check must not stop everyone near it from moving, nor reveal anything.
            return Visibility::none;
        }
    }

private:
    static std::int32_t screen_radius(const Occupant& one) {
        return one.closes(closed_to_sight) ? one.body.radius : 0;
    }

    bool has_line(const Occupant& a, const Occupant& b) {
        if (!may_hide_) may_hide_ = instance_.may_hide(area_);
        if (!*may_hide_) return true;
        if (screen_radius(a) == 0 && screen_radius(b) == 0) return can_see(ground_, a.cell, b.cell);
        const TraceOptions past_bodies{.flags = closed_to_sight,
                                       .from_radius = screen_radius(a),
                                       .to_radius = screen_radius(b)};
        return strake::trace(ground_, a.cell, b.cell, past_bodies).reached;
    }

    Job& job_;
    const Instance& instance_;
    Ground ground_;
    Area area_;
    std::optional<bool> may_hide_;
};

void record(Job& job, Entity watcher, Entity target, Visibility before, Visibility now) {
    if (now == Visibility::none) {
        watcher.erase(sees, target);
        target.erase(seen_by, watcher);
        job.raise(disappeared, watcher, target.id());
    } else if (before == Visibility::none) {
        watcher.insert(sees, target);
        target.insert(seen_by, watcher);
        job.raise(appeared, target, watcher, now);
    } else {
        job.raise(mode_changed, target, watcher, now);
    }
    const auto is_partial = [](Visibility mode) {
        return mode != Visibility::none && mode != Visibility::full;
    };
    if (is_partial(now)) {
        watcher.set(modes, target, now);
        target.set(seen_as, watcher, now);
    } else if (is_partial(before)) {
        watcher.erase(modes, target);
        target.erase(seen_as, watcher);
    }
}

enum class Side : std::uint8_t { watcher, target };

/// Makes `wanted` the entity's sightings on one side, and touches only those that differ.
void reconcile(Job& job, Entity entity, Side side, std::vector<Sighting> wanted) {
    const View members = entity.get(side == Side::watcher ? sees.name : seen_by.name);
    if (members.size() == 0 && wanted.empty()) return;
    const View partial = entity.get(side == Side::watcher ? modes.name : seen_as.name);
    std::ranges::sort(wanted, {}, &Sighting::other);

    // The views last only until the first edit.
    std::vector<std::pair<Sighting, Visibility>> differences;
    auto next = wanted.begin();
    for (const auto entry : members.entries()) {
        const auto other = static_cast<Id>(entry.first.as_int());
        for (; next != wanted.end() && next->other < other; ++next) {
            differences.emplace_back(*next, Visibility::none);
        }
        const View known = partial.size() != 0 ? Value::search(partial, entry.first) : View{};
        const Visibility before = known.is_nil() ? Visibility::full : decode<Visibility>(known);
        const bool stays = next != wanted.end() && next->other == other;
        const Sighting now = stays ? *next++ : Sighting{other, Visibility::none};
        if (now.mode != before) differences.emplace_back(now, before);
    }
    for (; next != wanted.end(); ++next) differences.emplace_back(*next, Visibility::none);

    for (const auto& [now, before] : differences) {
        const Entity other = job.entity(now.other);
        const bool watches = side == Side::watcher;
        record(job, watches ? entity : other, watches ? other : entity, before, now.mode);
    }
}

std::vector<Sighting> sightings(Job& job, const Instance& instance, const Occupant& one,
                                Side side) {
    const bool watches = side == Side::watcher;
    const std::int32_t range = watches ? one.range : instance.longest_range();
    std::vector<Sighting> found;
    if (range == blind) return found;
    const Area area = Area::around(one.cell, range);
    Eye eye{job, instance, Area::around(one.cell, range + 1)};
    (watches ? instance.targets() : instance.watchers()).each_in(area, [&](const Occupant& other) {
        const Visibility mode = watches ? eye.judge(one, other) : eye.judge(other, one);
        if (mode != Visibility::none) found.push_back({other.id, mode});
    });
    return found;
}

void look(Job& job, const Instance& instance, const Occupant& one, Side side) {
    reconcile(job, job.entity(one.id), side, sightings(job, instance, one, side));
}

void look_round(Job& job, const Instance& instance, Cell at, std::int32_t radius) {
    if (instance.longest_range() == blind) return;
    std::vector<const Occupant*> concerned;
    const Area area = Area::around(at, std::int64_t{instance.longest_range()} + radius);
    instance.watchers().each_in(area, [&](const Occupant& watcher) {
        if (watcher.sees_through) return;
        if (instance.grid().distance(at, watcher.cell) - radius <= watcher.range) {
            concerned.push_back(&watcher);
        }
    });
    std::ranges::sort(concerned, {}, &Occupant::id);
    for (const Occupant* watcher : concerned) look(job, instance, *watcher, Side::watcher);
}

void list_as_watcher(Job& job, Entity map, Entity entity, bool listed) {
    note_presence(job, map, entity, listed);
    if (listed) {
        map.insert(watchers, entity);
    } else {
        map.erase(watchers, entity);
    }
}

void note_shade(Entity entity, const Traits& traits) {
    entity.set(shade,
               traits.closes(closed_to_sight) ? std::optional{traits.body.radius} : std::nullopt);
}

std::vector<Entity> visible_to(Job& job, Entity entity) {
    const std::optional<Spot> spot = spot_of(entity);
    if (!spot) return {};
    const Instance& instance = Instance::of(job, spot->map);
    Eye eye{job, instance, Area::of(instance.grid())};
    Occupant watcher{Traits::of(entity), entity.id(), spot->cell};
    watcher.range = sight_of(entity);
    std::vector<Entity> found;
    for (const Entity other : spot->map.children()) {
        const std::optional<Cell> at = other.get(cell);
        if (!at || instance.grid().distance(spot->cell, *at) > watcher.range) continue;
        if (eye.judge(watcher, {Traits::of(other), other.id(), *at}) != Visibility::none) {
            found.push_back(other);
        }
    }
    std::ranges::sort(found);
    return found;
}

void note_shades(Job& job, const Instance& instance) {
    instance.screens().each_in(Area::around({}, max_grid_side), [&](const Occupant& screen) {
        note_shade(job.entity(screen.id), screen);
    });
}

void refresh_map(Job& job, Entity map) {
    const Instance& instance = Instance::of(job, map);
    note_shades(job, instance);
    for (const Entity watcher : map.keys(watchers)) {
        if (const Occupant* one = instance.find(watcher.id())) {
            look(job, instance, *one, Side::watcher);
        }
    }
}

void refresh_entity(Job& job, Entity entity) {
    if (entity.is(type)) {
        refresh_map(job, entity);
    } else if (const std::optional<Spot> spot = spot_of(entity)) {
        review(job, entity, spot->map);
    }
}

void set_watching(Job& job, Entity entity, bool on) {
    if (entity.is(type)) refuse("wrong_type", "a map cannot watch; make a spectator on it");
    entity.set(watching, on);
    refresh_entity(job, entity);
}

void tell_onlookers(Job& job, Entity entity) {
    for (const Entity watcher : entity.keys(seen_by)) job.raise(changed, entity, watcher);
}

}  // namespace

void review(Job& job, Entity entity, Entity map, std::optional<Cell> from) {
    const Instance& instance = Instance::of(job, map);
    const Occupant& one = *instance.find(entity.id());
    list_as_watcher(job, map, entity, one.range != blind);
    look(job, instance, one, Side::watcher);
    look(job, instance, one, Side::target);
    if (const std::optional<std::int32_t> old = entity.get(shade)) {
        look_round(job, instance, from.value_or(one.cell), *old);
    }
    if (one.closes(closed_to_sight)) look_round(job, instance, one.cell, one.body.radius);
    note_shade(entity, one);
}

void review_step(Job& job, const Instance& instance, Entity entity, Cell from) {
    if (instance.longest_range() == blind) return;
    const Occupant& one = *instance.find(entity.id());
    if (one.range != blind) look(job, instance, one, Side::watcher);
    look(job, instance, one, Side::target);
    if (one.closes(closed_to_sight)) look_round(job, instance, from, one.body.radius + 1);
}

void vanish(Job& job, Entity entity, Entity map, Cell from) {
    reconcile(job, entity, Side::watcher, {});
    reconcile(job, entity, Side::target, {});
    list_as_watcher(job, map, entity, false);
    const std::optional<std::int32_t> old = entity.get(shade);
    if (!old) return;
    entity.reset(shade);
    if (!map.destroying()) look_again(job, map, from, *old);
}

void look_again(Job& job, Entity map, Cell at, std::int32_t radius) {
    look_round(job, Instance::of(job, map), at, radius);
}

void refresh_gradually(Job& job, Entity map) {
    note_shades(job, Instance::of(job, map));
    for (const Entity watcher : map.keys(watchers)) job.post({}, refresh, watcher);
}

void provide_visibility(Module& module) {
    module.declare(type, watchers);
    module.declare(sight, sees_through, concealed, checked_sight);
    module.declare(sees, seen_by, modes, seen_as, shade);
    module.declare(looking);
    module.declare(appeared);
    module.declare(mode_changed);
    module.declare(changed);
    module.declare(disappeared);
    module.provide(watch, set_watching);
    module.provide(visible, visible_to);
    module.provide(refresh, refresh_entity);
    module.provide(show_change, tell_onlookers);
}

}  // namespace strake::maps
