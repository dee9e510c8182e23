// A handle on one entity, for the length of one job.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include <strake/declarations.hpp>

namespace strake {

namespace detail {
/// Throws Refusal, Fault or Abort.
[[noreturn]] void throw_status(const strake_context& context, strake_status status);

inline void check(const strake_context& context, strake_status status) {
    if (status != STRAKE_OK) throw_status(context, status);
}

/// Keeps a parameter out of deduction, so that `set(count, 1)` suits a Property<std::int64_t>.
template <class T>
using Exactly = std::type_identity_t<T>;

template <class T>
T decode_or_empty(View value, strake_job* job) {
    if (value.is_nil()) return T{};
    return Codec<T>::decode(value, job);
}
}  // namespace detail

/// Every call takes the locks it needs. If the entity does not exist, it refuses with
/// `unknown_entity`. Const means the handle, as with a pointer.
class Entity {
public:
    /// A handle outside any job, as tasks pass and receive: only `id` works.
    constexpr explicit Entity(Id id = 0) : id_(id) {}
    constexpr Entity(strake_job* job, Id id) : job_(job), id_(id) {}

    constexpr Id id() const { return id_; }
    friend constexpr bool operator==(Entity a, Entity b) { return a.id_ == b.id_; }
    friend constexpr auto operator<=>(Entity a, Entity b) { return a.id_ <=> b.id_; }

    bool exists() const;
    Name type() const { return Name{*describe().type}; }
    bool is(const EntityType& wanted) const { return type() == wanted.name; }
    /// Refuses with `wrong_type` unless it is of that type.
    Entity expect(const EntityType& wanted) const;
    /// Empty if it has none; likewise `slot`.
    Name proto() const { return Name{*describe().proto}; }
    Name slot() const { return Name{*describe().slot}; }
    std::optional<Entity> holder() const;
    /// What it holds directly, oldest arrival first.
    std::vector<Entity> children() const { return children_of(nullptr); }
    std::vector<Entity> children(const EntityType& of) const { return children_of(&of.name); }
    bool destroying() const { return describe().destroying; }
    bool stored() const { return describe().stored; }
    /// All of the above in one call.
    strake_entity describe() const;

    template <class T>
    T get(const Property<T>& property) const {
        return detail::decode_or_empty<T>(get(property.name), job_);
    }
    template <class T>
    void set(const Property<T>& property, const detail::Exactly<T>& value) const {
        set(property.name, Codec<T>::encode(value, scratch()));
    }
    /// Goes back to the prototype's value or the default.
    template <class T>
    void reset(const Property<T>& property) const {
        set(property.name, View{});
    }

    template <class K, class V>
    std::optional<V> get(const MapProperty<K, V>& map, const detail::Exactly<K>& key) const {
        return decode<std::optional<V>>(element(map.name, Codec<K>::encode(key, scratch())), job_);
    }
    template <class K, class V>
    void set(const MapProperty<K, V>& map, const detail::Exactly<K>& key,
             const detail::Exactly<V>& value) const {
        set_element(map.name, Codec<K>::encode(key, scratch()), Codec<V>::encode(value, scratch()));
    }
    template <class K>
    void insert(const SetProperty<K>& members, const detail::Exactly<K>& key) const {
        set(members, key, true);
    }
    template <class K, class V>
    void erase(const MapProperty<K, V>& map, const detail::Exactly<K>& key) const {
        set_element(map.name, Codec<K>::encode(key, scratch()), View{});
    }
    template <class K, class V>
    bool contains(const MapProperty<K, V>& map, const detail::Exactly<K>& key) const {
        return !element(map.name, Codec<K>::encode(key, scratch())).is_nil();
    }
    /// In ascending order.
    template <class K, class V>
    std::vector<K> keys(const MapProperty<K, V>& map) const {
        const View all = get(map.name);
        std::vector<K> out;
        out.reserve(all.size());
        for (const auto entry : all.entries()) out.push_back(decode<K>(entry.first, job_));
        return out;
    }

    /// Untyped access, for generic modules. A view lives until the job ends; that of a map
    /// property until an element of it is edited.
    View get(const Name& property) const {
        strake_value out;
        check(job().api->get(job_, id_, &property, &out));
        return out;
    }
    void set(const Name& property, View value) const {
        check(job().api->set(job_, id_, &property, &value.raw()));
    }
    View element(const Name& property, View key) const;
    void set_element(const Name& property, View key, View value) const;
    /// Own and inherited values, without defaults.
    std::span<const strake_own_value> values() const;

    /// Raises `entities::moving` first. Refuses with `holds_itself`.
    void move_to(std::optional<Entity> new_holder, const Name& new_slot = {}) const;
    /// With all that it holds, after raising `entities::finish` for each.
    void destroy() const;
    /// Makes it stored whatever holds it.
    void set_storage_root(bool root = true) const;
    /// Takes a unique key until it is released or the entity destroyed. Refuses with `key_taken`.
    void claim(std::string_view key) const;

    /// Up to date as of this call; ask again after a write. Takes the exclusive lock.
    template <class State>
    State& index(const Index<State>& which) const {
        return *static_cast<State*>(index_state(which.name));
    }

private:
    strake_job& job() const {
        if (job_ == nullptr) throw_detached();
        return *job_;
    }
    [[noreturn]] void throw_detached() const;
    Scratch scratch() const { return job().context; }
    void check(strake_status status) const { detail::check(job_->context, status); }
    std::vector<Entity> children_of(const Name* of) const;
    void* index_state(const Name& which) const;

    strake_job* job_ = nullptr;
    Id id_;
};

namespace detail {
std::vector<Entity> handles(strake_job* job, std::span<const Id> ids);
}

/// The entity on whose behalf an operation runs. A player cannot choose it.
class Actor : public Entity {
public:
    constexpr Actor(Entity entity) : Entity(entity) {}
};

template <>
struct Codec<Entity> {
    static constexpr Kind kind = Kind::integer;
    static std::string type() { return "entity"; }
    static View encode(Entity entity, Scratch /*scratch*/) { return entity.id(); }
    static Entity decode(View value, strake_job* job) {
        const std::int64_t id = value.as_int();
        if (id <= 0) refuse("unknown_entity", "there is no entity ", id);
        return {job, static_cast<Id>(id)};
    }
};

template <>
struct Codec<Actor> : Codec<Entity> {
    static std::string type() { return "actor"; }
};

/// Events that the kernel raises for entities of every type.
namespace entities {
inline constexpr Notice<Entity> created{"entities.created",
                                        {{"entity"}, "An entity has been created"}};
/// With the coming holder and slot. No slot is an empty name.
inline constexpr Hook<Entity, std::optional<Entity>, std::string_view> moving_to_slot{
    "entities.moving",
    {{"entity", "holder", "slot"}, "An entity's holder or slot is about to change"}};
/// The same event, for subscribers that do not ask about slots.
inline constexpr Hook<Entity, std::optional<Entity>> moving{moving_to_slot.name};
/// On the intact entity, holders before what they hold.
inline constexpr Hook<Entity> finish{"entities.finish",
                                     {{"entity"}, "An entity is about to be destroyed"}};
}  // namespace entities

}  // namespace strake
