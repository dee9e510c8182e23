#include "display.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <strake/command_line.hpp>
#include <strake/text.hpp>

namespace strake::ctl {
namespace {

using Row = std::vector<std::string>;

constexpr std::size_t gap = 2;
/// Fields that say what a row or record is about come first; the others are in key order.
constexpr std::array<std::string_view, 5> leading_fields{"id", "name", "state", "type", "proto"};

std::size_t width_of(std::string_view text) {
    const auto starts_character = [](unsigned char byte) { return (byte & 0xc0U) != 0x80; };
    return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::string in_one_line(View value) {
    if (value.is_nil()) return "-";
    if (value.kind() == Kind::text) return printable(value.as_text());
    if (value.kind() == Kind::bytes) return to_hex(value.as_bytes());
    return to_json(value);
}

void add_table(const std::vector<Row>& rows, std::size_t indent, std::string& out) {
    std::vector<std::size_t> widths(rows.empty() ? 0 : rows.front().size());
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], width_of(row[i]));
    }
    for (const Row& row : rows) {
        std::size_t padding = indent;
        for (std::size_t i = 0; i < row.size(); ++i) {
            out.append(padding, ' ').append(row[i]);
            padding = widths[i] - width_of(row[i]) + gap;
        }
        out += '\n';
    }
}

bool is_table(View value) {
    if (value.kind() != Kind::list || value.size() == 0) return false;
    for (const View item : value.items()) {
        if (item.kind() != Kind::map) return false;
    }
    return true;
}

/// Each key of these maps once.
std::vector<View> fields_of(View maps) {
    std::vector<View> fields;
    for (const View map : maps.items()) {
        for (const auto [key, value] : map.entries()) fields.push_back(key);
    }
    const auto rank = [](View key) {
        return std::find(leading_fields.begin(), leading_fields.end(), key);
    };
    std::ranges::sort(fields, [&](View a, View b) {
        return rank(a) != rank(b) ? rank(a) < rank(b) : compare(a, b) < 0;
    });
    fields.erase(std::unique(fields.begin(), fields.end()), fields.end());
    return fields;
}

void add_list_of_maps(View list, std::size_t indent, std::string& out) {
    const std::vector<View> fields = fields_of(list);
    std::vector<Row> rows(1);
    for (const View field : fields) rows.front().push_back(in_one_line(field));
    for (const View map : list.items()) {
        Row& row = rows.emplace_back();
        for (const View field : fields) row.push_back(in_one_line(map.find(field)));
    }
    add_table(rows, indent, out);
}

bool needs_lines(View value) {
    return is_table(value) || (value.kind() == Kind::map && value.size() > 0);
}

void add_lines(View value, std::size_t indent, std::string& out) {
    if (is_table(value)) {
        add_list_of_maps(value, indent, out);
        return;
    }
    std::vector<Row> rows;
    std::string sections;
    for (const View field : fields_of(View::list(&value.raw(), 1))) {
        const View entry = Value::search(value, field);
        if (needs_lines(entry)) {
            sections.append(indent, ' ').append(in_one_line(field)).append(":\n");
            add_lines(entry, indent + gap, sections);
        } else {
            rows.push_back({in_one_line(field), in_one_line(entry)});
        }
    }
    add_table(rows, indent, out);
    out += sections;
}

}  // namespace

std::string display(View result) {
    if (result.is_nil()) return "done\n";
    if (!needs_lines(result)) return in_one_line(result) + '\n';
    std::string out;
    add_lines(Value{result}, 0, out);
    return out;
}

std::string display_help(View declarations) {
    std::vector<Row> rows;
    for (const View declaration : declarations.items()) {
        rows.push_back({printable(usage_of(declaration)), in_one_line(declaration["help"])});
    }
    std::string out;
    add_table(rows, 0, out);
    return out;
}

}  // namespace strake::ctl
