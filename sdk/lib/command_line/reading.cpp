#include "reading.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <strake/failure.hpp>
#include <strake/internal/command_line.hpp>
#include <strake/types.hpp>
#include <strake/yaml.hpp>

namespace strake::command_line {
namespace {

constexpr std::string_view scalar_characters = "abcdefghijklmnopqrstuvwxyz0123456789_+-.E";

Value read_yaml_value(std::string_view text) {
    return parse_yaml(text, "value").to_value();
}

/// The outer brackets may be left out.
Value read_collection(std::string_view text, char open, char close) {
    return read_yaml_value(text.starts_with(open) ? std::string{text} : cat(open, text, close));
}

/// As YAML, `007` would be a number and `*` a mistake.
Value read_texts(std::string_view text) {
    Value texts = Value::list();
    while (!text.empty()) {
        const std::string_view item = text.substr(0, text.find(','));
        texts.push(item.substr(std::min(item.find_first_not_of(' '), item.size())));
        text.remove_prefix(std::min(item.size() + 1, text.size()));
    }
    return texts;
}

Value read_cell(std::string_view text) {
    Value cell = read_collection(text, '[', ']');
    if (cell.size() != 2) refuse(bad_usage, "write it as 3,4");
    for (const View coordinate : cell.items()) coordinate.expect(Kind::integer);
    return cell;
}

Value read_member(std::string_view type, std::string_view text) {
    const std::vector<std::string> members = parse_type(type).names;
    if (std::ranges::find(members, text) != members.end()) return text;
    refuse(bad_usage, "it is one of ", join(members, ", "), did_you_mean(text, members));
}

/// Collections and quoted text are YAML or JSON; a bare word is a number, a boolean, nil or itself.
Value read_any(std::string_view text) {
    if (text.find_first_of("[{\"'") == 0) return read_yaml_value(text);
    const bool may_be_scalar = text.find_first_not_of(scalar_characters) == std::string::npos;
    if (!may_be_scalar || text.find_first_not_of("-.") == std::string::npos) return text;
    return read_yaml_value(text);
}

}  // namespace

Value read_seconds(std::string_view text) {
    constexpr std::string_view units = "smhd";
    constexpr std::array<std::int64_t, 4> lengths{1, 60, 3600, 86'400};
    const std::size_t unit = text.empty() ? std::string_view::npos : units.find(text.back());
    if (unit != std::string_view::npos) text.remove_suffix(1);
    std::int64_t count = 0;
    const auto read = std::from_chars(text.data(), text.data() + text.size(), count);
    const std::int64_t length = unit == std::string_view::npos ? 1 : lengths.at(unit);
    std::int64_t seconds = 0;
    if (read.ec != std::errc{} || read.ptr != text.data() + text.size() ||
        __builtin_mul_overflow(count, length, &seconds)) {
        refuse(bad_usage, "write it as 90, 30m, 12h or 7d");
    }
    return seconds;
}

Value read_value(std::string_view type, std::string_view text, bool quoted) {
    if (type == "text" || type == "prototype") return text;
    if (type == "bytes" || type == "resource") return View::bytes(from_hex(text));
    if (type == "cell") return read_cell(text);
    if (type.starts_with("enum<")) return read_member(type, text);
    if (type == "list<text>" && text.find_first_of("[\"'") != 0) return read_texts(text);
    if (type.starts_with("list")) return read_collection(text, '[', ']');
    if (type.starts_with("map") || type.starts_with('{')) return read_collection(text, '{', '}');
    if (type == "int" || type == "entity" || type == "actor") return read_any(text).as_int();
    if (type == "real") return read_any(text).as_real();
    if (type == "bool") return read_any(text).as_bool();
    if (quoted && text.find_first_of("[{") != 0) return text;
    return read_any(text);
}

}  // namespace strake::command_line
