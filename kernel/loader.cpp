// Boot, shutdown, and turning each request into a plan. loader_swap.cpp carries plans out.
#include "loader.hpp"

#include <algorithm>
#include <filesystem>

#include <strake/failure.hpp>

#include "image.hpp"

namespace strake::kernel {
namespace {

std::string absolute(const std::string& path) {
    return path.empty() ? path : std::filesystem::absolute(path).lexically_normal().string();
}

void merge_settings(YamlNode& settings, View changes, const std::string& place) {
    settings.kind = Kind::map;
    if (settings.place.empty()) settings.place = place;
    if (!changes.is_nil() && changes.kind() != Kind::map) {
        refuse("bad_argument", "argument 'settings': expected a map, got ",
               name_of(changes.kind()));
    }
    for (const auto [key, value] : changes.entries())
        set_entry(settings, std::string{key.as_text()}, value, place);
    std::erase_if(settings.children, [](const YamlNode& entry) { return entry.kind == Kind::nil; });
}

}  // namespace

Loader::Running& Loader::running(const std::string& name) {
    const auto found = modules_.find(name);
    if (found != modules_.end()) return found->second;
    std::vector<std::string> known;
    for (const auto& [each, module] : modules_) known.push_back(each);
    refuse("unknown_module", "no module '", name, "' is loaded", did_you_mean(name, known));
}

void Loader::load_configured() {
    const std::lock_guard lock{mutex_};
    const auto old = core_.bindings();
    std::vector<ImagePtr> images = old->images();
    Plan plan;
    for (const ModuleConfig& config : core_.config.modules) {
        images.push_back(plan.incoming.emplace_back(staging_.load(config)).image);
    }
    core_.rebind(staging_.prepare(images, *old, plan.incoming));
    record(plan);
}

void Loader::boot() {
    const std::lock_guard lock{mutex_};
    const auto bindings = core_.bindings();
    for (const ImagePtr& image : bindings->images()) {
        if (!image->declared().storage) continue;
        try {
            run_step(*image, STRAKE_STEP_START);
        } catch (const Refusal&) {
            core_.journal.abandon();
            throw;
        }
        running(image->name()).started = true;
        // This reserves the first block of ids.
        if (core_.journal.is_on()) core_.journal.append_mark();
        if (!core_.journal.is_on() || !core_.journal.flush(core_.config.flush_deadline)) {
            refuse("stalled", "module '", image->name(), "' has started but stores nothing");
        }
    }
    for (const std::uint32_t step : {STRAKE_STEP_BOOT, STRAKE_STEP_ACTIVATE}) {
        for (const ImagePtr& image : bindings->images()) run_step(*image, step);
    }
    booted_ = true;
}

void Loader::listen() {
    const std::lock_guard lock{mutex_};
    const auto bindings = core_.bindings();
    for (const ImagePtr& image : bindings->images()) {
        const auto module = modules_.find(image->name());
        if (module == modules_.end() || module->second.started) continue;
        run_step(*image, STRAKE_STEP_START);
        module->second.started = true;
    }
}

bool Loader::run_in_reverse(std::uint32_t step) {
    std::vector<ImagePtr> images = core_.bindings()->images();
    std::ranges::reverse(images);
    std::ranges::stable_partition(images,
                                  [](const ImagePtr& image) { return !image->declared().storage; });
    bool clean = true;
    for (const ImagePtr& image : images) {
        const auto module = modules_.find(image->name());
        if (module == modules_.end() || !module->second.started) continue;
        try {
            run_step(*image, step, {.argument = false, .patience = core_.config.job_deadline});
        } catch (const Refusal& failure) {
            core_.log.error(failure.what());
            clean = false;
        }
    }
    return clean;
}

bool Loader::drain() {
    const std::lock_guard lock{mutex_};
    return !std::exchange(booted_, false) || run_in_reverse(STRAKE_STEP_DRAIN);
}

bool Loader::stop() {
    const std::lock_guard lock{mutex_};
    return run_in_reverse(STRAKE_STEP_STOP);
}

Value Loader::load(const std::string& name, const std::string& path, View settings, bool dry_run) {
    const std::lock_guard lock{mutex_};
    check_module_name(name);
    if (modules_.contains(name))
        refuse("already_loaded", "module '", name, "' is loaded; use modules.reload");
    ModuleConfig config{name, absolute(path), {}};
    config.file = staging_.locate(config);
    merge_settings(config.settings, settings, "modules.load");
    Plan plan{{}, {}, dry_run};
    plan.incoming.push_back(staging_.load(config));
    return apply(std::move(plan));
}

Value Loader::unload(const std::string& name, bool dry_run) {
    const std::lock_guard lock{mutex_};
    running(name);
    return apply({{}, {name}, dry_run});
}

Value Loader::reload(const std::vector<std::string>& names, const std::string& path, bool dry_run) {
    const std::lock_guard lock{mutex_};
    return reload_files(names, path, dry_run);
}

Value Loader::reload_files(const std::vector<std::string>& names, const std::string& path,
                           bool dry_run) {
    if (names.size() > 1 && !path.empty()) refuse("bad_argument", "'path' is for a single module");
    for (const std::string& name : names) {
        running(name);
        if (std::ranges::count(names, name) > 1)
            refuse("bad_argument", "'", name, "' is named twice");
    }
    Plan plan{{}, {}, dry_run};
    for (const std::string& name : names) {
        ModuleConfig config = running(name).current.config;
        if (!path.empty()) config.file = absolute(path);
        plan.incoming.push_back(staging_.load(config));
    }
    return apply(std::move(plan));
}

Value Loader::configure(const std::string& name, View settings, bool dry_run) {
    const std::lock_guard lock{mutex_};
    const Version& current = running(name).current;
    ModuleConfig config = current.config;
    merge_settings(config.settings, settings, "modules.configure");
    Plan plan{{}, {}, dry_run};
    plan.incoming.push_back(staging_.load(config, &current));
    return apply(std::move(plan));
}

Value Loader::reread_config(bool dry_run) {
    const std::lock_guard lock{mutex_};
    const Config fresh = read_config(core_.options.config_path, core_.options.overrides);
    for (const Value* side : {&fresh.written, &core_.config.written}) {
        for (const auto [key, value] : side->entries()) {
            if (fresh.written.find(key) == core_.config.written.find(key)) continue;
            refuse("bad_config", core_.options.config_path, ": '", key.as_text(),
                   "' has changed, which takes a restart");
        }
    }
    Plan plan{{}, {}, dry_run};
    for (const ModuleConfig& config : fresh.modules) {
        const auto module = modules_.find(config.name);
        const Version* current = module != modules_.end() ? &module->second.current : nullptr;
        if (current == nullptr || current->config.file != staging_.locate(config)) {
            plan.incoming.push_back(staging_.load(config));
        } else if (current->config.settings.to_value() != config.settings.to_value()) {
            plan.incoming.push_back(staging_.load(config, current));
        }
    }
    for (const auto& [name, module] : modules_) {
        if (std::ranges::count(fresh.modules, name, &ModuleConfig::name) == 0)
            plan.leaving.push_back(name);
    }
    return apply(std::move(plan));
}

Value Loader::rollback(const std::string& name, bool dry_run) {
    const std::lock_guard lock{mutex_};
    return roll_back(name, dry_run);
}

Value Loader::roll_back(const std::string& name, bool dry_run) {
    const Running& named = running(name);
    if (!named.previous)
        refuse("no_previous", "module '", name, "' has no earlier version to go back to");
    Plan plan{{}, {}, dry_run, true};
    for (const auto& [each, module] : modules_) {
        if (module.swap != named.swap || !module.previous) continue;
        const Version& previous = *module.previous;
        plan.incoming.push_back(previous.image ? previous
                                               : staging_.load(previous.config, &previous));
    }
    return apply(std::move(plan));
}

void Loader::tend() {
    const std::lock_guard lock{mutex_};
    if (!booted_) return;
    tend_probations();
    if (core_.config.watch) tend_files();
    publish();
}

void Loader::tend_probations() {
    for (auto& [name, module] : modules_) {
        if (!module.previous || !module.previous->image) continue;
        const std::uint64_t faults = module.current.image->faults() - module.faults_forgiven;
        if (faults >= core_.config.probation_faults) {
            core_.log.error("module '", name, "' faulted ", faults,
                            " times on probation; rolling back");
            // If this fails too, it takes as many faults again to have another try.
            module.faults_forgiven += faults;
            try {
                roll_back(name, false);
            } catch (const Refusal& failure) {
                core_.log.error("the rollback failed: ", failure.what());
            }
        } else if (Steady::now() >= module.probation_end) {
            module.previous->image = nullptr;
        }
    }
}

void Loader::tend_files() {
    std::vector<std::string> rebuilt;
    for (auto& [name, module] : modules_) {
        // Only a file that has stayed the same for a tick, since a linker takes a while to write.
        const std::string stamp = file_stamp(module.current.config.file);
        const bool is_steady = std::exchange(module.stamp_seen, stamp) == stamp;
        if (!is_steady || stamp.empty() || std::exchange(module.stamp, stamp) == stamp) continue;
        rebuilt.push_back(name);
    }
    try {
        if (!rebuilt.empty()) reload_files(rebuilt, "", false);
    } catch (const Refusal& failure) {
        core_.log.error("not reloaded: ", failure.what());
    }
}

void Loader::publish() {
    Value listing = Value::list();
    const auto bindings = core_.bindings();
    for (const ImagePtr& image : bindings->images()) {
        const auto found = modules_.find(image->name());
        if (found == modules_.end()) continue;
        const Running& module = found->second;
        listing.push(Value::map({{"name", image->name()},
                                 {"generation", module.generation},
                                 {"build_id", module.current.copy->build_id()},
                                 {"path", module.current.config.file},
                                 {"probation", module.previous && module.previous->image},
                                 {"faults", image->faults()}}));
    }
    const std::lock_guard lock{listing_mutex_};
    listing_ = std::move(listing);
}

Value Loader::list() const {
    const std::lock_guard lock{listing_mutex_};
    return listing_;
}

}  // namespace strake::kernel
