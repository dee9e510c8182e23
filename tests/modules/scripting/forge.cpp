// A native module that the scripting module has never heard of.
#include <atomic>

#include <strake/cell.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr EntityType anvil{"anvil"};
constexpr Property<std::int64_t> heat{"forge.heat"};
constexpr Property<std::int64_t> rival_health{"forge.health"};
constexpr Property<std::int64_t> own_mark{"forge.mark"};
constexpr Property<std::int64_t> other_mark{"smithy.mark"};
constexpr Notice<Entity, Cell> struck{"forge.struck", {{"anvil", "at"}, "An anvil was struck"}};

struct Blow {
    Entity target;
    Cell at;
    std::optional<std::string> note;
    static constexpr auto fields = std::tuple{Field{"target", &Blow::target},
                                              Field{"at", &Blow::at}, Field{"note", &Blow::note}};
};

/// Keeps workers, with their locks, until the test lets them go.
struct Gate {
    std::atomic<int> waiting = 0;
    std::atomic<bool> open = false;
};

std::string try_to_call(Job& job, std::string_view name, View args) {
    try {
        return to_json(job.call(name, {args.raw().as.items, args.size()}));
    } catch (const Refusal& refusal) {
        return cat("refused ", refusal.code());
    } catch (const Fault&) {
        return "faulted";
    }
}

}  // namespace

STRAKE_MODULE(forge, module) {
    module.define(anvil);
    module.declare(heat, rival_health, own_mark, other_mark);
    module.declare(struck);
    module.provide("forge.strike",
                   [](Job& job, Entity target, Cell at) {
                       target.set(heat, target.get(heat) + 1);
                       job.raise(struck, target, at);
                       return std::vector{Blow{target, at, {}}};
                   },
                   {{"target", "at"}, "Strike an anvil"});
    module.provide("forge.relay",
                   [](Job& job, std::string_view name, View args) {
                       return job.call(name, {args.raw().as.items, args.size()});
                   },
                   {{"name", "args"}, "Call an operation"});
    module.provide("forge.attempt", try_to_call, {{"name", "args"}, "Call one, and go on"});
    module.provide("forge.crack",
                   [](Job& job) {
                       job.world().set(heat, 1000);
                       throw std::runtime_error("the anvil cracked");
                   },
                   {});
    module.provide("forge.huge", [](Job&) { return std::int64_t{1} << 60U; }, {});
    module.provide(
        "forge.quench",
        [](Task& task, std::int64_t to) { task.run([&](Job& job) { job.world().set(heat, to); }); },
        {{"to"}, "Set the world's heat, in a task"});

    Gate& gate = module.keep<Gate>();
    module.provide("forge.wait",
                   [&gate](Job&) {
                       ++gate.waiting;
                       gate.open.wait(false);
                   },
                   {});
    module.provide("forge.waiting", [&gate](Task&) { return gate.waiting.load(); }, {});
    module.provide("forge.open",
                   [&gate](Task&) {
                       gate.open = true;
                       gate.open.notify_all();
                   },
                   {});
}
