#include "thinking.hpp"

#include <algorithm>
#include <chrono>

#include <strake/api/maps/presence.hpp>
#include <strake/load.hpp>

#include "errands.hpp"
#include "fighting.hpp"
#include "targets.hpp"

namespace strake::ai {
namespace {

/// Of a map: its NPCs that are in a fight. It has the timer `skirmish` while there are any. After a
/// restart or a sleep, the system's visits enrol them again.
constexpr SetProperty<Entity> hurried{.name = "ai.hurried", .loader = content::forbidden};
/// Of a map: the last one that got a turn.
constexpr Property<Id> last_hurried{.name = "ai.last_hurried", .loader = content::forbidden};

constexpr Operation<void(Entity)> skirmish{"ai.skirmish"};
constexpr Operation<void(Entity)> think{"ai.think"};

struct Pace {
    Millis period;
    std::size_t turns;
};

void think_once(Job& job, Entity critter) {
    std::optional<Npc> npc = Npc::of(job, critter);
    if (!npc || !npc->map.get(maps::awake)) return;
    if (!is_its_own_master(critter)) {
        if (stance_of(npc->doing) == Stance::idle) return;
        npc->let_go(Loss::unable);
        npc->settle();
    } else if (npc->mind.target) {
        deal_with_target(*npc);
    } else if (npc->doing == Activity::resting || !spot_enemy(*npc)) {
        if (npc->doing != Activity::none) run_errand(*npc);
    }
    npc->save();
}

bool is_fighting_on(Entity critter, Entity map) {
    return critter.exists() && critter.holder() == map && is_urgent(critter.get(activity));
}

/// Gives turns in rotation. Each is a timer, so those that a busy server has not run do not pile
/// up.
void give_turns(const Pace& pace, Job& job, Entity map) {
    if (!map.get(maps::awake)) map.reset(hurried);
    std::vector<Entity> waiting = map.keys(hurried);
    if (waiting.empty()) return;
    std::ranges::rotate(waiting, std::ranges::upper_bound(waiting, Entity{map.get(last_hurried)}));
    waiting.resize(std::min(waiting.size(), pace.turns));
    for (const Entity critter : waiting) {
        if (!is_fighting_on(critter, map)) {
            map.erase(hurried, critter);
        } else if (!job.due(critter, think.name)) {
            job.schedule({.priority = Priority::low}, think, critter);
        }
    }
    map.set(last_hurried, waiting.back().id());
    const auto delay = pace.period * job.call(current_load).slowdown;
    job.schedule({.delay = std::chrono::duration_cast<Millis>(delay), .priority = Priority::low},
                 skirmish, map);
}

}  // namespace

void hurry(Job& job, Entity map, Entity critter) {
    if (!map.get(maps::awake)) return;
    if (!map.contains(hurried, critter)) map.insert(hurried, critter);
    if (!job.due(map, skirmish.name)) job.schedule({.priority = Priority::low}, skirmish, map);
}

void attend(Job& job, Entity critter) {
    const std::optional<Entity> map = critter.holder();
    if (map && map->is(maps::type) && is_urgent(critter.get(activity))) {
        hurry(job, *map, critter);
    } else {
        think_once(job, critter);
    }
}

bool finds_occupation(Job& job, Entity critter) {
    std::optional<Npc> npc = Npc::of(job, critter);
    if (!npc || !is_its_own_master(critter) || !(spot_enemy(*npc) || pick_leader(*npc)))
        return false;
    npc->save();
    return true;
}

void provide_thinking(Module& module) {
    const Pace pace{Millis{module.setting("fight_period_ms", 250, 20, 1000)},
                    static_cast<std::size_t>(module.setting("fight_turns", 64, 1, 4096))};
    module.declare(maps::type, hurried, last_hurried);
    module.provide(skirmish, std::bind_front(give_turns, pace));
    module.provide(think, think_once);
}

}  // namespace strake::ai
