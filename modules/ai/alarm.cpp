#include "alarm.hpp"

#include "attitudes.hpp"
#include "errands.hpp"
#include "perception.hpp"
#include "targets.hpp"

namespace strake::ai {
namespace {

/// How many of the fighters around it hear one call.
constexpr std::size_t max_called = 16;

/// Whether it stays with the target that it has, when another hurts it from `there`.
bool is_preoccupied(const Npc& npc, Cell there) {
    if (!npc.mind.target) return false;
    if (npc.mind.cause == Cause::ordered || npc.doing == Activity::resting) return true;
    return stance_of(npc.doing) == Stance::attack &&
           npc.steps(npc.here, npc.mind.last_known) <= npc.steps(npc.here, there);
}

/// A hurt shows where the attacker is, however well it hides.
void feel(Npc& npc, Entity attacker, Cell there) {
    if (npc.mind.target == attacker) {
        npc.mind.last_known = there;
        if (npc.mind.cause != Cause::ordered) npc.mind.cause = Cause::hurt;
        if (npc.doing == Activity::watching) npc.doing = Activity::fighting;
        if (npc.doing == Activity::fleeing) npc.mind.until = npc.after(patience);
    } else if (npc.kind != Behaviour::none && !is_preoccupied(npc, there)) {
        react_to(npc, attacker, Cause::hurt);
    }
    npc.save();
}

void summon(Job& job, Entity ally, Entity against) {
    std::optional<Npc> npc = Npc::of(job, ally);
    if (!npc || ally == against || !is_fighter(npc->kind) || !is_its_own_master(ally)) return;
    const bool is_free = stance_of(npc->doing) == Stance::idle || npc->doing == Activity::watching;
    if (!is_free || npc->is_calm() || ally.get(leader) == against) return;
    if (react_to(*npc, against, Cause::called)) npc->save();
}

bool stands_by(Job& job, Entity ally, Behaviour kind, Entity victim) {
    const Outlook outlook{ally};
    return (kind == Behaviour::defend || outlook.is_kin(victim)) && outlook.is_friend(job, victim);
}

void call_for_help(const Npc& victim, Entity attacker) {
    const std::int32_t radius = victim.self.get(call_radius);
    if (radius <= 0) return;
    std::size_t called = 0;
    for (const Neighbour& one : neighbours(victim, radius)) {
        const Behaviour kind = one.critter.get(behaviour);
        if (!is_fighter(kind) || stance_of(one.critter.get(activity)) == Stance::attack) continue;
        if (++called > max_called) break;
        if (stands_by(victim.job, one.critter, kind, victim.self)) {
            summon(victim.job, one.critter, attacker);
        }
    }
}

/// A friendly NPC's stray shot starts no feud, and nobody turns on its leader.
bool is_forgiven(Job& job, Entity victim, Entity attacker) {
    if (victim.get(leader) == attacker) return true;
    return behaviour_of(job, attacker) != Behaviour::none &&
           attacker.get(stored_mind).target != victim && Outlook{victim}.is_friend(job, attacker);
}

void on_struck(Job& job, Entity victim, std::optional<Entity> attacker) {
    if (!attacker || attacker == victim || !attacker->exists() || !attacker->is(critters::type)) {
        return;
    }
    if (!is_forgiven(job, victim, *attacker)) raise_alarm(job, victim, *attacker);
}

void on_condition_changed(Job& job, Entity critter, critters::Condition /*was*/) {
    if (is_able(critter)) return;
    if (critter.get(behaviour) == Behaviour::none && critter.get(activity) == Activity::none) {
        return;
    }
    std::optional<Npc> npc = Npc::of(job, critter);
    if (!npc) return;
    npc->let_go(Loss::unable);
    npc->halt();
    npc->settle();
    npc->save();
}

}  // namespace

void raise_alarm(Job& job, Entity victim, Entity attacker) {
    std::optional<Npc> npc = Npc::of(job, victim);
    const std::optional<Cell> there = npc ? npc->place_of(attacker) : std::nullopt;
    if (!npc || !there) return;
    if (is_its_own_master(victim)) feel(*npc, attacker, *there);
    call_for_help(*npc, attacker);
    for (const Entity one : followers_on(victim, npc->map)) summon(job, one, attacker);
    for (const Entity one : followers_on(attacker, npc->map)) summon(job, one, victim);
}

void provide_alarm(Module& module) {
    module.on(combat::damaged,
              [](Job& job, Entity victim, std::optional<Entity> attacker, std::int64_t /*damage*/,
                 const combat::Harm& /*harm*/) { on_struck(job, victim, attacker); });
    module.on(combat::missed, on_struck);
    module.on(critters::condition_changed, on_condition_changed);
}

}  // namespace strake::ai
