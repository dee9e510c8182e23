#include "blows.hpp"

#include <strake/api/items/tools.hpp>

#include "buffs.hpp"
#include "hurts.hpp"

namespace strake::combat {
namespace {

std::int64_t with_bonus(std::int64_t amount, std::int64_t percent) {
    const std::int64_t factor = std::max<std::int64_t>(100 + percent, 0);
    return std::clamp<std::int64_t>(((amount * factor) + 50) / 100, 0, max_amount);
}

/// Those whose prototypes exist.
std::vector<std::string> zones_of(const Job& job, Entity critter) {
    std::vector<std::string> names;
    for (content::Reference& zone : critter.get(zones)) {
        if (content::has_prototype(job, zone_type, zone.name)) {
            names.push_back(std::move(zone.name));
        }
    }
    return names;
}

std::optional<std::string> draw_zone(const Job& job, const std::vector<std::string>& names) {
    std::int64_t total = 0;
    for (const std::string& name : names) total += job.prototype(zone_type, name).get(share);
    if (total <= 0) return std::nullopt;
    std::int64_t drawn = job.random(1, total);
    for (const std::string& name : names) {
        drawn -= job.prototype(zone_type, name).get(share);
        if (drawn <= 0) return name;
    }
    return std::nullopt;
}

std::int64_t armour_at(const Job& job, Entity victim, const std::optional<std::string>& zone) {
    std::int64_t sum = victim.get(armour) + from_buffs(job, victim, armour);
    std::vector<std::string> slots;
    if (zone) slots = job.prototype(zone_type, *zone).get(covered_by);
    for (const Entity item : victim.children(items::type)) {
        const std::string_view slot = item.slot().view();
        if (slot.empty()) continue;
        if (zone ? std::ranges::count(slots, slot) > 0 : slot != items::hand) {
            sum += item.get(armour);
        }
    }
    return sum;
}

bool roll_hit(const Job& job, const Blow& blow, Entity victim, const Harm& harm) {
    std::int64_t chance = blow.accuracy;
    if (is_able(victim)) chance -= victim.get(evasion);
    if (harm.zone) chance -= job.prototype(zone_type, *harm.zone).get(aim_penalty);
    const std::optional<std::string_view> zone{harm.zone};
    chance = consult(job, aiming, victim, harm.attacker, zone, chance).value_or(0);
    return job.random(1, 100) <= chance;
}

}  // namespace

std::optional<Objection> protection_of(const Job& job, Entity map, Entity target,
                                       std::string_view faction, bool by_player) {
    if (target.get(max_health) <= 0) return {{"invulnerable", "that one cannot be hurt"}};
    if (is_dead(target)) return {{"already_dead", "that one is dead"}};
    if (map.get(safe)) return {{"safe_map", "nobody can be attacked here"}};
    if (by_player && !map.get(pvp) && is_played(job, target)) {
        return {{"no_pvp", "players cannot attack each other here"}};
    }
    if (!faction.empty() && !map.get(friendly_fire) && target.get(critters::faction) == faction) {
        return {{"same_faction", "that one is on your side"}};
    }
    return std::nullopt;
}

Blow make_blow(const Job& job, Entity attacker, Entity weapon, Entity target,
               std::optional<std::string_view> zone) {
    if (zone) {
        const std::vector<std::string> known = zones_of(job, target);
        if (std::ranges::count(known, *zone) == 0) {
            refuse("unknown_zone", "the target has ",
                   known.empty() ? "no zones" : "only the zones " + join(known, ", "));
        }
    }
    const std::int64_t width = std::clamp<std::int64_t>(weapon.get(spread), 0, max_amount);
    const std::int64_t rolled = weapon.get(damage) + job.random(-width, width);
    return {.attacker = attacker.id(),
            .target = target.id(),
            .faction = attacker.get(critters::faction),
            .by_player = is_played(job, attacker),
            .cause = std::string{weapon.proto().view()},
            .damage = with_bonus(rolled, from_buffs(job, attacker, damage_bonus)),
            .accuracy = weapon.get(accuracy),
            .stuns = weapon.get(stuns),
            .inflicts = weapon.get(inflicts),
            .zone = std::optional<std::string>{zone}};
}

bool strike(const Job& job, const Blow& blow, Entity victim) {
    const std::vector<std::string> known = zones_of(job, victim);
    Harm harm{if_present(job, blow.attacker), blow.cause};
    if (victim.id() == blow.target && blow.zone && std::ranges::count(known, *blow.zone) > 0) {
        harm.zone = blow.zone;
    }
    if (!roll_hit(job, blow, victim, harm)) {
        job.raise(missed, victim, harm.attacker);
        show(job, victim, "combat.missed");
        return false;
    }
    if (!harm.zone) harm.zone = draw_zone(job, known);
    const std::int64_t bonus =
        harm.zone ? job.prototype(zone_type, *harm.zone).get(damage_bonus) : 0;
    const std::int64_t amount = with_bonus(blow.damage, bonus) - armour_at(job, victim, harm.zone);
    if (inflict(job, victim, std::max<std::int64_t>(amount, 0), harm, blow.stuns) > 0) {
        give_buffs(job, victim, blow.inflicts, harm.attacker);
    }
    return true;
}

void provide_blows(Module& module) {
    module.define(zone_type);
    module.declare(zone_type, share, aim_penalty, covered_by, damage_bonus);
    module.declare(maps::type, safe, pvp, friendly_fire);
    module.declare(critters::type, armour, evasion, zones);
    module.declare(items::type, armour);
    module.declare(aiming);
    module.declare(missed);
}

}  // namespace strake::combat
