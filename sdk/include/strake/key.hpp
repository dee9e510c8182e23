// The key by which a server proves who it is. Link strake::wire.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include <strake/codec.hpp>

namespace strake::noise {

inline constexpr std::size_t key_size = 32;

/// A key or a hash.
struct Key {
    std::array<unsigned char, key_size> data{};

    /// Refuses with `bad_key` unless there are `key_size` bytes.
    static Key from(std::string_view bytes);
    std::string_view bytes() const {
        return {reinterpret_cast<const char*>(data.data()), data.size()};
    }
    bool operator==(const Key&) const = default;
};

}  // namespace strake::noise

template <>
struct strake::Codec<strake::noise::Key> {
    static constexpr Kind kind = Kind::bytes;
    static std::string type() { return "key"; }
    static View encode(const noise::Key& key, Scratch /*scratch*/) {
        return View::bytes(key.bytes());
    }
    static noise::Key decode(View value, strake_job* /*job*/) {
        return noise::Key::from(value.as_bytes());
    }
};
