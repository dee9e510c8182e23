// Stages the scripts, and declares to the kernel what they declare.
#include <filesystem>

#include <strake/internal/file_names.hpp>
#include <strake/module.hpp>

#include "workers.hpp"

namespace strake::scripting {
namespace {

constexpr Hook<> activated{"scripting.activated",
                           {{}, "A version of the scripts has become the current one"}};
constexpr Operation<View(std::string_view)> eval{
    "scripting.eval", {{"code"}, "Run JavaScript in a job and give its last value"}};

using Given = std::span<const strake_value>;

Program read_program(Module& module) {
    const auto named = module.setting<std::string>("folder", "");
    const Millis time_limit{module.setting("time_limit_ms", 1000, 1, 600'000)};
    const auto megabytes =
        static_cast<std::size_t>(module.setting("memory_limit_mb", 64, 2, 16384));
    const std::string folder = module.resolve_path(named);
    if (!named.empty()) module.watch(named);
    const Value files = module.remember([&] {
        if (named.empty()) return Value::map();
        std::error_code unreadable;
        if (!std::filesystem::is_directory(folder, unreadable)) {
            module.reject_setting("folder",
                                  cat("there is no folder ", folder, hint_on_absent(folder)));
        }
        return script_host::read_scripts(folder,
                                         [&](std::string_view line) { module.host().warn(line); });
    });
    return {module.host(), Sources{folder, files}, time_limit, megabytes << 20U};
}

Declarations stage(Program& program) {
    // A bad encoding has a place of its own, which is not that of a `require`.
    for (const std::string& path : program.sources.scripts()) program.sources.text(path);
    try {
        return std::move(Engine{program, &program.bytecode}.declarations());
    } catch (const ScriptError& error) {
        refuse("bad_scripts", error.what());
    }
}

/// Puts a script's place in front of a failure.
template <class Body>
void at_place(const std::string& place, const Body& body) {
    try {
        body();
    } catch (const std::runtime_error& failure) {
        refuse("bad_scripts", place, ": ", failure.what());
    }
}

/// Or a player could make a script fault, and so have it rolled back.
void check_exact(View value, std::string_view what) {
    if (value.kind() == Kind::integer && !duktape::is_exact(value.as_int())) {
        refuse("out_of_range", "'", what, "' is beyond what a script's number holds");
    }
    if (value.kind() == Kind::list) {
        for (const View item : value.items()) check_exact(item, what);
    } else if (value.kind() == Kind::map) {
        for (const auto [key, item] : value.entries()) check_exact(item, what);
    }
}

void check_arguments(const Signature& signature, Given args) {
    std::size_t position = 0;
    for (const Signature::Parameter& param : signature.params) {
        const View value = position < args.size() ? View{args[position]} : View{};
        ++position;
        try {
            check_type(param.type, value, param.name);
            check_exact(value, param.name);
        } catch (const Refusal& cause) {
            refuse("bad_argument", "argument ", cause.what());
        }
    }
}

void declare_state(Module& module, const Declarations& all) {
    for (const auto& type : all.types) module.define({type.name, type.owns_lock});
    for (const auto& each : all.properties) {
        const std::string spelling = each.type.text();
        const PropertyInfo info{
            each.name,    spelling, each.type.kind(), each.fallback, each.audience,
            each.storage, "",       each.bounds,      each.writers};
        at_place(each.place, [&] {
            if (each.entity_types.empty()) module.declare("", info);
            for (const std::string& owner : each.entity_types) module.declare(owner, info);
        });
    }
}

void declare_code(Module& module, const Declarations& all, const Workers& workers) {
    for (const auto& each : all.events) {
        at_place(each.place, [&] { module.declare(each.kind, each.info); });
    }
    for (const auto& each : all.operations) {
        const auto body = [&workers, &each, signature = Signature{each.info}](Job& job,
                                                                              Given args) {
            check_arguments(signature, args);
            return workers.engine().call(job, each.handler, signature, args);
        };
        at_place(each.handler.place, [&] { module.provide(each.info, body); });
    }
    for (const auto& each : all.subscribers) {
        const auto body = [&workers, &each](Job& job, Given args) {
            return workers.engine().notify(job, each, args);
        };
        at_place(each.handler.place, [&] { module.on(each.event, body, each.priority); });
    }
    for (const auto& each : all.systems) {
        const Signature signature{{each.name, {{"entity", "entity"}}}};
        const auto visit = [&workers, &each, signature](Job& job, Entity entity) {
            const View id = entity.id();
            workers.engine().call(job, each.handler, signature, {&id.raw(), 1});
        };
        at_place(each.handler.place, [&] {
            module.run({each.name, each.period, each.budget, each.priority}, {each.entity_type},
                       visit);
        });
    }
}

/// What the scripts name of other modules' can only be checked once all have declared.
void check_names(const Declarations& all, View report) {
    const Schema schema{report};
    for (const auto& each : all.subscribers) {
        if (!each.optional) at_place(each.handler.place, [&] { schema.event(each.event); });
    }
    for (const auto& each : all.systems) {
        at_place(each.handler.place, [&] { schema.expect_type(each.entity_type); });
    }
    for (const auto& each : all.properties) {
        for (const std::string& type : each.entity_types) {
            at_place(each.place, [&] { schema.expect_type(type); });
        }
    }
    for (const View property : report["properties"].items()) {
        const auto own = all.places.find(cat("property ", property["name"].as_text()));
        if (own == all.places.end() || property["clash"].is_nil()) continue;
        refuse("bad_scripts", own->second, ": ", property["clash"].as_text());
    }
}

void set_up(Module& module) {
    // It holds a mutex, and so is made in its place.
    struct Staged {
        explicit Staged(Module& from) : program(read_program(from)), declarations(stage(program)) {}
        Program program;
        Declarations declarations;
        Workers workers{program};
    };
    const Staged& staged = module.keep<Staged>(module);

    module.declare(activated);
    module.provide(eval, [&staged](Job& job, std::string_view code) {
        try {
            return staged.workers.engine().eval(job, code);
        } catch (const ScriptError& error) {
            // A slip at the console says nothing against the scripts that are on probation.
            refuse("script_error", error.what());
        }
    });
    declare_state(module, staged.declarations);
    declare_code(module, staged.declarations, staged.workers);
    module.on_prepare(
        [&staged](Task& task) { check_names(staged.declarations, task.call(describe_schema)); });
    module.on_activate([](Task& task) { task.run([](Job& job) { job.raise(activated); }); });
}

}  // namespace
}  // namespace strake::scripting

STRAKE_MODULE(scripting, module) {
    strake::scripting::set_up(module);
}
