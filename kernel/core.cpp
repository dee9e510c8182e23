#include "core.hpp"

#include <sys/random.h>

#include "transaction.hpp"

namespace strake::kernel {
namespace {

std::uint64_t random_seed() {
    std::uint64_t seed = 0;
    if (::getrandom(&seed, sizeof seed, 0) != sizeof seed)
        throw std::runtime_error("no randomness");
    return seed;
}

}  // namespace

KernelNames::KernelNames(Symbols& symbols)
    : empty(&symbols.intern("")),
      checkpoint(&symbols.intern("kernel.checkpoint")),
      announce_schema(&symbols.intern("kernel.announce_schema")),
      world(&symbols.intern("world")),
      timers{&symbols.intern("kernel.timers"), &symbols.intern("kernel.lazy_timers"),
             &symbols.intern("kernel.durable_timers")},
      keys(&symbols.intern("kernel.keys")),
      key_table(&symbols.intern("kernel.key_table")),
      created(&symbols.intern(entities::created.name)),
      moving(&symbols.intern(entities::moving.name)),
      finish(&symbols.intern(entities::finish.name)) {}

Core::Core(Config settings, Options choices)
    : config(std::move(settings)),
      options(std::move(choices)),
      log(config, options.log_sink),
      symbols(config.workers),
      names(symbols),
      clock(options.virtual_clock),
      chance{options.seed.value_or(random_seed())},
      journal(clock, registry, chance, config.journal_limit,
              [this](bool full) { scheduler.press(full); }),
      resources(journal),
      bindings_(std::make_shared<Bindings>(std::vector<ImagePtr>{}, nullptr)),
      scheduler(clock, config.workers,
                [this](Worker& worker, JobPtr job, bool alone) {
                    transactions_[worker.index]->run(std::move(job), alone);
                }),
      tasks(*this) {
    if (options.on_divergence && config.workers != 1)
        refuse("bad_config", "running every job twice takes 'workers: 1'");
    for (Worker& worker : scheduler.workers()) {
        transactions_.push_back(std::make_unique<Transaction>(*this, worker));
    }
    add_root(STRAKE_WORLD_ID, *names.world);
    for (Id i = 0; i < key_stripes; ++i) add_root(first_key_stripe + i, *names.key_table);
    Record& world = *registry.find(STRAKE_WORLD_ID);
    world.root = world.stored = true;
    registry.enlist(world);
}

Core::~Core() {
    while (!scheduler.stop(config.job_exit)) {
    }
    parking.clear();
    tasks.stop();
}

void Core::add_root(Id id, const Symbol& type) {
    Record& record = registry.allocate(true);
    record.type = &type;
    record.slot = record.proto = names.empty;
    registry.insert(record, id);
}

std::shared_ptr<const Bindings> Core::bindings() const {
    const std::lock_guard lock{bindings_mutex_};
    return bindings_;
}

std::shared_ptr<const Bindings> Core::rebind(std::shared_ptr<const Bindings> fresh) {
    const std::lock_guard lock{bindings_mutex_};
    return std::exchange(bindings_, std::move(fresh));
}

void Core::submit(JobPtr job) {
    job->seed = scramble(chance.seed + ++chance.jobs);
    scheduler.submit(std::move(job));
}

JobPtr Core::checkpoint_of(Id id) const {
    return std::make_unique<Job>(Job::Kind::checkpoint, names.checkpoint, id, Job::Args{});
}

void Core::flush(const TaskState& task) {
    if (!journal.is_on()) return;
    const std::vector<Id> dirty = journal.dirty();
    const auto waiting = std::make_shared<std::atomic<std::size_t>>(dirty.size());
    for (const Id id : dirty) {
        auto job = checkpoint_of(id);
        job->reply = [waiting](const Outcome& /*outcome*/) { --*waiting; };
        scheduler.submit(std::move(job));
    }
    const auto deadline = Steady::now() + config.flush_deadline;
    const auto wait_until = [&](const auto& done) {
        while (!done()) {
            if (task.cancelled) refuse("cancelled", "the wait for the disk was cancelled");
            if (Steady::now() > deadline) refuse("stalled", "storage is too far behind");
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
    };
    wait_until([&] { return *waiting == 0; });
    *waiting = 1;
    journal.after(journal.append_mark(), [waiting] { --*waiting; });
    wait_until([&] { return *waiting == 0; });
}

void Core::final_checkpoint() {
    if (!journal.is_on()) return;
    for (const Id id : journal.dirty()) {
        scheduler.workers().front().now = steady_nanoseconds();
        transactions_.front()->run(checkpoint_of(id), true);
    }
    journal.append_mark();
}

void Core::open_channel(Symbol& name) {
    if (name.channel != nullptr) return;
    name.channel = &channels_.emplace_back([this](bool full) { scheduler.press(full); });
}

}  // namespace strake::kernel
