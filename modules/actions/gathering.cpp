// Actions that content defines, and the charges of what offers them.
#include <algorithm>

#include <strake/api/actions/gathering.hpp>
#include <strake/api/items/tools.hpp>
#include <strake/api/items/yield_check.hpp>
#include <strake/attempt.hpp>

#include "parts.hpp"
#include "regrowth.hpp"
#include "work.hpp"

namespace strake::actions {
namespace {

/// The end of a gathering action.
constexpr Operation<void(Entity, Entity, std::string_view)> harvest{
    "actions.harvest", {{"actor", "target", "action"}, "", Callers::modules}};

/// A value that was set on the entity may name an action that content has lost since.
std::vector<std::string> actions_of(Job& job, Entity target) {
    std::vector<std::string> names;
    for (content::Reference& offer : target.get(offers)) {
        if (content::has_prototype(job, action_type, offer.name)) {
            names.push_back(std::move(offer.name));
        }
    }
    return names;
}

std::string tool_of(Job& job, std::string_view action) {
    return job.prototype(action_type, action).get(tool);
}

bool suits(std::optional<Entity> item, const std::string& tag) {
    return tag.empty() || (item && items::has_tag(*item, tag));
}

void expect_workable(Job& job, Entity actor, Entity target, std::string_view action) {
    if (std::ranges::count(actions_of(job, target), action) == 0) {
        refuse("not_offered", "entity ", target.id(), " does not offer that");
    }
    if (const std::string tag = tool_of(job, action);
        !suits(items::in_slot(actor, items::hand), tag)) {
        refuse("needs_tool", "that takes a tool of the kind '", tag, "' in your hand");
    }
    if (const std::int64_t most = target.get(charges); most > 0 && target.get(spent) >= most) {
        refuse("exhausted", "entity ", target.id(), " has nothing left to give");
    }
}

/// If the hand allows none, the first, whose refusal will say what is missing.
std::string choose_action(Job& job, Entity actor, Entity target) {
    const std::vector<std::string> all = actions_of(job, target);
    if (all.empty()) refuse("not_offered", "entity ", target.id(), " offers nothing to do");
    const std::optional<Entity> wielded = items::in_slot(actor, items::hand);
    const auto found = std::ranges::find_if(
        all, [&](const std::string& action) { return suits(wielded, tool_of(job, action)); });
    return found == all.end() ? all.front() : *found;
}

Millis start_gathering(Job& job, Actor actor, Entity target,
                       std::optional<std::string_view> wanted) {
    expect_idle(actor);
    expect_at_hand(job, actor, target);
    const std::string action = wanted ? std::string{*wanted} : choose_action(job, actor, target);
    expect_workable(job, actor, target, action);
    const Prototype rule = job.prototype(action_type, action);
    return job.call(start, actor, action, Millis{rule.get(time)},
                    Options{.target = target,
                            .reserve = rule.get(reserves),
                            .handler = std::string{harvest.name.view()},
                            .context = Value{action}});
}

std::vector<Offer> list_offers(Job& job, Actor actor, Entity target) {
    std::vector<Offer> listed;
    for (const std::string& action : actions_of(job, expect_known(actor, target))) {
        const Prototype rule = job.prototype(action_type, action);
        Offer& offer = listed.emplace_back(Offer{action, Millis{rule.get(time)}, rule.get(tool)});
        const std::optional<Refusal> obstacle = refusal_of([&] {
            expect_idle(actor);
            expect_workable(job, actor, target, action);
            expect_unreserved(actor, target);
            job.raise(may_act, actor, action, target);
        });
        if (obstacle) offer.obstacle = obstacle->code();
    }
    return listed;
}

void use_up(Job& job, Entity actor, Entity target) {
    for (const Entity item : target.children(items::type)) {
        if (holds(target, item) && !item.get(items::fixed)) job.call(items::move, item, actor);
    }
    if (target.is(items::type)) {
        job.call(items::destroy, target);
    } else {
        target.destroy();
    }
}

void spend_charge(Job& job, Entity actor, Entity target) {
    const std::int64_t most = target.get(charges);
    if (most <= 0) return;
    const std::int64_t gone = target.get(spent) + 1;
    if (gone >= most && target.get(vanishes)) {
        use_up(job, actor, target);
        return;
    }
    target.set(spent, gone);
    await_growth(job, target);
}

void give_harvest(Job& job, Entity actor, Entity target, std::string_view action) {
    expect_workable(job, actor, target, action);
    std::map<std::string, std::int64_t> won;
    for (const items::Yield& yield : job.prototype(action_type, action).get(gives)) {
        const std::string& proto = yield.proto.name;
        const std::int64_t count =
            job.raise(yielding, actor, action, target, proto, items::draw_count(job, yield));
        if (count > 0) won[proto] += std::min(count, items::max_yield);
    }
    spend_charge(job, actor, target);
    for (const auto& [proto, count] : won) job.call(items::add, actor, proto, count);
    job.raise(gathered, actor, action, target, won);
}

void check_offers(content::Rules& rules, const content::Rule& target) {
    for (const content::Reference& offer : target.get(offers)) {
        rules.expect(target, offers, offer.name, action_type);
    }
    if (target.get(charges) > 0 && target.get(items::stackable)) {
        rules.reject(target, "has '", charges.name, "' but stacks, so a split would copy them");
    }
    if (target.get(charges) == 0 && (target.get(vanishes) || target.get(regrow) > 0)) {
        rules.reject(target, "vanishes or regrows, but has no '", charges.name, "'");
    }
}

void check_gathering(content::Rules& rules) {
    for (const content::Rule& action : rules.of(action_type)) {
        items::check_yields(rules, action, gives);
    }
    for (const EntityType& kind : {items::type, critters::type}) {
        for (const content::Rule& target : rules.of(kind)) check_offers(rules, target);
    }
}

}  // namespace

bool gather_by_use(Job& job, Entity actor, std::optional<Entity> item, Entity target) {
    const std::vector<std::string> all = actions_of(job, target);
    if (all.empty()) return false;
    if (!item) {
        job.call(gather, actor, target);
        return true;
    }
    for (const std::string& action : all) {
        const std::string tag = tool_of(job, action);
        if (tag.empty() || !items::has_tag(*item, tag)) continue;
        job.call(gather, actor, target, std::string_view{action});
        return true;
    }
    return false;
}

void provide_gathering(Module& module) {
    module.define(action_type);
    module.declare(action_type, time, tool, gives, reserves);
    module.declare(offers, charges, regrow, vanishes, spent);
    module.declare(yielding);
    module.declare(gathered);
    module.provide(gather, start_gathering);
    module.provide(offered, list_offers);
    module.provide(harvest, give_harvest);
    content::check_with(module, api.name, check_gathering);
}

}  // namespace strake::actions
