#include "builtins.hpp"

#include <strake/module.hpp>
#include <strake/outside.hpp>

#include "image.hpp"
#include "reports.hpp"
#include "server.hpp"
#include "task_run.hpp"
#include "transaction.hpp"

namespace strake::kernel {
namespace {

using Text = std::string;
using MaybeText = std::optional<std::string>;
using Flag = std::optional<bool>;

void declare_state(Module& module, const KernelNames& names) {
    module.define({names.world->name});
    module.declare(entities::created);
    module.declare(entities::moving_to_slot);
    module.declare(entities::finish);
    module.declare(schema_changed);
    module.provide(Operation<void()>{names.announce_schema->name},
                   [](strake::Job& job) { job.raise(schema_changed); });
    const auto hidden = [&](const Symbol* name, Storage storage) {
        module.declare(Property<Value>{name->name, Audience::server, storage});
    };
    for (const Storage storage : {Storage::none, Storage::lazy, Storage::durable}) {
        hidden(names.timers.at(static_cast<std::size_t>(storage)), storage);
    }
    hidden(names.keys, Storage::durable);
    hidden(names.key_table, Storage::none);
}

Value describe_entity(strake::Job& /*job*/, Entity entity) {
    Value properties = Value::map();
    for (const strake_own_value& each : entity.values())
        properties.set(view_of(each.property->text), View{each.value});
    const auto or_nil = [](const Name& name) { return name.view().empty() ? View{} : name.view(); };
    return Value::map({{"id", entity.id()},
                       {"type", entity.type().view()},
                       {"proto", or_nil(entity.proto())},
                       {"holder", to_value(entity.holder())},
                       {"slot", or_nil(entity.slot())},
                       {"stored", entity.stored()},
                       {"properties", properties},
                       {"children", to_value(entity.children())}});
}

std::vector<Entity> list_entities(strake::Job& job, const Text& type, std::optional<Id> after,
                                  std::optional<std::uint32_t> limit) {
    constexpr std::uint32_t usual_limit = 1000;
    return job.list({type}, after.value_or(0), limit.value_or(usual_limit));
}

std::vector<std::string_view> property_names(const Bindings& bindings) {
    std::vector<std::string_view> names;
    for (const Slot& slot : bindings.slots()) {
        if (slot.property != nullptr && !slot.property->hidden) names.push_back(slot.symbol->text);
    }
    return names;
}

std::vector<Text> split_at_commas(std::string_view text) {
    std::vector<Text> parts(1);
    for (const char c : text) {
        if (c == ',') parts.emplace_back();
        if (c != ',' && c != ' ') parts.back() += c;
    }
    return parts;
}

void provide_reports(Module& module, Server& server) {
    Core& core = server.core();
    const auto report = [&](const char* name, std::string_view help, std::function<Value()> make) {
        module.provide(name, [make = std::move(make)](Task&) { return make(); }, {.help = help});
    };
    report("status", "The server's state and gauges",
           [&] { return status_report(core, server.state()); });
    report("help", "Every operation of the console",
           [&] { return core.with_bindings(help_report); });
    report("modules.list", "The loaded modules, in dependency order",
           [&] { return server.loader().list(); });
    report("modules.usage", "Jobs, time, lock wait, retries and faults by module",
           [&] { return usage_report(core, true); });
    report("jobs.usage", "Jobs, time, lock wait, retries and faults by handler",
           [&] { return usage_report(core, false); });
    report("jobs.held", "Jobs that wait for a handler that no module provides",
           [&] { return held_report(core); });
    report("tasks.list", "Running and waiting tasks", [&] { return core.tasks.list(); });
    module.provide("schema.describe",
                   [&](Task& task) {
                       const Bindings* staged = TaskRun::of(task.raw()).staged();
                       return staged != nullptr ? schema_report(*staged)
                                                : core.with_bindings(schema_report);
                   },
                   {.help = "The declared types, properties, events and prototypes"});
    module.provide("tasks.cancel",
                   [&](Task&, std::uint64_t id) {
                       if (!core.tasks.cancel(id)) refuse("unknown_task", "there is no task ", id);
                   },
                   {{"id"}, "Ask a task to stop"});
    module.provide("shutdown", [&](Task&) { server.stop_wanted().raise(); },
                   {.help = "Store everything and exit"});
}

Loader::Manner manner_of(Task& task, Flag dry_run) {
    return {TaskRun::of(task.raw()).state(), dry_run.value_or(false)};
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

}  // namespace

ImagePtr builtin_image(Server& server) {
    auto image = std::make_shared<Image>(server.core(), "kernel", [&](Module& module) {
        declare_state(module, server.core().names);
        module.provide(flush_journal,
                       [&](Task& task) { server.core().flush(TaskRun::of(task.raw()).state()); });
        module.provide("entities.get", describe_entity,
                       {{"id"}, "An entity with its properties and children"});
        module.provide("entities.list", list_entities,
                       {{"type", "after", "limit"}, "Ids of a type, in order"});
        module.provide(
            "schema.properties",
            [&](strake::Job&) { return property_names(server.core().bindings_in_job()); },
            {.help = "The names of all declared properties", .callers = Callers::modules});
        module.provide(describe_schema_in_job, [&](strake::Job&) {
            return schema_report(server.core().bindings_in_job());
        });
        module.provide(take_from_outside, [](strake::Job& job, View value) {
            return job.scratch().copy(Transaction::of(job.raw()).from_outside(value));
        });
        module.provide(LoadMonitor::probe, [](strake::Job&) {});
        module.provide(current_load, [&](strake::Job&) { return server.core().load.load(); });
        provide_reports(module, server);
        provide_changes(module, server.loader());
    });
    for (Provided& task : image->declared().tasks) {
        const auto& params = task.signature.params;
        const bool changes_modules = !params.empty() && params.back().name == "dry_run";
        task.pool = changes_modules ? Pool::control : Pool::immediate;
        if (task.callee.name->name == flush_journal.name) task.pool = Pool::admin;
    }
    return image;
}

}  // namespace strake::kernel
