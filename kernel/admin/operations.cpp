#include "operations.hpp"

#include <strake/console.hpp>

#include "../server.hpp"
#include "../task_run.hpp"
#include "../transaction.hpp"
#include "reports.hpp"

namespace strake::kernel {
namespace {

constexpr Callers anyone = Callers::viewers;
constexpr std::size_t max_asker_name = 64;
constexpr Millis max_skip = std::chrono::hours{24 * 365};

using Cursor = std::optional<std::uint64_t>;
using Limit = std::optional<std::uint32_t>;

/// A module that calls one of these by itself sees what an admin would.
Asker asker_of(Task& task) {
    const auto& asker = TaskRun::of(task.raw()).state().ticket.asker;
    return asker ? *asker : Asker{"", Role::admin, ""};
}

Value describe_asker(const Asker* asker) {
    if (asker == nullptr) return {};
    return Value::map(
        {{"name", asker->name}, {"role", name_of_role(asker->role)}, {"from", asker->from}});
}

Asker vouched_for(Task& task, const std::string& name, Role role) {
    const std::string module{TaskRun::of(task.raw()).first_module()};
    return {printable(name.substr(0, max_asker_name)), role, "module " + module, "", module};
}

Reply reply_by_task(Core& core, const std::string& name, const Value& context) {
    Symbol* task = core.with_bindings([&](const Bindings& bindings) {
        const Slot& slot = bindings[Name{name}];
        if (slot.task == nullptr) refuse("unknown_operation", "there is no task '", name, "'");
        return slot.symbol;
    });
    return [&core, task, context](const Outcome& outcome) {
        const bool ok = outcome.status == STRAKE_OK;
        core.tasks.submit(Pool::general, *task, 0,
                          ok ? Value::list({context, "", outcome.result})
                             : Value::list({context, outcome.code, outcome.message}),
                          nullptr);
    };
}

void provide_reports(Module& module, Server& server) {
    Core& core = server.core();
    const auto report = [&](const char* name, std::string_view help, std::function<Value()> make) {
        module.provide(name, [make = std::move(make)](Task&) { return make(); },
                       {{}, help, anyone});
    };
    module.provide(console::status,
                   [&](Task&) { return status_report(core, server.state(), server.warnings()); });
    module.provide(console::stats,
                   [&](Task&) { return stats_report(core, server.state(), server.warnings()); });
    module.provide("help",
                   [&](Task& task) {
                       return core.with_bindings([&](const Bindings& bindings) {
                           return help_report(bindings, caller_of(asker_of(task).role));
                       });
                   },
                   {{}, "Every operation that you may use", anyone});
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
                   {{}, "The declared types, properties, events and prototypes", anyone});
    module.provide("access.list", [&](Task&) { return server.keys().list(); },
                   {.help = "The remote console's address, its key, and the allowed keys"});
}

void provide_requests(Module& module, Core& core, Console& door) {
    module.provide(
        "hello",
        [&](Task& task) {
            const Asker asker = asker_of(task);
            return Value::map(
                {{"now", door.now()}, {"name", asker.name}, {"role", name_of_role(asker.role)}});
        },
        {{}, "Who you are, and the clock by which requests expire", anyone});
    module.provide(
        "requests.get",
        [&](Task& task, std::string_view id) { return door.progress(asker_of(task), id); },
        {{"request"}, "The state and progress of a request of yours", anyone});
    module.provide("requests.cancel",
                   [&](Task& task, std::string_view id) { return door.cancel(asker_of(task), id); },
                   {{"request"}, "Withdraw a request of yours, or ask its task to stop", anyone});
    module.provide(console::run, [&](Task& task, const std::string& name, Role role,
                                     const std::string& operation, const Value& args) {
        return door.run_for_task(vouched_for(task, name, role), operation, args,
                                 TaskRun::of(task.raw()).state());
    });
    module.provide(console::start,
                   [&](Task& task, const std::string& name, Role role, const std::string& operation,
                       const Value& args, const std::string& then, const Value& context) {
                       door.relay(vouched_for(task, name, role), operation, args,
                                  reply_by_task(core, then, context));
                   });
    module.provide(console::asker, [](strake::Job& job) {
        return describe_asker(Transaction::of(job.raw()).asker());
    });
    module.provide(console::asker_in_task, [](Task& task) {
        return describe_asker(TaskRun::of(task.raw()).state().ticket.asker.get());
    });
}

void provide_streams(Module& module, Server& server) {
    module.provide("logs.read",
                   [&](Task&, Cursor after, Limit limit, std::optional<Level> level,
                       const std::optional<std::string>& source) {
                       return server.core().log.recent().read(after, limit, [&](View line) {
                           return decode<Level>(line["level"]) >= level.value_or(Level::debug) &&
                                  (!source || line["source"] == View{*source});
                       });
                   },
                   {{"after", "limit", "level", "source"}, "The latest lines of the log", anyone});
    module.provide(
        "events.read",
        [&](Task&, Cursor after, Limit limit,
            const std::optional<std::vector<std::string>>& match) {
            return server.followers().read(after, limit,
                                           match.value_or(std::vector<std::string>{}));
        },
        {{"after", "limit", "match"}, "The latest server events, or matching notices", anyone});
}

Value game_time(const Core& core) {
    return Value::map({{"clock_ms", core.clock.now_ms()}, {"paused", core.clock.is_paused()}});
}

void provide_clock(Module& module, Server& server) {
    static constexpr Operation<void()> announce_clock{"kernel.announce_clock"};
    Core& core = server.core();
    const auto change = [&](std::string_view what, const std::function<bool()>& body) {
        if (const std::string_view state = server.state();
            state == "starting" || state == "stopping")
            refuse(state, "the server is ", state);
        if (!body()) return game_time(core);
        core.scheduler.clock_changed();
        core.log.info(what);
        core.announce("world.clock", game_time(core));
        core.submit(std::make_unique<Job>(
            Job::Kind::call, &core.symbols.intern(announce_clock.name), 0, Job::Args{}));
        return game_time(core);
    };
    module.declare(console::clock_changed);
    module.provide(announce_clock, [](strake::Job& job) { job.raise(console::clock_changed); });
    module.provide(console::paused, [&](strake::Job&) { return core.clock.is_paused(); });
    module.provide("world.time", [&](Task&) { return game_time(core); },
                   {{}, "The game clock, and whether it is paused", anyone});
    module.provide("world.pause",
                   [&, change](Task&) {
                       return change("the world is paused", [&] { return core.clock.pause(true); });
                   },
                   {.help = "Stop the game clock, and with it timers and clients' changes"});
    module.provide("world.resume",
                   [&, change](Task&) {
                       return change("the world goes on", [&] { return core.clock.pause(false); });
                   },
                   {.help = "End a pause"});
    module.provide("world.skip",
                   [&, change](Task& task, Millis ms) {
                       if (ms <= Millis{0} || ms > max_skip)
                           refuse("out_of_range", "a skip is 1 to ", max_skip.count(), " ms");
                       return change(cat("the game clock skips ", ms.count(), " ms"), [&] {
                           if (!core.clock.skip(ms.count()))
                               refuse("out_of_range", "the game clock ends at 40 years");
                           if (core.journal.is_on())
                               TaskRun::of(task.raw()).wait_for_record(core.journal.append_mark());
                           return true;
                       });
                   },
                   {{"ms"}, "Move the game clock forward; what is due by then fires"});
}

}  // namespace

void provide_console(Module& module, Server& server) {
    provide_reports(module, server);
    provide_requests(module, server.core(), server.console());
    provide_streams(module, server);
    provide_clock(module, server);
    module.provide("tasks.cancel",
                   [&](Task&, std::uint64_t id) {
                       if (!server.core().tasks.cancel(id))
                           refuse("unknown_task", "there is no task ", id);
                   },
                   {{"id"}, "Ask a task to stop"});
    module.provide("shutdown", [&](Task&) { server.stop_wanted().raise(); },
                   {.help = "Store everything and exit"});
}

}  // namespace strake::kernel
