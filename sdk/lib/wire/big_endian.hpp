// Numbers as the wire has them: high byte first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace strake::wire {

inline std::uint64_t read_big_endian(std::string_view bytes) {
    std::uint64_t number = 0;
    for (const char byte : bytes) number = number << 8U | static_cast<unsigned char>(byte);
    return number;
}

/// Writes the low `size` bytes.
inline void write_big_endian(std::uint64_t number, std::size_t size, char* out) {
    for (std::size_t i = size; i-- > 0; number >>= 8U) out[i] = static_cast<char>(number);
}

}  // namespace strake::wire
