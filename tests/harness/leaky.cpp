// Keeps state outside the world in each way that shows, beside operations that are in order.
#include <atomic>
#include <chrono>
#include <stdexcept>

#include <strake/api/client_calls.hpp>
#include <strake/module.hpp>
#include <strake/outside.hpp>

namespace {
using namespace strake;

constexpr EntityType note{"note"};
constexpr Property<std::int64_t> total{"leaky.total"};
constexpr MapProperty<std::string, std::int64_t> tally{"leaky.tally"};
constexpr Operation<void(Entity)> tick{"leaky.tick"};
constexpr Operation<void(Entity)> crash{"leaky.crash"};
constexpr Operation<void(std::int64_t)> ignore{"leaky.ignore"};
constexpr Channel void_channel{"leaky.void"};
constexpr Notice<Entity> noted{"leaky.noted"};
constexpr players::ClientOperation<std::int64_t(std::string_view)> pick{"leaky.pick"};
constexpr Operation<void(Entity, players::Answer<std::int64_t>)> picked{"leaky.picked"};

std::int64_t next_count() {
    static std::atomic<std::int64_t> count{0};
    return ++count;
}

void provide_leaks(Module& module) {
    module.declare(void_channel);
    module.declare(noted);
    module.provide(ignore, [](Job&, std::int64_t) {});
    module.provide(tick, [](Job&, Entity subject) { subject.set(total, next_count()); });
    module.on(noted, [](Job&, Entity subject) { subject.set(total, next_count()); });
    const auto leak = [&](const char* name, void (*body)(Job&)) { module.provide(name, body, {}); };
    leak("leaky.value", [](Job& job) { job.world().set(total, next_count()); });
    leak("leaky.element", [](Job& job) { job.world().set(tally, "a", next_count()); });
    leak("leaky.post", [](Job& job) { job.post({}, ignore, next_count()); });
    leak("leaky.emit", [](Job& job) { job.emit(void_channel, cat(next_count())); });
    leak("leaky.timer", [](Job& job) { job.schedule({.delay = Millis{5}}, tick, job.world()); });
    leak("leaky.notice", [](Job& job) { job.raise(noted, job.world()); });
    leak("leaky.create", [](Job& job) {
        if (next_count() == 1) job.create(note);
    });
    leak("leaky.refuse", [](Job&) {
        if (next_count() == 1) refuse("first", "only once");
    });
    module.provide("leaky.result", [](Job&) { return next_count(); }, {});
}

Id be_orderly(Job& job) {
    const Entity made = job.create(note);
    made.claim(cat("note ", made.id()));
    made.set(tally, "luck", job.random(0, 1'000'000'000));
    made.set(tally, "time", job.now().count());
    made.set(tally, "outside", from_outside(job, next_count()));
    job.world().set(total, job.world().get(total) + 1);
    return made.id();
}

}  // namespace

STRAKE_MODULE(leaky, module) {
    module.define(note);
    module.declare(total, tally);
    provide_leaks(module);
    module.provide("leaky.orderly", be_orderly, {});
    module.provide(crash, [](Job&, Entity) { throw std::logic_error("a bug"); });
    module.provide("leaky.crash_later",
                   [](Job& job) { job.schedule({.delay = Millis{5}}, crash, job.world()); }, {});
    if (module.setting("faults_at_shutdown", false))
        module.on_drain(
            [](Task& task) { task.run([](Job& job) { job.call(crash, job.world()); }); });
    module.provide("leaky.crash_soon", [](Job& job) { job.post({}, crash, job.world()); }, {});
    module.provide("leaky.crash_now", [](Job& job, Actor player) { job.call(crash, player); },
                   {.params = {"player"}, .callers = Callers::players});
    module.provide("leaky.ask",
                   [](Job& job, Actor player) { players::ask(job, player, {}, pick, picked, "?"); },
                   {.params = {"player"}, .callers = Callers::players});
    module.provide(picked, [](Job&, Entity player, const players::Answer<std::int64_t>& answer) {
        player.set(total, answer.value.value_or(-1));
    });
}
