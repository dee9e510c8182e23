// The updater: signed releases that clients download, before or after logging in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include <strake/api/networking.hpp>
#include <strake/release.hpp>

namespace strake::updater {

inline constexpr Interface api{"updater", 1};

inline constexpr std::size_t chunk_size = 131072;

struct Publication {
    std::int64_t serial = 0;
    /// Of all platforms together, with equal files counted once.
    std::int64_t files = 0;
    std::int64_t bytes = 0;
    /// The public key in hex, for clients to be built with.
    std::string key;
    static constexpr auto fields =
        std::tuple{Field{"serial", &Publication::serial}, Field{"files", &Publication::files},
                   Field{"bytes", &Publication::bytes}, Field{"key", &Publication::key}};
};

/// All or nothing. Refuses with `unreadable`, `unwritable`, `bad_manifest`, `busy` or `changed`.
inline constexpr TaskOperation<Publication()> publish{
    "updater.publish", {{}, "Make a release of what the folders hold now"}};

/// Refuses with `unknown_platform`.
inline constexpr TaskOperation<release::Signed(networking::Connection,
                                               std::optional<std::string_view>)>
    latest{"updater.latest",
           {{"connection", "platform"}, "The latest release, signed", Callers::clients}};

/// `chunk_size` bytes, or fewer at the end, of a file or manifest of the latest release or the one
/// before. Refuses with `unknown_file`.
inline constexpr TaskOperation<Bytes(networking::Connection, Bytes, std::int64_t)> read{
    "updater.read",
    {{"connection", "hash", "offset"}, "Read part of a published file", Callers::clients}};

}  // namespace strake::updater
