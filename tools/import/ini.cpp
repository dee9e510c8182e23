#include "ini.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <strake/failure.hpp>
#include <strake/text_file.hpp>

namespace strake::importer {
namespace {

std::string_view main_spelling(std::string_view key) {
    constexpr std::array<std::string_view, 6> with_optional_is{"NoBlock", "ShootThru", "LightThru",
                                                               "Static",  "Stackable", "CanPickUp"};
    if (key == "BlockLines") return "MultihexLines";
    const bool is_alias =
        key.starts_with("Is") && std::ranges::count(with_optional_is, key.substr(2)) > 0;
    return is_alias ? key.substr(2) : key;
}

std::string_view without_comment(std::string_view line) {
    bool in_quotes = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (line[at] == '#' && !in_quotes) return trimmed(line.substr(0, at));
        if (line[at] == '"') in_quotes = !in_quotes;
        if (line[at] == '\\') ++at;
    }
    return line;
}

void add_entry(Section& section, std::string_view line, std::size_t equals, std::string place) {
    const bool appends = line[equals - 1] == '+';
    const std::string_view key = main_spelling(trimmed(line.substr(0, equals - (appends ? 1 : 0))));
    const std::string_view value = trimmed(line.substr(equals + 1));
    Entry& entry = section.entries[std::string{key}];
    if (!appends || entry.text.empty()) {
        entry = {std::string{value}, std::move(place)};
    } else if (!value.empty()) {
        entry.text.append(" ").append(value);
    }
}

/// Takes one word off the front of `text`, which starts with it.
std::string take_word(std::string_view& text) {
    const bool in_quotes = text.starts_with('"');
    std::string word;
    std::size_t at = in_quotes ? 1 : 0;
    for (; at < text.size(); ++at) {
        char letter = text[at];
        if (in_quotes ? letter == '"' : letter == ' ' || letter == '\t') break;
        if (letter == '\\' && at + 1 < text.size() &&
            std::string_view{in_quotes ? "\"\\#n" : "#"}.find(text[at + 1]) !=
                std::string_view::npos) {
            letter = text[++at];
            if (letter == 'n') letter = '\n';
        }
        word += letter;
    }
    text = trimmed(text.substr(std::min(at + 1, text.size())));
    return word;
}

}  // namespace

std::vector<Section> parse_ini(std::string_view text, std::string_view file, Report& report) {
    std::vector<Section> sections;
    std::size_t number = 0;
    const auto next_line = [&] {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        ++number;
        return trimmed(line);
    };
    while (!text.empty()) {
        std::string whole{next_line()};
        if (whole.empty()) continue;
        std::string place = cat(file, ":", number);
        while (whole.ends_with(" \\") || whole.ends_with("\t\\")) {
            if (text.empty()) refuse("bad_game", place, ": the file ends inside this line");
            whole.pop_back();
            whole += next_line();
        }
        const std::string_view line = without_comment(whole);
        const std::size_t equals = line.find('=');
        if (line.starts_with('[')) {
            if (!line.ends_with(']'))
                refuse("bad_game", place, ": this section's name lacks its ]");
            sections.push_back({std::string{trimmed(line.substr(1, line.size() - 2))}, place});
        } else if (equals != std::string_view::npos && equals > 0 && !sections.empty()) {
            add_entry(sections.back(), line, equals, std::move(place));
        } else if (!line.empty() && text.empty()) {
            refuse("bad_game", place,
                   ": expected 'key = value' in a section; is the file cut short?");
        } else if (!line.empty()) {
            report.note(Topic::unread, place, cat("'", line, "' is no 'key = value' in a section"));
        }
    }
    return sections;
}

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    for (text = trimmed(text); !text.empty();) words.push_back(take_word(text));
    return words;
}

std::string unquoted(std::string_view text) {
    if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) {
        std::string_view rest = text;
        std::string word = take_word(rest);
        if (rest.empty()) return word;
    }
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!text.substr(at).starts_with("\\#")) plain += text[at];
    }
    return plain;
}

std::optional<std::int64_t> integer_in(std::string_view text) {
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    const char* end = text.data() + text.size();
    std::int64_t number = 0;
    const auto parsed =
        std::from_chars(text.data() + (is_hex ? 2 : 0), end, number, is_hex ? 16 : 10);
    if (parsed.ec != std::errc{} || parsed.ptr != end) return std::nullopt;
    return number;
}

std::optional<std::vector<std::int64_t>> integers_in(std::string_view text) {
    if (std::ranges::count(text, '"') % 2 != 0) return std::nullopt;
    std::vector<std::int64_t> numbers;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find_first_of(" \t\""));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        if (word.empty()) continue;
        const auto number = integer_in(word);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

std::optional<bool> flag_in(std::string_view text) {
    const std::string word = lower_case(text);
    if (word == "true" || word == "1") return true;
    if (word == "false" || word == "0") return false;
    return std::nullopt;
}

}  // namespace strake::importer
