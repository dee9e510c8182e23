#include "meters.hpp"

#include <cmath>

#include "buffs.hpp"
#include "hurts.hpp"

namespace strake::combat {
namespace {

/// Not stored, for `retune` sets it again when a critter comes from disk.
constexpr Operation<void(Entity)> starve{"combat.starve"};
/// `starving` has been raised since it last had food.
constexpr Property<bool> famished{
    "combat.famished", Audience::server, Storage::durable, {}, content::forbidden};

constexpr std::array all_vitals{Vital::health, Vital::stamina, Vital::food};
constexpr std::array meter_keys{&health, &stamina, &food};
constexpr std::array maximum_keys{&max_health, &max_stamina, &max_food};

const Property<std::optional<Meter>>& meter_of(Vital vital) {
    return *meter_keys.at(static_cast<std::size_t>(vital));
}

std::int64_t maximum_of(Entity critter, Vital vital) {
    return critter.get(*maximum_keys.at(static_cast<std::size_t>(vital)));
}

bool has_no_food(const Job& job, Entity critter) {
    return critter.get(max_food) > 0 && level(job, critter, Vital::food) <= 0;
}

bool is_living_in_world(Entity critter) {
    return critter.holder() && !is_dead(critter);
}

void write_meter(const Job& job, Entity critter, Vital vital, double wanted, double rate) {
    const auto most = static_cast<double>(maximum_of(critter, vital));
    if (most > 0 && (wanted < most || rate < 0)) {
        critter.set(meter_of(vital), Meter{std::clamp(wanted, 0.0, most), job.now(), rate});
    } else if (critter.get(meter_of(vital))) {
        critter.reset(meter_of(vital));
    }
}

void set_rate(const Job& job, Entity critter, Vital vital, double rate) {
    const std::optional<Meter> meter = critter.get(meter_of(vital));
    if (meter && meter->rate == rate) return;
    write_meter(job, critter, vital, level(job, critter, vital), rate);
}

/// An NPC on a safe map starves without a timer, so that it costs nothing for ever.
bool is_worth_starving(const Job& job, Entity critter) {
    return critter.get(starvation) > 0 && critter.get(max_health) > 0 &&
           (!is_on_safe_map(critter) || is_played(job, critter));
}

void watch_food(const Job& job, Entity critter) {
    if (critter.get(max_food) <= 0 || !is_living_in_world(critter)) {
        job.cancel(critter, starve.name);
        return;
    }
    const double left = level(job, critter, Vital::food);
    if (left <= 0) {
        if (!critter.get(famished)) {
            job.schedule({}, starve, critter);
        } else if (is_worth_starving(job, critter) && !job.due(critter, starve.name)) {
            job.schedule({.delay = Millis{critter.get(period)}}, starve, critter);
        }
        return;
    }
    if (critter.get(famished)) critter.reset(famished);
    const double rate = critter.get(hunger);
    if (rate <= 0) {
        job.cancel(critter, starve.name);
        return;
    }
    const double wait =
        std::clamp(std::ceil(left / rate * 1000), 1.0, static_cast<double>(max_time.count()));
    job.schedule({.delay = Millis{static_cast<std::int64_t>(wait)}}, starve, critter);
}

void suffer_hunger(Job& job, Entity critter) {
    const bool is_empty = is_living_in_world(critter) && has_no_food(job, critter);
    const bool has_begun = critter.get(famished);
    if (is_empty && !has_begun) {
        critter.set(famished, true);
        job.raise(starving, critter);
    }
    retune(job, critter);
    if (is_empty && has_begun) {
        wear_down(job, critter, critter.get(starvation), {.cause = "starving"});
    }
}

std::int64_t adjust(Job& job, Entity critter, Vital vital, std::int64_t amount) {
    if (amount < -max_amount || amount > max_amount) {
        refuse("out_of_range", "an amount is from ", -max_amount, " to ", max_amount, ", not ",
               amount);
    }
    if (is_dead(critter.expect(critters::type))) {
        refuse("already_dead", "critter ", critter.id(), " is dead");
    }
    const double before = level(job, critter, vital);
    add_level(job, critter, vital, amount);
    retune(job, critter);
    return std::llround(level(job, critter, vital) - before);
}

Status status_of(Job& job, Entity critter) {
    const auto whole = [&](Vital vital) {
        return static_cast<std::int64_t>(level(job, critter.expect(critters::type), vital));
    };
    return {whole(Vital::health),     critter.get(max_health), whole(Vital::stamina),
            critter.get(max_stamina), whole(Vital::food),      critter.get(max_food),
            critter.get(buffs)};
}

}  // namespace

double level(const Job& job, Entity critter, Vital vital) {
    return level_of(critter.get(meter_of(vital)), maximum_of(critter, vital), job.now());
}

double rate_of(const Job& job, Entity critter, Vital vital) {
    if (!is_living_in_world(critter)) return 0;
    if (vital == Vital::food) return 0 - critter.get(hunger);
    if (vital == Vital::health && has_no_food(job, critter)) return 0;
    const Property<double>& source = vital == Vital::health ? regeneration : recovery;
    return std::max(critter.get(source) + from_buffs(job, critter, source), 0.0);
}

void set_level(const Job& job, Entity critter, Vital vital, double wanted) {
    write_meter(job, critter, vital, wanted, rate_of(job, critter, vital));
}

void add_level(const Job& job, Entity critter, Vital vital, std::int64_t amount) {
    if (amount == 0) return;
    set_level(job, critter, vital, level(job, critter, vital) + static_cast<double>(amount));
}

void retune(const Job& job, Entity critter) {
    for (const Vital vital : all_vitals) {
        set_rate(job, critter, vital, rate_of(job, critter, vital));
    }
    watch_food(job, critter);
}

void freeze(const Job& job, Entity critter) {
    for (const Vital vital : all_vitals) set_rate(job, critter, vital, 0);
    job.cancel(critter, starve.name);
}

void fill_meters(const Job& job, Entity critter) {
    for (const Vital vital : all_vitals) critter.reset(meter_of(vital));
    retune(job, critter);
}

void provide_meters(Module& module) {
    module.declare(critters::type, max_health, max_stamina, max_food, regeneration, recovery,
                   hunger, starvation, period, health, stamina, food, famished);
    module.declare(starving);
    module.provide(starve, suffer_hunger);
    module.provide(status, status_of);
    module.provide(add_stamina, [](Job& job, Entity critter, std::int64_t amount) {
        return adjust(job, critter, Vital::stamina, amount);
    });
    module.provide(add_food, [](Job& job, Entity critter, std::int64_t amount) {
        return adjust(job, critter, Vital::food, amount);
    });
    module.on(critters::transferred, [](Job& job, Entity critter, Entity /*from*/) {
        if (critter.get(famished)) watch_food(job, critter);
    });
}

}  // namespace strake::combat
