// What an NPC does when it has no target: follow, travel, go home.
#pragma once

#include <vector>

#include "npc.hpp"

namespace strake::ai {

inline constexpr std::size_t max_followers = 32;

/// Those on `map` that follow the critter.
std::vector<Entity> followers_on(Entity critter, Entity map);
/// Keeps both sides' records. Refuses with `too_many_followers`.
void set_leader(Entity critter, std::optional<Entity> next);
/// One that has the behaviour `follow` and no leader takes the nearest friend that it sees.
bool pick_leader(Npc& npc);

/// If it has come to another map, it drops its target and its journey, and is at home there.
void get_bearings(Npc& npc);

/// Ends the journey, if it is on one.
void end_journey(Npc& npc, bool reached);

/// One thought of an NPC that has an activity but no target.
void run_errand(Npc& npc);

}  // namespace strake::ai
