// Memories. None is ever visited by a timer: its weight follows from its age.
#include <algorithm>
#include <cmath>

#include <strake/api/ai.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/maps/reach.hpp>

#include "parts.hpp"

namespace strake::worldsim {
namespace {

struct Memory {
    std::string kind;
    Entity about{0};
    Millis at{0};
    /// How many times its kind's weight it had then.
    double strength = 1;
    static constexpr auto fields =
        std::tuple{Field{"kind", &Memory::kind}, Field{"about", &Memory::about},
                   Field{"at", &Memory::at}, Field{"strength", &Memory::strength}};
};

/// Of a critter, and of a dead traveller's record. Oldest first.
constexpr auto memories = state<std::vector<Memory>>("worldsim.memories", Storage::durable);

double strength_now(const Job& job, const Prototype& kind, const Memory& memory) {
    const auto span = static_cast<double>(kind.get(fades));
    if (span == 0) return memory.strength;
    const auto age = static_cast<double>((job.now() - memory.at).count());
    return memory.strength * std::clamp(1 - (age / span), 0.0, 1.0);
}

/// Nothing if it has faded, or its kind is gone.
std::optional<double> weight_now(const Job& job, const Memory& memory) {
    const std::optional<Prototype> kind = find_rule(job, memory_type, memory.kind);
    if (!kind) return std::nullopt;
    const double left = strength_now(job, *kind, memory);
    if (left <= 0) return std::nullopt;
    return left * static_cast<double>(kind->get(weight));
}

void keep_memories(Entity npc, const std::vector<Memory>& all) {
    if (all.empty()) {
        npc.reset(memories);
    } else {
        npc.set(memories, all);
    }
}

std::int64_t attitude_of(Job& job, Entity npc, Entity other) {
    double felt = 0;
    for (const View one : npc.expect(critters::type).get(memories.name).items()) {
        if (one["about"] == other.id()) felt += weight_now(job, decode<Memory>(one)).value_or(0);
    }
    const std::int64_t between = relation_between(
        job, npc.get(critters::faction), other.expect(critters::type).get(critters::faction));
    const std::int64_t sum =
        std::clamp<std::int64_t>(between + std::llround(felt), -max_regard, max_regard);
    return std::clamp(job.raise(regarding, npc, other, sum), -max_regard, max_regard);
}

bool add_memory(Job& job, Entity npc, Entity about, std::string_view kind) {
    const Prototype rule = job.prototype(memory_type, kind);
    const auto room = static_cast<std::size_t>(
        std::clamp<std::int64_t>(npc.expect(critters::type).get(capacity), 0, max_memories));
    about.expect(critters::type);
    if (!attempt([&] { job.raise(may_remember, npc, about, kind); })) return false;

    std::vector<Memory> all = npc.get(memories);
    const auto is_same = [&](const Memory& one) { return one.about == about && one.kind == kind; };
    double strength = 1;
    if (const auto old = std::ranges::find_if(all, is_same); old != all.end()) {
        strength =
            std::min(strength_now(job, rule, *old) + 1, static_cast<double>(rule.get(stacks)));
    }
    std::erase_if(all, [&](const Memory& one) { return is_same(one) || !weight_now(job, one); });
    all.push_back({std::string{kind}, about, job.now(), strength});
    while (all.size() > room) {
        all.erase(std::ranges::min_element(all, {}, [&](const Memory& one) {
            return std::abs(weight_now(job, one).value_or(0));
        }));
    }
    if (all.empty() || !is_same(all.back())) return false;
    keep_memories(npc, all);
    job.raise(remembered, npc, about, kind);
    return true;
}

std::int64_t drop_memories(Job& job, Entity npc, std::optional<Entity> about,
                           std::optional<std::string_view> kind) {
    std::vector<Memory> all = npc.expect(critters::type).get(memories);
    std::erase_if(all, [&](const Memory& one) { return !weight_now(job, one); });
    const std::size_t dropped = std::erase_if(all, [&](const Memory& one) {
        return (!about || one.about == about) && (!kind || one.kind == *kind);
    });
    keep_memories(npc, all);
    return static_cast<std::int64_t>(dropped);
}

std::vector<Recollection> list_memories(Job& job, Entity npc) {
    std::vector<Recollection> listed;
    for (const Memory& one : npc.expect(critters::type).get(memories)) {
        if (const std::optional<double> left = weight_now(job, one)) {
            listed.push_back({one.kind, one.about, job.now() - one.at, std::llround(*left)});
        }
    }
    return listed;
}

}  // namespace

void copy_memories(Entity from, Entity to) {
    keep_memories(to, from.get(memories));
}

void provide_minds(Module& module) {
    module.define(memory_type);
    module.declare(memory_type, weight, fades, stacks);
    module.declare(critters::type, capacity);
    module.declare(memories);
    module.declare(regarding);
    module.declare(may_remember);
    module.declare(remembered);
    module.provide(attitude, attitude_of);
    module.provide(standing, [](Job& job, Actor actor, Entity npc) {
        return attitude_of(job, maps::expect_noticed(actor, npc), actor);
    });
    module.provide(remember, add_memory);
    module.provide(forget, drop_memories);
    module.provide(recall, list_memories);
    module.on(ai::regarding, [](Job& job, Entity npc, Entity other, std::int32_t so_far) {
        return static_cast<std::int32_t>(
            std::clamp(so_far + attitude_of(job, npc, other), -max_regard, max_regard));
    });
}

}  // namespace strake::worldsim
