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
    /// Those of tools, stations and inputs.
    std::vector<Obstacle> lacks(const Prototype& recipe, std::int64_t count);

    /// The stacks that may be spent, loose ones first.
    std::vector<Entity> stacks_of(const std::string& proto) const;
    /// What they add up to, but no more than any batch can take.
    std::int64_t held(const std::string& proto) const;

private:
    using Tags = std::set<std::string>;

    const Tags& stations_within(std::int32_t cells);

    Job& job_;
    Entity actor_;
    std::map<std::string, std::vector<Entity>> stacks_;
    Tags tools_;
    std::map<std::int32_t, Tags> stations_;
};

}  // namespace strake::crafting
