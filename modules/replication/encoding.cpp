#include "encoding.hpp"

#include <algorithm>

#include <strake/api/maps.hpp>
#include <strake/internal/wire.hpp>
#include <strake/msgpack.hpp>

#include "recipients.hpp"

namespace strake::replication {
namespace {

/// Of the scopes, only a map tells its holder: its location. So none of them lies under the world
/// in a mirror, where a change of place would keep it.
Id holder_to_show(Entity entity, const strake_entity& about) {
    const Name type{*about.type};
    if (!is_scope(type)) return about.holder;
    const auto holder = type == maps::type.name ? entity.holder() : std::nullopt;
    return holder && holder->exists() && holder->is(maps::location_type) ? about.holder : 0;
}

void write_entity(std::string& out, Shown shown, const Numbers* numbers) {
    const auto is_shown = [&](const strake_own_value& own) {
        return static_cast<Audience>(own.audience) >= shown.up_to;
    };
    const strake_entity about = shown.entity.describe();
    pack_list_header(6, out);
    pack(shown.entity.id(), out);
    pack(Name{*about.type}.view(), out);
    pack(Name{*about.proto}.view(), out);
    pack(holder_to_show(shown.entity, about), out);
    pack(Name{*about.slot}.view(), out);
    const auto values = shown.entity.values();
    pack_map_header(static_cast<std::size_t>(std::ranges::count_if(values, is_shown)), out);
    for (const strake_own_value& own : values) {
        if (!is_shown(own)) continue;
        pack(numbers != nullptr ? numbers->key_of(*own.property) : view_of(own.property->text),
             out);
        pack(own.value, out);
    }
}

}  // namespace

void write_entities(std::string& out, std::span<const Shown> view, const Numbers* numbers) {
    pack_list_header(view.size(), out);
    for (const Shown shown : view) write_entity(out, shown, numbers);
}

void write_delta(std::string& out, const strake_change& change, const Numbers& numbers) {
    const View property = numbers.key_of(*change.property);
    if (change.kind == STRAKE_ELEMENT_CHANGED) {
        wire::write(out, wire::Tag::set_element,
                    {change.entity, property, change.key, change.value});
    } else if (property.kind() == Kind::text) {
        wire::write(out, wire::Tag::set, {change.entity, property, change.value});
    } else {
        pack_list_header(3, out);
        pack(property, out);
        pack(change.entity, out);
        pack(change.value, out);
    }
}

}  // namespace strake::replication
