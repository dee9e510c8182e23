#include "answers.hpp"

#include <strake/text.hpp>

namespace strake::chat {
namespace {

using Lines = std::vector<std::string>;

bool is_container(View value) {
    return value.kind() == Kind::list || value.kind() == Kind::map;
}

bool says_nothing(View value) {
    return value.is_nil() ||
           (value.size() == 0 && (is_container(value) || value.kind() == Kind::text));
}

std::string in_brief(View value);

/// A map's names come first, since they tell its reader what the rest is about.
std::string contents_of(View value) {
    Lines parts;
    if (value.kind() == Kind::list) {
        for (const View item : value.items()) parts.push_back(in_brief(item));
        return join(parts, ", ");
    }
    for (const auto [key, item] : value.entries()) {
        if (says_nothing(item)) continue;
        const bool leads = key == View{"name"} || key == View{"id"};
        parts.insert(leads ? parts.begin() : parts.end(), cat(in_brief(key), ": ", in_brief(item)));
    }
    return join(parts, ", ");
}

std::string in_brief(View value) {
    if (value.kind() == Kind::text) return printable(value.as_text());
    if (value.kind() == Kind::list) return cat("[", contents_of(value), "]");
    return value.kind() == Kind::map ? cat("{", contents_of(value), "}") : to_json(value);
}

bool is_table(View value) {
    return value.kind() == Kind::list && value.size() > 0 && value.at(0).kind() == Kind::map;
}

void add_rows(Lines& lines, View table) {
    for (const View row : table.items())
        lines.push_back(cat("- ", is_container(row) ? contents_of(row) : in_brief(row)));
}

/// Its small fields share a line, and each table or map follows.
Lines lines_of_map(View map) {
    Lines lines(1);
    Value small = Value::map();
    for (const auto [key, item] : map.entries()) {
        if (is_table(item)) {
            lines.push_back(cat(in_brief(key), ":"));
            add_rows(lines, item);
        } else if (item.kind() == Kind::map && item.size() > 0) {
            lines.push_back(cat(in_brief(key), ": ", contents_of(item)));
        } else {
            small.set(key, item);
        }
    }
    lines.front() = contents_of(small);
    return lines;
}

Lines lines_of(View result) {
    if (result.is_nil()) return {"done"};
    if (result.kind() == Kind::map) return lines_of_map(result);
    if (!is_table(result)) return {is_container(result) ? contents_of(result) : in_brief(result)};
    Lines lines;
    add_rows(lines, result);
    return lines;
}

/// After a space if there is one, and never within a character.
std::size_t break_in(std::string_view line) {
    if (line.size() <= max_answer_line_bytes) return line.size();
    const std::size_t space = line.rfind(' ', max_answer_line_bytes - 1);
    if (space != std::string_view::npos) return space + 1;
    std::size_t end = max_answer_line_bytes;
    while (!is_utf8(line.substr(0, end))) --end;
    return end;
}

}  // namespace

std::vector<std::string> answer_lines(View result) {
    Lines lines;
    std::size_t left_out = 0;
    for (const std::string& whole : lines_of(result)) {
        for (std::string_view rest = whole; !rest.empty();) {
            const std::string_view piece = rest.substr(0, break_in(rest));
            rest.remove_prefix(piece.size());
            if (piece.find_first_not_of(' ') == std::string_view::npos) continue;
            if (lines.size() < max_answer_lines) {
                lines.emplace_back(piece);
            } else {
                ++left_out;
            }
        }
    }
    if (left_out > 0) lines.push_back(cat("and ", left_out, " more lines; strakectl shows all"));
    if (lines.empty()) lines.emplace_back("none");
    return lines;
}

}  // namespace strake::chat
