// The content keys of an NPC. How far it sees is `maps::sight`, and its side `critters::faction`.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <strake/cell.hpp>
#include <strake/declarations.hpp>

namespace strake::ai {

enum class Behaviour : std::uint8_t {
    /// Only obeys orders.
    none,
    /// Strolls, looks at nobody, and runs when it is hurt.
    wander,
    /// Also runs from the enemies that it sees.
    flee,
    /// Attacks its enemies and its prey, after a warning.
    hunt,
    /// Attacks its enemies after a warning, and whoever hurts a friend.
    defend,
    /// Keeps near a leader, and joins its fights.
    follow,
    /// Attacks all but its friends, at once.
    hostile
};
constexpr std::array<std::string_view, 7> names_of(Behaviour /*tag*/) {
    return {"none", "wander", "flee", "hunt", "defend", "follow", "hostile"};
}

namespace detail {
constexpr Property<std::int32_t> number(Name name, std::int32_t fallback, Bounds bounds) {
    return {name, Audience::server, Storage::durable, fallback, {}, bounds};
}
constexpr Property<std::vector<std::string>> factions(Name name) {
    return {name, Audience::server, Storage::durable, {}, {}, {0, 64}};
}
inline constexpr Bounds time{0, 86'400'000};
}  // namespace detail

inline constexpr Property<Behaviour> behaviour{"ai.behaviour", Audience::server, Storage::durable};

/// By default, where it first thinks on each map.
inline constexpr Property<std::optional<Cell>> home{"ai.home", Audience::server, Storage::lazy};
/// It strolls this many columns and rows from home.
inline constexpr auto wander_radius = detail::number("ai.wander_radius", 5, {0, 256});
/// The chance that it sets off, each second that it stands idle.
inline constexpr auto restlessness = detail::number("ai.restlessness", 70, {0, 100});
/// It chases nobody who is farther than this from its home, or from its leader.
inline constexpr auto leash = detail::number("ai.leash", 20, {0, 16'384});
inline constexpr auto follow_distance = detail::number("ai.follow_distance", 2, {1, 64});

/// In a list of factions: any other, or none.
inline constexpr std::string_view anybody = "*";
/// Its own faction and its leader are friends too.
inline constexpr auto friends = detail::factions("ai.friends");
inline constexpr auto enemies = detail::factions("ai.enemies");
/// Of a hunter. Those of them that `flee` know it for an enemy.
inline constexpr auto prey = detail::factions("ai.prey");
/// Whom it regards this badly, or worse, is an enemy.
inline constexpr auto enemy_at = detail::number("ai.enemy_at", -50, {-100, 0});
/// How far its call for help carries, through walls too.
inline constexpr auto call_radius = detail::number("ai.call_radius", 8, {0, 64});

/// How long it watches an enemy before it attacks.
inline constexpr auto alert_time = detail::number("ai.alert_time", 1000, detail::time);
/// How long it waits at the last known place, or stays afraid of what it no longer sees.
inline constexpr auto patience = detail::number("ai.patience", 4000, detail::time);
/// How long it chases without getting to strike.
inline constexpr auto chase_time = detail::number("ai.chase_time", 15'000, detail::time);
/// How long it is tired.
inline constexpr auto rest_time = detail::number("ai.rest_time", 4000, detail::time);

/// With less than this percentage of its health, it flees instead of fighting.
inline constexpr auto flees_below = detail::number("ai.flees_below", 0, {0, 100});
/// It leaves the knocked out alone.
inline constexpr Property<bool> spares{"ai.spares", Audience::server, Storage::durable};
/// How far it goes for cover between two shots.
inline constexpr auto cover_radius = detail::number("ai.cover_radius", 3, {0, 6});

}  // namespace strake::ai
