// MessagePack, for the wire, the disk, hand-overs and the admin protocol. Link strake::msgpack.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <strake/arena.hpp>

namespace strake {

/// Appends to `out`.
void pack(View value, std::string& out);
std::string pack(View value);
/// Append a header; the caller packs that many items, or keys and values, after it.
void pack_list_header(std::size_t items, std::string& out);
void pack_map_header(std::size_t entries, std::string& out);

inline constexpr std::size_t max_unpack_depth = 32;

/// Exactly one value. Refuses with `malformed`, naming the cause: truncation, trailing bytes, bad
/// UTF-8, a non-finite number, an integer above 2^63 - 1, an extension type, too much nesting.
/// Memory use is proportional to `bytes`, whatever sizes it claims.
Value unpack(std::string_view bytes);
/// Likewise without copying: the view borrows from `bytes` and from `scratch`.
View unpack(std::string_view bytes, Scratch scratch);
/// Likewise for the first of several values, which it removes from `bytes`.
View unpack_next(std::string_view& bytes, Scratch scratch);
/// Like the borrowing `unpack`, for bytes that `pack` wrote and no stranger has touched. Whatever
/// can be packed comes back: any text, any real, any depth.
View unpack_trusted(std::string_view bytes, Scratch scratch);

}  // namespace strake
