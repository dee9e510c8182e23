// Serves texts to the game, and language packs to clients.
#include <algorithm>

#include <strake/api/content/texts.hpp>
#include <strake/module.hpp>

#include "catalog.hpp"

namespace strake::content {
namespace {

using MaybeLanguage = std::optional<std::string_view>;

/// What MessagePack may add to a key and its text.
constexpr std::size_t entry_overhead_bytes = 5;

std::string_view text_in(const Pack& from, std::string_view key) {
    const auto found = std::ranges::lower_bound(from.texts, key, {},
                                                [](const auto& entry) { return entry.first; });
    if (found != from.texts.end() && found->first == key) return found->second;
    refuse("unknown_text", "no text '", printable(key.substr(0, max_name_bytes)), "' in '",
           from.language, "' or its fallbacks");
}

PackPiece piece_of(const Pack& from, std::int64_t offset) {
    if (offset < 0 || offset > std::ssize(from.texts)) {
        refuse("bad_offset", "the pack '", from.language, "' has ", from.texts.size(), " texts");
    }
    PackPiece piece{from.language, from.version, {}, {}};
    std::size_t bytes = 0;
    for (auto entry = from.texts.begin() + offset; entry != from.texts.end(); ++entry) {
        bytes += entry->first.size() + entry->second.size() + entry_overhead_bytes;
        if (bytes > max_piece_bytes) {
            piece.next = entry - from.texts.begin();
            break;
        }
        piece.texts.insert(piece.texts.end(), *entry);
    }
    return piece;
}

std::vector<PackInfo> describe_packs(const Packs& all) {
    std::vector<PackInfo> described;
    described.reserve(all.all().size());
    for (const Pack& each : all.all()) {
        described.push_back({each.language, each.version, std::ssize(each.texts)});
    }
    return described;
}

}  // namespace

void provide_texts(Module& module, const Packs& languages) {
    module.provide(text, [&](Job& /*job*/, std::string_view key, MaybeLanguage language) {
        return text_in(languages.nearest(language.value_or("")), key);
    });
    module.provide(packs, [&](Job& /*job*/, networking::Connection /*connection*/) {
        return describe_packs(languages);
    });
    module.provide(pack, [&](Job& /*job*/, networking::Connection /*connection*/,
                             MaybeLanguage language, std::optional<std::int64_t> offset) {
        return piece_of(languages.nearest(language.value_or("")), offset.value_or(0));
    });
}

}  // namespace strake::content
