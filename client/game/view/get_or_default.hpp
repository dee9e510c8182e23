// Reading the property of a module that the game may lack.
#pragma once

#include <strake/client/mirrored_entity.hpp>

namespace strake::game {

/// Without the module that owns a name, a game may use it for a property of another type.
template <class T>
T get_or_default(const client::MirroredEntity& entity, const Property<T>& property) {
    try {
        return entity.get(property);
    } catch (const Refusal&) {
        return T{};
    }
}

}  // namespace strake::game
