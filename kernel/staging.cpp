#include "staging.hpp"

#include <filesystem>

#include <fcntl.h>
#include <unistd.h>

#include <strake/codec.hpp>
#include <strake/msgpack.hpp>

#include "image.hpp"
#include "steps.hpp"

namespace strake::kernel {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_trial_request = std::size_t{64} << 20U;

}  // namespace

std::string Version::watched_stamp() const {
    std::string all;
    for (const std::string& path : image->declared().watched) all += tree_stamp(path);
    return all;
}

Staging::Staging(Core& core, std::string copies_folder)
    : core_(core),
      folder_(std::move(copies_folder)),
      program_(::open(core.options.program.c_str(), O_PATH | O_CLOEXEC)) {}

std::string Staging::locate(const ModuleConfig& config) const {
    if (!config.file.empty()) return config.file;
    std::vector<std::string> folders = core_.config.module_path;
    folders.push_back(fs::path{core_.options.program}.parent_path().parent_path() /
                      "lib/strake/modules");
    std::vector<std::string> known;
    for (const std::string& folder : folders) {
        std::error_code unreadable;
        for (const auto& entry : fs::directory_iterator{folder, unreadable}) {
            if (entry.path().extension() != ".so") continue;
            if (entry.path().stem() == config.name) return entry.path();
            known.push_back(entry.path().stem());
        }
    }
    const std::string& place = config.settings.place;
    refuse("unknown_module", place, place.empty() ? "" : ": ", "there is no ", config.name,
           ".so in ", join(folders, " or "), did_you_mean(config.name, known));
}

Version Staging::load(ModuleConfig config, const Version* same_code) {
    config.file = locate(config);
    Version version{config, nullptr, nullptr, same_code != nullptr ? "" : file_stamp(config.file)};
    try {
        version.copy = std::make_shared<ModuleFile>(
            same_code != nullptr ? same_code->copy->path() : config.file,
            cat(folder_, "/", config.name, "-", ++copies_, ".so"));
        if (core_.options.trials_at_start || has_prepared_) {
            version.copy->try_in_child(cat("/proc/", ::getpid(), "/fd/", program_.get()),
                                       config.name, config.settings.to_value(), core_.config);
        }
        version.image = std::make_shared<Image>(core_, config, version.copy->path());
        version.config.recalled = {};
    } catch (const Refusal& cause) {
        // A mistake in the config has its place in front already.
        if (cause.code() == "bad_config") throw;
        detail::refuse_at(cat("module '", config.name, "' from ", config.file), cause);
    }
    return version;
}

std::shared_ptr<const Bindings> Staging::prepare(const std::vector<ImagePtr>& images,
                                                 const Bindings& previous,
                                                 std::vector<Version>& incoming, TaskState& task) {
    has_prepared_ = true;
    auto staged = std::make_shared<const Bindings>(images, &previous);
    for (const ImagePtr& image : std::vector{staged->images()}) {
        const auto version = std::ranges::find(incoming, image, &Version::image);
        if (version == incoming.end() || version->prepared) continue;
        run_step(*image, STRAKE_STEP_PREPARE, {.staged = staged.get(), .task = &task});
        version->prepared = true;
        version->remembered = std::exchange(image->declared().remembered, {});
        if (!image->declared().prototypes.empty())
            staged = std::make_shared<const Bindings>(images, &previous);
    }
    staged->refuse_clashes();
    if (task.cancelled) refuse("cancelled", "cancelled before anything was switched");
    return staged;
}

int run_trial(const std::string& request_path) {
    const std::string bytes = read_file(request_path, max_trial_request);
    Arena arena;
    const View request = unpack_trusted(bytes, arena);
    Config config;
    config.folder = request["folder"].as_bytes();
    ModuleConfig module{std::string{request["name"].as_text()}, "", {}};
    module.settings.kind = Kind::map;
    for (const auto [key, value] : request["settings"].entries()) {
        set_entry(module.settings, std::string{key.as_text()}, value, "");
    }
    Options options;
    options.log_sink = [](std::string_view) {};
    Core core{config, options};
    try {
        const Image image{core, module, std::string{request["file"].as_bytes()}};
    } catch (const Refusal&) {
        // The server will meet the same refusal, and knows better how to word it.
        return trial_survived;
    }
    return trial_survived;
}

}  // namespace strake::kernel
