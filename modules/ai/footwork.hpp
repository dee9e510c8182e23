// Where an NPC in a fight goes. Every search here is a short one.
#pragma once

#include "attitudes.hpp"
#include "npc.hpp"

namespace strake::ai {

/// Sets off, or keeps on, until it is within `cut` steps. False if it is there or finds no way.
bool close_in(const Npc& npc, Cell goal, std::int32_t cut);

/// Sets off, or keeps on, away from a cell. It stays where it is cornered.
void run_from(const Npc& npc, Cell threat);

/// Sets off for the nearest cell within `cover_radius` that shots from `threat` do not reach.
bool take_cover(const Npc& npc, Cell threat);

/// Whether any of these is a critter that it does not want to hit.
bool has_bystander(const Npc& npc, const Outlook& outlook, const std::vector<Entity>& in_line);

/// Sets off for the nearest cell within `range` of `there` whose line to it has no bystander and
/// nothing with one of `flags`.
bool sidestep(const Npc& npc, Cell there, std::int64_t range, std::uint8_t flags);

/// If it shares its cell with its target or with an older critter, sets off for a neighbouring cell
/// that has none and is within `range` of `there`.
bool make_room(const Npc& npc, Cell there, std::int64_t range, std::uint8_t flags);

}  // namespace strake::ai
