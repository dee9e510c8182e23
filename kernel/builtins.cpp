#include "builtins.hpp"

#include <strake/api/remembering.hpp>
#include <strake/module.hpp>
#include <strake/outside.hpp>

#include "admin/arguments.hpp"
#include "admin/operations.hpp"
#include "admin/reports.hpp"
#include "image.hpp"
#include "server.hpp"
#include "task_run.hpp"
#include "transaction.hpp"

namespace strake::kernel {
namespace {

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
                       {"properties", without_secrets(properties)},
                       {"children", to_value(entity.children())}});
}

std::vector<Entity> list_entities(strake::Job& job, const std::string& type,
                                  std::optional<Id> after, std::optional<std::uint32_t> limit) {
    constexpr std::uint32_t usual_limit = 1000;
    return job.list({type}, after.value_or(0), limit.value_or(usual_limit));
}

std::vector<std::string_view> property_names(const Bindings& bindings) {
    std::vector<std::string_view> names;
    for (const Slot& slot : bindings.slots()) {
        if (slot.is_property()) names.push_back(slot.symbol->text);
    }
    return names;
}

void remember_inputs(Task& task, View inputs) {
    const TaskRun& run = TaskRun::of(task.raw());
    if (run.staged() == nullptr) refuse("forbidden", "only on_prepare remembers inputs");
    run.staged()->image(run.first_module())->declared().remembered = inputs;
}

}  // namespace

ImagePtr builtin_image(Server& server) {
    auto image = std::make_shared<Image>(server.core(), "kernel", [&](Module& module) {
        declare_state(module, server.core().names);
        module.provide(flush_journal,
                       [&](Task& task) { server.core().flush(TaskRun::of(task.raw()).state()); });
        module.provide(remember_prepared, remember_inputs);
        module.provide("entities.get", describe_entity,
                       {{"id"}, "An entity with its properties and children", Callers::viewers});
        module.provide("entities.list", list_entities,
                       {{"type", "after", "limit"}, "Ids of a type, in order", Callers::viewers});
        module.provide(
            "schema.properties",
            [&](strake::Job&) { return property_names(server.core().bindings_in_job()); },
            {.help = "The names of all declared properties", .callers = Callers::modules});
        module.provide(describe_schema_in_job, [&](strake::Job&) {
            return schema_report(server.core().bindings_in_job());
        });
        module.provide(detail::take_from_outside, [](strake::Job& job, View value) {
            return job.scratch().copy(Transaction::of(job.raw()).from_outside(value));
        });
        module.provide(LoadMonitor::probe, [](strake::Job&) {});
        module.provide(current_load, [&](strake::Job&) { return server.core().load.load(); });
        provide_console(module, server);
        provide_module_operations(module, server);
    });
    for (Provided& task : image->declared().tasks) {
        const auto& params = task.signature.params;
        const bool changes_modules = !params.empty() && params.back().name == "dry_run";
        task.pool = changes_modules ? Pool::control : Pool::immediate;
        if (task.callee.name->name == flush_journal.name) task.pool = Pool::admin;
        if (task.callee.name->name == console::run.name) task.pool = Pool::general;
    }
    return image;
}

}  // namespace strake::kernel
