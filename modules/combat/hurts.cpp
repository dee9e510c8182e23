#include "hurts.hpp"

#include "fates.hpp"
#include "meters.hpp"

namespace strake::combat {
namespace {

void expect_hurtable(Entity critter, std::int64_t amount) {
    if (amount < 0 || amount > max_amount) {
        refuse("out_of_range", "an amount is from 0 to ", max_amount, ", not ", amount);
    }
    if (critter.expect(critters::type).get(max_health) <= 0) {
        refuse("invulnerable", "critter ", critter.id(), " has no combat.max_health");
    }
    if (is_dead(critter)) refuse("already_dead", "critter ", critter.id(), " is dead");
}

std::int64_t hurt_critter(Job& job, Entity critter, std::int64_t amount,
                          std::optional<Entity> attacker, std::optional<std::string_view> cause) {
    expect_hurtable(critter, amount);
    if (attacker) attacker->expect(critters::type);
    return inflict(job, critter, amount, {attacker, std::string{cause.value_or("")}});
}

std::int64_t heal_critter(Job& job, Entity critter, std::optional<std::int64_t> amount) {
    expect_hurtable(critter, amount.value_or(0));
    const std::int64_t before = health_of(critter, job.now());
    add_level(job, critter, Vital::health, amount.value_or(critter.get(max_health)));
    return health_of(critter, job.now()) - before;
}

}  // namespace

std::int64_t inflict(const Job& job, Entity victim, std::int64_t amount, const Harm& harm,
                     bool stunning) {
    const std::int64_t dealt = consult(job, damaging, victim, harm, amount).value_or(0);
    const std::int64_t had = std::max<std::int64_t>(health_of(victim, job.now()), 1);
    const bool is_felling = dealt >= had;
    const std::int64_t lost = std::clamp<std::int64_t>(dealt, 0, stunning ? had - 1 : had);
    add_level(job, victim, Vital::health, -lost);
    job.raise(damaged, victim, harm.attacker, lost, harm);
    show(job, victim, "combat.hurt",
         {{"damage", lost}, {"zone", harm.zone ? View{*harm.zone} : View{}}});
    if (lost == had) {
        befall(job, victim, Condition::dead, harm.attacker);
    } else if (is_felling || (lost > 0 && had - lost <= victim.get(knock_out_at))) {
        befall(job, victim, Condition::knocked_out, harm.attacker);
    }
    return lost;
}

void wear_down(const Job& job, Entity victim, std::int64_t amount, const Harm& harm) {
    if (amount <= 0 || victim.get(max_health) <= 0 || is_dead(victim)) return;
    if (victim.holder() && !is_on_safe_map(victim)) inflict(job, victim, amount, harm);
}

void provide_hurts(Module& module) {
    module.declare(damaging);
    module.declare(damaged);
    module.provide(hurt, hurt_critter);
    module.provide(heal, heal_critter);
}

}  // namespace strake::combat
