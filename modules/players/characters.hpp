// Making an account's character, and putting it into the world and taking it out.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "player.hpp"

namespace strake::players {

/// Of a character that is on no map: where it last stood.
inline constexpr Property<std::optional<maps::Place>> last_place{
    "players.last_place", Audience::server, Storage::durable, {}, content::forbidden};
/// Of a character that left the world while it travelled.
inline constexpr Property<std::optional<Entity>> last_group{
    "players.last_group", Audience::server, Storage::durable, {}, content::forbidden};

/// What a new character is made of.
struct Start {
    std::string prototype;
    std::string map;
    std::map<std::string, std::int64_t> items;
};

/// Reads the settings, has them checked before the start, and declares what this file keeps.
const Start& declare_characters(Module& module);

/// Refuses with `no_start_map`.
maps::Place start_place(const Job& job, const Start& start);
/// Empty off a map.
std::optional<maps::Place> place_of(Entity entity);

/// It need not be live: only its id is known.
std::optional<Entity> character_of(const Job& job, Entity owner);
/// At the start place.
Entity make_character(const Job& job, const Start& start, Entity owner);

/// Where it left, or at the start if that map has gone or is unloaded. One that has a holder stays
/// there.
void spawn(const Job& job, const Start& start, Entity critter);
/// Takes it off its map or out of its group, with all that it holds, and remembers the place,
/// unless a hook objects. No other module can make it fail.
void despawn(const Job& job, Entity critter);

}  // namespace strake::players
