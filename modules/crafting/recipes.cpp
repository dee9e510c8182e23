#include "recipes.hpp"

#include <algorithm>

#include <strake/api/actions.hpp>
#include <strake/api/content/doubts.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/items/tools.hpp>
#include <strake/api/research.hpp>

namespace strake::crafting {
namespace {

void check_amounts(content::Rules& rules, const content::Rule& recipe,
                   const Property<Amounts>& key) {
    for (const auto& [proto, amount] : recipe.get(key)) {
        const std::optional<content::Rule> item = rules.expect(recipe, key, proto, items::type);
        const bool stacks = !item || item->get(items::stackable);
        const std::int64_t most = stacks ? max_amount : items::max_added_singles;
        if (amount < 1 || amount > most) {
            rules.reject(recipe, "has ", amount, " of '", printable(proto), "' in '", key.name,
                         "'; that must be from 1 to ", most);
        }
    }
}

void check_recipe(content::Rules& rules, const content::Rule& recipe) {
    check_amounts(rules, recipe, inputs);
    check_amounts(rules, recipe, outputs);
    if (recipe.get(outputs).empty()) rules.reject(recipe, "has no '", outputs.name, "'");
    for (const auto* key : {&tools, &stations, &factions}) {
        if (std::ranges::count(recipe.get(*key), "") != 0) {
            rules.reject(recipe, "has an empty name in '", key->name, "'");
        }
    }
    for (const content::Reference& node : recipe.get(nodes)) {
        rules.expect(recipe, nodes, node.name, research::node_type);
    }
}

void doubt_recipes(const content::Rules& rules, content::Doubts& doubts) {
    const content::Words tags = content::words_of(rules, items::type, items::tags);
    const content::Words sides = content::words_of(rules, critters::type, critters::faction);
    std::int64_t last_era = 0;
    for (const content::Rule& node : rules.of(research::node_type)) {
        last_era = std::max(last_era, node.get(research::opens_era));
    }
    for (const content::Rule& recipe : rules.of(recipe_type)) {
        for (const std::string& tag : recipe.get(tools)) {
            doubts.expect_among(recipe, tools.name, tag, tags, "is no item's tag");
        }
        // A map file may give a station its tag, and a round gives players their factions.
        for (const std::string& tag : recipe.get(stations)) {
            doubts.expect_no_slip(recipe, stations.name, tag, tags, "is no item's tag");
        }
        for (const std::string& side : recipe.get(factions)) {
            doubts.expect_no_slip(recipe, factions.name, side, sides, "is no critter's faction");
        }
        if (recipe.get(era) > last_era && doubts.is_provided(research::knows.name)) {
            doubts.warn(recipe, "belongs to era ", recipe.get(era), ", which no node opens");
        }
    }
}

}  // namespace

std::int64_t largest_batch(const Job& job, const Prototype& recipe, std::int64_t limit) {
    if (const std::int64_t each = recipe.get(time); each > 0) {
        limit = std::min(limit, actions::max_time.count() / each);
    }
    for (const auto& [proto, amount] : recipe.get(outputs)) {
        if (job.prototype(items::type, proto).get(items::stackable)) continue;
        limit = std::min(limit, items::max_added_singles / std::max<std::int64_t>(amount, 1));
    }
    return limit;
}

void declare_recipes(Module& module) {
    module.define(recipe_type);
    module.declare(recipe_type, inputs, outputs, time, tools, stations, reach, factions, nodes, era,
                   secret);
    content::check_with(module, api.name, [](content::Rules& rules) {
        for (const content::Rule& recipe : rules.of(recipe_type)) check_recipe(rules, recipe);
    });
    content::doubt_with(module, api.name, doubt_recipes);
}

}  // namespace strake::crafting
