#include "reports.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <set>

#include <unistd.h>

#include <strake/declarations.hpp>

#include "../image.hpp"
#include "asker.hpp"

namespace strake::kernel {
namespace {

Value describe(std::string_view name, const Signature& signature) {
    Value params = Value::list();
    for (const Parameter& param : signature.params)
        params.push(Value::map({{"name", param.name}, {"type", param.type}}));
    return Value::map({{"name", name},
                       {"help", signature.help},
                       {"params", params},
                       {"result", signature.result}});
}

Value describe(std::string_view name, const Signature& signature, std::string_view module) {
    Value described = describe(name, signature);
    described.set("callers", signature.callers);
    described.set("module", module);
    return described;
}

Value describe(const Provided& provided) {
    return describe(provided.callee.name->text, provided.signature, provided.callee.module->text);
}

Value describe(const EventDeclaration& event, std::string_view module) {
    Value described = describe(event.name->text, event.signature, module);
    described.set("kind", names_of(EventKind{}).at(event.kind));
    return described;
}

View bound(double limit) {
    return std::isfinite(limit) ? View{limit} : View{};
}

Value describe(const PropertyDeclaration& property) {
    Value types = Value::list();
    for (const Symbol* type : property.entity_types) types.push(type->text);
    return Value::map({{"name", property.name->text},
                       {"type", property.type},
                       {"kind", name_of(property.kind)},
                       {"entity_types", types},
                       {"default", property.fallback},
                       {"audience", property.audience},
                       {"storage", property.storage},
                       {"loader", property.loader},
                       {"low", bound(property.low)},
                       {"high", bound(property.high)},
                       {"writers", property.writers}});
}

Value with_modules(Value described, const std::set<std::string>& modules) {
    described.set("modules", to_value(std::vector<std::string>{modules.begin(), modules.end()}));
    return described;
}

std::vector<const Slot*> by_name(const Bindings& bindings) {
    std::vector<const Slot*> slots;
    for (const Slot& slot : bindings.slots()) {
        if (slot.symbol != nullptr) slots.push_back(&slot);
    }
    std::ranges::sort(slots, {},
                      [](const Slot* slot) -> std::string_view { return slot->symbol->text; });
    return slots;
}

double milliseconds(std::uint64_t nanoseconds) {
    return static_cast<double>(nanoseconds) / 1e6;
}

double cpu_milliseconds() {
    return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

std::int64_t resident_bytes() {
    std::int64_t mapped = 0;
    std::int64_t resident = 0;
    std::ifstream{"/proc/self/statm"} >> mapped >> resident;
    return resident * ::sysconf(_SC_PAGESIZE);
}

Value gauges_of(const Core& core) {
    Value gauges = Value::map();
    core.with_bindings([&](const Bindings& bindings) {
        for (const Slot& slot : bindings.slots()) {
            if (slot.gauge) gauges.set(slot.symbol->text, slot.symbol->gauge.load());
        }
    });
    return gauges;
}

Value with_status(Value status, Core& core, std::string_view state,
                  const std::vector<std::string>& warnings) {
    std::size_t held = 0;
    for (const auto& [handler, count] : core.scheduler.held()) held += count;
    Value slow = Value::list();
    const auto patience = std::chrono::nanoseconds{core.config.job_warning}.count();
    for (const Worker& worker : core.scheduler.workers()) {
        const std::int64_t since = worker.activity.since;
        if (since != 0 && steady_nanoseconds() - since > patience)
            slow.push(worker.activity.describe());
    }
    status.set("state", state);
    status.set("paused", core.clock.is_paused());
    status.set("warnings", to_value(warnings));
    status.set("entities", core.registry.size());
    status.set("clock_ms", core.clock.now_ms());
    status.set("load", to_value(core.load.load()));
    status.set("journal_lag", core.journal.lag());
    status.set("jobs", Value::map({{"ready", core.scheduler.ready()},
                                   {"parked", core.parking.size()},
                                   {"timers", core.scheduler.timers().size()},
                                   {"held", held},
                                   {"stuck", slow}}));
    return status;
}

Value interfaces_in(const std::map<std::string, std::uint32_t>& versions) {
    Value all = Value::list();
    for (const auto& [name, version] : versions) all.push(cat(name, " v", version));
    return all;
}

bool uses(const Image& user, const Image& provider) {
    return std::ranges::any_of(user.declared().needs, [&](const auto& need) {
        return provider.declared().offers.contains(need.first);
    });
}

}  // namespace

Value status_report(Core& core, std::string_view state, const std::vector<std::string>& warnings) {
    return with_status(gauges_of(core), core, state, warnings);
}

Value stats_report(Core& core, std::string_view state, const std::vector<std::string>& warnings) {
    const UsageTotal total = core.symbols.total_usage();
    const auto uptime = std::chrono::floor<Config::Millis>(Steady::now() - core.started);
    return with_status(
        Value::map(
            {{"gauges", gauges_of(core)},
             {"uptime_ms", uptime.count()},
             {"workers", core.config.workers},
             {"cpu_ms", cpu_milliseconds()},
             {"memory_bytes", resident_bytes()},
             {"totals", Value::map({{"jobs", total.runs},
                                    {"time_ms", milliseconds(total.nanoseconds)},
                                    {"lock_wait_ms", milliseconds(total.lock_wait_nanoseconds)},
                                    {"retries", total.retries},
                                    {"faults", total.own_faults}})},
             {"tasks", core.tasks.list().size()},
             {"handlers", usage_report(core, false)},
             {"locks", core.lock_loads.report()}}),
        core, state, warnings);
}

Value dependency_report(const Bindings& bindings) {
    Value all = Value::list();
    for (const ImagePtr& image : bindings.images()) {
        if (image->name() == "kernel") continue;
        Value providers = Value::list();
        Value users = Value::list();
        for (const ImagePtr& other : bindings.images()) {
            if (uses(*image, *other)) providers.push(other->name());
            if (uses(*other, *image)) users.push(other->name());
        }
        all.push(Value::map({{"name", image->name()},
                             {"offers", interfaces_in(image->declared().offers)},
                             {"needs", interfaces_in(image->declared().needs)},
                             {"uses", providers},
                             {"used_by", users}}));
    }
    return all;
}

Value help_report(const Bindings& bindings, std::uint32_t caller) {
    Value all = Value::list();
    for (const Slot* slot : by_name(bindings)) {
        const Provided* provided = slot->provided();
        if (provided == nullptr || (provided->signature.callers & caller) == 0) continue;
        Value row = describe(*provided);
        row.set("role", name_of_role(weakest_of(provided->signature.callers)));
        row.set("task", slot->task != nullptr && slot->task->pool != Pool::immediate);
        all.push(std::move(row));
    }
    return all;
}

Value schema_report(const Bindings& bindings) {
    Value modules = Value::list();
    std::map<const Symbol*, std::set<std::string>> definers;
    std::map<const Symbol*, std::set<std::string>> declarers;
    std::map<const Symbol*, std::string> raisers;
    for (const ImagePtr& image : bindings.images()) {
        modules.push(image->name());
        const Declarations& declared = image->declared();
        for (const auto& [name, owns_lock] : declared.types) definers[name].insert(image->name());
        for (const auto& each : declared.properties) declarers[each.name].insert(image->name());
        for (const auto& event : declared.events) raisers.try_emplace(event.name, image->name());
    }
    Value types = Value::list();
    Value properties = Value::list();
    Value events = Value::list();
    Value operations = Value::list();
    Value tasks = Value::list();
    Value prototypes = Value::list();
    for (const Slot* slot : by_name(bindings)) {
        const std::string& name = slot->symbol->text;
        if (slot->owns_lock) {
            types.push(with_modules(Value::map({{"name", name}, {"owns_lock", *slot->owns_lock}}),
                                    definers[slot->symbol]));
        }
        if (slot->is_property()) {
            Value property = with_modules(describe(*slot->property), declarers[slot->symbol]);
            const std::string_view clash = bindings.clash_of(*slot->symbol);
            if (!clash.empty()) property.set("clash", clash);
            properties.push(std::move(property));
        }
        if (slot->operation != nullptr) operations.push(describe(*slot->operation));
        if (slot->task != nullptr) tasks.push(describe(*slot->task));
        if (slot->event != nullptr) events.push(describe(*slot->event, raisers[slot->symbol]));
        if (slot->prototype != nullptr)
            prototypes.push(Value::map({{"name", name}, {"type", slot->prototype->type->text}}));
    }
    return Value::map({{"modules", modules},
                       {"types", types},
                       {"properties", properties},
                       {"events", events},
                       {"operations", operations},
                       {"tasks", tasks},
                       {"prototypes", prototypes}});
}

Value usage_report(Core& core, bool by_module) {
    std::map<std::pair<std::string, std::string>, UsageTotal> totals;
    core.with_bindings([&](const Bindings& bindings) {
        for (const ImagePtr& image : bindings.images()) {
            for (const Symbol* account : image->declared().accounts) {
                const UsageTotal usage = core.symbols.usage(*account);
                if (usage.calls + usage.retries == 0) continue;
                totals[{image->name(), by_module ? "" : account->text}] += usage;
            }
        }
    });
    std::vector<std::pair<std::pair<std::string, std::string>, UsageTotal>> rows{totals.begin(),
                                                                                 totals.end()};
    std::ranges::sort(rows, std::greater{},
                      [](const auto& row) { return row.second.own_nanoseconds; });
    Value all = Value::list();
    for (const auto& [who, usage] : rows) {
        Value row = Value::map({{"module", who.first},
                                {"jobs", usage.runs},
                                {"calls", usage.calls},
                                {"time_ms", milliseconds(static_cast<std::uint64_t>(
                                                std::max<std::int64_t>(usage.own_nanoseconds, 0)))},
                                {"lock_wait_ms", milliseconds(usage.lock_wait_nanoseconds)},
                                {"retries", usage.retries},
                                {"faults", usage.own_faults}});
        if (!by_module) row.set("handler", who.second);
        all.push(std::move(row));
    }
    return all;
}

Value held_report(const Core& core) {
    Value all = Value::list();
    for (const auto& [handler, count] : core.scheduler.held())
        all.push(Value::map({{"handler", handler}, {"jobs", count}}));
    return all;
}

}  // namespace strake::kernel
