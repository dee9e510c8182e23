#include "collections.hpp"

#include <array>

#include "natives.hpp"

namespace strake::scripting {
namespace {

constexpr std::array list_editors{"push", "pop", "shift", "unshift", "splice", "sort", "reverse"};

/// Where a list or a map came from.
struct Source {
    Entity entity;
    const KnownProperty& property;

    Name name() const { return property.name.get(); }
    View whole() const { return entity.get(name()); }
};

void mark_source(duk_context* context, Entity entity, const KnownProperty& property) {
    duk_push_number(context, static_cast<double>(entity.id()));
    duk_put_prop_literal(context, -2, DUK_HIDDEN_SYMBOL("owner"));
    duk_push_uint(context, static_cast<duk_uint_t>(property.number));
    duk_put_prop_literal(context, -2, DUK_HIDDEN_SYMBOL("property"));
}

std::optional<Source> source_at(Engine& engine, duk_idx_t object, Form form) {
    duk_context* context = engine.context();
    if (duk_is_object(context, object) == 0) return std::nullopt;
    duk_get_prop_literal(context, object, DUK_HIDDEN_SYMBOL("owner"));
    const auto owner = static_cast<Id>(duk_get_number_default(context, -1, 0));
    duk_pop(context);
    if (owner == 0) return std::nullopt;
    duk_get_prop_literal(context, object, DUK_HIDDEN_SYMBOL("property"));
    const KnownProperty& property = engine.schema().property(duk_get_uint(context, -1));
    duk_pop(context);
    if (property.type.form != form) return std::nullopt;
    return Source{engine.job().entity(owner), property};
}

/// Leaves `this` on the stack.
Source source_of_this(Engine& engine, Form form) {
    duk_push_this(engine.context());
    const auto source = source_at(engine, -1, form);
    if (!source) throw Mistake("this method must be called on a property's value");
    return *source;
}

/// Into the empty array on top of the stack.
void fill_list(Engine& engine, const KnownProperty& property, View list) {
    duk_uarridx_t next = 0;
    for (const View item : list.items()) {
        engine.entities().push_frozen(property, property.type.parts[0], item);
        duk_put_prop_index(engine.context(), -2, next++);
    }
}

/// Edits the property as it is now, so that an older copy of the list undoes nothing.
duk_ret_t edit_list(Engine& engine) {
    duk_context* context = engine.context();
    const duk_idx_t count = duk_get_top(context);
    const Source source = source_of_this(engine, Form::list);
    const duk_idx_t self = count;
    const duk_idx_t draft = duk_push_array(context);
    fill_list(engine, source.property, source.whole());

    duk_require_stack(context, count + 1);
    duk_push_string(context,
                    list_editors.at(static_cast<std::size_t>(duk_get_current_magic(context))));
    for (duk_idx_t i = 0; i < count; ++i) duk_dup(context, i);
    duk_call_prop(context, draft, count);
    engine.collections().write_property(source.entity, source.property, draft);

    duk_dup(context, self);
    if (duk_is_array(context, self) != 0) {
        duktape::thaw(context, self);
        duk_set_length(context, self, 0);
        fill_list(engine, source.property, source.whole());
        duktape::freeze(context, self);
    }
    if (duk_strict_equals(context, -2, draft) == 0) duk_pop(context);
    return 1;
}

View key_argument(Engine& engine, const Source& map) {
    return engine.read(map.property.type.parts[0], 0, "key");
}

duk_ret_t map_get(Engine& engine) {
    const Source map = source_of_this(engine, Form::map);
    const View value = map.entity.element(map.name(), key_argument(engine, map));
    if (value.is_nil()) return 0;
    engine.entities().push_frozen(map.property, map.property.type.parts[1], value);
    return 1;
}

duk_ret_t map_has(Engine& engine) {
    const Source map = source_of_this(engine, Form::map);
    const View value = map.entity.element(map.name(), key_argument(engine, map));
    return return_flag(engine.context(), !value.is_nil());
}

/// Returns whether the key was there. Nil removes it.
bool put_element(const Source& map, View key, View value) {
    map.property.expect_writable();
    const bool had = !map.entity.element(map.name(), key).is_nil();
    if (had == value.is_nil() && map.property.bounds != Bounds{}) {
        const std::size_t size = had ? map.whole().size() - 1 : map.whole().size() + 1;
        // A map that is below its minimum may still grow.
        const Bounds bounds =
            had ? Bounds{.low = map.property.bounds.low} : Bounds{.high = map.property.bounds.high};
        check_bounds(bounds, View::map(nullptr, size), map.property.name.text());
    }
    map.entity.set_element(map.name(), key, value);
    return had;
}

duk_ret_t map_set(Engine& engine) {
    const Source map = source_of_this(engine, Form::map);
    const View key = key_argument(engine, map);
    put_element(map, key, engine.read(map.property.type.parts[1], 1, map.property.name.text()));
    return 1;
}

duk_ret_t map_add(Engine& engine) {
    const Source map = source_of_this(engine, Form::map);
    if (map.property.type.parts[1].form != Form::boolean) {
        throw Mistake("'", map.property.name.text(), "' is no set; use set(key, value)");
    }
    put_element(map, key_argument(engine, map), true);
    return 1;
}

duk_ret_t map_delete(Engine& engine) {
    const Source map = source_of_this(engine, Form::map);
    return return_flag(engine.context(), put_element(map, key_argument(engine, map), {}));
}

duk_ret_t map_clear(Engine& engine) {
    const Source map = source_of_this(engine, Form::map);
    duk_push_bare_object(engine.context());
    engine.collections().write_property(map.entity, map.property, -1);
    return 0;
}

/// Part 0 is the keys and part 1 the values.
duk_idx_t push_part(Engine& engine, const Source& map, std::size_t part) {
    const duk_idx_t array = duk_push_array(engine.context());
    duk_uarridx_t next = 0;
    for (const auto [key, value] : map.whole().entries()) {
        engine.entities().push_frozen(map.property, map.property.type.parts[part],
                                      part == 0 ? key : value);
        duk_put_prop_index(engine.context(), array, next++);
    }
    return array;
}

duk_ret_t map_part(Engine& engine) {
    push_part(engine, source_of_this(engine, Form::map),
              static_cast<std::size_t>(duk_get_current_magic(engine.context())));
    return 1;
}

/// Over a copy, so that the visitor may edit the map.
duk_ret_t map_for_each(Engine& engine) {
    duk_context* context = engine.context();
    const Source map = source_of_this(engine, Form::map);
    const duk_idx_t keys = push_part(engine, map, 0);
    const duk_idx_t values = push_part(engine, map, 1);
    for (duk_uarridx_t i = 0; i < duk_get_length(context, keys); ++i) {
        duk_dup(context, 0);
        duk_get_prop_index(context, values, i);
        duk_get_prop_index(context, keys, i);
        duk_call(context, 2);
        duk_pop(context);
    }
    return 0;
}

duk_ret_t map_to_object(Engine& engine) {
    const Source map = source_of_this(engine, Form::map);
    const View whole = map.whole();
    engine.entities().push(map.property.type, whole.is_nil() ? View::map(nullptr, 0) : whole);
    return 1;
}

duk_ret_t map_to_text(Engine& engine) {
    map_to_object(engine);
    duk_json_encode(engine.context(), -1);
    return 1;
}

duk_ret_t refuse_map_member(Engine& /*engine*/) {
    throw Mistake("a map or set property has no members of its own; use its get, set, add, has, ",
                  "delete, clear, keys, values, forEach and size");
}

duk_ret_t get_map_member(Engine& engine) {
    duk_context* context = engine.context();
    if (duk_is_symbol(context, 1) != 0) return 0;
    engine.collections().push_map_method(1);
    if (duk_is_undefined(context, -1) == 0) return 1;
    const auto whole = engine.collections().read_map(0);
    if (!whole || duktape::to_text(context, 1) != "size") return refuse_map_member(engine);
    duk_push_number(context, static_cast<double>(whole->size()));
    return 1;
}

}  // namespace

Collections::Collections(Engine& engine) : engine_(engine) {
    duk_context* context = engine.context();
    duk_eval_string(context, "Object.create(Array.prototype)");
    duk_int_t number = 0;
    for (const char* name : list_editors) {
        duk_push_c_function(context, native<edit_list>, DUK_VARARGS);
        duk_set_magic(context, -1, number++);
        duktape::define_fixed(context, -2, name);
    }
    list_prototype_ = engine.keep();

    duk_push_bare_object(context);
    add_natives(context, {{"get", native<get_map_member>, 3},
                          {"set", native<refuse_map_member>, 0},
                          {"has", native<refuse_map_member>, 0},
                          {"deleteProperty", native<refuse_map_member>, 0},
                          {"ownKeys", native<refuse_map_member>, 0}});
    map_traps_ = engine.keep();

    duk_push_bare_object(context);
    add_natives(context, {{"get", native<map_get>, 1},
                          {"has", native<map_has>, 1},
                          {"set", native<map_set>, 2},
                          {"add", native<map_add>, 1},
                          {"delete", native<map_delete>, 1},
                          {"clear", native<map_clear>, 0},
                          {"keys", native<map_part>, 0, 0},
                          {"values", native<map_part>, 0, 1},
                          {"forEach", native<map_for_each>, 1},
                          {"toJSON", native<map_to_object>, 0},
                          {"valueOf", native<map_to_text>, 0},
                          {"toString", native<map_to_text>, 0}});
    map_methods_ = engine.keep();
}

void Collections::push_property(Entity entity, const KnownProperty& property) {
    duk_context* context = engine_.context();
    const ValueType& type = property.type;
    if (type.form == Form::map) {
        duk_push_bare_object(context);
        mark_source(context, entity, property);
        duk_push_heapptr(context, map_traps_);
        duk_push_proxy(context, 0);
        return;
    }
    const View value = entity.get(property.name.get());
    if (type.form != Form::list || (value.is_nil() && type.optional)) {
        engine_.entities().push_frozen(property, type, value);
        return;
    }
    duk_push_array(context);
    fill_list(engine_, property, value);
    mark_source(context, entity, property);
    duk_push_heapptr(context, list_prototype_);
    duk_set_prototype(context, -2);
    duktape::freeze(context, -1);
}

void Collections::write_property(Entity entity, const KnownProperty& property, duk_idx_t value) {
    property.expect_writable();
    const std::string& name = property.name.text();
    const View given = duk_is_null(engine_.context(), value) != 0
                           ? View{}
                           : engine_.read(property.type, value, name);
    check_bounds(property.bounds, given, name);
    entity.set(property.name.get(), given);
}

std::optional<View> Collections::read_map(duk_idx_t index) {
    const auto map = source_at(engine_, index, Form::map);
    if (!map) return std::nullopt;
    const View whole = map->whole();
    return whole.is_nil() ? View::map(nullptr, 0) : whole;
}

void Collections::push_map_method(duk_idx_t key) const {
    duk_push_heapptr(engine_.context(), map_methods_);
    duk_dup(engine_.context(), key);
    duk_get_prop(engine_.context(), -2);
}

}  // namespace strake::scripting
