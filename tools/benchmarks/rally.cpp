// The gameplay module of the kernel's benchmarks.
#include <chrono>
#include <thread>

#include <strake/module.hpp>

namespace {
using namespace strake;

/// It has no holder, and so a lock of its own.
constexpr EntityType player{"rally.player"};
constexpr Property<std::int64_t> hits{"rally.hits"};
constexpr Property<std::int64_t> finished_at{"rally.finished_at"};

constexpr Operation<void(Entity, Entity, std::int64_t, std::string_view)> hit{"rally.hit"};
constexpr Operation<void(Entity)> fidget{"rally.fidget"};
constexpr std::string_view ball = "0123456789abcdef";
constexpr std::int64_t batch = 10'000;

std::int64_t nanoseconds() {
    return std::chrono::nanoseconds{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

void return_ball(Job& job, Entity self, Entity partner, std::int64_t left,
                 std::string_view message) {
    self.set(hits, self.get(hits) + 1);
    if (left > 1) {
        job.post({}, hit, partner, self, left - 1, message);
    } else if (message == ball) {
        self.set(finished_at, nanoseconds());
    }
}

struct Tally {
    std::int64_t finished = 0;
    std::int64_t last = 0;
    std::int64_t hits = 0;
};

/// Returns jobs a second.
double play(Task& task, std::int64_t pairs, std::int64_t hits_a_pair) {
    const std::int64_t start = nanoseconds();
    const std::vector<Id> ids = task.run([&](Job& job) {
        std::vector<Id> made;
        for (std::int64_t i = 0; i < pairs; ++i) {
            const Entity first = job.create(player);
            const Entity second = job.create(player);
            job.post({}, hit, first, second, hits_a_pair, ball);
            made.insert(made.end(), {first.id(), second.id()});
        }
        return made;
    });
    Tally tally;
    while (tally.finished < pairs) {
        if (task.cancelled()) refuse("cancelled", "the rally was cut short");
        std::this_thread::sleep_for(Millis{250});
        tally = task.run([&](Job& job) {
            Tally sum;
            for (const Id id : ids) {
                const std::int64_t end = job.entity(id).get(finished_at);
                sum = {sum.finished + (end != 0 ? 1 : 0), std::max(sum.last, end),
                       sum.hits + job.entity(id).get(hits)};
            }
            return sum;
        });
    }
    if (tally.hits != pairs * hits_a_pair)
        refuse("miscounted", "the entities counted ", tally.hits, " hits");
    return static_cast<double>(tally.hits) * 1e9 / static_cast<double>(tally.last - start);
}

/// Makes entities that each always have a job waiting.
void crowd(Task& task, std::int64_t count) {
    for (std::int64_t made = 0; made < count; made += batch) {
        task.run([&](Job& job) {
            for (std::int64_t i = made; i < std::min(count, made + batch); ++i)
                job.post({}, fidget, job.create(player));
        });
    }
}

}  // namespace

STRAKE_MODULE(rally, module) {
    module.define(player);
    module.declare(player, hits, finished_at);
    module.provide(hit, return_ball);
    module.provide(fidget, [](Job& job, Entity self) {
        self.set(hits, self.get(hits) + 1);
        job.post({}, fidget, self);
    });
    module.provide("rally.play", play, {{"pairs", "hits"}, "Time pairs that pass a message"});
    module.provide("rally.crowd", crowd, {{"count"}, "Make entities that are always busy"});
}
