#include "game/scripts/entities.hpp"

#include <array>

#include <strake/arena.hpp>

#include "game/scripts/arguments.hpp"
#include "game/scripts/runtime.hpp"

namespace strake::game::scripts {
namespace {

using client::MirroredEntity;
using Form = ValueType::Form;

/// How many objects are kept for entities that have left the view.
constexpr std::size_t max_unseen_objects = 4096;
constexpr std::size_t max_value_bytes = std::size_t{1} << 20U;

constexpr const char* map_maker = R"js((function (keys, values) {
    function at(key) {
        for (var i = 0; i < keys.length; ++i) {
            if (keys[i] === key || (typeof keys[i] === "object" && +keys[i] === key)) return i;
        }
        return -1;
    }
    return Object.freeze({
        size: keys.length,
        get: function (key) { return values[at(key)]; },
        has: function (key) { return at(key) >= 0; },
        keys: function () { return keys.slice(); },
        values: function () { return values.slice(); },
        forEach: function (visit) { keys.forEach(function (key, i) { visit(values[i], key); }); },
        toJSON: function () {
            var all = {};
            keys.forEach(function (key, i) { all[key] = values[i]; });
            return all;
        }
    });
}))js";

const client::Mirror& mirror_of(const Runtime& runtime) {
    return runtime.host().client.mirror();
}

/// 0 unless the object is an entity or a proxy's target for one.
Id id_at(duk_context* context, duk_idx_t object) {
    if (duk_is_object(context, object) == 0) return 0;
    duk_get_prop_literal(context, object, DUK_HIDDEN_SYMBOL("id"));
    const double id = duk_get_number_default(context, -1, 0);
    duk_pop(context);
    return static_cast<Id>(id);
}

Id id_of_this(Runtime& runtime) {
    duk_push_this(runtime.context());
    const Id id = id_at(runtime.context(), -1);
    duk_pop(runtime.context());
    if (id == 0) throw Mistake("this method must be called on an entity");
    return id;
}

duk_ret_t return_value(Runtime& runtime, View value) {
    runtime.entities().push({}, value);
    return 1;
}

duk_ret_t return_name(Runtime& runtime, const std::string& name) {
    return return_value(runtime, name.empty() ? View{} : View{name});
}

duk_ret_t list_children(Runtime& runtime) {
    auto children = mirror_of(runtime).children(id_of_this(runtime));
    if (is_given(runtime.context(), 0)) {
        const std::string type = read_string(runtime.context(), 0, "type");
        std::erase_if(children, [&](const MirroredEntity* child) { return child->type != type; });
    }
    return runtime.entities().return_entities(children);
}

duk_ret_t id_as_number(Runtime& runtime) {
    return return_value(runtime, id_of_this(runtime));
}

duk_ret_t id_as_text(Runtime& runtime) {
    return return_value(runtime, cat(id_of_this(runtime)));
}

template <duk_ret_t (*Body)(Runtime&)>
duk_ret_t return_method(Runtime& runtime, Id /*id*/) {
    duk_push_c_function(runtime.context(), native<Body>, DUK_VARARGS);
    return 1;
}

template <std::string MirroredEntity::* Field>
duk_ret_t return_field(Runtime& runtime, Id id) {
    return return_name(runtime, runtime.entities().expect(id).*Field);
}

duk_ret_t return_holder(Runtime& runtime, Id id) {
    runtime.entities().push({Form::entity}, runtime.entities().expect(id).holder);
    return 1;
}

struct Member {
    std::string_view name;
    duk_ret_t (*get)(Runtime&, Id);
};

constexpr std::array<Member, 10> entity_members{{
    {"id", [](Runtime& runtime, Id id) { return return_value(runtime, id); }},
    {"exists", [](Runtime& runtime,
                  Id id) { return return_value(runtime, mirror_of(runtime).find(id) != nullptr); }},
    {"type", return_field<&MirroredEntity::type>},
    {"proto", return_field<&MirroredEntity::proto>},
    {"slot", return_field<&MirroredEntity::slot>},
    {"holder", return_holder},
    {"children", return_method<list_children>},
    {"toJSON", return_method<id_as_number>},
    {"valueOf", return_method<id_as_number>},
    {"toString", return_method<id_as_text>},
}};

const Member* member_named(std::string_view name) {
    const auto* found = std::ranges::find(entity_members, name, &Member::name);
    return found != entity_members.end() ? found : nullptr;
}

/// The properties that a full or a short name may mean.
std::vector<std::string> meanings(const client::PropertyTable& table, const std::string& name) {
    if (table.entries().contains(name)) return {name};
    std::vector<std::string> found;
    for (const auto& [full, entry] : table.entries()) {
        if (std::string_view{full}.substr(full.rfind('.') + 1) == name) found.push_back(full);
    }
    return found;
}

std::string property_named(const client::PropertyTable& table, const std::string& name) {
    std::vector<std::string> found = meanings(table, name);
    if (found.size() == 1) return found.front();
    if (!found.empty()) throw Mistake("'", name, "' may mean ", join(found, " or "), "; say which");
    for (const auto& [full, entry] : table.entries()) {
        found.push_back(name.find('.') == std::string::npos ? full.substr(full.rfind('.') + 1)
                                                            : full);
    }
    throw Mistake("the server shows clients no property '", printable(name), "'",
                  did_you_mean(name, found));
}

// The traps get the proxy's target and a key.

duk_ret_t get_member(Runtime& runtime) {
    duk_context* context = runtime.context();
    if (duk_is_symbol(context, 1) != 0) return 0;
    const std::string name = duktape::to_text(context, 1);
    const Id id = id_at(context, 0);
    if (const Member* member = member_named(name)) return member->get(runtime, id);
    const std::string property = property_named(mirror_of(runtime).properties(), name);
    runtime.entities().push_property(property, runtime.entities().expect(id).get(Name{property}));
    return 1;
}

duk_ret_t has_member(Runtime& runtime) {
    const std::string name = duktape::to_text(runtime.context(), 1);
    return return_flag(
        runtime.context(),
        member_named(name) != nullptr || !meanings(mirror_of(runtime).properties(), name).empty());
}

duk_ret_t change_member(Runtime& runtime) {
    throw Mistake("'", duktape::to_text(runtime.context(), 1),
                  "' cannot be changed here; ask the server with strake.call");
}

duk_ret_t find_entity(Runtime& runtime) {
    return runtime.entities().return_entity(
        mirror_of(runtime).find(runtime.entities().read_id(0, "id")));
}

duk_ret_t list_entities(Runtime& runtime) {
    const std::string type = read_string(runtime.context(), 0, "type");
    std::vector<const MirroredEntity*> found;
    for (const auto& [id, entity] : mirror_of(runtime).entities()) {
        if (entity.type == type) found.push_back(&entity);
    }
    return runtime.entities().return_entities(found);
}

template <const MirroredEntity* (client::Mirror::*Find)() const>
duk_ret_t get_entity(Runtime& runtime) {
    return runtime.entities().return_entity((mirror_of(runtime).*Find)());
}

/// What a property holds that has neither a value nor a default.
View empty_value(const ValueType& type) {
    if (type.optional) return {};
    switch (type.form) {
        case Form::boolean:
            return false;
        case Form::integer:
        case Form::real:
            return 0;
        case Form::text:
            return "";
        case Form::enumeration:
            return type.names.empty() ? View{} : View{type.names.front()};
        case Form::list:
            return View::list(nullptr, 0);
        default:
            return {};
    }
}

}  // namespace

Entities::Entities(Runtime& runtime) : Values(runtime), runtime_(runtime) {
    duk_context* context = runtime.context();
    duk_push_bare_object(context);
    add_natives(context, {{"get", native<get_member>, 3},
                          {"has", native<has_member>, 2},
                          {"set", native<change_member>, 4},
                          {"deleteProperty", native<change_member>, 2}});
    traps_ = runtime.keep();
    duk_eval_string(context, map_maker);
    make_map_ = runtime.keep();
    duk_push_bare_object(context);
    held_ = runtime.keep();
}

void Entities::add_functions(duk_context* context) {
    add_natives(context, {{"entity", native<find_entity>, 1}, {"list", native<list_entities>, 1}});
    const auto add_getter = [&](const char* name, duk_c_function getter) {
        duk_push_string(context, name);
        duk_push_c_function(context, getter, 0);
        duk_def_prop(context, -3, DUK_DEFPROP_HAVE_GETTER);
    };
    add_getter("self", native<get_entity<&client::Mirror::self>>);
    add_getter("map", native<get_entity<&client::Mirror::map>>);
    add_getter("world", native<get_entity<&client::Mirror::world>>);
}

void Entities::push_entity(Id id) {
    duk_context* context = runtime_.context();
    duk_require_stack(context, 4);
    if (const auto found = objects_.find(id); found != objects_.end()) {
        duk_push_heapptr(context, found->second);
        return;
    }
    if (objects_.size() > mirror_of(runtime_).entities().size() + max_unseen_objects)
        forget_unseen();
    duk_push_bare_object(context);
    duk_push_number(context, static_cast<double>(id));
    duk_put_prop_literal(context, -2, DUK_HIDDEN_SYMBOL("id"));
    duk_push_heapptr(context, traps_);
    duk_push_proxy(context, 0);
    duktape::freeze(context, -1);
    duk_push_heapptr(context, held_);
    duk_dup(context, -2);
    duk_put_prop_string(context, -2, cat(id).c_str());
    duk_pop(context);
    objects_.emplace(id, duk_get_heapptr(context, -1));
}

void Entities::forget_unseen() {
    duk_context* context = runtime_.context();
    duk_push_heapptr(context, held_);
    for (auto each = objects_.begin(); each != objects_.end();) {
        const Id id = each->first;
        if (mirror_of(runtime_).find(id) != nullptr) {
            ++each;
            continue;
        }
        each = objects_.erase(each);
        duk_del_prop_string(context, -1, cat(id).c_str());
    }
    duk_pop(context);
}

duk_ret_t Entities::return_entity(const MirroredEntity* entity) {
    entity != nullptr ? push_entity(entity->id) : duk_push_null(runtime_.context());
    return 1;
}

duk_ret_t Entities::return_entities(const std::vector<const MirroredEntity*>& entities) {
    duk_push_array(runtime_.context());
    duk_uarridx_t next = 0;
    for (const MirroredEntity* entity : entities) {
        push_entity(entity->id);
        duk_put_prop_index(runtime_.context(), -2, next++);
    }
    return 1;
}

const ValueType& Entities::type_of(std::string_view property) {
    const auto& entries = mirror_of(runtime_).properties().entries();
    const auto entry = entries.find(property);
    const auto [type, is_new] =
        types_.try_emplace(entry != entries.end() ? entry->second.type : "any");
    try {
        if (is_new) type->second = parse_type(type->first);
    } catch (const Refusal&) {
        // A newer server may have types that this client does not know.
        type->second = {};
    }
    return type->second;
}

void Entities::push_property(std::string_view name, View value) {
    const ValueType& type = type_of(name);
    if (value.is_nil()) value = mirror_of(runtime_).properties().fallback(name);
    if (type.form == Form::map) {
        push_map_property(type, value);
    } else {
        push(type, value.is_nil() ? empty_value(type) : value, Copy::frozen);
    }
}

void Entities::push_map_property(const ValueType& type, View map) {
    duk_context* context = runtime_.context();
    duk_push_heapptr(context, make_map_);
    duk_push_array(context);
    duk_push_array(context);
    duk_uarridx_t next = 0;
    for (const auto [key, value] : map.entries()) {
        push(type.parts[0], key, Copy::frozen);
        duk_put_prop_index(context, -3, next);
        push(type.parts[1], value, Copy::frozen);
        duk_put_prop_index(context, -2, next++);
    }
    duk_call(context, 2);
}

Value Entities::read_value(const ValueType& type, duk_idx_t index, std::string_view what) {
    Arena arena;
    allow(max_value_bytes);
    return read(type, index, arena, what);
}

std::int64_t Entities::read_integer(duk_idx_t index, std::string_view what) {
    return read_value({Form::integer}, index, what).as_int();
}

Id Entities::read_id(duk_idx_t index, std::string_view what) {
    return static_cast<Id>(read_value({Form::entity}, index, what).as_int());
}

std::optional<View> Entities::read_own(duk_idx_t index) {
    const Id id = id_at(runtime_.context(), index);
    return id != 0 ? std::optional{View{id}} : std::nullopt;
}

const MirroredEntity& Entities::expect(Id id) const {
    if (const MirroredEntity* entity = mirror_of(runtime_).find(id)) return *entity;
    if (departed_ != nullptr && departed_->id == id) return *departed_;
    throw Mistake("entity ", id, " is out of view; ask its 'exists' first");
}

}  // namespace strake::game::scripts
