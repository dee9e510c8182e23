// The changes that the loader makes by itself: probation and watch mode.
#include <filesystem>

#include <strake/failure.hpp>

#include "image.hpp"
#include "loader.hpp"

namespace strake::kernel {
namespace {
/// Each try holds the world up until the swap's deadline.
constexpr std::chrono::seconds pause_after_busy{10};
}  // namespace

void Loader::tend() {
    const std::lock_guard lock{mutex_};
    if (!booted_) return;
    for (auto& [name, module] : modules_) tend_probation(name, module);
    if (core_.config.watch) tend_files();
    publish();
}

void Loader::tend_probation(const std::string& name, Running& module) {
    if (module.current.proven) return;
    const Image& image = *module.current.image;
    // A job that ran to its deadline took too long to wait for more of them.
    const std::uint64_t weight =
        image.faults() + (image.overruns() * core_.config.probation_faults);
    if (weight - module.faults_forgiven >= core_.config.probation_faults) {
        core_.log.error("module '", name, "' faulted ", image.faults(),
                        " times on probation; rolling back");
        // If this fails, it takes as many faults again to have another try.
        module.faults_forgiven = weight;
        try {
            rollback(name, {*core_.options.stop, false, "probation"});
        } catch (const Refusal& failure) {
            core_.log.error("the rollback failed: ", failure.what());
        }
    } else if (core_.clock.is_paused()) {
        // A world that stands still proves nothing.
        module.probation_end = Steady::now() + core_.config.probation;
    } else if (Steady::now() >= module.probation_end) {
        module.current.proven = true;
        module.earlier.back().image = nullptr;
    }
}

void Loader::tend_files() {
    std::vector<std::string> rebuilt;
    std::string stamps;
    for (auto& [name, module] : modules_) {
        // Only a file that has stayed the same for a tick, since a linker takes a while to write.
        const std::string file = file_stamp(module.current.config.file);
        const std::string stamp = file + module.current.watched_stamp();
        const bool is_steady = std::exchange(module.stamp_seen, stamp) == stamp;
        if (!is_steady || file.empty() || stamp == module.stamp) continue;
        // A linker makes its file long before it writes to it.
        std::error_code gone;
        if (std::filesystem::is_empty(module.current.config.file, gone)) continue;
        rebuilt.push_back(name);
        stamps += stamp + ",";
    }
    if (rebuilt.empty() || (stamps == rejected_stamps_ && Steady::now() < retry_at_)) return;
    try {
        reload(rebuilt, "", {*core_.options.stop, false, "watch"});
    } catch (const Refusal& failure) {
        core_.log.error("not reloaded: ", failure.what());
        rejected_stamps_ = stamps;
        retry_at_ =
            failure.code() == "busy" ? Steady::now() + pause_after_busy : Steady::time_point::max();
    }
}

}  // namespace strake::kernel
