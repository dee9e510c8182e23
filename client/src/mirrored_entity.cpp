#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>
#include <strake/client/mirrored_entity.hpp>

namespace strake::client {

PropertyTable::PropertyTable(View table) {
    for (const auto [number, entry] : table.entries()) {
        const auto name = decode<std::string>(entry.at(0));
        entries_[name] = {number.as_int(), decode<std::string>(entry.at(1)), entry.at(2)};
        names_[number.as_int()] = name;
    }
}

View PropertyTable::fallback(std::string_view name) const {
    const auto found = entries_.find(name);
    return found == entries_.end() ? View{} : View{found->second.fallback};
}

std::string_view PropertyTable::name_of(View property) const {
    if (property.kind() == Kind::text) return property.as_text();
    const auto found = names_.find(property.as_int());
    return found == names_.end() ? std::string_view{} : found->second;
}

View MirroredEntity::get(const Name& property) const {
    const View value = Value::search(values, property.view());
    return value.is_nil() && table != nullptr ? table->fallback(property.view()) : value;
}

std::optional<Cell> MirroredEntity::cell_at(Millis now) const {
    if (const auto walk = get(critters::plan)) return walk->cell_at(now);
    return get(maps::position);
}

}  // namespace strake::client
