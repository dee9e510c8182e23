#include "targets.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "attitudes.hpp"
#include "perception.hpp"

namespace strake::ai {
namespace {

/// How many of those around it one look judges.
constexpr std::size_t max_judged = 24;

Opening::Kind kind_of_refusal(std::string_view code) {
    using enum Opening::Kind;
    constexpr std::array<std::pair<std::string_view, Opening::Kind>, 8> known{
        {{"too_soon", cooling},
         {"too_many_projectiles", cooling},
         {"too_tired", exhausted},
         {"too_far", too_far},
         {"no_line", no_line},
         {"no_ammo", no_ammo},
         {"no_weapon", harmless},
         {"unseen", harmless}}};
    for (const auto& [name, kind] : known) {
        if (name == code) return kind;
    }
    return forbidden;
}

/// `none` if it leaves the other alone.
Activity first_reaction(const Npc& npc, Entity other, Cell there, Cause cause) {
    const Activity evasion =
        cause != Cause::called && is_able(other) ? Activity::fleeing : Activity::none;
    if (!is_fighter(npc.kind) || is_cowed(npc)) return evasion;
    if (is_down(npc, other)) return Activity::none;
    // Or else anybody could kill it at leisure from where it may not go.
    const Activity helpless = cause == Cause::hurt ? evasion : Activity::none;
    if (!npc.leash_allows(there)) return helpless;
    const Opening::Kind opening = opening_on(npc, other).kind;
    if (opening == Opening::Kind::forbidden) return helpless;
    if (opening == Opening::Kind::no_ammo) return evasion;
    const bool warns = cause == Cause::seen && npc.kind != Behaviour::hostile;
    return warns ? Activity::watching : Activity::fighting;
}

}  // namespace

Opening opening_on(const Npc& npc, Entity target) {
    if (!npc.job.host().has(combat::assess.name)) return {};
    combat::Prospect prospect = npc.job.call(combat::assess, npc.self, target);
    const auto kind = prospect.refusal ? kind_of_refusal(*prospect.refusal) : Opening::Kind::ready;
    return {kind, std::move(prospect)};
}

bool is_cowed(const Npc& npc) {
    const std::int32_t percent = npc.self.get(flees_below);
    if (percent <= 0 || !npc.job.host().has(combat::status.name)) return false;
    const combat::Status state = npc.job.call(combat::status, npc.self);
    return state.health * 100 < state.max_health * percent;
}

bool is_down(const Npc& npc, Entity target) {
    const critters::Condition state = target.get(critters::condition);
    return state == critters::Condition::dead ||
           (state == critters::Condition::knocked_out && npc.self.get(spares));
}

void take_on(Npc& npc, Entity target, Cause cause, Activity first) {
    npc.job.raise(may_target, npc.self, target, cause);
    if (npc.kind != Behaviour::none && !npc.self.get(home)) npc.make_home_here();
    if (npc.mind.target != target) {
        npc.let_go(cause == Cause::ordered ? Loss::ordered : Loss::distracted);
        npc.job.raise(targeted, npc.self, target, cause);
    }
    npc.doing = first;
    npc.mind.target = target;
    npc.mind.cause = cause;
    npc.mind.last_known = npc.place_of(target).value_or(npc.here);
    npc.mind.until = npc.after(first == Activity::watching ? alert_time : patience);
    npc.mind.tires = npc.after(chase_time);
    npc.halt();
    npc.face(npc.mind.last_known);
}

void break_off(Npc& npc) {
    npc.doing = Activity::fleeing;
    npc.mind.until = npc.after(patience);
}

bool react_to(Npc& npc, Entity other, Cause cause) {
    const std::optional<Cell> there = npc.place_of(other);
    if (!there) return false;
    const Activity first = first_reaction(npc, other, *there, cause);
    if (first == Activity::none) return false;
    return attempt([&] { take_on(npc, other, cause, first); });
}

bool spot_enemy(Npc& npc) {
    if (!is_watchful(npc.kind) || npc.is_calm()) return false;
    std::vector<Neighbour> around = neighbours(npc, npc.self.get(maps::sight));
    if (around.empty()) return false;
    const Outlook outlook{npc.self};
    if (around.size() > max_judged) {
        // A crowd of friends must not hide an enemy.
        std::ranges::stable_partition(
            around, [&](const Neighbour& one) { return outlook.inborn(one.critter) < 0; });
        around.resize(max_judged, around.front());
    }
    for (const Neighbour& one : around) {
        if (outlook.is_enemy(npc.job, one.critter) && can_see(npc, one.critter) &&
            react_to(npc, one.critter, Cause::seen)) {
            return true;
        }
    }
    return false;
}

}  // namespace strake::ai
