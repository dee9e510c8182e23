// Random jobs move value among many locks, amid faults and swaps. STRAKE_SEED=N replays one seed.
#include <condition_variable>
#include <cstdlib>
#include <numeric>
#include <random>
#include <thread>

#include <gtest/gtest.h>

#include "kernel/server.hpp"
#include "kernel_world.hpp"
#include "support/process.hpp"

namespace {
using namespace strake;
using namespace support;

constexpr std::int64_t all_coins = 12'000;

std::string config(int workers) {
    return cat("workers: ", workers, "\nprobation_faults: 1000000000\nprobation_ms: 3600000\n",
               "job_deadline_ms: 250000\njob_exit_ms: 280000\nmodules: {bank: }");
}

/// Runs each worker on a thread of its own, but only one at a time, and each only from one lock
/// operation to the next, so that the caller chooses the interleaving.
class Puppeteer {
public:
    explicit Puppeteer(kernel::Core& core) : core_(core), puppets_(core.config.workers) {
        core.scheduler.set_manual(true);
        core.interleave = [this] { hand_back(); };
        for (std::size_t i = 0; i < puppets_.size(); ++i)
            puppets_[i].thread = std::thread{[this, i] { act(i); }};
    }
    Puppeteer(const Puppeteer&) = delete;
    Puppeteer& operator=(const Puppeteer&) = delete;
    ~Puppeteer() {
        finish_jobs();
        over_ = true;
        for (std::size_t i = 0; i < puppets_.size(); ++i) {
            advance(i);
            puppets_[i].thread.join();
        }
        core_.interleave = nullptr;
        core_.scheduler.set_manual(false);
    }

    /// False if the worker was between jobs and found none.
    bool advance(std::size_t worker) {
        std::unique_lock lock{mutex_};
        turn_ = worker;
        puppets_[worker].called.notify_one();
        returned_.wait(lock, [&] { return turn_ == nobody; });
        return puppets_[worker].busy;
    }

    /// Leaves no worker in the middle of a job.
    void finish_jobs() {
        for (std::size_t i = 0; i < puppets_.size(); ++i) {
            while (puppets_[i].in_job) advance(i);
        }
    }

private:
    struct Puppet {
        std::thread thread;
        std::condition_variable called;
        bool in_job = false;
        bool busy = false;
    };
    static constexpr std::size_t nobody = ~std::size_t{0};

    void await_turn(std::unique_lock<std::mutex>& lock, std::size_t worker) {
        puppets_[worker].called.wait(lock, [&] { return turn_ == worker; });
    }
    void hand_back() {
        std::unique_lock lock{mutex_};
        const std::size_t worker = std::exchange(turn_, nobody);
        returned_.notify_one();
        await_turn(lock, worker);
    }
    void act(std::size_t worker) {
        std::unique_lock lock{mutex_};
        await_turn(lock, worker);
        lock.unlock();
        Puppet& puppet = puppets_[worker];
        while (!over_) {
            puppet.in_job = puppet.busy = true;
            puppet.busy = core_.scheduler.step(core_.scheduler.workers()[worker]);
            puppet.in_job = false;
            hand_back();
        }
        lock.lock();
        turn_ = nobody;
        returned_.notify_one();
    }

    kernel::Core& core_;
    std::deque<Puppet> puppets_;
    std::mutex mutex_;
    std::condition_variable returned_;
    std::size_t turn_ = nobody;
    bool over_ = false;
};

class Workload {
public:
    Workload(KernelWorld& world, std::uint64_t seed) : world_(world), random_(seed) {}

    std::size_t below(std::size_t limit) { return random_() % limit; }

    /// One in five is to refuse or fault after it has written.
    void submit() {
        const std::size_t ending = below(10) < 8 ? 0 : 1 + below(2);
        const std::uint64_t seed = random_() >> 2U;
        replies_.emplace_back(world_.submit("bank.shuffle", {seed, ending, false}, below(4)),
                              ending);
    }

    void swap() {
        if (std::exchange(swapped_, !swapped_)) {
            world_.admin("modules.rollback", {{"name", "bank"}});
        } else {
            world_.reload("bank");
        }
    }

    void expect_every_job_ended_as_planned() {
        constexpr std::array codes{"", "declined", "fault"};
        for (auto& [reply, ending] : replies_) {
            ASSERT_EQ(reply.wait_for(Millis{0}), std::future_status::ready);
            EXPECT_EQ(reply.get(), codes.at(ending));
        }
        EXPECT_EQ(world_.admin("status")["bank.owed"].as_int(), 0);
        for (const char* queue : {"ready", "parked", "timers", "held"})
            EXPECT_EQ(world_.jobs(queue), 0) << queue;
    }

private:
    KernelWorld& world_;
    std::mt19937_64 random_;
    std::vector<std::pair<std::future<std::string>, std::size_t>> replies_;
    bool swapped_ = false;
};

struct Result {
    /// The seeds of the jobs that committed, in order.
    std::vector<std::string> commits;
    std::string state;
    std::int64_t retries = 0;
    bool operator==(const Result&) const = default;
};

Result result_of(KernelWorld& world) {
    const Value state = world.admin("bank.describe");
    std::int64_t coins = 0;
    for (const auto [label, entity] : state.entries()) coins += entity["coins"].as_int();
    EXPECT_EQ(coins, all_coins);
    EXPECT_FALSE(has(world.log(), "the index is wrong"));
    return {world.take_messages("bank.commits"), to_json(state),
            world.usage("bank.shuffle")["retries"].as_int()};
}

void expect_equal_to_serial_replay(const Result& result) {
    KernelWorld serial{config(1)};
    serial.admin("bank.open");
    for (const std::string& seed : result.commits)
        serial.submit("bank.shuffle", {std::stoll(seed), 0, true}, 1);
    serial.settle();
    const Result replayed = result_of(serial);
    EXPECT_TRUE(replayed.commits == result.commits);
    EXPECT_EQ(replayed.state, result.state);
}

Result simulate(std::uint64_t seed) {
    constexpr int workers = 4;
    KernelWorld world{config(workers)};
    kernel::Core& core = world.server().core();
    core.chance.seed = seed;
    Workload workload{world, seed};
    {
        Puppeteer puppeteer{core};
        world.submit("bank.open");
        while (puppeteer.advance(0)) {
        }
        for (int turn = 0; turn < 12'000; ++turn) {
            if (workload.below(40) == 0) workload.submit();
            if (workload.below(50) == 0) core.clock.set(core.clock.now_ms() + 1);
            if (workload.below(4000) == 0) {
                puppeteer.finish_jobs();
                workload.swap();
            }
            puppeteer.advance(workload.below(workers));
        }
        for (bool busy = true; busy || core.scheduler.timers().size() > 0;) {
            core.clock.set(core.clock.now_ms() + 1);
            busy = false;
            for (std::size_t worker = 0; worker < workers; ++worker)
                busy |= puppeteer.advance(worker);
        }
    }
    workload.expect_every_job_ended_as_planned();
    return result_of(world);
}

/// STRAKE_SEEDS=N runs more of them.
std::vector<std::uint64_t> seeds() {
    if (const char* chosen = ::secure_getenv("STRAKE_SEED")) return {std::stoull(chosen)};
    const char* count = ::secure_getenv("STRAKE_SEEDS");
    std::vector<std::uint64_t> all(count != nullptr ? std::stoull(count) : 6);
    std::iota(all.begin(), all.end(), 1);
    return all;
}

TEST(Simulation, ConservesValueEndsEveryJobAndEqualsASerialReplay) {
    for (const std::uint64_t seed : seeds()) {
        SCOPED_TRACE(cat("replay it with STRAKE_SEED=", seed));
        const Result result = simulate(seed);
        EXPECT_GT(result.commits.size(), 200U);
        EXPECT_GT(result.retries, 20);
        expect_equal_to_serial_replay(result);
        if (HasFailure()) return;
    }
}

TEST(Simulation, ASeedReplaysExactly) {
    const Result first = simulate(77);
    EXPECT_TRUE(simulate(77) == first);
    EXPECT_FALSE(simulate(78) == first);
}

TEST(RealThreads, ConserveValueEndEveryJobAndEqualASerialReplay) {
    KernelWorld world{config(4), KernelWorld::Time::real};
    world.admin("bank.open");
    Workload workload{world, 1};
    for (int round = 0; round < 10; ++round) {
        for (int i = 0; i < 1000; ++i) workload.submit();
        workload.swap();
    }
    world.settle();
    ASSERT_TRUE(eventually([&] { return world.admin("status")["bank.owed"].as_int() == 0; }));
    world.settle();
    workload.expect_every_job_ended_as_planned();
    expect_equal_to_serial_replay(result_of(world));
}

}  // namespace
