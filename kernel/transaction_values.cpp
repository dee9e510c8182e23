// The rules for reading and writing properties, prototypes and indexes.
#include <algorithm>
#include <cmath>
#include <functional>

#include "sized.hpp"
#include "transaction.hpp"

namespace strake::kernel {
namespace {

/// Leaves room for the rows and messages that wrap a value, within what can be unpacked again.
constexpr int max_value_depth = 16;

void check_portable(View value, int depth) {
    if (depth > max_value_depth)
        refuse("bad_value", "it is nested more than ", max_value_depth, " deep");
    if (value.kind() == Kind::real && !std::isfinite(value.as_real()))
        refuse("bad_value", "it is not a finite number");
    if (value.kind() == Kind::text && !is_utf8(value.as_text()))
        refuse("bad_value", "it is not UTF-8; use Bytes");
    if (value.kind() == Kind::list) {
        for (const View item : value.items()) check_portable(item, depth + 1);
    } else if (value.kind() == Kind::map) {
        for (const auto [key, item] : value.entries()) {
            check_portable(key, depth + 1);
            check_portable(item, depth + 1);
        }
    }
}

std::string undeclared(const Bindings& bindings, std::string_view name) {
    return cat("no module declares the property '", name, "'",
               bindings.suggest(name, std::mem_fn(&Slot::is_property)));
}

[[noreturn, gnu::cold]] void throw_undeclared(const Bindings& bindings, std::string_view name) {
    throw std::logic_error(undeclared(bindings, name));
}

void expect_map(const PropertyDeclaration& property) {
    if (property.kind != Kind::map) {
        throw std::logic_error(cat("the property '", property.name->text, "' has no elements"));
    }
}

}  // namespace

void check_value(std::string_view what, View value) {
    if (value.kind() < Kind::real) return;
    try {
        check_portable(value, 0);
    } catch (const Refusal& cause) {
        detail::refuse_at(cat("a value for '", what, "'"), cause);
    }
}

View conform(const PropertyDeclaration& property, View value) {
    if (property.kind == Kind::real && value.kind() == Kind::integer) value = value.as_real();
    if (property.kind != Kind::nil && !value.is_nil() && value.kind() != property.kind) {
        refuse("wrong_type", "'", property.name->text, "' is ", property.type, ", not ",
               name_of(value.kind()));
    }
    check_value(property.name->text, value);
    return value;
}

inline const PropertyDeclaration& Transaction::declared(const strake_name& property) const {
    const PropertyDeclaration* found = (*bindings_)[property].property;
    if (found == nullptr || found->hidden) throw_undeclared(*bindings_, view_of(property.text));
    return *found;
}

inline const PropertyDeclaration& Transaction::declared_for(const Record& record,
                                                            const strake_name& property) const {
    const PropertyDeclaration& found = declared(property);
    const auto& types = found.entity_types;
    if (!types.empty() && std::ranges::find(types, record.type) == types.end()) {
        refuse("wrong_type", "entity ", record.get_id(), " is of type '", record.type->text,
               "', which has no property '", found.name->text, "'");
    }
    return found;
}

void Transaction::get(Id id, const strake_name* property, strake_value* out) {
    const PropertyDeclaration& found = declared(*property);
    const View value = log_.own_or_inherited(entity(id, Mode::shared), *found.name);
    *out = value.is_nil() ? found.fallback.raw() : value.raw();
}

void Transaction::set(Id id, const strake_name* property, const strake_value* value) {
    Record& record = writable(id);
    const PropertyDeclaration& found = declared_for(record, *property);
    const bool is_plain = value->kind == STRAKE_INT && found.kind == Kind::integer;
    log_.set(record, *found.name, is_plain ? View{*value} : conform(found, *value));
}

void Transaction::get_element(Id id, const strake_name* property, const strake_value* key,
                              strake_value* out) {
    const PropertyDeclaration& found = declared(*property);
    expect_map(found);
    *out = Value::search(log_.own_or_inherited(entity(id, Mode::shared), *found.name), *key).raw();
}

void Transaction::set_element(Id id, const strake_name* property, const strake_value* key,
                              const strake_value* value) {
    Record& record = writable(id);
    const PropertyDeclaration& found = declared_for(record, *property);
    expect_map(found);
    check_value(found.name->text, *key);
    check_value(found.name->text, *value);
    log_.set_element(record, *found.name, *key, *value);
}

void Transaction::values(Id id, const strake_own_value** out, std::size_t* count) {
    const Record& record = entity(id, Mode::shared);
    const PrototypeDeclaration* made_from = (*bindings_)[*record.proto].prototype;
    const std::size_t most =
        record.values.size() + (made_from != nullptr ? made_from->values.size() : 0);
    auto* all = scratch().array<strake_own_value>(most);
    *out = all;
    *count = 0;
    const auto add = [&](const Symbol& name, View value) {
        const PropertyDeclaration* property = (*bindings_)[name].property;
        if (property == nullptr || property->hidden ||
            (value.kind() == Kind::map && value.size() == 0))
            return;
        all[(*count)++] = {&name.name, property->audience, value.raw()};
    };
    for (const auto& [name, value] : record.values) add(*name, value);
    if (made_from == nullptr) return;
    for (const auto& [name, value] : made_from->values) {
        if (record.own(*name).is_nil()) add(*name, value);
    }
}

const PrototypeDeclaration& Transaction::prototype(const strake_name& type,
                                                   const strake_name& proto) const {
    const auto is_of_type = [&](const Slot& slot) {
        return slot.prototype != nullptr && slot.prototype->type->name.hash == type.hash;
    };
    const Slot& slot = (*bindings_)[proto];
    if (is_of_type(slot)) return *slot.prototype;
    const std::string_view name = view_of(proto.text).substr(0, Symbols::max_length);
    refuse("unknown_prototype", "no ", view_of(type.text), " prototype '", printable(name), "'",
           bindings_->suggest(name, is_of_type));
}

void Transaction::declaration(const strake_name* name, strake_property* out) {
    const Slot& slot = (*bindings_)[*name];
    if (!slot.is_property()) {
        refuse("unknown_property", undeclared(*bindings_, view_of(name->text)));
    }
    const PropertyDeclaration& property = *slot.property;
    fill_sized(out, {.size = sizeof *out,
                     .name = text_of(property.name->text),
                     .type = text_of(property.type),
                     .entity_type = {},
                     .fallback = View{property.fallback}.raw(),
                     .kind = static_cast<std::uint32_t>(property.kind),
                     .storage = property.storage,
                     .audience = property.audience,
                     .writers = property.writers,
                     .loader = text_of(property.loader),
                     .low = property.low,
                     .high = property.high});
}

void Transaction::get_from_prototype(const strake_name* type, const strake_name* proto,
                                     const strake_name* property, strake_value* out) {
    const PrototypeDeclaration& found = prototype(*type, *proto);
    if (property == nullptr) return;
    const PropertyDeclaration& wanted = declared(*property);
    const View value = found.find(*wanted.name);
    *out = value.is_nil() ? wanted.fallback.raw() : value.raw();
}

void Transaction::index(Id id, const strake_name* name, void** out) {
    const IndexDeclaration* found = (*bindings_)[*name].index;
    // The state's layout is private to one image.
    if (found == nullptr || found->callee.image != current_->image) {
        throw std::logic_error(
            cat("this module has not declared the index '", view_of(name->text), "'"));
    }
    Record& scope = entity(id, Mode::exclusive);
    IndexState& state = bindings_->indexes().get(scope, *found);
    if (state.state == nullptr || state.outdated || !state.changed.empty()) refresh(state, scope);
    *out = state.state;
}

}  // namespace strake::kernel
