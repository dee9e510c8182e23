// Charges that come back.
#include "regrowth.hpp"

#include <algorithm>

#include <strake/api/actions/gathering.hpp>
#include <strake/api/content/rules.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>

#include "parts.hpp"

namespace strake::actions {
namespace {

/// The timer that gives a charge back.
constexpr Operation<void(Entity)> grow_back{"actions.grow_back",
                                            {{"target"}, "", Callers::modules}};
constexpr Operation<void(Entity)> resume_growth{"actions.resume_growth"};
/// (type, after)
constexpr Operation<void(std::string_view, Id)> seek_spent{"actions.seek_spent"};
constexpr std::size_t targets_per_page = 256;

/// Of the world: the prototypes that had a `regrow` when content was last looked at.
constexpr Property<std::vector<std::string>> regrowing{
    "actions.regrowing", Audience::server, Storage::durable, {}, content::forbidden};

void restore_charges(Job& job, Entity target) {
    target.reset(spent);
    job.cancel(target, grow_back.name);
}

void restore_charge(Job& job, Entity target) {
    // Content may have lowered `charges`.
    const std::int64_t missing = std::min(target.get(spent), target.get(charges)) - 1;
    if (missing <= 0) {
        restore_charges(job, target);
        return;
    }
    target.set(spent, missing);
    await_growth(job, target);
}

void seek_in_page(Job& job, std::string_view type, Id after) {
    const EntityType& kind = type == items::type.name.view() ? items::type : critters::type;
    const std::vector<Entity> page = job.list(kind, after, targets_per_page);
    for (const Entity target : page) job.post({.priority = Priority::low}, resume_growth, target);
    if (page.size() == targets_per_page) {
        job.post({.priority = Priority::low}, seek_spent, type, page.back().id());
    }
}

/// What was spent without a `regrow` has no timer. Finding it takes a look at every entity of its
/// type, so that is done only when a prototype has gained the key.
void follow_content(Job& job) {
    const std::vector<std::string> before = job.world().get(regrowing);
    std::vector<std::string> now;
    for (const EntityType& kind : {items::type, critters::type}) {
        bool has_gained = false;
        for (const std::string_view name : job.call(content::prototypes, kind.name.view())) {
            if (job.prototype(kind, name).get(regrow) <= 0) continue;
            now.emplace_back(name);
            has_gained = has_gained || !std::ranges::binary_search(before, name);
        }
        if (has_gained) seek_in_page(job, kind.name.view(), 0);
    }
    std::ranges::sort(now);
    if (now != before) job.world().set(regrowing, now);
}

}  // namespace

void await_growth(const Job& job, Entity target) {
    const Millis delay{target.get(regrow)};
    if (delay <= Millis{0} || job.due(target, grow_back.name)) return;
    job.schedule({.delay = delay, .storage = Storage::durable, .priority = Priority::low},
                 grow_back, target);
}

void provide_regrowth(Module& module) {
    module.declare(regrowing);
    module.provide(grow_back, restore_charge);
    module.provide(replenish, restore_charges);
    module.provide(seek_spent, seek_in_page);
    module.provide(resume_growth, [](Job& job, Entity target) {
        if (target.exists() && target.get(spent) > 0) await_growth(job, target);
    });
    module.on(schema_changed, follow_content);
    module.on_activate([](Task& task) { task.run(follow_content); });
}

}  // namespace strake::actions
