#include "npc.hpp"

#include <strake/api/maps/spot.hpp>
#include <strake/api/players.hpp>

#include "thinking.hpp"

namespace strake::ai {

Stance stance_of(Activity doing) {
    switch (doing) {
        case Activity::watching:
        case Activity::searching:
        case Activity::fleeing:
            return Stance::alert;
        case Activity::fighting:
        case Activity::hiding:
        case Activity::sidestepping:
            return Stance::attack;
        case Activity::resting:
            return Stance::tired;
        default:
            return Stance::idle;
    }
}

Behaviour behaviour_of(const Job& job, Entity critter) {
    const bool is_played = job.host().has(players::find.name) && critter.get(players::controller);
    return is_played ? Behaviour::none : critter.get(behaviour);
}

bool is_its_own_master(Entity critter) {
    return is_able(critter) && critter.get(critters::riders.name).size() == 0 &&
           !critter.get(critters::carrier);
}

Npc::Npc(Job& within, Entity critter, Entity on, Cell at)
    : job(within),
      self(critter),
      map(on),
      here(at),
      kind(behaviour_of(within, critter)),
      doing(critter.get(activity)),
      mind(critter.get(stored_mind)),
      saved_doing_(doing),
      saved_mind_(mind) {}

std::optional<Npc> Npc::of(Job& job, Entity critter) {
    const std::optional<maps::Spot> spot = maps::spot_of(critter);
    if (!spot) return std::nullopt;
    return Npc{job, critter, spot->map, spot->cell};
}

void Npc::save() {
    // Asking for a walk takes the steps that are due, and one may have been onto a trap.
    if (!self.exists()) return;
    if (mind != saved_mind_ || kind != Behaviour::none) mind.map = map.id();
    if (mind != saved_mind_) self.set(stored_mind, mind);
    if (doing != saved_doing_) self.set(activity, doing);
    const Stance was = stance_of(saved_doing_);
    const Stance now = stance_of(doing);
    if (now != was) {
        self.set(stance, now);
        job.raise(stance_changed, self, was);
    }
    if (is_urgent(doing)) hurry(job, map, self);
    saved_mind_ = mind;
    saved_doing_ = doing;
}

Millis Npc::after(const Property<std::int32_t>& key) const {
    return job.now() + Millis{self.get(key)};
}

Geometry Npc::geometry() const {
    if (!geometry_) geometry_ = maps::geometry_of(job, map);
    return *geometry_;
}

std::optional<Cell> Npc::place_of(Entity other) const {
    if (!other.exists() || other.holder() != map) return std::nullopt;
    return other.get(maps::cell);
}

bool Npc::leash_allows(Cell at) const {
    const std::optional<Entity> followed = self.get(leader);
    std::optional<Cell> anchor = followed ? place_of(*followed) : std::nullopt;
    if (!anchor) anchor = self.get(home);
    return steps(anchor.value_or(here), at) <= self.get(leash);
}

void Npc::make_home_here() const {
    if (self.get(home) != here) self.set(home, here);
}

void Npc::let_go(Loss why) {
    if (!mind.target) return;
    job.raise(lost, self, mind.target->id(), why);
    mind.target.reset();
    mind.lost = why;
    halt();
}

void Npc::settle() {
    mind.until = after(patience);
    if (self.get(leader)) {
        doing = Activity::following;
    } else if (mind.destination) {
        doing = Activity::travelling;
    } else {
        const bool is_away = kind != Behaviour::none && self.get(home).value_or(here) != here;
        doing = is_away ? Activity::returning : Activity::none;
    }
}

void Npc::face(Cell towards) const {
    if (towards == here) return;
    const std::int32_t degrees = facing_towards(geometry(), here, towards);
    if (self.get(critters::facing) == degrees) return;
    // A game that forbids the turn has not forbidden the rest of the thought.
    attempt([&] { job.call(critters::face, self, degrees); });
}

void provide_keys(Module& module) {
    module.declare(critters::type, behaviour, home, wander_radius, restlessness, leash,
                   follow_distance, friends, enemies, prey, enemy_at, call_radius, alert_time,
                   patience, chase_time, rest_time, flees_below, spares, cover_radius);
    module.declare(critters::type, stance, leader, activity, stored_mind);
    module.declare(may_target);
    module.declare(targeted);
    module.declare(lost);
    module.declare(stance_changed);
}

}  // namespace strake::ai
