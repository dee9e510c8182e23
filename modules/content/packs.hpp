// Language packs, with their fallbacks filled in.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sources.hpp"

namespace strake::content {

inline constexpr std::size_t max_languages = 256;
inline constexpr std::size_t max_text_bytes = 16'384;

struct Pack {
    std::string language;
    std::string version{};
    /// Sorted by key. They borrow from the Packs.
    std::vector<std::pair<std::string_view, std::string_view>> texts{};
};

/// Lower case, with hyphens for underscores. Empty unless it has the form of a language tag.
std::string language_tag(std::string_view written);

class Packs {
public:
    /// Call it once. `default_language` is a `language_tag`, and always has a pack.
    void read(const Sources& sources, const std::string& default_language, Problems& problems);

    /// The default comes first.
    const std::vector<Pack>& all() const { return packs_; }
    /// That of `de-at`, else of `de`, else the default.
    const Pack& nearest(std::string_view language) const;

private:
    struct Text {
        std::string text;
        std::string place;
    };
    struct Language {
        std::map<std::string, Text> texts{};
        /// As declared, and where.
        std::string fallback{};
        std::string place{};
    };

    /// Null after an error.
    Language* language_of(const YamlNode& entry, Problems& problems);
    void read_fallback(const YamlNode& entry, Problems& problems);
    static void read_text(Language& language, const std::string& key, const YamlNode& node,
                          Problems& problems);
    /// The tag itself or the nearest shorter one that has a pack, else the default.
    std::string known(std::string tag) const;
    Pack merge(const std::string& tag, Problems& problems) const;

    std::string default_;
    std::map<std::string, Language> languages_;
    std::vector<Pack> packs_;
};

}  // namespace strake::content
