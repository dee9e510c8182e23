// A client's copy of its player's view, and how each message changes it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <strake/api/maps/sight.hpp>
#include <strake/client/mirrored_entity.hpp>

namespace strake::client {

/// A real difference: an entity that is sent again unchanged causes none.
struct ViewEvent {
    enum class Kind : std::uint8_t {
        /// Holders come before what they hold.
        appeared,
        /// `name` is the property and `value` what it held before, nil for its default. If only one
        /// element changed, `key` says which, and `value` is what that held.
        changed,
        /// To another holder or slot, from `old_holder` and the slot `name`.
        moved,
        /// Its `Mirror::visibility` is another.
        mode_changed,
        /// Holders come after what they hold. `entity` is its last state.
        disappeared,
        /// Follows the differences that a fresh view brought. `entity` is the viewpoint, which may
        /// be a new one, and defaults may have changed.
        reset,
        /// The game showed the event `name` with the data `value`. `entity` is null if it has gone.
        happened,
    };

    Kind kind = Kind::appeared;
    Id id = 0;
    const MirroredEntity* entity = nullptr;
    std::string name{};
    Value value{};
    Value key{};
    Id old_holder = 0;

    template <class T>
    bool changes(const Property<T>& property) const {
        return kind == Kind::changed && name == property.name.view();
    }
};

/// An entity keeps its address from `appeared` until the `apply` after `disappeared`. Events, and
/// views of values, last until the next `apply`.
class Mirror {
public:
    /// Applies a message about the view; false for any other, and for an `audit`. Refuses one of
    /// the wrong shape, and then has not changed.
    bool apply(View message);
    /// What the latest `apply` did. The mirror already shows all of it.
    std::span<const ViewEvent> events() const { return events_; }
    /// One line for each entity in which the mirror differs from an `audit` message.
    std::vector<std::string> differences(View audit) const;

    const PropertyTable& properties() const { return *table_; }
    const std::map<Id, MirroredEntity>& entities() const { return entities_; }
    /// Null if absent, like all that follow.
    const MirroredEntity* find(Id id) const;
    /// The viewpoint: the player's critter, or a spectator.
    const MirroredEntity* self() const { return find(self_); }
    const MirroredEntity* map() const { return holder_of(self(), "map"); }
    const MirroredEntity* location() const { return holder_of(map(), "location"); }
    const MirroredEntity* group() const { return holder_of(self(), "group"); }
    const MirroredEntity* world() const { return find(STRAKE_WORLD_ID); }
    /// In order of id.
    std::vector<const MirroredEntity*> children(Id holder) const;
    /// How well the viewpoint makes it out. `none` if it is absent.
    maps::Visibility visibility(Id id) const;

private:
    using Entities = std::map<Id, MirroredEntity>;

    const MirroredEntity* holder_of(const MirroredEntity* held, std::string_view type) const;
    std::vector<MirroredEntity> read(View list) const;
    /// The entity, if present, and all that it holds; holders first.
    std::vector<Id> subtree(Id root) const;

    bool dispatch(View message);
    void add_mode_changes();
    void enter(std::vector<MirroredEntity> fresh);
    void reset(View message);
    /// Makes `fresh` take the place of `old`, which lists holders first.
    void replace(const std::vector<Id>& old, std::vector<MirroredEntity> fresh);
    void put(MirroredEntity fresh);
    void set(View id, View property, View value);
    void set_element(View id, View property, View key, View element);

    Id self_ = 0;
    std::unique_ptr<PropertyTable> table_ = std::make_unique<PropertyTable>();
    Entities entities_;
    /// (holder, entity)
    std::set<std::pair<Id, Id>> held_;
    std::vector<ViewEvent> events_;
    /// What `events_` says has disappeared.
    Entities gone_;
};

}  // namespace strake::client
