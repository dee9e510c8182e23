// Crafting keeps no state. An action carries the order, and one operation at its end checks it
// again and changes inputs into outputs.
#include <algorithm>

#include <strake/api/actions.hpp>
#include <strake/api/content/rules.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/items/spending.hpp>
#include <strake/api/maps/instances.hpp>
#include <strake/attempt.hpp>

#include "recipes.hpp"
#include "workshop.hpp"

namespace strake::crafting {
namespace {

struct Order {
    std::string recipe;
    std::int64_t count = 1;
    static constexpr auto fields =
        std::tuple{Field{"recipe", &Order::recipe}, Field{"count", &Order::count}};
};

/// An actions::Handler, which turns inputs into outputs at once.
constexpr Operation<void(Entity, actions::Target, Order)> fulfil{
    "crafting.fulfil", {{"actor", "target", "order"}, "", Callers::modules}};

/// With no hint, which could name a secret.
[[noreturn]] void refuse_unknown(std::string_view recipe) {
    refuse("unknown_recipe", "you know no recipe '",
           printable(recipe.substr(0, actions::max_name_bytes)), "'");
}

void refuse_first(const std::vector<Obstacle>& obstacles) {
    if (!obstacles.empty()) refuse(obstacles.front().code, obstacles.front().message);
}

/// Of one making.
Amounts cost_of(Job& job, Entity actor, std::string_view recipe) {
    Amounts cost = job.prototype(recipe_type, recipe).get(inputs);
    for (auto& [proto, amount] : cost) {
        amount = std::min(job.raise(costing, actor, recipe, proto, amount), max_amount);
    }
    std::erase_if(cost, [](const auto& entry) { return entry.second <= 0; });
    return cost;
}

/// Returns what one making costs.
Amounts expect_possible(Job& job, Entity actor, const Order& order, std::int64_t max_count) {
    Workshop shop{job, critters::expect_able(actor)};
    if (!content::has_prototype(job, recipe_type, order.recipe)) refuse_unknown(order.recipe);
    const Prototype recipe = job.prototype(recipe_type, order.recipe);
    const std::vector<Obstacle> gates = shop.gates(recipe);
    if (!gates.empty() && recipe.get(secret)) refuse_unknown(order.recipe);
    refuse_first(gates);
    if (const std::int64_t most = largest_batch(job, recipe, max_count);
        order.count < 1 || order.count > most) {
        refuse("bad_count", "that is made from 1 to ", most, " times at once");
    }
    Amounts cost = cost_of(job, actor, order.recipe);
    refuse_first(shop.lacks(recipe, cost, order.count));
    job.raise(may_craft, actor, order.recipe, order.count);
    return cost;
}

Amounts yield_of(Job& job, Entity actor, const Order& order) {
    Amounts won;
    for (const auto& [proto, each] : job.prototype(recipe_type, order.recipe).get(outputs)) {
        const std::int64_t amount =
            job.raise(yielding, actor, order.recipe, proto, each * order.count);
        if (amount > 0) won[proto] = amount;
    }
    return won;
}

/// Returns the stacks that hold them.
std::vector<Entity> hand_over(Job& job, Entity actor, const Amounts& won) {
    std::vector<Entity> made;
    for (const auto& [proto, amount] : won) {
        const bool stacks = job.prototype(items::type, proto).get(items::stackable);
        if (!stacks && amount > items::max_added_singles) {
            refuse("too_many", "at most ", items::max_added_singles, " of '", proto,
                   "' can be made at once");
        }
        const std::int64_t each = stacks ? amount : 1;
        for (std::int64_t given = 0; given < amount; given += each) {
            made.push_back(job.call(items::create, proto, actor, items::Count{each}));
        }
    }
    // A hook of a later one may have taken it.
    std::erase_if(made, [](Entity item) { return !item.exists(); });
    return made;
}

void make(Job& job, Entity actor, const Order& order, std::int64_t max_count) {
    const Amounts cost = expect_possible(job, actor, order, max_count);
    const Amounts won = yield_of(job, actor, order);
    for (const auto& [proto, amount] : cost) items::spend(job, actor, proto, amount * order.count);
    job.raise(making, actor, order.recipe, order.count, hand_over(job, actor, won));
    job.raise(crafted, actor, order.recipe, order.count, won);
}

Millis start_crafting(Job& job, Entity actor, const Order& order, std::int64_t max_count) {
    if (!job.host().has(actions::start.name)) {
        make(job, actor, order, max_count);
        return job.now();
    }
    expect_possible(job, actor, order, max_count);
    const Prototype recipe = job.prototype(recipe_type, order.recipe);
    // All who see the actor see the action's name.
    const std::string name = recipe.get(secret) ? "craft" : order.recipe;
    return job.call(
        actions::start, actor, name, Millis{recipe.get(time) * order.count},
        actions::Options{.handler = std::string{fulfil.name.view()}, .context = to_value(order)});
}

/// Empty if it is a secret to the actor.
std::optional<Listed> describe(Job& job, Entity actor, Workshop& shop, std::string_view name,
                               std::int64_t max_count) {
    const Prototype recipe = job.prototype(recipe_type, name);
    Listed row{.recipe = std::string{name},
               .inputs = recipe.get(inputs),
               .outputs = recipe.get(outputs),
               .time = Millis{recipe.get(time)},
               .tools = recipe.get(tools),
               .stations = recipe.get(stations),
               .possible = largest_batch(job, recipe, max_count),
               .obstacles = shop.gates(recipe)};
    if (!row.obstacles.empty() && recipe.get(secret)) return std::nullopt;
    const auto ask = [&](const auto& question) {
        if (const std::optional<Refusal> cause = refusal_of(question)) {
            row.obstacles.push_back({cause->code(), cause->what()});
        }
    };
    ask([&] { critters::expect_able(actor); });
    ask([&] { row.inputs = cost_of(job, actor, name); });
    for (Obstacle& lack : shop.lacks(recipe, row.inputs, 1)) {
        row.obstacles.push_back(std::move(lack));
    }
    for (const auto& [proto, amount] : row.inputs) {
        row.held[proto] = shop.held(proto);
        row.possible = std::min(row.possible, row.held[proto] / amount);
    }
    if (row.obstacles.empty()) ask([&] { job.raise(may_craft, actor, name, 1); });
    if (!row.obstacles.empty()) row.possible = 0;
    return row;
}

std::vector<Listed> list_recipes(Job& job, Entity actor, std::string_view after,
                                 std::int64_t max_count) {
    Workshop shop{job, actor.expect(critters::type)};
    std::vector<Listed> page;
    for (const std::string_view name : job.call(content::prototypes, recipe_type.name.view())) {
        if (name <= after) continue;
        if (auto row = describe(job, actor, shop, name, max_count)) page.push_back(std::move(*row));
        if (page.size() == max_listed) break;
    }
    return page;
}

}  // namespace
}  // namespace strake::crafting

STRAKE_MODULE(crafting, module) {
    using namespace strake;
    using namespace strake::crafting;
    const std::int64_t max_count = module.setting("max_count", 100, 1, 10'000);
    module.offers(api);
    module.needs(content::api, maps::api, critters::api, items::api);
    declare_recipes(module);
    module.declare(may_craft);
    module.declare(costing);
    module.declare(yielding);
    module.declare(making);
    module.declare(crafted);
    module.provide(craft, [max_count](Job& job, Actor actor, std::string_view recipe,
                                      std::optional<std::int64_t> count) {
        return start_crafting(job, actor, {std::string{recipe}, count.value_or(1)}, max_count);
    });
    module.provide(fulfil, [max_count](Job& job, Entity actor, actions::Target /*target*/,
                                       const Order& order) { make(job, actor, order, max_count); });
    module.provide(recipes,
                   [max_count](Job& job, Actor actor, std::optional<std::string_view> after) {
                       return list_recipes(job, actor, after.value_or(""), max_count);
                   });
}
