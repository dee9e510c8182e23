#include "world.hpp"

#include "natives.hpp"

namespace strake::scripting {
namespace {

constexpr std::int64_t random_steps = std::int64_t{1} << 53U;

EntityType type_argument(Engine& engine) {
    const std::string_view name = engine.read(Form::text, 0, "type").as_text();
    engine.schema().expect_type(name);
    return {name};
}

Name optional_name(Engine& engine, duk_idx_t index, std::string_view what) {
    const View name = engine.read_optional(Form::text, index, what);
    return name.is_nil() ? "" : name.as_text();
}

duk_ret_t get_world(Engine& engine) {
    return engine.entities().return_entity(engine.job().world());
}

duk_ret_t find_entity(Engine& engine) {
    const std::int64_t id = engine.read(Form::integer, 0, "id").as_int();
    const Job& job = engine.job();
    return engine.entities().return_entity(id > 0 ? job.find(static_cast<Id>(id)) : std::nullopt);
}

duk_ret_t list_entities(Engine& engine) {
    const EntityType type = type_argument(engine);
    const auto after = decode<std::optional<Id>>(engine.read_optional(Form::integer, 1, "after"));
    const auto limit =
        decode<std::optional<std::size_t>>(engine.read_optional(Form::integer, 2, "limit"));
    return engine.entities().return_entities(
        engine.job().list(type, after.value_or(0), limit.value_or(SIZE_MAX)));
}

duk_ret_t create_entity(Engine& engine) {
    const EntityType type = type_argument(engine);
    engine.schema().expect_creatable(type.name.view());
    const Name proto = optional_name(engine, 1, "proto");
    const auto holder =
        decode<std::optional<Entity>>(engine.read_optional(Form::entity, 2, "holder"));
    const Name slot = optional_name(engine, 3, "slot");
    return engine.entities().return_entity(engine.job().create(type, proto, holder, slot));
}

duk_ret_t read_inherited(Engine& engine) {
    const EntityType type = type_argument(engine);
    const Name proto = engine.read(Form::text, 1, "proto").as_text();
    const std::string_view name = engine.read(Form::text, 2, "property").as_text();
    const Schema& schema = engine.schema();
    const KnownProperty& property = schema.property(name, schema.meanings(name), type.name);
    const View value = engine.job().prototype(type, proto).get(Property<View>{property.name.get()});
    engine.entities().push(property.type, value);
    return 1;
}

duk_ret_t look_up_key(Engine& engine) {
    const std::string_view key = engine.read(Form::text, 0, "key").as_text();
    return engine.entities().return_entity(engine.job().lookup(key));
}

duk_ret_t release_key(Engine& engine) {
    engine.job().release(engine.read(Form::text, 0, "key").as_text());
    return 0;
}

duk_ret_t game_time(Engine& engine) {
    engine.entities().push({}, engine.job().now().count());
    return 1;
}

duk_ret_t random_between(Engine& engine) {
    const std::int64_t low = engine.read(Form::integer, 0, "low").as_int();
    const std::int64_t high = engine.read(Form::integer, 1, "high").as_int();
    engine.entities().push({}, engine.job().random(low, high));
    return 1;
}

duk_ret_t random_fraction(Engine& engine) {
    const std::int64_t step = engine.job().random(0, random_steps - 1);
    duk_push_number(engine.context(),
                    static_cast<double>(step) / static_cast<double>(random_steps));
    return 1;
}

/// The function's magic is the level.
duk_ret_t write_log(Engine& engine) {
    duk_context* context = engine.context();
    const std::string line = script_host::console_line(context, engine.calling_place());
    if (!engine.may_log()) return 0;
    const Host host = engine.program().host;
    switch (duk_get_current_magic(context)) {
        case STRAKE_LOG_DEBUG:
            host.debug(line);
            break;
        case STRAKE_LOG_INFO:
            host.info(line);
            break;
        case STRAKE_LOG_WARNING:
            host.warn(line);
            break;
        default:
            host.error(line);
    }
    return 0;
}

}  // namespace

void add_world(Engine& engine) {
    duk_context* context = engine.context();
    add_natives(context, {{"entity", native<find_entity>, 1},
                          {"list", native<list_entities>, 3},
                          {"create", native<create_entity>, 4},
                          {"inherited", native<read_inherited>, 3},
                          {"lookup", native<look_up_key>, 1},
                          {"release", native<release_key>, 1},
                          {"now", native<game_time>, 0},
                          {"random", native<random_between>, 2}});
    duk_push_literal(context, "world");
    duk_push_c_function(context, native<get_world>, 0);
    duk_def_prop(context, -3, DUK_DEFPROP_HAVE_GETTER);
}

void add_globals(Engine& engine) {
    duk_context* context = engine.context();
    duk_push_object(context);
    add_natives(context, {{"debug", native<write_log>, DUK_VARARGS, STRAKE_LOG_DEBUG},
                          {"log", native<write_log>, DUK_VARARGS, STRAKE_LOG_INFO},
                          {"info", native<write_log>, DUK_VARARGS, STRAKE_LOG_INFO},
                          {"warn", native<write_log>, DUK_VARARGS, STRAKE_LOG_WARNING},
                          {"error", native<write_log>, DUK_VARARGS, STRAKE_LOG_ERROR}});
    duk_put_global_literal(context, "console");
    duk_get_global_literal(context, "Math");
    duk_push_c_function(context, native<random_fraction>, 0);
    duk_put_prop_literal(context, -2, "random");
    duk_pop(context);
}

}  // namespace strake::scripting
