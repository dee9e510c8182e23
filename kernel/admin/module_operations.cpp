#include "../image.hpp"
#include "../server.hpp"
#include "../task_run.hpp"
#include "arguments.hpp"
#include "operations.hpp"
#include "reports.hpp"

namespace strake::kernel {
namespace {

using Text = std::string;
using MaybeText = std::optional<std::string>;
using Flag = std::optional<bool>;

std::vector<Text> split_at_commas(std::string_view text) {
    std::vector<Text> parts(1);
    for (const char c : text) {
        if (c == ',') parts.emplace_back();
        if (c != ',' && c != ' ') parts.back() += c;
    }
    return parts;
}

Loader::Manner manner_of(Task& task, Flag dry_run) {
    TaskState& state = TaskRun::of(task.raw()).state();
    return {state, dry_run.value_or(false),
            state.ticket.asker ? state.ticket.asker->name : "a module"};
}

void provide_changes(Module& module, Loader& loader) {
    module.provide("modules.load",
                   [&](Task& task, const Text& name, const MaybeText& path,
                       std::optional<View> settings, Flag dry_run) {
                       return loader.load(name, path.value_or(""), settings.value_or(View{}),
                                          manner_of(task, dry_run));
                   },
                   {{"name", "path", "settings", "dry_run"}, "Add a module to the running server"});
    module.provide("modules.unload",
                   [&](Task& task, const Text& name, Flag dry_run) {
                       return loader.unload(name, manner_of(task, dry_run));
                   },
                   {{"name", "dry_run"}, "Remove a module; its values and jobs are kept"});
    module.provide("modules.reload",
                   [&](Task& task, const Text& name, const MaybeText& path, Flag dry_run) {
                       return loader.reload(split_at_commas(name), path.value_or(""),
                                            manner_of(task, dry_run));
                   },
                   {{"name", "path", "dry_run"}, "Swap a module, or several as one: a,b"});
    module.provide("modules.rollback",
                   [&](Task& task, const Text& name, Flag dry_run) {
                       return loader.rollback(name, manner_of(task, dry_run));
                   },
                   {{"name", "dry_run"}, "Undo a module's last swap"});
    module.provide(
        "modules.configure",
        [&](Task& task, const Text& name, View settings, Flag dry_run) {
            return loader.configure(name, settings, manner_of(task, dry_run));
        },
        {{"name", "settings", "dry_run"}, "Change a module's settings until the next restart"});
    module.provide(
        "config.reload",
        [&](Task& task, Flag dry_run) { return loader.reread_config(manner_of(task, dry_run)); },
        {{"dry_run"}, "Apply the modules and settings that the config file now has"});
}

const Image& loaded_image(const Bindings& bindings, const Text& name) {
    if (const ImagePtr image = bindings.image(name)) return *image;
    std::vector<Text> known;
    known.reserve(bindings.images().size());
    for (const ImagePtr& image : bindings.images()) known.push_back(image->name());
    refuse("unknown_module", "no module '", name, "' is loaded", did_you_mean(name, known));
}

Value rows_of_module(const Value& rows, const MaybeText& name) {
    Value wanted = Value::list();
    for (const View row : rows.items()) {
        if (!name || row["name"] == View{*name}) wanted.push(row);
    }
    return wanted;
}

void provide_views(Module& module, Core& core, Loader& loader) {
    module.provide("modules.list", [&](Task&) { return loader.list(); },
                   {{}, "The loaded modules, in dependency order", Callers::viewers});
    module.provide("modules.drift", [&](Task&) { return loader.drift(); },
                   {{}, "How a restart would differ from what runs", Callers::viewers});
    module.provide(
        "modules.history", [&](Task&, const MaybeText& name) { return loader.history(name); },
        {{"name"}, "Loads, swaps, rollbacks and unloads, oldest first", Callers::viewers});
    module.provide("modules.dependencies",
                   [&](Task&, const MaybeText& name) {
                       return core.with_bindings([&](const Bindings& bindings) {
                           if (name) loaded_image(bindings, *name);
                           return rows_of_module(dependency_report(bindings), name);
                       });
                   },
                   {{"name"}, "What modules offer and need, and who uses whom", Callers::viewers});
    module.provide(
        "modules.settings",
        [&](Task&, const Text& name) {
            return core.with_bindings([&](const Bindings& bindings) {
                return without_secrets(loaded_image(bindings, name).config().settings.to_value());
            });
        },
        {{"name"}, "The settings that a module was given", Callers::viewers});
}

}  // namespace

void provide_module_operations(Module& module, Server& server) {
    provide_views(module, server.core(), server.loader());
    provide_changes(module, server.loader());
}

}  // namespace strake::kernel
