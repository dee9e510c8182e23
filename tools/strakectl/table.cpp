#include "table.hpp"

#include <algorithm>
#include <numeric>

namespace strake::ctl {
namespace {

constexpr std::size_t column_gap = 2;
constexpr std::size_t narrowest_cut_column = 9;
/// One long value would otherwise push the next column of every row away.
constexpr std::size_t widest_padded_column = 100;

bool is_numeric(const Table& table, std::size_t column) {
    return column < table.numeric.size() && table.numeric[column];
}

std::vector<std::size_t> column_widths(const Table& table, std::size_t room) {
    std::vector<std::size_t> widths;
    const auto measure = [&](const Table::Row& row) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], std::min(width_of(row[i]), room));
    };
    measure(table.heading);
    for (const Table::Row& row : table.rows) measure(row);
    std::size_t total =
        std::accumulate(widths.begin(), widths.end(), table.indent + (column_gap * widths.size()));
    for (; total > room + column_gap; --total) {
        std::size_t* widest = nullptr;
        for (std::size_t i = 0; i < widths.size(); ++i) {
            const bool may_be_cut = !is_numeric(table, i) && widths[i] > narrowest_cut_column;
            if (may_be_cut && (widest == nullptr || widths[i] >= *widest)) widest = &widths[i];
        }
        if (widest == nullptr) break;
        --*widest;
    }
    return widths;
}

std::string table_line(const Table& table, const Table::Row& row,
                       std::span<const std::size_t> widths) {
    std::string line(table.indent, ' ');
    for (std::size_t i = 0; i < row.size(); ++i) {
        const bool is_path = row[i].starts_with('/');
        const std::string cell = is_path ? clip_start(row[i], widths[i]) : clip(row[i], widths[i]);
        const std::size_t width = std::min(widths[i], widest_padded_column);
        line += is_numeric(table, i) ? pad_left(cell, width) : pad_right(cell, width);
        line.append(column_gap, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    return line;
}

}  // namespace

std::string Table::draw(const Canvas& canvas) const {
    const std::vector<std::size_t> widths = column_widths(*this, canvas.columns);
    std::string out;
    if (!heading.empty()) out = canvas.paint(Ink::bold, table_line(*this, heading, widths)) + '\n';
    for (const Row& row : rows) out.append(table_line(*this, row, widths)).append("\n");
    return out;
}

std::string in_columns(std::span<const std::string> words, const Canvas& canvas) {
    std::size_t width = 0;
    for (const std::string& word : words) width = std::max(width, width_of(word));
    const std::size_t across = std::max<std::size_t>(canvas.columns / (width + column_gap), 1);
    Table table;
    table.rows.resize((words.size() + across - 1) / across);
    for (std::size_t i = 0; i < words.size(); ++i)
        table.rows[i % table.rows.size()].push_back(words[i]);
    return table.draw({});
}

}  // namespace strake::ctl
