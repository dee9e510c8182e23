#include "fighting.hpp"

#include <algorithm>

#include "footwork.hpp"
#include "perception.hpp"
#include "targets.hpp"

namespace strake::ai {
namespace {

void give_up(Npc& npc, Loss why) {
    npc.let_go(why);
    if (why == Loss::leash || why == Loss::outrun) {
        npc.doing = Activity::resting;
        npc.mind.until = npc.after(rest_time);
    } else {
        npc.settle();
    }
}

/// Between their centres, when their bodies are `range` apart.
std::int32_t reach_to(const Npc& npc, Entity target, std::int64_t range) {
    return static_cast<std::int32_t>(std::max<std::int64_t>(range, 1)) + npc.self.get(maps::body) +
           target.get(maps::body);
}

std::uint8_t obstacles_to(const combat::Prospect& prospect) {
    return prospect.ranged ? closed_to_shots : closed_to_walking;
}

/// Where bodies block nothing, a pack would otherwise fight from one cell.
void await_turn(Npc& npc, Entity target, const combat::Prospect& prospect) {
    npc.halt();
    if (make_room(npc, npc.mind.last_known, reach_to(npc, target, prospect.range),
                  obstacles_to(prospect))) {
        npc.doing = Activity::sidestepping;
    }
}

void find_line(Npc& npc, Entity target, const combat::Prospect& prospect) {
    const Cell there = npc.mind.last_known;
    if (sidestep(npc, there, reach_to(npc, target, prospect.range), obstacles_to(prospect))) {
        npc.doing = Activity::sidestepping;
    } else {
        close_in(npc, there, reach_to(npc, target, 1));
    }
}

void strike(Npc& npc, Entity target, bool ranged) {
    npc.halt();
    npc.face(npc.mind.last_known);
    try {
        npc.job.call(combat::attack, npc.self, target);
    } catch (const Refusal&) {
        // Stopping took the steps that were due, so it may no longer stand where it judged from.
        return;
    }
    npc.mind.tires = npc.after(chase_time);
    if (!ranged || npc.steps(npc.here, npc.mind.last_known) <= reach_to(npc, target, 1)) return;
    if (take_cover(npc, npc.mind.last_known)) {
        npc.doing = Activity::hiding;
        npc.mind.post = npc.here;
        npc.mind.until = npc.job.now() + opening_on(npc, target).prospect.ready_in;
    }
}

void catch_breath(Npc& npc, Millis ready_in) {
    npc.halt();
    npc.doing = Activity::resting;
    npc.mind.until = std::max(npc.after(rest_time), npc.job.now() + ready_in);
}

/// It sees the target.
void press_attack(Npc& npc, Entity target) {
    using enum Opening::Kind;
    npc.doing = Activity::fighting;
    const auto [kind, prospect] = opening_on(npc, target);
    const bool in_position = kind == ready || kind == cooling;
    if (kind == forbidden) {
        give_up(npc, Loss::peace);
    } else if (kind == no_ammo) {
        break_off(npc);
    } else if (kind == exhausted) {
        catch_breath(npc, prospect.ready_in);
    } else if (in_position && !has_bystander(npc, Outlook{npc.self}, prospect.in_line)) {
        npc.mind.tires = npc.after(chase_time);
        if (kind == ready) strike(npc, target, prospect.ranged);
        if (kind == cooling) await_turn(npc, target, prospect);
    } else if (npc.job.now() >= npc.mind.tires) {
        give_up(npc, Loss::outrun);
    } else if (in_position || kind == no_line) {
        find_line(npc, target, prospect);
    } else {
        close_in(npc, npc.mind.last_known,
                 reach_to(npc, target, kind == harmless ? 1 : prospect.range));
    }
}

/// It does not. Its patience runs from when it can get no nearer to the last known place.
void search_for_target(Npc& npc) {
    if (npc.doing != Activity::searching) npc.mind.until = npc.after(patience);
    npc.doing = Activity::searching;
    // Another enemy in plain view matters more than one that it has lost.
    if (npc.mind.cause != Cause::ordered && spot_enemy(npc)) return;
    const bool is_open = npc.job.call(maps::can_stand, npc.map, npc.mind.last_known, npc.self);
    if (close_in(npc, npc.mind.last_known, is_open ? 0 : 1 + npc.self.get(maps::body))) {
        npc.mind.until = npc.after(patience);
        // A long way to where it was sent is no chase.
        if (npc.mind.cause == Cause::ordered) npc.mind.tires = npc.after(chase_time);
    } else if (npc.job.now() >= npc.mind.until) {
        give_up(npc, Loss::unseen);
    }
}

void keep_watch(Npc& npc, Entity target, bool seen) {
    if (!seen) {
        give_up(npc, Loss::unseen);
    } else if (npc.job.now() < npc.mind.until) {
        npc.face(npc.mind.last_known);
    } else {
        npc.mind.tires = npc.after(chase_time);
        press_attack(npc, target);
    }
}

void keep_running(Npc& npc, bool seen) {
    if (seen) npc.mind.until = npc.after(patience);
    if (!seen && npc.job.now() >= npc.mind.until) {
        give_up(npc, Loss::unseen);
    } else if (seen || npc.steps(npc.here, npc.mind.last_known) <= npc.self.get(maps::sight)) {
        run_from(npc, npc.mind.last_known);
    }
}

/// False once it is time to fight again.
bool keeps_hiding(Npc& npc, Entity target, bool seen) {
    if (npc.is_walking()) return true;
    const Cell there = npc.mind.last_known;
    const bool exposed =
        seen && (npc.steps(npc.here, there) <= reach_to(npc, target, 1) ||
                 is_clear(npc.job.call(maps::trace, npc.map, there, npc.here), npc.here));
    if (exposed) return false;
    if (npc.job.now() < npc.mind.until) return true;
    npc.doing = Activity::sidestepping;
    return close_in(npc, npc.mind.post, 0);
}

std::optional<Loss> reason_to_let_go(const Npc& npc, Entity target) {
    const bool flees = npc.doing == Activity::fleeing;
    if (flees ? !is_able(target) : is_down(npc, target)) return Loss::down;
    if (npc.mind.cause == Cause::seen && !Outlook{npc.self}.is_enemy(npc.job, target)) {
        return Loss::peace;
    }
    if (!flees && npc.mind.cause != Cause::ordered && !npc.leash_allows(npc.mind.last_known)) {
        return Loss::leash;
    }
    return std::nullopt;
}

/// Whether it is still busy with a move or a rest that it has begun.
bool is_occupied(Npc& npc, Entity target, bool seen) {
    switch (npc.doing) {
        case Activity::resting:
            if (npc.job.now() < npc.mind.until) return true;
            npc.mind.tires = npc.after(chase_time);
            return false;
        case Activity::hiding:
            return keeps_hiding(npc, target, seen);
        case Activity::sidestepping:
            return npc.is_walking();
        default:
            return false;
    }
}

}  // namespace

void deal_with_target(Npc& npc) {
    const Entity target = npc.mind.target.value_or(npc.self);
    const std::optional<Cell> there = npc.place_of(target);
    if (!there) {
        give_up(npc, Loss::gone);
        return;
    }
    const bool seen = can_see(npc, target);
    if (seen) npc.mind.last_known = *there;
    if (npc.doing != Activity::fleeing && npc.mind.cause != Cause::ordered && is_cowed(npc)) {
        break_off(npc);
    }
    if (const std::optional<Loss> why = reason_to_let_go(npc, target)) {
        give_up(npc, *why);
    } else if (npc.doing == Activity::fleeing) {
        keep_running(npc, seen);
    } else if (npc.doing == Activity::watching) {
        keep_watch(npc, target, seen);
    } else if (is_occupied(npc, target, seen)) {
        return;
    } else if (seen) {
        press_attack(npc, target);
    } else {
        search_for_target(npc);
    }
}

}  // namespace strake::ai
