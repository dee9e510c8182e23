// A client's copy of its player's view.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <strake/declarations.hpp>
#include <strake/grid.hpp>

namespace strake::client {

struct MirroredEntity {
    Id id = 0;
    std::string type;
    std::string proto;
    /// 0 if it has none. The holder need not be in the mirror.
    Id holder = 0;
    std::string slot;
    /// By property name. Defaults are not sent, and an empty map counts as one.
    Value values = Value::map();

    bool is(const EntityType& wanted) const { return type == wanted.name.view(); }

    template <class T>
    T get(const Property<T>& property) const {
        const View value = values[property.name.view()];
        if (!value.is_nil()) return decode<T>(value);
        if constexpr (std::is_same_v<detail::DefaultOf<T>, detail::NoDefault>) {
            return T{};
        } else {
            return T{property.fallback};
        }
    }

    /// Where it is at a game time, by its walk if it has one. Empty off a map.
    std::optional<Cell> cell_at(Millis now) const;

    bool operator==(const MirroredEntity&) const = default;
};

/// Pointers and references into it last until the next `apply`.
class Mirror {
public:
    /// Applies a `reset`, `enter`, `leave`, `set` or `set_element`; false for any other message.
    /// Refuses one of the wrong shape.
    bool apply(View message);
    /// One line for each entity in which the mirror differs from an `audit` message.
    std::vector<std::string> differences(View audit) const;

    const std::map<Id, MirroredEntity>& entities() const { return entities_; }
    /// Null if absent; likewise `self` and `map`.
    const MirroredEntity* find(Id id) const;
    const MirroredEntity* self() const { return find(self_); }
    const MirroredEntity* map() const;
    std::vector<const MirroredEntity*> children(Id holder) const;

private:
    void enter(MirroredEntity entity);
    void leave(Id id);

    Id self_ = 0;
    std::map<Id, MirroredEntity> entities_;
    /// (holder, entity)
    std::set<std::pair<Id, Id>> held_;
};

}  // namespace strake::client
