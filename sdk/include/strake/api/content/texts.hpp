// Language packs. Every text is public: any client may fetch it, even before logging in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/networking.hpp>

namespace strake::content {

/// A language without a pack, such as `de-AT`, stands for `de` or else for the default language.
/// Refuses with `unknown_text` if neither it nor any of its fallbacks has the key.
inline constexpr Operation<std::string_view(std::string_view, std::optional<std::string_view>)>
    text{"content.text",
         {{"key", "language"}, "A text in a language, or in its fallback", Callers::viewers}};

struct PackInfo {
    std::string language;
    /// Changes with any of its texts, those of its fallbacks included.
    std::string version;
    std::int64_t count = 0;
    static constexpr auto fields =
        std::tuple{Field{"language", &PackInfo::language}, Field{"version", &PackInfo::version},
                   Field{"count", &PackInfo::count}};
};

/// The default language comes first.
inline constexpr Operation<std::vector<PackInfo>(networking::Connection)> packs{
    "content.packs", {{"connection"}, "The language packs", Callers::clients}};

/// Of the keys and texts in one piece of a pack.
inline constexpr std::size_t max_piece_bytes = 32'768;

struct PackPiece {
    std::string language;
    /// If it differs from that of the piece before, content was reloaded: start again.
    std::string version;
    /// With the fallbacks' texts filled in.
    std::map<std::string_view, std::string_view> texts;
    /// The `offset` of the next piece; absent after the last.
    std::optional<std::int64_t> next;
    static constexpr auto fields =
        std::tuple{Field{"language", &PackPiece::language}, Field{"version", &PackPiece::version},
                   Field{"texts", &PackPiece::texts}, Field{"next", &PackPiece::next}};
};

/// Refuses with `bad_offset`.
inline constexpr Operation<PackPiece(networking::Connection, std::optional<std::string_view>,
                                     std::optional<std::int64_t>)>
    pack{"content.pack",
         {{"connection", "language", "offset"}, "A piece of a language pack", Callers::clients}};

}  // namespace strake::content
