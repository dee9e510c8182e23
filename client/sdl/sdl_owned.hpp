// Ownership of SDL's objects.
#pragma once

#include <memory>
#include <string_view>

#include <SDL.h>

namespace strake::game {

template <auto Free>
struct FreeWith {
    void operator()(auto* object) const { Free(object); }
};

template <class T, auto Free>
using Owned = std::unique_ptr<T, FreeWith<Free>>;

using Surface = Owned<SDL_Surface, SDL_FreeSurface>;

/// For a decoder that is told to close it. It borrows the bytes.
inline SDL_RWops* stream_of(std::string_view bytes) {
    return SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace strake::game
