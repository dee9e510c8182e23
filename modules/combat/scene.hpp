// Small questions about a critter's surroundings, and dealings with modules that may be absent.
#pragma once

#include <strake/api/combat.hpp>
#include <strake/api/critters/activity.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/maps/spot.hpp>
#include <strake/attempt.hpp>
#include <strake/module.hpp>

namespace strake::combat {

using critters::Condition;
using critters::is_able;
using maps::Spot;
using maps::spot_of;

bool is_on_safe_map(Entity critter);
/// A character, or a critter that a player controls.
bool is_played(const Job& job, Entity critter);
inline bool is_dead(Entity critter) {
    return critter.get(critters::condition) == Condition::dead;
}
/// Whether one carries the other, or a third carries both.
bool ride_together(Entity one, Entity other);
/// Absent if the id is 0, or its entity is gone or out of the world.
std::optional<Entity> if_present(const Job& job, Id id);

/// Puts an item on the cell or, if a check or the terrain refuses that, on the nearest that will
/// do. False if none does.
bool set_down(const Job& job, Entity item, const Spot& spot);
inline constexpr Millis set_down_retry{10'000};

void show(const Job& job, Entity entity, std::string_view event,
          std::initializer_list<std::pair<View, View>> data = {});

/// Keeps no own value where the prototype has the same, so that a reload of content still counts.
template <class T>
void set_or_inherit(Entity entity, const Property<T>& property, T value) {
    entity.reset(property);
    if (entity.get(property) != value) entity.set(property, value);
}

}  // namespace strake::combat
