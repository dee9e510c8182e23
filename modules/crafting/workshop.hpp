// What a critter knows, holds and stands beside, found once for any number of recipes.
#pragma once

#include <map>
#include <set>

#include <strake/api/crafting.hpp>

namespace strake::crafting {

/// It is out of date after any write.
class Workshop {
public:
    Workshop(Job& job, Entity actor);

    /// Those of faction, era and research.
    std::vector<Obstacle> gates(const Prototype& recipe) const;
    /// Those of tools, stations, and of having `cost` as many times as `count`.
    std::vector<Obstacle> lacks(const Prototype& recipe, const Amounts& cost, std::int64_t count);

    /// How much of it may be spent.
    std::int64_t held(const std::string& proto);

private:
    using Tags = std::set<std::string>;

    const Tags& stations_within(std::int32_t cells);

    Job& job_;
    Entity actor_;
    Amounts held_;
    Tags tools_;
    std::map<std::int32_t, Tags> stations_;
};

}  // namespace strake::crafting
