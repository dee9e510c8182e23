// Gets entities out of maps that end, and out of walls that appear.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "instance.hpp"

namespace strake::maps {

class Rescuer {
public:
    /// Reads the settings, and declares and subscribes all that rescues need.
    explicit Rescuer(Module& module);

    /// One that is `kept` and has found no other map.
    struct Straggler {
        Entity entity;
        /// Where on this map it would like to be.
        std::optional<Cell> at;
    };

    /// Moves what is `kept` on the map, at any depth, to its refuge. Returns the rest.
    std::vector<Straggler> evacuate(Job& job, Entity map) const;

private:
    std::optional<Place> refuge_of(Job& job, Entity entity, Entity map) const;
    void free_from_wall(Job& job, Entity entity) const;

    std::string fallback_;
    std::optional<Cell> fallback_at_;
};

/// On or near the cell. False if that was refused or faulted.
bool try_placing(Job& job, Entity entity, const Place& to);
/// Takes it from its holder and raises `stranded`.
void strand(Job& job, Entity entity);

}  // namespace strake::maps
