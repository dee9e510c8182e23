// Boot, shutdown, and turning each request into a plan.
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

/// Goes on after a failure, and returns what failed.
template <class T, class Visit>
std::string each_in_reverse(std::vector<T> all, Visit visit) {
    std::vector<std::string> failures;
    for (; !all.empty(); all.pop_back()) {
        try {
            visit(all.back());
        } catch (const Refusal& failure) {
            failures.emplace_back(failure.what());
        }
    }
    return join(failures, "; ");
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
    known.reserve(modules_.size());
    for (const auto& [each, module] : modules_) known.push_back(each);
    refuse("unknown_module", "no module '", name, "' is loaded", did_you_mean(name, known));
}

void Loader::load_configured() {
    const std::lock_guard lock{mutex_};
    const auto old = core_.bindings();
    std::vector<ImagePtr> images = old->images();
    Plan plan{{*core_.options.stop, false, "start"}};
    for (const ModuleConfig& config : core_.config.modules) {
        images.push_back(plan.incoming.emplace_back(staging_.load(config)).image);
    }
    core_.rebind(staging_.prepare(images, *old, plan.incoming, plan.manner.task));
    record(plan);
}

void Loader::boot() {
    const std::lock_guard lock{mutex_};
    const auto bindings = core_.bindings();
    for (const ImagePtr& image : bindings->images()) {
        if (!image->declared().storage) continue;
        try {
            threads_.hand_over(image->name(), image, core_.options.stop.get());
        } catch (const Refusal&) {
            core_.journal.abandon();
            throw;
        }

        // This reserves the first block of ids.
        if (core_.journal.is_on()) core_.journal.append_mark();
        if (!core_.journal.is_on() || !core_.journal.flush(core_.config.flush_deadline)) {
            refuse("stalled", "module '", image->name(), "' has started but stores nothing");
        }
    }
    for (const std::uint32_t step : {STRAKE_STEP_BOOT, STRAKE_STEP_ACTIVATE}) {
        for (const ImagePtr& image : bindings->images())
            run_step(*image, step, {.task = core_.options.stop.get()});
    }
    save_history();
    booted_ = true;
}

void Loader::listen() {
    const std::lock_guard lock{mutex_};
    const auto bindings = core_.bindings();
    for (const ImagePtr& image : bindings->images()) threads_.hand_over(image->name(), image);
}

std::string Loader::drain() {
    const std::lock_guard lock{mutex_};
    if (!std::exchange(booted_, false)) return "";
    return each_in_reverse(core_.bindings()->images(), [&](const ImagePtr& image) {
        run_step(*image, STRAKE_STEP_DRAIN, {.patience = core_.config.job_deadline});
    });
}

std::string Loader::stop() {
    const std::lock_guard lock{mutex_};
    return each_in_reverse(threads_.modules(),
                           [&](const std::string& name) { threads_.hand_over(name, nullptr); });
}

Value Loader::load(const std::string& name, const std::string& path, View settings,
                   const Manner& manner) {
    const std::lock_guard lock{mutex_};
    check_module_name(name);
    if (modules_.contains(name))
        refuse("already_loaded", "module '", name, "' is loaded; use modules.reload");
    const Config fresh = read_config(core_.options.config_path, core_.options.overrides);
    const auto listed = std::ranges::find(fresh.modules, name, &ModuleConfig::name);
    ModuleConfig config = listed != fresh.modules.end() ? *listed : ModuleConfig{name, {}, {}};
    if (!path.empty()) config.file = absolute(path);
    config.file = staging_.locate(config);
    merge_settings(config.settings, settings, "modules.load");
    Plan plan{manner};
    plan.incoming.push_back(staging_.load(config));
    return apply(std::move(plan));
}

Value Loader::unload(const std::string& name, const Manner& manner) {
    const std::lock_guard lock{mutex_};
    running(name);
    return apply({manner, {}, {name}});
}

Value Loader::reload(const std::vector<std::string>& names, const std::string& path,
                     const Manner& manner) {
    const std::lock_guard lock{mutex_};
    if (names.size() > 1 && !path.empty()) refuse("bad_argument", "'path' is for a single module");
    for (const std::string& name : names) {
        running(name);
        if (std::ranges::count(names, name) > 1)
            refuse("bad_argument", "'", name, "' is named twice");
    }
    Plan plan{manner};
    for (const std::string& name : names) {
        ModuleConfig config = running(name).current.config;
        if (!path.empty()) config.file = absolute(path);
        plan.incoming.push_back(staging_.load(config));
    }
    return apply(std::move(plan));
}

Value Loader::configure(const std::string& name, View settings, const Manner& manner) {
    const std::lock_guard lock{mutex_};
    const Version& current = running(name).current;
    ModuleConfig config = current.config;
    merge_settings(config.settings, settings, "modules.configure");
    Plan plan{manner};
    plan.incoming.push_back(staging_.load(config, &current));
    return apply(std::move(plan));
}

Value Loader::reread_config(const Manner& manner) {
    const std::lock_guard lock{mutex_};
    const Config fresh = read_config(core_.options.config_path, core_.options.overrides);
    for (const std::string& key : differing_keys(fresh.written, core_.config.written)) {
        refuse("bad_config", core_.options.config_path, ": '", key,
               "' has changed, which takes a restart");
    }
    Plan plan{manner};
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

Value Loader::rollback(const std::string& name, const Manner& manner) {
    const std::lock_guard lock{mutex_};
    const Running& named = running(name);
    if (named.earlier.empty()) {
        refuse("no_previous", "module '", name, "' has no earlier version to go back to");
    }
    Plan plan{.manner = manner, .going_back = true};
    for (const auto& [each, module] : modules_) {
        if (module.current.swap != named.current.swap || module.earlier.empty()) continue;
        const Version& previous = module.earlier.back();
        ModuleConfig config = previous.config;
        config.recalled = previous.remembered;
        Version& again = plan.incoming.emplace_back(
            previous.image ? previous : staging_.load(std::move(config), &previous));
        again.swap = previous.swap;
        again.proven = previous.proven;
    }
    return apply(std::move(plan));
}

}  // namespace strake::kernel
