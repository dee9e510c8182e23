#include "staging.hpp"

#include <filesystem>

#include <strake/msgpack.hpp>

#include "image.hpp"
#include "task_run.hpp"

namespace strake::kernel {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_trial_request = std::size_t{64} << 20U;

}  // namespace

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
    Version version{config, nullptr, nullptr,
                    same_code != nullptr ? same_code->stamp : file_stamp(config.file)};
    try {
        version.copy = std::make_shared<ModuleFile>(
            same_code != nullptr ? same_code->copy->path() : config.file,
            cat(folder_, "/", config.name, "-", ++copies_, ".so"));
        version.copy->try_in_child(core_.options.program, config.name, config.settings.to_value(),
                                   core_.config.folder);
        version.image = std::make_shared<Image>(core_, config, version.copy->path());
    } catch (const Refusal& cause) {
        // A mistake in the config has its place in front already.
        if (cause.code() == "bad_config") throw;
        detail::refuse_at(cat("module '", config.name, "' from ", config.file), cause);
    }
    return version;
}

std::shared_ptr<const Bindings> Staging::prepare(const std::vector<ImagePtr>& images,
                                                 const Bindings& previous,
                                                 std::vector<Version>& incoming) {
    auto staged = std::make_shared<const Bindings>(images, &previous);
    for (const ImagePtr& image : std::vector{staged->images()}) {
        const auto version = std::ranges::find(incoming, image, &Version::image);
        if (version == incoming.end() || version->prepared) continue;
        run_step(*image, STRAKE_STEP_PREPARE, {.staged = staged.get()});
        version->prepared = true;
        if (!image->declared().prototypes.empty())
            staged = std::make_shared<const Bindings>(images, &previous);
    }
    return staged;
}

Value run_step(Image& image, std::uint32_t step, const StepOptions& options) {
    Value returned;
    for (const Callee& callee : image.declared().steps.at(step)) {
        TaskState state;
        TaskRun task{image.core(), state, false, options.staged};
        if (options.patience.count() > 0) task.set_patience(options.patience);
        strake_value result{};
        const strake_status status = task.invoke(callee, {&options.argument.raw(), 1}, &result);
        if (status == STRAKE_REFUSED)
            refuse(task.error_code(), blame(callee, task.error_message()));
        if (status != STRAKE_OK) refuse("module_failed", task.error_message());
        returned = View{result};
    }
    return returned;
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
