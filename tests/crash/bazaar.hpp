// What the test module `bazaar` declares: numbered trades, a way to the other map, and a census.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include <strake/task.hpp>

namespace bazaar {
using namespace strake;

/// (buyer, number, seller, silver): pays that for one gem. Each buyer numbers its trades from 1.
inline constexpr Operation<void(Actor, std::int64_t, Entity, std::int64_t)> buy{
    "bazaar.buy", {{"buyer", "number", "seller", "silver"}, "Buy a gem", Callers::players}};
inline constexpr Operation<void(Actor, Entity)> split{
    "bazaar.split", {{"actor", "item"}, "Split one off a stack of yours", Callers::players}};
/// Returns the map.
inline constexpr Operation<Entity(Actor)> cross{
    "bazaar.cross", {{"actor"}, "Go to the other map", Callers::players}};

struct Stack {
    Id id = 0;
    std::string proto;
    std::int64_t count = 0;
    /// The map or character in which it was found, at any depth.
    Id owner = 0;
    static constexpr auto fields =
        std::tuple{Field{"id", &Stack::id}, Field{"proto", &Stack::proto},
                   Field{"count", &Stack::count}, Field{"owner", &Stack::owner}};
};

struct Census {
    /// What the maps and the characters hold.
    std::vector<Stack> held;
    /// Every item that exists.
    std::vector<Id> items;
    /// For each character, the number of its last trade.
    std::vector<std::int64_t> trades;
    std::int64_t critters = 0;
    std::int64_t maps = 0;
    std::int64_t generations = 0;
    Id fresh_id = 0;
    static constexpr auto fields =
        std::tuple{Field{"held", &Census::held},        Field{"items", &Census::items},
                   Field{"trades", &Census::trades},    Field{"critters", &Census::critters},
                   Field{"maps", &Census::maps},        Field{"generations", &Census::generations},
                   Field{"fresh_id", &Census::fresh_id}};
};

/// Loads the characters, who must be offline, and leaves them on disk again.
inline constexpr TaskOperation<Census(std::vector<Id>)> census{
    "bazaar.census", {{"characters"}, "Count everything"}};

}  // namespace bazaar
