// Crafting: recipes that turn what a critter holds into something else.
//
//     make_spear: {type: crafting.recipe, crafting.inputs: {log: 1, flint: 2},
//                  crafting.outputs: {spear: 1}, crafting.time: 4000, crafting.tools: [knife]}
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/content.hpp>

namespace strake::crafting {

inline constexpr Interface api{"crafting", 1};

inline constexpr EntityType recipe_type{"crafting.recipe"};

/// Of each list or map of a recipe.
inline constexpr std::size_t max_entries = 32;
/// Of one input or output.
inline constexpr std::int64_t max_amount = 1'000'000;

/// Counts by item prototype.
using Amounts = std::map<std::string, std::int64_t>;

/// From what the actor holds directly, except what is `fixed` or holds anything.
inline constexpr Property<Amounts> inputs{.name = "crafting.inputs", .bounds = {0, max_entries}};
inline constexpr Property<Amounts> outputs{.name = "crafting.outputs", .bounds = {0, max_entries}};
/// Milliseconds for each of `count`.
inline constexpr Property<std::int64_t> time{
    .name = "crafting.time", .fallback = 1000, .bounds = {0, 86'400'000}};
/// Tags, each of which some item that the actor holds directly must have. Tools are not used up.
inline constexpr Property<std::vector<std::string>> tools{.name = "crafting.tools",
                                                          .bounds = {0, max_entries}};
/// Tags, each of which some item or static item on the map within `reach` must have.
inline constexpr Property<std::vector<std::string>> stations{.name = "crafting.stations",
                                                             .bounds = {0, max_entries}};
inline constexpr Property<std::int32_t> reach{
    .name = "crafting.reach", .fallback = 1, .bounds = {0, 8}};
/// The actor must be of one of them, unless there are none.
inline constexpr Property<std::vector<std::string>> factions{.name = "crafting.factions",
                                                             .bounds = {0, max_entries}};
/// Nodes that the actor's faction must know. Without the module `research` neither this nor `era`
/// is asked for.
inline constexpr Property<std::vector<content::Reference>> nodes{.name = "crafting.research",
                                                                 .bounds = {0, max_entries}};
/// The earliest, as `research.era` counts.
inline constexpr Property<std::int64_t> era{.name = "crafting.era", .bounds = {0, 1000}};
/// To one whom faction, era or research bar from it, it does not exist.
inline constexpr Property<bool> secret{"crafting.secret"};

/// Starts an action, and returns when it will end; without the module `actions`, it crafts at once.
/// All is checked at both ends, and nothing is taken or given before the last. Refuses with
/// `unknown_recipe`, `bad_count`, `unable`, `wrong_faction`, `too_early`, `not_researched`,
/// `needs_tool`, `needs_station`, `not_enough`, or as `actions.start` does.
inline constexpr Operation<Millis(Actor, std::string_view, std::optional<std::int64_t>)> craft{
    "crafting.craft", {{"actor", "recipe", "count"}, "Make something", Callers::players}};

struct Obstacle {
    /// As `craft` would refuse.
    std::string code;
    std::string message;
    /// What is missing: the tag of a tool or station, a node, an input's prototype, or an era.
    std::optional<std::string> subject{};
    static constexpr auto fields =
        std::tuple{Field{"code", &Obstacle::code}, Field{"message", &Obstacle::message},
                   Field{"subject", &Obstacle::subject}};
};

struct Listed {
    std::string recipe;
    /// As `costing` leaves them.
    Amounts inputs{};
    /// How much of each input the actor can spend.
    Amounts held{};
    Amounts outputs{};
    Millis time{0};
    std::vector<std::string> tools{};
    std::vector<std::string> stations{};
    /// The greatest `count` that the inputs and limits allow; 0 if there is any obstacle.
    std::int64_t possible = 0;
    std::vector<Obstacle> obstacles{};
    static constexpr auto fields =
        std::tuple{Field{"recipe", &Listed::recipe},      Field{"inputs", &Listed::inputs},
                   Field{"held", &Listed::held},          Field{"outputs", &Listed::outputs},
                   Field{"time", &Listed::time},          Field{"tools", &Listed::tools},
                   Field{"stations", &Listed::stations},  Field{"possible", &Listed::possible},
                   Field{"obstacles", &Listed::obstacles}};
};
inline constexpr std::size_t max_listed = 64;

/// Up to `max_listed`, in byte order from the one after `after`.
inline constexpr Operation<std::vector<Listed>(Actor, std::optional<std::string_view>)> recipes{
    "crafting.recipes",
    {{"actor", "after"}, "Recipes, and what keeps you from each", Callers::players}};

/// When nothing else is in the way: at both ends of the action, and for `recipes`.
inline constexpr Check<void(Entity, std::string_view, std::int64_t)> may_craft{
    "crafting.may_craft", {{"actor", "recipe", "count"}, "Whether a critter may craft"}};
/// For each input of one making: at both ends of the action, and for `recipes`. The result is kept
/// between 0 and `max_amount`.
inline constexpr Check<std::int64_t(Entity, std::string_view, std::string_view, std::int64_t)>
    costing{"crafting.costing",
            {{"actor", "recipe", "proto", "count"}, "Adjusts what one making of a recipe takes"}};
/// For each output of the whole order, at its end. Below 0 counts as 0.
inline constexpr Check<std::int64_t(Entity, std::string_view, std::string_view, std::int64_t)>
    yielding{"crafting.yielding",
             {{"actor", "recipe", "proto", "count"}, "Adjusts what an order gives"}};
/// The inputs are gone, and `made` are the stacks that hold the outputs; one that stacks may have
/// joined older items. A failure brings the inputs back.
inline constexpr Hook<Entity, std::string_view, std::int64_t, std::vector<Entity>> making{
    "crafting.making",
    {{"actor", "recipe", "count", "made"}, "Inputs are being turned into outputs"}};
/// `items` are counts by prototype.
inline constexpr Notice<Entity, std::string_view, std::int64_t, Amounts> crafted{
    "crafting.crafted", {{"actor", "recipe", "count", "items"}, "A critter has crafted"}};

}  // namespace strake::crafting
