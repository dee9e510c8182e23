// Keeps fighting within play, and players within their arena.
#include <functional>

#include <strake/api/combat.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/maps/placement.hpp>

#include "parts.hpp"
#include "stays.hpp"

namespace strake::rounds {
namespace {

/// Empty, after one read, for a critter that is in no round.
std::optional<Match> match_of(const Settings& settings, Job& job, Entity critter) {
    if (!critter.is(critters::type) || critter.get(stay.name).is_nil()) return std::nullopt;
    return Match::find(job, settings);
}

void keep_peace(const Settings& settings, Job& job, Entity attacker, Entity target) {
    const std::optional<Match> match = Match::find(job, settings);
    if (!match) return;
    for (const Entity critter : {attacker, target}) {
        const std::optional<Member> entry = match->member(critter);
        if (entry && (!entry->team || entry->out || match->round().phase != Phase::play)) {
            refuse("not_in_play", "there is no fighting outside a round");
        }
    }
}

maps::Place respawn_place(const Settings& settings, Job& job, Entity critter, maps::Place usual) {
    const std::optional<Match> match = match_of(settings, job, critter);
    if (!match) return usual;
    const std::optional<Member> entry = match->member(critter);
    const std::optional<Entity> arena = match->arena();
    if (!entry || !entry->team || !arena) return usual;
    if (entry->out) refuse("out", "the dead are out until the round is over");
    return spawn_of(*arena, *entry->team, static_cast<std::size_t>(job.random(0, max_members - 1)));
}

/// Whatever walked out would outlast the round.
maps::Place confine(const Settings& settings, Job& job, Entity walker, maps::Place to) {
    const std::optional<Match> match = Match::find(job, settings);
    const std::optional<Entity> arena = match ? match->arena() : std::nullopt;
    if (!arena) return to;
    const auto is_inside = [&](std::optional<Entity> map) {
        return map && (map == arena || map->holder() == arena);
    };
    if (is_inside(walker.holder()) && !is_inside(to.map)) {
        refuse("confined", "no warp leads out of an arena");
    }
    return to;
}

}  // namespace

void provide_guards(Module& module, const Settings& settings) {
    if (settings.mode.empty()) return;
    module.on(combat::may_attack, std::bind_front(keep_peace, std::cref(settings)));
    module.on(combat::respawning, std::bind_front(respawn_place, std::cref(settings)));
    module.on(combat::respawned, [&settings](Job& job, Entity critter) {
        if (const auto match = match_of(settings, job, critter)) supply(*match, critter);
    });
    module.on(maps::warping, std::bind_front(confine, std::cref(settings)));
}

}  // namespace strake::rounds
