#include "mistakes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <yaml-cpp/exceptions.h>

#include <strake/text.hpp>

#include "source.hpp"

namespace strake::yaml {
namespace {

constexpr std::string_view tab_advice = "a tab; YAML is indented with spaces";
constexpr std::string_view no_break_space = "\xc2\xa0";
constexpr std::string_view no_break_advice =
    "a no-break space, as text copied from a web page may have; use ordinary spaces";
/// The zero-width space, the word joiner, and the byte order mark of a file that was appended.
constexpr std::array<std::string_view, 3> zero_width{"\xe2\x80\x8b", "\xe2\x81\xa0",
                                                     "\xef\xbb\xbf"};
constexpr std::array<std::pair<std::string_view, std::string_view>, 2> curly_quotes{
    {{"“", "”"}, {"‘", "’"}}};

std::string_view text_at(std::string_view text, const YAML::Mark& mark) {
    return text.substr(std::min(static_cast<std::size_t>(mark.pos), text.size()));
}

/// `text` from the first character that is no anchor, tag or space.
std::string_view skip_properties(std::string_view text) {
    while (text.starts_with('&') || text.starts_with('!')) {
        const std::size_t next = text.find_first_not_of(" \t\n", text.find_first_of(" \t\n"));
        text.remove_prefix(std::min(next, text.size()));
    }
    return text;
}

/// Whether the quote that starts `text` is closed before a line indented `indent` or less.
bool quote_closes(std::string_view text, int indent) {
    const char quote = text.front();
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
        const char next = text[at + 1];
        if (text[at] == '\n') {
            const std::size_t first = text.find_first_not_of(" \t", at + 1);
            if (text[first] != '\n' && static_cast<int>(first - at - 1) <= indent) return false;
        } else if (quote == '"' ? text[at] == '\\' && next != '\n'
                                : text[at] == quote && next == quote) {
            ++at;
        } else if (text[at] == quote) {
            return true;
        }
    }
    return false;
}

void check_spaces(std::string_view text, std::string_view place) {
    for (const std::string_view unseen : zero_width) {
        if (!text.starts_with(unseen) && !text.ends_with(unseen)) continue;
        reject(place, "an invisible character, at either end of this word; type it anew");
    }
    if (text.find(no_break_space) == std::string_view::npos) return;
    if (text.starts_with(no_break_space) || text.ends_with(no_break_space) ||
        text.starts_with(cat("-", no_break_space)) ||
        text.find(cat(":", no_break_space)) != std::string_view::npos) {
        reject(place, no_break_advice);
    }
}

/// Text that only begins with a quotation is left alone.
void check_curly_quotes(std::string_view text, std::string_view place) {
    for (const auto& [opening, closing] : curly_quotes) {
        if (!text.starts_with(opening)) continue;
        if (!text.ends_with(closing) && text.find(closing) != std::string_view::npos) continue;
        reject(place,
               "curly quotes; use straight ones, and put those round the curly ones "
               "if they belong to the text");
    }
}

}  // namespace

void check_plain_text(std::string_view scalar, std::string_view place) {
    check_spaces(scalar, place);
    check_curly_quotes(scalar, place);
}

void check_quotes(std::string_view text, const YAML::Mark& mark, int indent,
                  std::string_view place) {
    const std::string_view written = skip_properties(text_at(text, mark));
    if (!written.starts_with('"') && !written.starts_with('\'')) return;
    if (!quote_closes(written, indent)) reject(place, "this quote is not closed");
}

std::optional<ErrorCause> cause_of_error(std::string_view text, const YAML::Mark& near) {
    const std::string_view there = text_at(text, near);
    if (there.starts_with('?'))
        return ErrorCause{near, "inside { } or [ ], put text that has a '?' in quotes"};
    if (there.starts_with("```")) return ErrorCause{near, "a Markdown fence; remove it"};
    if (there.starts_with('\t')) return ErrorCause{near, tab_advice};
    std::string_view rest = text;
    for (YAML::Mark at; at.line <= near.line + 1 && !rest.empty(); ++at.line) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        const std::size_t first = line.find_first_not_of(" \t");
        if (at.line + 1 < near.line || first == std::string_view::npos || line[first] == '#') {
            continue;
        }
        const std::size_t column = line.find_first_not_of(' ');
        at.column = static_cast<int>(column);
        if (line[column] == '\t') return ErrorCause{at, tab_advice};
        if (line.substr(column).starts_with(no_break_space)) return ErrorCause{at, no_break_advice};
        const std::size_t colon = line.find(':');
        if (colon != std::string_view::npos && line.substr(colon + 1).starts_with(no_break_space)) {
            at.column = static_cast<int>(colon + 1);
            return ErrorCause{at, no_break_advice};
        }
    }
    return std::nullopt;
}

std::string_view advice_for(std::string_view error) {
    namespace words = YAML::ErrorMsg;
    if (error == words::MAP_VALUE) return "; check the indentation, or quote text that has ': '";
    if (error == words::END_OF_MAP || error == words::END_OF_SEQ) return "; check the indentation";
    if (error == words::END_OF_MAP_FLOW) return "; a '}' or a comma is missing here or above";
    if (error == words::END_OF_SEQ_FLOW) return "; a ']' or a comma is missing here or above";
    if (error.starts_with(words::INVALID_ESCAPE) || error == words::INVALID_HEX) {
        return "; put text that has a backslash in single quotes";
    }
    return {};
}

}  // namespace strake::yaml
