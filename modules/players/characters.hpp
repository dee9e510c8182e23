// Making an account's character, and putting it on a map and taking it off.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <strake/api/players.hpp>
#include <strake/module.hpp>

namespace strake::players {

/// What a new character is made of.
struct Start {
    std::string prototype;
    std::string map;
    std::map<std::string, std::int64_t> items;
};

/// Reads the settings, has them checked before the start, and declares what this file keeps.
const Start& declare_characters(Module& module);

/// The account's one character, made if it has none.
Entity character_of(Job& job, const Start& start, Entity owner);
bool is_character(Entity entity);

/// Where it left, or at the start if that map has gone. One that has a holder stays there.
void spawn(Job& job, const Start& start, Entity character);
/// Takes it off its map, with all that it holds, and remembers the place, unless a hook objects.
/// No other module can make it fail.
void despawn(Job& job, Entity character);

}  // namespace strake::players
