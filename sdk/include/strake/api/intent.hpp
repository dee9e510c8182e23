// For declaring what players may ask of the server.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <strake/declarations.hpp>

namespace strake::players {

/// The caller bit of a player who controls no critter.
inline constexpr auto as_spectator = Caller{8};

/// In place of `Callers::players`, for an operation that is harmless when its actor is a spectator.
inline constexpr auto and_spectators =
    Callers{static_cast<unsigned>(Callers::players) | static_cast<unsigned>(as_spectator)};

/// A parameter that is refused with `too_large`, before the operation runs, if it has more than
/// `Size` bytes, items or entries.
template <class T, std::size_t Size>
struct AtMost {
    T value;
};

}  // namespace strake::players

template <class T, std::size_t Size>
struct strake::Codec<strake::players::AtMost<T, Size>> {
    static constexpr Kind kind = Codec<T>::kind;
    static std::string type() { return Codec<T>::type(); }
    static View encode(const players::AtMost<T, Size>& source, Scratch scratch) {
        return Codec<T>::encode(source.value, scratch);
    }
    static players::AtMost<T, Size> decode(View value, strake_job* job) {
        if (value.size() > Size) {
            refuse("too_large", "its size is ", value.size(), ", and at most ", Size, " fits");
        }
        return {Codec<T>::decode(value, job)};
    }
};
