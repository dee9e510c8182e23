#include "drift.hpp"

#include <algorithm>

#include <strake/failure.hpp>

namespace strake::kernel {
namespace {

/// So that a game of many files costs an idle server little.
constexpr int rest_per_walk = 500;
constexpr std::chrono::seconds longest_rest{10};
/// For each module: the first, and more of the latest than rollbacks can reach.
constexpr std::size_t max_readings = 32;

std::string keys_changed(View from, View to) {
    const std::set<std::string> keys = differing_keys(from, to);
    if (keys.empty()) return "";
    return "a restart would change " + join(std::vector(keys.begin(), keys.end()), ", ");
}

}  // namespace

void Drift::walk(const std::map<std::string, const Version*>& running) {
    const auto began = Steady::now();
    const bool is_due = began >= next_walk_;
    for (const auto& [name, version] : running) {
        Watched& watched = watched_[name];
        if (!is_due && watched.as_read.contains(version->swap)) continue;
        watched.latest = version->watched_stamp();
        if (watched.as_read.size() == max_readings && !watched.as_read.contains(version->swap))
            watched.as_read.erase(std::next(watched.as_read.begin()));
        watched.as_read.try_emplace(version->swap, watched.latest);
    }
    if (!is_due) return;
    next_walk_ =
        began + std::min<Steady::duration>((Steady::now() - began) * rest_per_walk, longest_rest);
}

std::string Drift::stamps() const {
    std::string all = file_stamp(core_.options.config_path);
    for (const std::string& folder : core_.config.module_path) all += "," + file_stamp(folder);
    for (const auto& [name, module] : configured_) all += "," + file_stamp(module.file);
    return all;
}

void Drift::read(const std::map<std::string, const Version*>& running) {
    Config config;
    try {
        config = read_config(core_.options.config_path, core_.options.overrides);
    } catch (const Refusal&) {
        // Not its message, which may quote a secret.
        of_kernel_ = "a restart would fail on the config; `strake check` says why";
        return;
    }
    of_kernel_ = keys_changed(core_.config.written, config.written);
    configured_.clear();
    for (const ModuleConfig& module : config.modules) {
        Configured& wanted = configured_[module.name];
        wanted.settings = module.settings.to_value();
        const auto found = running.find(module.name);
        const Version* version = found != running.end() ? found->second : nullptr;
        // If it is not found, that is where it may return.
        if (version != nullptr) wanted.file = version->config.file;
        try {
            wanted.file = staging_.locate(module);
            const std::string stamp = file_stamp(wanted.file);
            const bool is_running = version != nullptr && !stamp.empty() && version->stamp == stamp;
            wanted.build_id = is_running ? version->copy->build_id() : build_id_of(wanted.file);
        } catch (const Refusal&) {
            wanted.build_id.clear();
        }
    }
}

std::map<std::string, std::string> Drift::from(
    const std::map<std::string, const Version*>& running) {
    // Taken first, so that a change during the reading is not missed.
    if (const std::string now = stamps(); std::exchange(stamps_, now) != now) read(running);
    walk(running);
    std::map<std::string, std::string> drift{{"kernel", of_kernel_}};
    for (const auto& [name, version] : running) drift[name] = "a restart would not load it";
    for (const auto& [name, wanted] : configured_) {
        const auto found = running.find(name);
        if (wanted.build_id.empty()) {
            drift[name] = "a restart would fail: its file is missing or broken";
        } else if (found == running.end()) {
            drift[name] = "a restart would load it";
        } else if (found->second->copy->build_id() != wanted.build_id) {
            drift[name] =
                cat("a restart would load build ", wanted.build_id, " from ", wanted.file);
        } else {
            drift[name] = keys_changed(found->second->config.settings.to_value(), wanted.settings);
            const Watched& watched = watched_.at(name);
            if (drift[name].empty() && watched.as_read.at(found->second->swap) != watched.latest)
                drift[name] = "a restart would read files that have changed since it read them";
        }
    }
    std::erase_if(drift, [](const auto& entry) { return entry.second.empty(); });
    return drift;
}

}  // namespace strake::kernel
