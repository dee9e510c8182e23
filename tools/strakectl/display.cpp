#include "display.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <strake/text.hpp>

#include "table.hpp"

namespace strake::ctl {
namespace {

constexpr std::size_t section_indent = 2;
constexpr std::size_t most_wrapping_columns = 2;
constexpr std::size_t short_build_id = 11;
/// A longer list of texts in a record gets a line for each.
constexpr std::size_t widest_inline_list = 50;
/// Fields that say what a row is about come first, and long ones last. The rest are in key order.
constexpr auto leading_fields =
    std::to_array<std::string_view>({"time", "id", "name", "handler", "module", "action", "state",
                                     "role", "type", "proto", "gate"});
constexpr auto trailing_fields =
    std::to_array<std::string_view>({"build_id", "path", "drift", "reason", "help"});

bool is_number(View value) {
    return value.kind() == Kind::integer || value.kind() == Kind::real;
}

bool is_list_of(View value, Kind kind) {
    if (value.kind() != Kind::list || value.size() == 0) return false;
    std::size_t others = 0;
    for (const View item : value.items()) others += item.kind() == kind ? 0U : 1U;
    return others == 0;
}

std::string rounded(double number) {
    constexpr int decimals = 3;
    if (!(std::abs(number) >= 0.001)) return cat(number);
    std::string text = with_decimals(number, decimals);
    if (text.find('e') != std::string::npos || !std::isfinite(number)) return text;
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::ptrdiff_t rank_of_field(View key) {
    const auto* leading = std::find(leading_fields.begin(), leading_fields.end(), key);
    const auto* trailing = std::find(trailing_fields.begin(), trailing_fields.end(), key);
    const std::ptrdiff_t rank = leading - leading_fields.begin();
    return trailing == trailing_fields.end() ? rank
                                             : rank + 1 + (trailing - trailing_fields.begin());
}

/// Each key of these maps once.
std::vector<View> fields_of(View maps) {
    std::vector<View> fields;
    for (const View map : maps.items()) {
        for (const auto [key, value] : map.entries()) fields.push_back(key);
    }
    std::ranges::sort(fields, [](View a, View b) { return compare(a, b) < 0; });
    fields.erase(std::unique(fields.begin(), fields.end()), fields.end());
    std::ranges::stable_sort(fields, {}, rank_of_field);
    return fields;
}

/// A column that is empty in every row is left out, and reals get the same decimals.
void add_column(View list, View field, Table& table) {
    bool filled = false;
    bool numeric = true;
    bool has_real = false;
    for (const View map : list.items()) {
        const View cell = Value::search(map, field);
        filled = filled || !cell.is_nil();
        numeric = numeric && (cell.is_nil() || is_number(cell));
        has_real = has_real || cell.kind() == Kind::real;
    }
    if (!filled) return;
    table.heading.push_back(in_one_line(field));
    table.numeric.push_back(numeric);
    for (std::size_t i = 0; i < list.size(); ++i) {
        const View cell = Value::search(list.at(i), field);
        const bool aligned = numeric && has_real && !cell.is_nil();
        table.rows[i].push_back(aligned ? with_decimals(cell.as_real(), 3) : in_one_line(cell));
    }
}

void shorten_build_ids(Table& table) {
    const auto column = std::ranges::find(table.heading, "build_id");
    if (column == table.heading.end()) return;
    for (Table::Row& row : table.rows) {
        std::string& cell = row[static_cast<std::size_t>(column - table.heading.begin())];
        cell = clip(cell, short_build_id);
    }
}

bool needs_lines(View value) {
    if (is_list_of(value, Kind::text)) return width_of(in_one_line(value)) > widest_inline_list;
    return is_list_of(value, Kind::map) || (value.kind() == Kind::map && value.size() > 0);
}

std::string lines_of(View value, std::size_t indent, const Canvas& canvas);

std::string lines_of_record(View record, std::size_t indent, const Canvas& canvas) {
    Table table{.indent = indent};
    std::string sections;
    for (const View field : fields_of(View::list(&record.raw(), 1))) {
        const View entry = Value::search(record, field);
        if (needs_lines(entry)) {
            sections.append(indent, ' ').append(canvas.paint(Ink::bold, in_one_line(field) + ":"));
            sections.append("\n").append(lines_of(entry, indent + section_indent, canvas));
        } else {
            table.rows.push_back({in_one_line(field), in_one_line(entry)});
        }
    }
    // A record's values are never cut: there is nowhere else to read them.
    return table.draw({}) + sections;
}

std::string lines_of(View value, std::size_t indent, const Canvas& canvas) {
    if (value.kind() == Kind::map) return lines_of_record(value, indent, canvas);
    Table table{.indent = indent};
    if (!is_list_of(value, Kind::map)) {
        table.rows.reserve(value.size());
        for (const View item : value.items()) table.rows.push_back({in_one_line(item)});
        return table.draw({});
    }
    table.rows.resize(value.size());
    for (const View field : fields_of(value)) add_column(value, field, table);
    if (canvas.columns != Canvas::endless) shorten_build_ids(table);
    // The last of a few columns is what the row has to say, so it may wrap.
    const bool wraps = table.heading.size() <= most_wrapping_columns;
    return table.draw(wraps ? Canvas{.colours = canvas.colours} : canvas);
}

}  // namespace

std::string in_one_line(View value) {
    if (value.is_nil()) return "-";
    if (value.kind() == Kind::text) return printable(value.as_text());
    if (value.kind() == Kind::bytes) return to_hex(value.as_bytes());
    if (value.kind() == Kind::real) return rounded(value.as_real());
    if (value.kind() == Kind::list && value.size() == 0) return "none";
    if (!is_list_of(value, Kind::text)) return printable(to_json(value));
    std::vector<std::string> texts;
    texts.reserve(value.size());
    for (const View item : value.items()) texts.push_back(printable(item.as_text()));
    return join(texts, ", ");
}

std::string in_marked_lines(std::string_view message) {
    std::string out;
    for (std::size_t end = message.find('\n'); end != std::string::npos; end = message.find('\n')) {
        out.append(printable(message.substr(0, end))).append("\n  | ");
        message.remove_prefix(end + 1);
    }
    return out + printable(message);
}

std::string display(View result, const Canvas& canvas) {
    if (result.is_nil()) return "done\n";
    if (result.kind() == Kind::real) return cat(result.as_real(), "\n");
    if (!needs_lines(result) && !is_list_of(result, Kind::text)) return in_one_line(result) + '\n';
    return lines_of(Value{result}, 0, canvas);
}

}  // namespace strake::ctl
