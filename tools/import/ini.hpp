// The text format of FOnline's prototypes and maps.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report.hpp"

namespace strake::importer {

struct Entry {
    std::string text;
    /// `file:line`
    std::string place;
};

/// A property's aliases are under one name.
using Entries = std::map<std::string, Entry, std::less<>>;

struct Section {
    std::string name;
    std::string place;
    Entries entries{};
};

/// `text` comes from `decode_text`. Refuses with `bad_game` if it seems to be cut short.
std::vector<Section> parse_ini(std::string_view text, std::string_view file, Report& report);

/// A value's words; quotes make one of several.
std::vector<std::string> words_of(std::string_view text);
/// A value without the quotes round it, if it has any.
std::string unquoted(std::string_view text);

/// Decimal or 0x.
std::optional<std::int64_t> integer_in(std::string_view text);
/// Whole numbers with spaces between them, inside or outside quotes.
std::optional<std::vector<std::int64_t>> integers_in(std::string_view text);
/// True, False, 1 or 0, in any letter case.
std::optional<bool> flag_in(std::string_view text);

}  // namespace strake::importer
