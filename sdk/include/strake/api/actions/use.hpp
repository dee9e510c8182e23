// "Use X on Y". One operation does the work, and the first of these to name it wins:
//
//   1. the check `may_use`, which can only veto
//   2. the target: its key `on_use`, then the subscribers of `using_target`
//   3. the item: its key `on_use`, then the subscribers of `using_item`
//   4. the actions that the target offers, or without a target the item
//   5. nobody: the refusal `nothing_happens`
//
// A module joins with `join_use`, whether or not `actions` is loaded:
//
//     actions::join_use(module, actions::using_item, "inn.drink_used",
//         [](Job&, const actions::Use& use) { return !use.target && use.item->get(drinkable); },
//         [](Job& job, const actions::Use& use) { drink(job, use.actor, *use.item); });
#pragma once

#include <strake/api/actions.hpp>
#include <strake/module.hpp>

namespace strake::actions {

/// (actor, item, target), of which absent ones at the end are not passed.
using UseHandler = Operation<void(Entity, std::optional<Entity>, Target)>;

/// Of an item or a target: the name of its UseHandler. One that nobody provides is passed over.
inline constexpr Property<std::string> on_use{
    "actions.on_use", Audience::server, Storage::durable, {}, {}, {0, max_name_bytes}};

/// The actor is conscious and holds the item directly. The target is within its own `reach`, or
/// held likewise. At least one of the two is given. Refuses with `unable`, `busy`, `not_yours`,
/// `unseen`, `too_far`, `nothing_happens`, or as the handler does.
inline constexpr Operation<void(Actor, std::optional<Entity>, Target)> use{
    "actions.use",
    {{"actor", "item", "target"}, "Use an item, a target, or one on the other", Callers::players}};

inline constexpr Check<void(Entity, std::optional<Entity>, Target)> may_use{
    "actions.may_use", {{"actor", "item", "target"}, "Whether a critter may use something"}};

/// A subscriber claims the use by returning the name of a UseHandler. It should leave a `handler`
/// that is not empty as it is.
using Claim = Check<std::string(Entity, std::optional<Entity>, Target, std::string)>;
/// Only if there is a target.
inline constexpr Claim using_target{
    "actions.using_target",
    {{"actor", "item", "target", "handler"}, "Names the operation that a target's use calls"}};
/// Only if there is an item.
inline constexpr Claim using_item{
    "actions.using_item",
    {{"actor", "item", "target", "handler"}, "Names the operation that an item's use calls"}};

inline constexpr Notice<Entity, std::optional<Entity>, Target> used{
    "actions.used", {{"actor", "item", "target"}, "A use was handled; either may be gone by now"}};

struct Use {
    Entity actor;
    std::optional<Entity> item;
    Target target;
};

/// Provides `body(Job&, const Use&)` as the operation `name`, which must outlive the module, and
/// claims at `stage` each use that is still free and for which `wants(Job&, const Use&)`, which
/// cannot write, is true.
template <class Wants, class Body>
void join_use(Module& module, const Claim& stage, const Name& name, Wants wants, Body body) {
    module.provide(UseHandler{name, {{"actor", "item", "target"}, "", Callers::modules}},
                   [body](Job& job, Entity actor, std::optional<Entity> item, Target target) {
                       body(job, Use{actor, item, target});
                   });
    module.on(stage, [name, wants](Job& job, Entity actor, std::optional<Entity> item,
                                   Target target, const std::string& handler) {
        const bool claims = handler.empty() && wants(job, Use{actor, item, target});
        return claims ? std::string{name.view()} : handler;
    });
}

}  // namespace strake::actions
