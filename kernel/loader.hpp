// Which version of each module runs, and every way in which that changes.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "staging.hpp"

namespace strake::kernel {

/// Thread-safe; changes happen one at a time. A change that fails refuses with the cause and
/// leaves the old versions running. Changes return {generation, pause_us, changes}.
class Loader {
public:
    Loader(Core& core, std::string copies_folder)
        : core_(core), staging_(core, std::move(copies_folder)) {}

    /// Loads, prepares and binds the config's modules, and starts nothing.
    void load_configured();
    /// Runs the remaining steps of boot; `listen` then starts the modules that are not storage.
    void boot();
    void listen();
    /// For shutdown, whether or not boot finished. Failures are logged, and make these false.
    bool drain();
    bool stop();

    Value load(const std::string& name, const std::string& path, View settings, bool dry_run);
    Value unload(const std::string& name, bool dry_run);
    /// All as one. `path` is for a single module; if empty, each comes from where it last did.
    Value reload(const std::vector<std::string>& names, const std::string& path, bool dry_run);
    /// The running file with some settings changed; nil removes one.
    Value configure(const std::string& name, View settings, bool dry_run);
    /// Makes the modules and their settings those that the config file now has.
    Value reread_config(bool dry_run);
    /// Undoes the module's last swap, for all the modules of that swap.
    Value rollback(const std::string& name, bool dry_run);

    /// Ends probations, rolls back what keeps faulting, and in watch mode reloads rebuilt files.
    void tend();
    /// Never waits for a change.
    Value list() const;

private:
    struct Running {
        Version current;
        /// Mapped while `current` is on probation.
        std::optional<Version> previous;
        std::uint64_t generation = 0;
        /// Shared by the modules that were switched as one.
        std::uint64_t swap = 0;
        Steady::time_point probation_end;
        std::uint64_t faults_forgiven = 0;
        bool started = false;
        /// A hand-over that no version could take, kept for the next one that starts.
        Value stranded;
        /// For watch mode: the file as last loaded or rejected, and as last seen.
        std::string stamp;
        std::string stamp_seen;
    };
    struct Plan {
        std::vector<Version> incoming;
        std::vector<std::string> leaving;
        bool dry_run = false;
        bool going_back = false;
    };

    Running& running(const std::string& name);
    Value apply(Plan plan);
    static void check(const Plan& plan, const Bindings& old, const Bindings& fresh);
    std::chrono::nanoseconds carry_out(Plan& plan, const Bindings& old,
                                       const std::shared_ptr<const Bindings>& fresh);
    std::chrono::nanoseconds switch_to(std::shared_ptr<const Bindings> fresh);
    void hand_over(Running& module, Image& from, Image& to);
    void record(Plan& plan);
    Value roll_back(const std::string& name, bool dry_run);
    Value reload_files(const std::vector<std::string>& names, const std::string& path,
                       bool dry_run);
    void tend_probations();
    void tend_files();
    bool run_in_reverse(std::uint32_t step);
    void publish();

    Core& core_;
    /// Held for the whole of a change.
    std::mutex mutex_;
    Staging staging_;
    std::map<std::string, Running> modules_;
    std::uint64_t swaps_ = 0;
    bool booted_ = false;

    mutable std::mutex listing_mutex_;
    Value listing_ = Value::list();
};

}  // namespace strake::kernel
