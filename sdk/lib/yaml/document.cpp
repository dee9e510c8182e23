// Reads a whole document: strictly, or as much as can be saved.
#include <algorithm>
#include <iterator>

#include <strake/failure.hpp>
#include <strake/files.hpp>
#include <strake/text_file.hpp>

#include "parser.hpp"
#include "source.hpp"

namespace strake {
namespace {

/// The lines from one top-level key to the next.
struct YamlEntryText {
    std::string key;
    std::size_t lines_before = 0;
    std::string text{};
};

/// Empty unless the line starts with a key.
std::string_view top_level_key(std::string_view line) {
    if (line.find_first_of(" \t#-[]{},%\xc2") == 0) return {};
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) return {};
    std::string_view key = trimmed(line.substr(0, colon));
    if (key.size() > 2 && key.find_first_of("'\"") == 0) key = key.substr(1, key.size() - 2);
    return key;
}

/// Nothing if the document is not a map in block style.
std::vector<YamlEntryText> split_entries(std::string_view text) {
    std::vector<YamlEntryText> entries(1);
    for (std::size_t number = 0; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n') + 1);
        text.remove_prefix(line.size());
        const bool is_first = entries.back().key.empty();
        if (is_first && line.find_first_of("[{") == 0) return {};
        if (const std::string_view key = top_level_key(line); !key.empty()) {
            if (!is_first) entries.push_back({.key = "", .lines_before = number});
            entries.back().key = key;
        }
        entries.back().text += line;
    }
    return entries;
}

SalvagedYaml salvage_entries(std::string_view text, std::string_view source_name) {
    SalvagedYaml saved;
    saved.root.kind = Kind::map;
    yaml::Reading reading{source_name};
    for (const YamlEntryText& entry : split_entries(text)) {
        try {
            reading.lacked_anchor = false;
            YamlNode part = yaml::parse_part(entry.text, entry.lines_before, reading);
            if (part.kind != Kind::map) continue;
            std::ranges::move(part.children, std::back_inserter(saved.root.children));
        } catch (const Refusal& cause) {
            saved.lost.push_back(entry.key);
            // The anchor may be in another entry.
            if (!reading.lacked_anchor) saved.errors.emplace_back(cause.what());
            if (reading.exhausted) break;
        }
    }
    std::ranges::move(reading.duplicates, std::back_inserter(saved.errors));
    return saved;
}

/// Of a file that cannot be decoded, such as one in a Windows code page: its ASCII keys still show.
std::vector<std::string> legible_keys(std::string_view bytes) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
    std::vector<std::string> keys;
    for (YamlEntryText& entry : split_entries(cat(bytes.substr(0, max_yaml_bytes), "\n"))) {
        if (!entry.key.empty()) keys.push_back(std::move(entry.key));
    }
    return keys;
}

}  // namespace

YamlNode parse_yaml(std::string_view text, std::string_view source_name) {
    yaml::Reading reading{source_name};
    YamlNode root = yaml::parse_part(yaml::normalize(text, source_name), 0, reading);
    if (!reading.duplicates.empty()) refuse("bad_yaml", reading.duplicates.front());
    return root;
}

YamlNode read_yaml(const std::string& path) {
    return parse_yaml(read_file(path, max_yaml_bytes), path);
}

SalvagedYaml salvage_yaml(std::string_view text, std::string_view source_name) {
    std::string source;
    yaml::Reading reading{source_name};
    try {
        source = yaml::normalize(text, source_name);
        YamlNode root = yaml::parse_part(source, 0, reading);
        return {std::move(root), std::move(reading.duplicates), {}};
    } catch (const Refusal& cause) {
        SalvagedYaml saved = salvage_entries(reading.exhausted ? "" : source, source_name);
        // Otherwise an entry has the same error, and knows better where it begins.
        if (saved.lost.empty() || saved.errors.empty() || reading.lacked_anchor) {
            saved.errors.emplace_back(cause.what());
        }
        if (source.empty()) saved.lost = legible_keys(text);
        return saved;
    }
}

}  // namespace strake
