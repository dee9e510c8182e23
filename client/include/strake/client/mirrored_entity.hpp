// What a client knows of one entity, and of the server's properties.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <strake/declarations.hpp>
#include <strake/grid.hpp>

namespace strake::client {

/// The properties that the server may send. It follows swaps and content reloads.
class PropertyTable {
public:
    struct Entry {
        std::int64_t number = 0;
        /// As Codec::type spells it.
        std::string type;
        Value fallback;
    };
    using Entries = std::map<std::string, Entry, std::less<>>;

    PropertyTable() = default;
    /// From the second item of a `properties` message. Refuses one of the wrong shape.
    explicit PropertyTable(View table);

    /// By name.
    const Entries& entries() const { return entries_; }
    /// Nil if it has no default or is unknown.
    View fallback(std::string_view name) const;
    /// A message gives a property by number or by name. Empty for a number that is not listed.
    std::string_view name_of(View property) const;

private:
    Entries entries_;
    std::map<std::int64_t, std::string> names_;
};

struct MirroredEntity {
    Id id = 0;
    std::string type;
    std::string proto;
    /// 0 if it has none. The holder need not be in the mirror.
    Id holder = 0;
    std::string slot;
    /// By property name. Defaults are not sent, and an empty map counts as one.
    Value values = Value::map();
    /// The mirror's, so a copy must not outlive that. Null outside a mirror.
    const PropertyTable* table = nullptr;

    bool is(const EntityType& wanted) const { return type == wanted.name.view(); }

    /// Its value, else the server's default, else nil.
    View get(const Name& property) const;

    /// Falls back on the constant's own default only if the server has none.
    template <class T>
    T get(const Property<T>& property) const {
        const View value = get(property.name);
        if (!value.is_nil()) return decode<T>(value);
        if constexpr (std::is_same_v<detail::DefaultOf<T>, detail::NoDefault>) {
            return T{};
        } else {
            return T{property.fallback};
        }
    }

    template <class K, class V>
    std::optional<V> get(const MapProperty<K, V>& map, const std::type_identity_t<K>& key) const {
        return decode<std::optional<V>>(Value::search(get(map.name), to_value(key)));
    }

    /// Where it is at a game time, by its walk if it has one. Empty off a map.
    std::optional<Cell> cell_at(Millis now) const;

    bool operator==(const MirroredEntity&) const = default;
};

}  // namespace strake::client
