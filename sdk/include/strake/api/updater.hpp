// The updater: files that clients download, before or after logging in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <strake/api/networking.hpp>
#include <strake/release.hpp>

namespace strake::updater {

inline constexpr Interface api{"updater", 1};

inline constexpr std::size_t chunk_size = 131072;

/// What the folder holds now, ordered by path.
inline constexpr TaskOperation<std::vector<release::File>(networking::Connection)> manifest{
    "updater.manifest", {{"connection"}, "List the published files", Callers::clients}};

/// `chunk_size` bytes, or fewer at the file's end. Refuses with `bad_path` or `unknown_file`.
inline constexpr TaskOperation<Bytes(networking::Connection, std::string_view, std::int64_t)> read{
    "updater.read",
    {{"connection", "path", "offset"}, "Read part of a published file", Callers::clients}};

}  // namespace strake::updater
