// Small questions about a critter's surroundings, and dealings with modules that may be absent.
#pragma once

#include <stdexcept>

#include <strake/api/combat.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/maps.hpp>
#include <strake/module.hpp>

namespace strake::combat {

using critters::Condition;

struct Spot {
    Entity map;
    Cell cell;
};
/// Absent unless it stands on a map.
std::optional<Spot> spot_of(Entity entity);

bool is_on_safe_map(Entity critter);
/// A character, or a critter that a player controls.
bool is_played(const Job& job, Entity critter);
inline bool is_dead(Entity critter) {
    return critter.get(critters::condition) == Condition::dead;
}
/// Absent if the id is 0, or its entity is gone or out of the world.
std::optional<Entity> if_present(const Job& job, Id id);

void show(const Job& job, Entity entity, std::string_view event,
          std::initializer_list<std::pair<View, View>> data = {});

/// False if `step` was refused or faulted. It should be one call, which is then undone.
template <class Step>
bool attempt(Step step) {
    try {
        step();
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

/// Keeps no own value where the prototype has the same, so that a reload of content still counts.
template <class T>
void set_or_inherit(Entity entity, const Property<T>& property, T value) {
    entity.reset(property);
    if (entity.get(property) != value) entity.set(property, value);
}

}  // namespace strake::combat
