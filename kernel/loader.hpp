// Which version of each module runs, and every way in which that changes.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "drift.hpp"
#include "staging.hpp"
#include "steps.hpp"

namespace strake::kernel {

/// Thread-safe; changes happen one at a time. A change that fails refuses with the cause and
/// leaves the old versions running. Changes return {generation, pause_us, changes}.
class Loader {
public:
    struct Manner {
        /// A change can be cancelled until the switch.
        TaskState& task;
        bool dry_run = false;
        /// Who or what wants it, for the history.
        std::string by{};
    };

    Loader(Core& core, std::string copies_folder)
        : core_(core), staging_(core, std::move(copies_folder)) {}

    /// Loads, prepares and binds the config's modules, and starts nothing.
    void load_configured();
    /// Runs the remaining steps of boot; `listen` then starts the modules that are not storage.
    void boot();
    void listen();
    /// For shutdown, whether or not boot finished. They return what failed, if anything.
    std::string drain();
    std::string stop();

    Value load(const std::string& name, const std::string& path, View settings,
               const Manner& manner);
    Value unload(const std::string& name, const Manner& manner);
    /// All as one. `path` is for a single module; if empty, each comes from where it last did.
    Value reload(const std::vector<std::string>& names, const std::string& path,
                 const Manner& manner);
    /// The running file with some settings changed; nil removes one.
    Value configure(const std::string& name, View settings, const Manner& manner);
    /// Makes the modules and their settings those that the config file now has.
    Value reread_config(const Manner& manner);
    /// Undoes the module's last swap, for all the modules of that swap.
    Value rollback(const std::string& name, const Manner& manner);

    /// Ends probations, rolls back what keeps faulting, and in watch mode reloads rebuilt files.
    void tend();
    /// The results of `modules.list`, `modules.drift` and `modules.history`. They never wait for a
    /// change.
    Value list() const;
    Value drift() const;
    Value history(const std::optional<std::string>& name) const;

private:
    struct Running {
        Version current;
        /// Oldest first, starting with one that passed probation. Only the last is ever mapped.
        std::vector<Version> earlier;
        std::uint64_t generation = 0;
        Steady::time_point probation_end;
        std::uint64_t faults_forgiven = 0;
        /// For watch mode: its file and watched files as last loaded or rolled back, and as last
        /// seen.
        std::string stamp;
        std::string stamp_seen;
    };
    struct Plan {
        Manner manner;
        std::vector<Version> incoming{};
        std::vector<std::string> leaving{};
        bool going_back = false;
    };
    class WayBack;
    static constexpr std::size_t history_bytes = std::size_t{512} << 10U;

    Running& running(const std::string& name);
    Value apply(Plan plan);
    std::vector<std::string> describe(const Plan& plan) const;
    static void check(const Plan& plan, const Bindings& old, const Bindings& fresh);
    std::chrono::nanoseconds carry_out(Plan& plan, const Bindings& old,
                                       const std::shared_ptr<const Bindings>& fresh);
    void retire(const ImagePtr& image, WayBack& way_back);
    void bring_in(const ImagePtr& image, bool is_new, WayBack& way_back);
    void run_patiently(Image& image, std::uint32_t step) const;
    std::chrono::nanoseconds switch_to(std::shared_ptr<const Bindings> fresh,
                                       const TaskState* task = nullptr);
    void record(Plan& plan, std::int64_t pause_us = 0);
    void add_to_history(const Plan& plan, std::string_view action, const Running& module,
                        std::int64_t pause_us);
    /// Only once the world is up, so that starts that fail cannot push the swaps out of it.
    void save_history() const;
    void tend_probation(const std::string& name, Running& module);
    void tend_files();
    void publish();

    Core& core_;
    /// Held for the whole of a change. Recursive, since tending makes changes.
    std::recursive_mutex mutex_;
    Staging staging_;
    Drift drift_{core_, staging_};
    ModuleThreads threads_;
    std::map<std::string, Running> modules_;
    std::uint64_t swaps_ = 0;
    bool booted_ = false;
    /// The rebuilt files that watch mode last failed to load, and when it may try them again.
    std::string rejected_stamps_;
    Steady::time_point retry_at_;

    mutable std::mutex listing_mutex_;
    Value listing_ = Value::list();
    Value drift_listing_ = Value::list();
    Stream history_{history_bytes};
};

}  // namespace strake::kernel
