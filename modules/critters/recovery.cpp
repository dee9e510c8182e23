#include "recovery.hpp"

#include "riders.hpp"
#include "walking.hpp"

namespace strake::critters {
namespace {

constexpr Operation<void(Entity)> give_up{"critters.give_up"};
constexpr Operation<void(Entity)> resume{"critters.resume"};
constexpr Operation<void(std::int64_t)> resume_after{"critters.resume_after"};

constexpr Millis guard_delay{2000};
constexpr std::size_t critters_per_page = 256;

/// Trying the step again could fail this job in the same way, and leave no timer at all.
void give_up_if_stalled(Job& job, Entity critter) {
    if (job.due(critter, advance.name)) {
        guard_walk(job, critter, job.now());
    } else {
        abandon_walk(job, critter, Ending::blocked);
    }
}

void resume_page(Job& job, std::int64_t after) {
    const std::vector<Entity> page = job.list(type, static_cast<Id>(after), critters_per_page);
    for (const Entity critter : page) job.post({.priority = Priority::low}, resume, critter);
    if (page.size() == critters_per_page) {
        job.post({.priority = Priority::low}, resume_after,
                 static_cast<std::int64_t>(page.back().id()));
    }
}

}  // namespace

void resume_critter(Job& job, Entity critter) {
    cut_stale_ties(job, critter);
    const std::optional<WalkPlan> route = critter.get(plan);
    if (!route || is_rider(critter)) return;
    if (!job.due(critter, advance.name)) {
        job.schedule({.storage = Storage::lazy}, advance, critter);
    }
    guard_walk(job, critter, std::max(route->end(), job.now()));
}

void guard_walk(Job& job, Entity critter, Millis end) {
    job.schedule({.delay = end + guard_delay - job.now(), .priority = Priority::low}, give_up,
                 critter);
}

void unguard_walk(Job& job, Entity critter) {
    job.cancel(critter, give_up.name);
}

void provide_recovery(Module& module) {
    module.provide(give_up, give_up_if_stalled);
    module.provide(resume, resume_critter);
    module.provide(resume_after, resume_page);
    module.on_activate([](Task& task) { task.call(resume_after, std::int64_t{0}); });
}

}  // namespace strake::critters
