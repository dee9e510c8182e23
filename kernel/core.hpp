// The kernel's long-lived parts, wired together.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "admin/lock_loads.hpp"
#include "bindings.hpp"
#include "config.hpp"
#include "journal.hpp"
#include "load_monitor.hpp"
#include "log/log.hpp"
#include "parking.hpp"
#include "rehearsal.hpp"
#include "resources.hpp"
#include "scheduler.hpp"
#include "tasks.hpp"

namespace strake::kernel {

class Transaction;

/// What the program that hosts the kernel decides, as opposed to the config file.
struct Options {
    std::string config_path;
    std::vector<std::string> overrides;
    /// The `strake` program: it runs trial loads, and bundled modules lie beside it.
    std::string program;
    bool any_ports = false;
    bool virtual_clock = false;
    /// Without trial loads, a module that crashes while the server starts takes the process along.
    bool trials_at_start = true;
    /// Of a new world's random numbers, in place of one from the system.
    std::optional<std::uint64_t> seed;
    /// If set, every job runs twice and this hears where the runs differ. It takes one worker.
    Rehearsal::Report on_divergence;
    /// If set, hears of every fault in a module's code, on any thread.
    std::function<void(const std::string&)> on_fault;
    Log::Sink log_sink;
    /// Cancelled when the process is to stop. Boot, and the loader's own changes, run under it.
    std::shared_ptr<TaskState> stop = std::make_shared<TaskState>();
};

/// Names that the kernel itself uses.
struct KernelNames {
    explicit KernelNames(Symbols& symbols);

    bool is_timers(const Symbol* property) const {
        return property == timers[0] || property == timers[1] || property == timers[2];
    }

    Symbol* empty;
    Symbol* checkpoint;
    Symbol* announce_schema;
    const Symbol* world;
    /// An entity's keyed jobs by storage class: key -> [due, priority, operation, args...].
    std::array<const Symbol*, 3> timers;
    /// The unique keys that an entity has claimed, and on a stripe, who has each.
    const Symbol* keys;
    const Symbol* key_table;
    const Symbol* created;
    const Symbol* moving;
    const Symbol* finish;
};

struct Core {
    /// Unique keys are spread over this many hidden entities, whose locks guard them.
    static constexpr Id key_stripes = 64;
    static constexpr Id first_key_stripe = STRAKE_WORLD_ID + 1;
    static constexpr std::size_t event_bytes = std::size_t{4} << 20U;

    Core(Config settings, Options choices);
    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;
    ~Core();

    /// For jobs, during which the bindings cannot change.
    const Bindings& bindings_in_job() const { return *bindings_; }
    /// Calls `look(const Bindings&)`, which must be brief and keep no pointer. Any thread.
    template <class Look>
    auto with_bindings(Look look) const {
        const std::lock_guard lock{bindings_mutex_};
        return look(*bindings_);
    }
    /// Keeps all its images mapped. Not for modules' own threads, which must never unmap one.
    std::shared_ptr<const Bindings> bindings() const;
    /// Only while no job runs. Returns the old ones, to be dropped outside the pause.
    std::shared_ptr<const Bindings> rebind(std::shared_ptr<const Bindings> fresh);

    /// Queues a job from outside the world.
    void submit(JobPtr job);
    /// A job that stores this entity's lazy values.
    JobPtr checkpoint_of(Id id) const;
    /// Stores the lazy values that are ahead of the disk, and waits for it; see `flush_journal`.
    void flush(const TaskState& task);
    /// Writes them all now. Only after the workers have stopped.
    void final_checkpoint();
    /// Makes `name.channel` valid.
    void open_channel(Symbol& name);
    /// Adds to the stream of events that operators follow.
    void announce(std::string_view name, View data) {
        events.add(Value::map({{"name", name}, {"data", data}}));
    }

    const Config config;
    const Options options;
    const Steady::time_point started = Steady::now();
    Log log;
    Stream events{event_bytes};
    Symbols symbols;
    const KernelNames names;
    Clock clock;
    Registry registry;
    /// Simulations set it, and `interleave`, while no job runs.
    Chance chance;
    Journal journal;
    Resources resources;
    LoadMonitor load{*this};

    /// Called by a worker before it takes or releases locks.
    std::function<void()> interleave;

private:
    void add_root(Id id, const Symbol& type);

    std::deque<Channel> channels_;
    mutable std::mutex bindings_mutex_;
    std::shared_ptr<const Bindings> bindings_;
    std::vector<std::unique_ptr<Transaction>> transactions_;

public:
    // Last, since the jobs and tasks that they drop still use the rest.
    Parking parking;
    Scheduler scheduler;
    LockLoads lock_loads{scheduler};
    Tasks tasks;
};

}  // namespace strake::kernel
