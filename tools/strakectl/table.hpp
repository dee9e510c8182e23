// Columns of text.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "canvas.hpp"

namespace strake::ctl {

/// Every cell has been through `printable`.
struct Table {
    using Row = std::vector<std::string>;

    /// May be empty.
    Row heading{};
    std::vector<Row> rows{};
    /// For each column, whether it is aligned to the right and never cut. May be empty.
    std::vector<bool> numeric{};
    std::size_t indent = 0;

    /// Whole lines. If they are too wide, the widest columns of text are cut, down to a minimum.
    /// A path keeps its end.
    std::string draw(const Canvas& canvas) const;
};

/// As many to a line as fit, in order down each column.
std::string in_columns(std::span<const std::string> words, const Canvas& canvas);

}  // namespace strake::ctl
