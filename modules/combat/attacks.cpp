// Whether an attack is possible, and making it.
#include <cmath>

#include <strake/api/actions.hpp>
#include <strake/api/items/spending.hpp>
#include <strake/api/items/tools.hpp>
#include <strake/api/maps/reach.hpp>

#include "meters.hpp"
#include "parts.hpp"
#include "projectiles.hpp"

namespace strake::combat {
namespace {

/// One critter's attack on another, as it would be now.
class Attack {
public:
    Attack(const Job& job, const Ballistics& limits, Entity attacker, Entity target)
        : job_(job),
          limits_(limits),
          attacker_(attacker.expect(critters::type)),
          target_(target),
          weapon_(attacker) {
        size_up_weapon();
        objection_ = object_to_target();
        if (!objection_) objection_ = object_to_position();
        if (!objection_) objection_ = object_to_moment();
        if (objection_) prospect_.refusal = objection_->code;
    }

    const Prospect& prospect() const { return prospect_; }

    Outcome make(std::optional<std::string_view> zone) const {
        if (objection_) refuse(objection_->code, objection_->message);
        const Blow blow = make_blow(job_, attacker_, weapon_, target_, zone);
        if (job_.host().has(actions::cancel.name)) job_.call(actions::cancel, attacker_);
        attacker_.set(ready_at, job_.now() + Millis{weapon_.get(cooldown)});
        add_level(job_, attacker_, Vital::stamina, -weapon_.get(stamina_cost));
        turn_to_target();
        job_.raise(attacked, target_, attacker_);
        show(job_, attacker_, "combat.attack", {{"target", target_.id()}, {"weapon", blow.cause}});
        const std::optional<content::Reference> round = weapon_.get(ammo);
        if (prospect_.ranged) launch(job_, limits_, blow, weapon_);
        // Only now, for the weapon may be its own last round.
        if (round) items::spend(job_, attacker_, round->name, 1);
        if (prospect_.ranged) return Outcome::launched;
        return strike(job_, blow, target_) ? Outcome::hit : Outcome::missed;
    }

private:
    void size_up_weapon() {
        const std::optional<Entity> held = items::in_slot(attacker_, items::hand);
        if (held && held->get(damage) > 0) {
            weapon_ = *held;
            prospect_.weapon = held;
        }
        if (weapon_.get(damage) <= 0) return;
        prospect_.range = weapon_.get(range);
        prospect_.ranged = weapon_.get(projectile_speed) > 0;
        if (const auto round = weapon_.get(ammo)) {
            prospect_.ammo = items::count_spendable(attacker_, round->name);
        } else if (prospect_.weapon && weapon_.get(thrown)) {
            prospect_.ammo = weapon_.get(items::fixed) ? 0 : weapon_.get(items::stack);
        }
        prospect_.ready_in = std::max({attacker_.get(ready_at) - job_.now(), rest(), Millis{0}});
    }

    double missing_stamina() const {
        if (attacker_.get(max_stamina) <= 0) return 0;
        return static_cast<double>(weapon_.get(stamina_cost)) -
               level(job_, attacker_, Vital::stamina);
    }

    /// 0 also if no rest would be enough.
    Millis rest() const {
        const double missing = missing_stamina();
        if (missing <= 0 || weapon_.get(stamina_cost) > attacker_.get(max_stamina)) return {};
        const double rate = rate_of(job_, attacker_, Vital::stamina);
        if (rate <= 0) return {};
        const double wait = std::min(missing / rate * 1000, static_cast<double>(max_time.count()));
        return Millis{static_cast<std::int64_t>(std::ceil(wait))};
    }

    std::optional<Objection> object_to_target() const {
        if (!is_able(attacker_)) {
            return {{"unable", is_dead(attacker_) ? "you are dead" : "you are knocked out"}};
        }
        if (!maps::notices(attacker_, target_)) {
            return {{"unseen", cat("you see no entity ", target_.id())}};
        }
        const std::optional<Spot> spot = spot_of(attacker_);
        if (!spot || target_ == attacker_ || !target_.is(critters::type) || !spot_of(target_)) {
            return {{"bad_target", "only another critter can be attacked"}};
        }
        if (auto objection =
                protection_of(job_, spot->map, target_, attacker_.get(critters::faction),
                              is_played(job_, attacker_))) {
            return objection;
        }
        if (const auto veto = refusal_of([&] { job_.raise(may_attack, attacker_, target_); })) {
            return {{veto->code(), veto->what()}};
        }
        return std::nullopt;
    }

    std::optional<Objection> object_to_position() {
        if (prospect_.range <= 0) return {{"no_weapon", "you have nothing to attack with"}};
        if (prospect_.ammo == 0) return {{"no_ammo", "you have nothing left to shoot or throw"}};
        const std::int64_t gap = job_.call(maps::distance, attacker_, target_);
        if (gap > prospect_.range) {
            return {{"too_far", cat("it is ", gap, " cells away; you reach ", prospect_.range)}};
        }
        if (gap == 0) return std::nullopt;
        const bool is_clear =
            prospect_.ranged ? trace_line_of_fire()
                             : maps::is_within_reach(job_, attacker_, target_, prospect_.range);
        if (!is_clear) return {{"no_line", "something is in the way"}};
        return std::nullopt;
    }

    bool trace_line_of_fire() {
        const maps::Line line = job_.call(maps::trace, map(), cell_of(attacker_), cell_of(target_));
        if (std::ranges::count(line.entities, target_) == 0) return false;
        for (const Entity other : line.entities) {
            if (other == target_) break;
            if (other.is(critters::type) && is_able(other) && !ride_together(attacker_, other)) {
                prospect_.in_line.push_back(other);
            }
        }
        return true;
    }

    std::optional<Objection> object_to_moment() const {
        if (const Millis wait = attacker_.get(ready_at) - job_.now(); wait > Millis{0}) {
            return {{"too_soon", cat("you can attack again in ", wait.count(), " ms")}};
        }
        if (missing_stamina() > 0) return {{"too_tired", "you lack the stamina"}};
        if (prospect_.ranged && !has_room_in_the_air(map(), limits_)) {
            return {{"too_many_projectiles", "too much is in the air here; try again"}};
        }
        return std::nullopt;
    }

    void turn_to_target() const {
        const Cell from = cell_of(attacker_);
        const Cell to = cell_of(target_);
        if (from == to || critters::is_walking(attacker_)) return;
        const std::int32_t facing = facing_towards(maps::geometry_of(job_, map()), from, to);
        attempt([&] { job_.call(critters::face, attacker_, facing); });
    }

    // These two are for when `object_to_target` has found both on a map.
    Entity map() const { return attacker_.holder().value_or(attacker_); }
    static Cell cell_of(Entity critter) { return critter.get(maps::cell).value_or(Cell{}); }

    const Job& job_;
    const Ballistics& limits_;
    Entity attacker_;
    Entity target_;
    /// The attacker itself for its natural weapon.
    Entity weapon_;
    Prospect prospect_;
    std::optional<Objection> objection_;
};

}  // namespace

void provide_attacks(Module& module) {
    const Ballistics limits = provide_projectiles(module);
    for (const EntityType& armed : {critters::type, items::type}) {
        module.declare(armed, damage, spread, range, cooldown, stamina_cost, accuracy,
                       projectile_speed, ammo, stuns, inflicts);
    }
    module.declare(items::type, thrown);
    module.declare(critters::type, ready_at);
    module.declare(may_attack);
    module.declare(attacked);
    module.provide(attack, [limits](Job& job, Actor actor, Entity target,
                                    std::optional<std::string_view> zone) {
        return Attack{job, limits, actor, target}.make(zone);
    });
    module.provide(assess, [limits](Job& job, Entity attacker, Entity target) -> Prospect {
        return Attack{job, limits, attacker, target}.prospect();
    });
    module.provide(aim, [limits](Job& job, Actor actor, Entity target) {
        Prospect prospect = Attack{job, limits, actor, target}.prospect();
        std::erase_if(prospect.in_line, [&](Entity other) { return !maps::notices(actor, other); });
        return prospect;
    });
}

}  // namespace strake::combat
