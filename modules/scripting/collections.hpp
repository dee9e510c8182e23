// The values of properties as scripts hold them. No edit of one is lost in silence: a map is a view
// of the entity, a list's methods write through, bytes are watched, and all else is frozen.
#pragma once

#include <optional>

#include <duktape.h>

#include "schema.hpp"

namespace strake::scripting {

class Engine;

class Collections {
public:
    explicit Collections(Engine& engine);

    void push_property(Entity entity, const KnownProperty& property);
    /// Null resets it.
    void write_property(Entity entity, const KnownProperty& property, duk_idx_t value);

    /// The whole of the map that the object at `index` is a view of, if it is one.
    std::optional<View> read_map(duk_idx_t index);
    /// Pushes a map's method, or undefined.
    void push_map_method(duk_idx_t key) const;

private:
    Engine& engine_;
    void* list_prototype_ = nullptr;
    void* map_traps_ = nullptr;
    void* map_methods_ = nullptr;
};

}  // namespace strake::scripting
