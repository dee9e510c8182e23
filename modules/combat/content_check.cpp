// What the bounds of single keys cannot say about combat's content.
#include <strake/api/combat.hpp>
#include <strake/api/content/doubts.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/items/yield_check.hpp>

#include "parts.hpp"

namespace strake::combat {
namespace {

using content::Rule;
using content::Rules;

void check_names(Rules& rules, const Rule& rule,
                 const Property<std::vector<content::Reference>>& names, const EntityType& type) {
    for (const content::Reference& one : rule.get(names)) rules.expect(rule, names, one.name, type);
}

void check_weapon(Rules& rules, const Rule& rule) {
    check_names(rules, rule, inflicts, buff_type);
    if (const auto round = rule.get(ammo)) rules.expect(rule, ammo, round->name, items::type);
    if (rule.get(spread) > rule.get(damage)) {
        rules.reject(rule, "has more combat.spread than combat.damage");
    }
    if (const double speed = rule.get(projectile_speed); speed > 0 && speed < 1) {
        rules.reject(rule, "needs a combat.projectile_speed of 0 or at least 1");
    }
}

void check_item(Rules& rules, const Rule& item) {
    check_weapon(rules, item);
    check_names(rules, item, grants, buff_type);
    check_names(rules, item, cures, buff_type);
    if (!item.get(thrown)) return;
    if (item.get(projectile_speed) <= 0) {
        rules.reject(item, "is thrown, and so needs a combat.projectile_speed");
    }
    if (item.get(ammo)) rules.reject(item, "is thrown, and so cannot have combat.ammo");
}

void check_critter(Rules& rules, const Rule& critter) {
    check_weapon(rules, critter);
    check_names(rules, critter, zones, zone_type);
    items::check_yields(rules, critter, loot);
    if (const auto point = critter.get(respawn_point)) {
        rules.expect(critter, respawn_point, point->map.name, maps::type);
    }
    if (const std::int64_t most = critter.get(max_health);
        most > 0 && critter.get(knock_out_at) >= most) {
        rules.reject(critter, "needs a combat.knock_out_at below its combat.max_health");
    }
    const std::optional<content::Reference> name = critter.get(remains);
    if (!name) return;
    const std::optional<Rule> box = rules.expect(critter, remains, name->name, items::type);
    if (box &&
        (!box->get(items::container) || !box->get(items::fixed) || box->get(items::stackable))) {
        rules.reject(critter, "needs combat.remains that are a fixed container and do not stack");
    }
}

void check_all(Rules& rules) {
    for (const Rule& item : rules.of(items::type)) check_item(rules, item);
    for (const Rule& critter : rules.of(critters::type)) check_critter(rules, critter);
    for (const Rule& buff : rules.of(buff_type)) {
        if (buff.get(periodic_damage) > 0 && buff.get(period) > buff.get(duration)) {
            rules.reject(buff, "would end before its first combat.period is over");
        }
    }
}

void doubt_zones(const Rules& rules, content::Doubts& doubts) {
    content::Words slots;
    for (const Rule& critter : rules.of(critters::type)) {
        for (const auto& [slot, audience] : critter.get(items::slots)) slots.push_back(slot);
    }
    std::ranges::sort(slots);
    for (const Rule& zone : rules.of(zone_type)) {
        for (const std::string& slot : zone.get(covered_by)) {
            doubts.expect_among(zone, covered_by.name, slot, slots, "is no critter's slot");
        }
    }
}

}  // namespace

void provide_content_check(Module& module) {
    content::check_with(module, "combat", check_all);
    content::doubt_with(module, "combat", doubt_zones);
}

}  // namespace strake::combat
