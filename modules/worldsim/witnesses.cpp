// The memories that need no script: of theft and of attacks.
#include <strake/api/combat.hpp>
#include <strake/api/critters/activity.hpp>
#include <strake/api/items/events.hpp>
#include <strake/api/maps.hpp>

#include "parts.hpp"

namespace strake::worldsim {
namespace {

using Reaction = Property<std::optional<content::Reference>>;

bool can_see(Job& job, Entity witness, Entity map, Entity other, Cell at) {
    if (!critters::is_able(witness)) return false;
    if (job.call(maps::distance, witness, other) > witness.get(maps::sight)) return false;
    if (witness.get(maps::sees_through)) return true;
    const Cell from = witness.get(maps::cell).value_or(at);
    const maps::Line line = job.call(maps::trace, map, from, at, std::uint8_t{closed_to_sight});
    return !line.stopped_at || line.stopped_at == at;
}

/// The critters that `cares` picks and that see `culprit`.
template <class Cares>
std::vector<Entity> witnesses_of(Job& job, Entity culprit, const Cares& cares) {
    const std::optional<Entity> map = culprit.holder();
    const std::optional<Cell> at = culprit.get(maps::cell);
    if (!map || !at || culprit.get(maps::concealed)) return {};
    std::vector<Entity> found = job.call(maps::near, *map, *at, maps::max_sight);
    std::erase_if(found, [&](Entity one) {
        return one == culprit || !one.is(critters::type) || !cares(one) ||
               !can_see(job, one, *map, culprit, *at);
    });
    return found;
}

void react(Job& job, Entity npc, const Reaction& reaction, Entity culprit) {
    const std::optional<content::Reference> kind = npc.get(reaction);
    if (kind && find_rule(job, memory_type, kind->name)) {
        job.call(remember, npc, culprit, kind->name);
    }
}

bool is_owner(Entity critter, std::string_view name) {
    return critter.proto().view() == name || critter.get(critters::faction) == name;
}

std::vector<Entity> catch_thief(Job& job, Entity thief, std::string_view robbed) {
    if (is_owner(thief.expect(critters::type), robbed) || robbed.empty()) return {};
    const std::vector<Entity> owners =
        witnesses_of(job, thief, [&](Entity one) { return is_owner(one, robbed); });
    for (const Entity npc : owners) {
        react(job, npc, on_theft, thief);
        job.raise(theft_seen, npc, thief);
    }
    return owners;
}

/// That of the goods, or else of the innermost container around them that has one.
std::string owner_of_taken(const Job& job, Entity taker, const items::Change& change) {
    // Stacks merge and split only with equal values, so the taker's says what the source did.
    const std::optional<Entity> goods = job.find(change.into.value_or(change.item));
    std::string name = goods ? goods->get(owner) : "";
    std::optional<Entity> around = job.find(change.from.value_or(0));
    for (; around && around->is(items::type); around = around->holder()) {
        if (name.empty()) name = around->get(owner);
    }
    return around == taker ? "" : name;
}

/// What the game's own code hands over, as in a sale, is no theft.
void watch_goods(Job& job, Entity holder, const items::Change& change) {
    if (change.to != holder.id() || !change.from) return;
    const Job::Origin origin = job.origin();
    if (origin.operation != items::pick_up.name || origin.actor != holder.id()) return;
    const std::string robbed = owner_of_taken(job, holder, change);
    if (!robbed.empty()) catch_thief(job, holder, robbed);
}

void watch_attack(Job& job, Entity victim, Entity attacker) {
    if (victim == attacker || !attacker.exists() || !attacker.is(critters::type)) return;
    react(job, victim, on_attack, attacker);
    const std::string side = victim.get(critters::faction);
    if (side.empty()) return;
    const auto is_ally = [&](Entity one) {
        return one != victim && !one.get(on_ally_attacked.name).is_nil() &&
               one.get(critters::faction) == side;
    };
    for (const Entity ally : witnesses_of(job, attacker, is_ally)) {
        react(job, ally, on_ally_attacked, attacker);
    }
}

}  // namespace

void provide_witnesses(Module& module) {
    module.declare(critters::type, on_theft, on_attack, on_ally_attacked);
    module.declare(items::type, owner);
    module.declare(theft_seen);
    module.provide(report_theft, catch_thief);
    module.on(items::moved, watch_goods);
    module.on(combat::attacked, watch_attack);
}

}  // namespace strake::worldsim
