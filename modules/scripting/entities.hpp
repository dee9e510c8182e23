// Entities as scripts see them: proxies whose members are their properties.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include <strake/internal/duktape/values.hpp>

#include "schema.hpp"

namespace strake::scripting {

class Engine;

class Entities final : public duktape::Values {
public:
    explicit Entities(Engine& engine);

    /// What a key means on an entity. At most one of these is set.
    struct Member {
        duk_ret_t (*field)(Engine&, Entity) = nullptr;
        void* method = nullptr;
        const Schema::Meanings* properties = nullptr;
    };
    /// Makes a string of the key in its place.
    Member member(duk_idx_t key);
    /// Throws Mistake unless the member, whose key is at that index, is one property.
    const KnownProperty& property(const Member& member, duk_idx_t key, Entity entity);

    /// Pushes a property's value, or a part of it, so that no edit of it goes unnoticed.
    void push_frozen(const KnownProperty& source, const ValueType& type, View value) {
        source_ = &source;
        push(type, value, Copy::frozen);
    }

    /// The same object for the same id until `trim`.
    void push_entity(Id id) override;
    /// Null for nothing. Gives what a native function then returns.
    duk_ret_t return_entity(std::optional<Entity> entity);
    duk_ret_t return_entities(const std::vector<Entity>& entities);
    /// The entity whose method is running.
    Entity self();
    /// The entity whose proxy's trap is running.
    Entity target();

    /// Between calls: lets go of the objects if they are many.
    void trim();
    /// Before the schema changes.
    void forget_names();

private:
    void watch_bytes() override;
    std::optional<View> read_own(duk_idx_t index) override;
    /// Keeps the value at `index` alive for as long as that array has it.
    void hold(void* array, duk_idx_t index);
    void empty(void* array);
    void add_member(const char* name, Member member);

    Engine& engine_;
    const KnownProperty* source_ = nullptr;
    void* traps_ = nullptr;
    std::unordered_map<Id, void*> objects_;
    void* held_objects_;
    /// Spares the traps a look into their target, by its address.
    static constexpr std::size_t recent_count = 61;
    std::array<std::pair<const void*, Id>, recent_count> recent_targets_{};
    /// By the key's address: duktape has one copy of each string.
    std::unordered_map<const void*, Member> members_;
    void* held_names_;
};

}  // namespace strake::scripting
