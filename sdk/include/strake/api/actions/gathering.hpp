// Actions that content defines, and the trees and veins that offer them.
//
//     chop: {type: actions.action, actions.time: 3000, actions.tool: axe,
//            actions.gives: [{proto: log, count: 1, up_to: 3}, {proto: resin, chance: 20}]}
//     oak: {type: item, actions.offers: [chop], actions.charges: 4, actions.regrow: 60000}
#pragma once

#include <map>
#include <vector>

#include <strake/api/actions.hpp>
#include <strake/api/items/yields.hpp>

namespace strake::actions {

inline constexpr EntityType action_type{"actions.action"};

inline constexpr std::size_t max_yields = 32;
inline constexpr std::size_t max_offers = 16;

// Keys of an action.

inline constexpr Property<std::int64_t> time{
    .name = "actions.time", .fallback = 1000, .bounds = {0, max_time.count()}};
/// A tag that the item in the actor's hand must have.
inline constexpr Property<std::string> tool{"actions.tool"};
inline constexpr Property<std::vector<items::Yield>> gives{.name = "actions.gives",
                                                           .bounds = {0, max_yields}};
inline constexpr Property<bool> reserves{.name = "actions.reserves", .fallback = true};

// Keys of a target: a critter, or an item that does not stack.

inline constexpr Property<std::vector<content::Reference>> offers{
    "actions.offers", Audience::public_, Storage::durable, {}, {}, {0, max_offers}};
/// How many actions it is good for; 0 for any number.
inline constexpr Property<std::int64_t> charges{
    "actions.charges", Audience::public_, Storage::durable, 0, {}, {0, 1'000'000}};
/// Milliseconds in which one charge comes back; 0 for never.
inline constexpr Property<std::int64_t> regrow{
    "actions.regrow", Audience::server, Storage::durable, 0, {}, {0, 1e12}};
/// Whether it is destroyed with its last charge. The items that it holds go to whoever took that.
inline constexpr Property<bool> vanishes{"actions.vanishes", Audience::server, Storage::durable};
/// The charges that are gone. It is exhausted when that is all of them.
inline constexpr Property<std::int64_t> spent{"actions.spent", Audience::public_, Storage::durable,
                                              0, content::forbidden};

/// Starts an action named after the prototype, and returns when it will end. Without `action`, the
/// first on offer that the hand allows. Refuses with `not_offered`, `needs_tool`, `exhausted`, or
/// as `start` does.
inline constexpr Operation<Millis(Actor, Entity, std::optional<std::string_view>)> gather{
    "actions.gather",
    {{"actor", "target", "action"}, "Do what a tree or a vein offers", Callers::players}};

struct Offer {
    std::string action;
    Millis time{0};
    /// Empty if it takes none.
    std::string tool{};
    /// The code with which `gather` would refuse within reach; absent if it would not.
    std::optional<std::string> obstacle{};
    static constexpr auto fields =
        std::tuple{Field{"action", &Offer::action}, Field{"time", &Offer::time},
                   Field{"tool", &Offer::tool}, Field{"obstacle", &Offer::obstacle}};
};
inline constexpr Operation<std::vector<Offer>(Actor, Entity)> offered{
    "actions.offered",
    {{"actor", "target"}, "The actions that something in sight offers", Callers::players}};

/// Gives a target all its charges back.
inline constexpr Operation<void(Entity)> replenish{
    "actions.replenish", {{"target"}, "Give a tree or a vein its charges back"}};

/// For each entry of `gives`, with a count of 0 if the chance was missed. The result is kept
/// between 0 and `items::max_yield`.
inline constexpr Check<std::int64_t(Entity, std::string_view, Entity, std::string_view,
                                    std::int64_t)>
    yielding{"actions.yielding",
             {{"actor", "action", "target", "proto", "count"}, "Adjusts what gathering gives"}};
/// `items` are counts by prototype. The target may have vanished.
inline constexpr Notice<Entity, std::string_view, Entity, std::map<std::string, std::int64_t>>
    gathered{"actions.gathered",
             {{"actor", "action", "target", "items"}, "A critter has gathered from a target"}};

}  // namespace strake::actions
