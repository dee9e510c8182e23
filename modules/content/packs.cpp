#include "packs.hpp"

#include <algorithm>
#include <array>

#include <strake/text_file.hpp>

namespace strake::content {
namespace {

constexpr std::size_t max_tag_bytes = 35;

std::string without_last_subtag(const std::string& tag) {
    const std::size_t hyphen = tag.rfind('-');
    return tag.substr(0, hyphen == std::string::npos ? 0 : hyphen);
}

}  // namespace

std::string language_tag(std::string_view written) {
    if (written.size() > max_tag_bytes) return "";
    std::string tag = lower_case(written);
    std::ranges::replace(tag, '_', '-');
    const bool fits =
        tag.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
    return fits ? tag : "";
}

void Packs::read(const Sources& sources, const std::string& default_language, Problems& problems) {
    default_ = default_language;
    languages_.try_emplace(default_);
    for (const YamlNode* entry : sources.section(texts_section)) {
        Language* language = language_of(*entry, problems);
        if (language == nullptr || !problems.expect_map(*entry, "from keys to texts")) continue;
        for (const YamlNode& text : entry->children) read_text(*language, text.key, text, problems);
    }
    for (const YamlNode* entry : sources.section(languages_section)) {
        read_fallback(*entry, problems);
    }
    std::vector<std::string> tags;
    tags.reserve(languages_.size());
    for (const auto& entry : languages_) tags.push_back(entry.first);
    packs_.push_back(merge(default_, problems));
    for (const auto& [tag, language] : languages_) {
        if (tag != default_) packs_.push_back(merge(tag, problems));
        if (language.fallback.empty() || languages_.contains(language.fallback)) continue;
        if (sources.is_lost(texts_section)) continue;
        problems.add(language.place, "no language '", language.fallback, "' to fall back on",
                     problems.choices(language.fallback, tags));
    }
}

Packs::Language* Packs::language_of(const YamlNode& entry, Problems& problems) {
    const std::string tag = language_tag(entry.key);
    if (tag.empty()) {
        problems.add(entry.place, "'", entry.key, "' is no language tag, such as en or pt-BR");
        return nullptr;
    }
    if (languages_.size() == max_languages && !languages_.contains(tag)) {
        problems.add(entry.place, "more than ", max_languages, " languages");
        return nullptr;
    }
    return &languages_[tag];
}

void Packs::read_fallback(const YamlNode& entry, Problems& problems) {
    Language* language = language_of(entry, problems);
    if (language == nullptr || !problems.expect_map(entry, "such as {fallback: en}")) return;
    problems.allow_only(entry, entry.key, std::array<std::string, 1>{"fallback"});
    const YamlNode* given = entry.find("fallback");
    if (given == nullptr) return;
    if (!language->place.empty()) {
        problems.add(given->place, "the fallback of '", entry.key, "' is already given at ",
                     language->place);
        return;
    }
    const std::string tag = language_tag(name_in(*given));
    language->fallback = tag.empty() ? name_in(*given) : tag;
    language->place = given->place;
}

void Packs::read_text(Language& language, const std::string& key, const YamlNode& node,
                      Problems& problems) {
    if (key.size() > max_name_bytes) {
        problems.add(node.place, "a text's key has at most ", max_name_bytes, " bytes");
    } else if (node.kind == Kind::map) {
        for (const YamlNode& part : node.children) {
            read_text(language, cat(key, ".", part.key), part, problems);
        }
    } else if (node.kind != Kind::text) {
        problems.add(node.place, "'", key, "' takes text, not ", name_of(node.kind),
                     "; put it in quotes");
    } else if (node.scalar.size() > max_text_bytes) {
        problems.add(node.place, "'", key, "' has more than ", max_text_bytes, " bytes");
    } else if (const auto [first, is_new] =
                   language.texts.emplace(key, Text{name_in(node), node.place});
               !is_new) {
        problems.add(node.place, "text '", key, "' is already given at ", first->second.place);
    }
}

std::string Packs::known(std::string tag) const {
    while (!tag.empty() && !languages_.contains(tag)) tag = without_last_subtag(tag);
    return tag.empty() ? default_ : tag;
}

Pack Packs::merge(const std::string& tag, Problems& problems) const {
    std::vector<std::string> chain;
    std::map<std::string_view, std::string_view> texts;
    for (std::string next = tag; std::ranges::find(chain, next) == chain.end();) {
        const Language& language = languages_.at(chain.emplace_back(next));
        for (const auto& [key, text] : language.texts) texts.emplace(key, text.text);
        next = known(language.fallback.empty() ? without_last_subtag(next) : language.fallback);
        // All end at the default, so coming back to that by itself is no cycle.
        const bool is_implied_end = language.fallback != next && next == default_;
        const std::string& place = languages_.at(tag).place;
        if (next == tag && !is_implied_end && !place.empty()) {
            problems.add(place, "fallback cycle: ", join(chain, " -> "), " -> ", tag);
        }
    }
    Pack pack{.language = tag, .texts = {texts.begin(), texts.end()}};
    for (const auto& [key, text] : texts) {
        pack.version = cat(Name::hash_of(cat(pack.version, " ", key.size(), " ", key, text)));
    }
    return pack;
}

const Pack& Packs::nearest(std::string_view language) const {
    return *std::ranges::find(packs_, known(language_tag(language)), &Pack::language);
}

}  // namespace strake::content
