// A map with somebody watching, and a cast of NPCs.
#pragma once

#include <functional>
#include <string>

#include <strake/api/ai.hpp>

#include "modules/maps/yard.hpp"

namespace strake::testing {

class Glade : public Yard {
public:
    Glade();

    /// Starts the server with `ai`. The map is 60 by 40, with a wall from [40, 10] to [40, 30], a
    /// rock at [20, 31] and a sealed cell at [59, 39].
    void open(std::string_view more = "", Geometry geometry = Geometry::square);
    /// Puts a spectator on the map.
    void wake();

    Entity put(std::string_view proto, Cell at);
    void teleport(Entity critter, Cell to);
    ai::Explanation mind(Entity critter) { return call(ai::explain, critter); }
    ai::Stance stance(Entity critter) { return get(critter, ai::stance); }
    std::int64_t apart(Entity a, Entity b) { return call(maps::distance, a, b); }
    /// Lets time pass until it is so. False if it is not within `limit`.
    bool soon(const std::function<bool()>& is_so, Millis limit = 5s);
    bool comes_to(Entity critter, ai::Activity doing, Millis limit = 5s);
    /// How many jobs the handler runs in that time; with no handler, all.
    std::int64_t jobs_of(std::string_view handler, Millis time);

    std::string ai_settings = "{}";
    Entity spectator;

protected:
    void TearDown() override;
};

class OnBothGrids : public Glade, public ::testing::WithParamInterface<Geometry> {};

}  // namespace strake::testing
