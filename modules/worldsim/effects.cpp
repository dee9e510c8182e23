// What a story does to the world, and the critters that it has spawned.
#include <algorithm>

#include <strake/api/combat.hpp>
#include <strake/api/critters/near.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/players/door.hpp>

#include "plots.hpp"
#include "sites.hpp"

namespace strake::worldsim {
namespace {

constexpr auto cast = state<std::map<Entity, bool>>("worldsim.cast", Storage::durable);
/// Of a critter: the plot that spawned it.
constexpr auto cast_in = state<std::optional<Entity>>("worldsim.cast_in", Storage::durable);
/// Of a critter: its story has cleared it while it was dead.
constexpr auto cleared = state<bool>("worldsim.cleared", Storage::durable);

/// An operation, so that an effect that fails is undone as a whole.
constexpr Operation<void(Entity, Effect)> apply_effect{"worldsim.apply_effect"};

bool is_living(Entity critter) {
    return critter.exists() && critter.get(critters::condition) != critters::Condition::dead;
}

void spawn_cast(Job& job, Entity plot, const Spawning& wanted) {
    const std::optional<Site> site = find_site(job, wanted.site);
    const std::optional<Entity> map = site ? find_map(job, site->map) : std::nullopt;
    if (!site || !map) {
        refuse("unknown_map", "the map of '", wanted.site,
               "' is not in the world; list it in the setting maps.generate");
    }
    // Corpses stay in the cast, since they may rise again.
    for (const Entity member : plot.keys(cast)) {
        if (!member.exists()) plot.erase(cast, member);
    }
    const std::int64_t room = max_cast - std::ssize(plot.keys(cast));
    for (std::int64_t made = 0; made < std::min(wanted.count.value_or(1), room); ++made) {
        const Entity critter = job.call(critters::create_near, wanted.proto, *map, site->at);
        critter.set(cast_in, plot);
        plot.insert(cast, critter);
    }
}

void apply_one(Job& job, Entity plot, const Effect& effect) {
    if (effect.publish) job.call(publish, *effect.publish, View{effect.value}, effect.secret);
    if (effect.retract) job.call(retract, *effect.retract);
    if (effect.spawn) spawn_cast(job, plot, *effect.spawn);
    if (effect.clear.value_or(false)) clear_cast(plot);
    if (const auto& change = effect.shift)
        job.call(shift, change->faction, change->other, change->by);
    if (effect.announce && job.host().has(players::announce.name)) {
        job.call(players::announce, *effect.announce);
    }
}

void tell_plot(Job& job, Entity critter) {
    if (const std::optional<Entity> plot = critter.get(cast_in)) job.post({}, direct, *plot);
}

}  // namespace

void take_effect(Job& job, Entity plot, const std::vector<Effect>& effects) {
    for (const Effect& effect : effects) {
        try {
            job.call(apply_effect, plot, effect);
        } catch (const std::runtime_error& cause) {
            job.host().warn("an effect of the story '", plot.get(plot_story),
                            "' is left out: ", cause.what());
        }
    }
}

std::vector<Entity> living_cast(Entity plot) {
    std::vector<Entity> members = plot.keys(cast);
    std::erase_if(members, [](Entity member) { return !is_living(member); });
    return members;
}

void clear_cast(Entity plot) {
    for (const Entity member : plot.keys(cast)) {
        plot.erase(cast, member);
        if (is_living(member)) {
            member.destroy();
        } else if (member.exists()) {
            member.reset(cast_in);
            member.set(cleared, true);
        }
    }
}

void provide_effects(Module& module) {
    module.declare(plot_type, cast);
    module.declare(critters::type, cast_in, cleared);
    module.provide(apply_effect, apply_one);
    module.on(critters::finish, tell_plot);
    module.on(combat::respawned, [](Job& /*job*/, Entity critter) {
        if (critter.get(cleared)) critter.destroy();
    });
    module.on(critters::condition_changed,
              [](Job& job, Entity critter, critters::Condition) { tell_plot(job, critter); });
}

}  // namespace strake::worldsim
