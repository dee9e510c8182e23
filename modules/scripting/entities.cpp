#include "entities.hpp"

#include "natives.hpp"

namespace strake::scripting {
namespace {

/// Objects that are kept from one call for the next.
constexpr std::size_t max_idle_objects = 1024;

/// An array that is never frozen, since no script can reach it.
void* stash_array(duk_context* context, const char* name) {
    duk_push_heap_stash(context);
    duk_push_bare_array(context);
    void* array = duk_get_heapptr(context, -1);
    duk_put_prop_string(context, -2, name);
    duk_pop(context);
    return array;
}

/// 0 unless the object is an entity or a proxy's target for one.
Id id_at(duk_context* context, duk_idx_t object) {
    duk_get_prop_literal(context, object, DUK_HIDDEN_SYMBOL("id"));
    const double id = duk_get_number_default(context, -1, 0);
    duk_pop(context);
    return static_cast<Id>(id);
}

duk_ret_t return_name(Engine& engine, const Name& name) {
    engine.entities().push({}, name.view().empty() ? View{} : name.view());
    return 1;
}

duk_ret_t return_id(Engine& engine, Entity entity) {
    duk_push_number(engine.context(), static_cast<double>(entity.id()));
    return 1;
}

// The traps get the proxy's target, a key, and for `set` a value.

duk_ret_t get_member(Engine& engine) {
    Entities& entities = engine.entities();
    const Entities::Member member = entities.member(1);
    if (member.method != nullptr) {
        duk_push_heapptr(engine.context(), member.method);
        return 1;
    }
    const Entity entity = engine.entities().target();
    if (member.field != nullptr) return member.field(engine, entity);
    if (member.properties == nullptr && duk_is_symbol(engine.context(), 1) != 0) return 0;
    engine.collections().push_property(entity, entities.property(member, 1, entity));
    return 1;
}

duk_ret_t set_member(Engine& engine) {
    Entities& entities = engine.entities();
    const Entity entity = engine.entities().target();
    const KnownProperty& property = entities.property(entities.member(1), 1, entity);
    if (duk_is_undefined(engine.context(), 2) != 0) {
        throw Mistake("'", property.name.text(), "' cannot be undefined; null would reset it");
    }
    engine.collections().write_property(entity, property, 2);
    return return_flag(engine.context(), true);
}

duk_ret_t has_member(Engine& engine) {
    const Entities::Member member = engine.entities().member(1);
    if (member.properties == nullptr) {
        return return_flag(engine.context(), member.field != nullptr || member.method != nullptr);
    }
    const Name type = engine.entities().target().type();
    return return_flag(engine.context(), Schema::any_suits(*member.properties, type));
}

void reset_at(Engine& engine, Entity entity, duk_idx_t key) {
    Entities& entities = engine.entities();
    const KnownProperty& property = entities.property(entities.member(key), key, entity);
    property.expect_writable();
    entity.set(property.name.get(), View{});
}

duk_ret_t delete_member(Engine& engine) {
    reset_at(engine, engine.entities().target(), 1);
    return return_flag(engine.context(), true);
}

duk_ret_t reset_property(Engine& engine) {
    reset_at(engine, engine.entities().self(), 0);
    return 0;
}

duk_ret_t list_children(Engine& engine) {
    const Entity self = engine.entities().self();
    const View type = engine.read_optional(Form::text, 0, "type");
    if (type.is_nil()) return engine.entities().return_entities(self.children());
    engine.schema().expect_type(type.as_text());
    return engine.entities().return_entities(self.children({type.as_text()}));
}

duk_ret_t move_entity(Engine& engine) {
    const View holder = engine.read_optional(Form::entity, 0, "holder");
    const View slot = engine.read_optional(Form::text, 1, "slot");
    engine.entities().self().move_to(decode<std::optional<Entity>>(holder),
                                     slot.is_nil() ? "" : slot.as_text());
    return 0;
}

duk_ret_t destroy_entity(Engine& engine) {
    engine.entities().self().destroy();
    return 0;
}

duk_ret_t claim_key(Engine& engine) {
    engine.entities().self().claim(engine.read(Form::text, 0, "key").as_text());
    return 0;
}

duk_ret_t make_storage_root(Engine& engine) {
    const View root = engine.read_optional(Form::boolean, 0, "root");
    engine.entities().self().set_storage_root(root.is_nil() || root.as_bool());
    return 0;
}

duk_ret_t id_as_number(Engine& engine) {
    return return_id(engine, engine.entities().self());
}

duk_ret_t id_as_text(Engine& engine) {
    duktape::push_text(engine.context(), cat(engine.entities().self().id()));
    return 1;
}

}  // namespace

Entities::Entities(Engine& engine)
    : Values(engine),
      engine_(engine),
      held_objects_(stash_array(engine.context(), "entities")),
      held_names_(stash_array(engine.context(), "names")) {
    duk_context* context = engine.context();
    duk_push_bare_object(context);
    add_natives(context, {{"get", native<get_member>, 3},
                          {"set", native<set_member>, 4},
                          {"has", native<has_member>, 2},
                          {"deleteProperty", native<delete_member>, 2}});
    traps_ = engine.keep();

    add_member("id", {return_id});
    add_member("type", {[](Engine& in, Entity it) { return return_name(in, it.type()); }});
    add_member("proto", {[](Engine& in, Entity it) { return return_name(in, it.proto()); }});
    add_member("slot", {[](Engine& in, Entity it) { return return_name(in, it.slot()); }});
    add_member("holder",
               {[](Engine& in, Entity it) { return in.entities().return_entity(it.holder()); }});
    add_member("exists",
               {[](Engine& in, Entity it) { return return_flag(in.context(), it.exists()); }});

    duk_push_bare_object(context);
    add_natives(context, {{"children", native<list_children>, 1},
                          {"reset", native<reset_property>, 1},
                          {"move_to", native<move_entity>, 2},
                          {"destroy", native<destroy_entity>, 0},
                          {"claim", native<claim_key>, 1},
                          {"set_storage_root", native<make_storage_root>, 1},
                          {"toJSON", native<id_as_number>, 0},
                          {"valueOf", native<id_as_number>, 0},
                          {"toString", native<id_as_text>, 0}});
    add_timer_methods(context);
    duk_enum(context, -1, 0);
    while (duk_next(context, -1, 1) != 0) {
        add_member(duk_get_string(context, -2), {.method = duk_get_heapptr(context, -1)});
        duk_pop_2(context);
    }
    duk_pop(context);
    engine.keep();
}

void Entities::add_member(const char* name, Member member) {
    duk_push_string(engine_.context(), name);
    members_.emplace(engine_.keep(), member);
}

void Entities::hold(void* array, duk_idx_t index) {
    duk_context* context = engine_.context();
    index = duk_normalize_index(context, index);
    duk_push_heapptr(context, array);
    duk_dup(context, index);
    duk_put_prop_index(context, -2, static_cast<duk_uarridx_t>(duk_get_length(context, -2)));
    duk_pop(context);
}

void Entities::empty(void* array) {
    duk_push_heapptr(engine_.context(), array);
    duk_set_length(engine_.context(), -1, 0);
    duk_compact(engine_.context(), -1);
    duk_pop(engine_.context());
}

Entities::Member Entities::member(duk_idx_t key) {
    duk_context* context = engine_.context();
    const auto found = members_.find(duk_get_heapptr(context, key));
    if (found != members_.end()) return found->second;
    if (duk_is_symbol(context, key) != 0) return {};
    const Member named{.properties = engine_.schema().meanings(duktape::to_text(context, key))};
    if (named.properties == nullptr) return named;
    hold(held_names_, key);
    return members_.emplace(duk_get_heapptr(context, key), named).first->second;
}

const KnownProperty& Entities::property(const Member& member, duk_idx_t key, Entity entity) {
    if (member.properties != nullptr && member.properties->size() == 1) {
        const KnownProperty& only = *member.properties->front();
        if (only.entity_types.empty() || only.suits(entity.type())) return only;
    }
    std::size_t size = 0;
    const char* name = duk_to_lstring(engine_.context(), key, &size);
    if (member.field != nullptr || member.method != nullptr) {
        throw Mistake("an entity's '", name, "' cannot be changed; for a property of that name, ",
                      "use its full name");
    }
    const Name type = entity.type();
    if (member.properties != nullptr && !Schema::any_suits(*member.properties, type) &&
        engine_.is_players_choice(entity)) {
        refuse("wrong_type", "entity ", entity.id(), " is of type '", type,
               "', which has no property '", name, "'");
    }
    return engine_.schema().property({name, size}, member.properties, type);
}

void Entities::push_entity(Id id) {
    duk_context* context = engine_.context();
    if (const auto found = objects_.find(id); found != objects_.end()) {
        duk_push_heapptr(context, found->second);
        return;
    }
    duk_push_bare_object(context);
    duk_push_number(context, static_cast<double>(id));
    duk_put_prop_literal(context, -2, DUK_HIDDEN_SYMBOL("id"));
    duk_push_heapptr(context, traps_);
    duk_push_proxy(context, 0);
    // `Object.defineProperty` goes past the traps.
    duktape::freeze(context, -1);
    hold(held_objects_, -1);
    objects_.emplace(id, duk_get_heapptr(context, -1));
}

duk_ret_t Entities::return_entity(std::optional<Entity> entity) {
    entity ? push_entity(entity->id()) : duk_push_null(engine_.context());
    return 1;
}

duk_ret_t Entities::return_entities(const std::vector<Entity>& entities) {
    duk_push_array(engine_.context());
    duk_uarridx_t next = 0;
    for (const Entity entity : entities) {
        push_entity(entity.id());
        duk_put_prop_index(engine_.context(), -2, next++);
    }
    return 1;
}

Entity Entities::target() {
    const void* object = duk_get_heapptr(engine_.context(), 0);
    const auto address = reinterpret_cast<std::uintptr_t>(object);
    auto& [known, id] = recent_targets_[(address / alignof(std::max_align_t)) % recent_count];
    if (std::exchange(known, object) != object) id = id_at(engine_.context(), 0);
    return engine_.job().entity(id);
}

Entity Entities::self() {
    duk_context* context = engine_.context();
    duk_push_this(context);
    const Id id = duk_is_object(context, -1) != 0 ? id_at(context, -1) : 0;
    duk_pop(context);
    if (id == 0) throw Mistake("this method must be called on an entity");
    return engine_.job().entity(id);
}

void Entities::watch_bytes() {
    engine_.loans().lend(engine_.depth(), *source_);
}

std::optional<View> Entities::read_own(duk_idx_t index) {
    engine_.loans().take_back(engine_.depth(), index);
    if (const Id id = id_at(engine_.context(), index); id != 0) return View{id};
    return engine_.collections().read_map(index);
}

void Entities::trim() {
    if (objects_.size() <= max_idle_objects) return;
    objects_.clear();
    recent_targets_ = {};
    empty(held_objects_);
}

void Entities::forget_names() {
    std::erase_if(members_, [](const auto& each) { return each.second.properties != nullptr; });
    empty(held_names_);
}

}  // namespace strake::scripting
