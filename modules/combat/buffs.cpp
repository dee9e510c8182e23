#include "buffs.hpp"

#include "hurts.hpp"
#include "meters.hpp"

namespace strake::combat {
namespace {

/// (critter, buff, its source's id or 0). Each buff has one, for its next hurt or else its end.
constexpr Operation<void(Entity, std::string_view, Id)> run_buff{"combat.run_buff"};

std::string timer_of(std::string_view name) {
    return cat(run_buff.name, ":", name);
}

void keep_buff(const Job& job, Entity critter, std::string_view name, const Buff& buff, Id source) {
    critter.set(buffs, std::string{name}, buff);
    const std::string timer = timer_of(name);
    job.schedule({.delay = std::max(std::min(buff.next, buff.until) - job.now(), Millis{0}),
                  .key = timer,
                  .storage = Storage::durable},
                 run_buff, critter, name, source);
}

void apply_effects(const Job& job, Entity critter) {
    retune(job, critter);
    if (!critters::is_walking(critter)) return;
    // It makes the walk under way ask `critters::pace` again.
    const double speed = critter.get(critters::speed);
    attempt([&] { job.call(critters::set_speed, critter, speed); });
    if (critter.exists()) set_or_inherit(critter, critters::speed, speed);
}

void dose(Job& job, Entity critter, std::string_view name, std::optional<Entity> source) {
    const Prototype rule = job.prototype(buff_type, name);
    if (is_dead(critter.expect(critters::type))) {
        refuse("already_dead", "critter ", critter.id(), " is dead");
    }
    const std::optional<Buff> old = critter.get(buffs, std::string{name});
    if (!old && critter.get(buffs.name).size() >= max_buffs) {
        refuse("too_many_buffs", "a critter has at most ", max_buffs, " buffs");
    }
    job.raise(may_buff, critter, name);
    Buff buff{.stacks = old ? std::min(old->stacks + 1, rule.get(max_stacks)) : 1,
              .until = job.now() + Millis{rule.get(duration)}};
    if (rule.get(periodic_damage) == 0) {
        buff.next = buff.until;
    } else {
        // A further dose must not put the next hurt off.
        buff.next = old ? old->next : job.now() + Millis{rule.get(period)};
    }
    keep_buff(job, critter, name, buff, source ? source->id() : Id{0});
    job.raise(buff_changed, critter, name, buff.stacks);
    apply_effects(job, critter);
}

bool end_buff(const Job& job, Entity critter, std::string_view name) {
    if (!critter.expect(critters::type).contains(buffs, std::string{name})) return false;
    critter.erase(buffs, std::string{name});
    job.cancel(critter, timer_of(name));
    job.raise(buff_changed, critter, name, std::int64_t{0});
    apply_effects(job, critter);
    return true;
}

void advance_buff(Job& job, Entity critter, std::string_view name, Id source) {
    std::optional<Buff> buff = critter.get(buffs, std::string{name});
    if (!buff) return;
    if (!content::has_prototype(job, buff_type, name)) {
        end_buff(job, critter, name);
        return;
    }
    const Prototype rule = job.prototype(buff_type, name);
    const bool hurts_now = buff->next <= std::min(job.now(), buff->until);
    if (hurts_now) {
        // Hurts that fell due while it was out of the world are not made up for.
        const Millis step{rule.get(period)};
        buff->next += step * (((job.now() - buff->next) / step) + 1);
    }
    if (job.now() >= buff->until) {
        end_buff(job, critter, name);
    } else {
        keep_buff(job, critter, name, *buff, source);
    }
    if (!hurts_now || !critter.exists()) return;
    wear_down(job, critter, rule.get(periodic_damage) * buff->stacks,
              {if_present(job, source), std::string{name}});
}

double buffed_pace(Job& job, Entity critter, double speed) {
    if (critter.get(buffs.name).size() == 0) return speed;
    const auto percent = static_cast<double>(100 + from_buffs(job, critter, speed_bonus));
    return std::clamp(speed * percent / 100, 0.0, critters::speed.bounds.high);
}

}  // namespace

void give_buffs(const Job& job, Entity critter, const std::vector<content::Reference>& names,
                std::optional<Entity> source) {
    for (const content::Reference& buff : names) {
        attempt([&] { job.call(add_buff, critter, buff.name, source); });
    }
}

void clear_buffs(const Job& job, Entity critter) {
    for (const std::string& name : critter.keys(buffs)) {
        if (critter.exists()) end_buff(job, critter, name);
    }
}

void provide_buffs(Module& module) {
    module.define(buff_type);
    module.declare(buff_type, duration, max_stacks, damage_bonus, speed_bonus, periodic_damage,
                   period, armour, regeneration, recovery);
    module.declare(critters::type, buffs);
    module.declare(may_buff);
    module.declare(buff_changed);
    module.provide(add_buff, dose);
    module.provide(remove_buff, end_buff);
    module.provide(run_buff, advance_buff);
    module.on(critters::pace, buffed_pace);
}

}  // namespace strake::combat
