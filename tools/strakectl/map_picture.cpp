#include "map_picture.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <vector>

#include <strake/text.hpp>

#include "display.hpp"

namespace strake::ctl {
namespace {

constexpr std::size_t row_label_width = 6;
/// The title, the columns' numbers and the legend.
constexpr std::size_t lines_around_cells = 6;
constexpr std::int64_t column_label_step = 5;
constexpr std::size_t most_players_named = 12;
constexpr std::string_view critter_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view thing_signs = "$*%&!?+=^/";

struct Glyph {
    char character = ' ';
    Ink ink = Ink::plain;
};

struct Terrain {
    char character;
    Ink ink;
    bool fills_cell;
    std::string_view meaning;
};

constexpr std::array terrains{
    Terrain{'#', Ink::plain, true, "wall"}, Terrain{'~', Ink::blue, true, "closed to walking"},
    Terrain{'"', Ink::green, true, "closed to sight"}, Terrain{'>', Ink::magenta, false, "warp"}};

/// A character is about twice as tall as it is wide. Hexes are laid like bricks: every other row
/// lies half a cell to the right, or every other column half a cell lower.
class Bricks {
public:
    explicit Bricks(std::string_view geometry)
        : by_column_(geometry.starts_with("hex_x")),
          by_row_(geometry.starts_with("hex_y")),
          shifted_(geometry.ends_with("odd") ? 1 : 0) {}

    std::size_t width() const { return by_column_ ? 3 : 2; }
    std::size_t height() const { return by_column_ ? 2 : 1; }
    std::size_t right(std::int64_t y) const { return by_row_ && (y & 1) == shifted_ ? 1 : 0; }
    std::size_t down(std::int64_t x) const { return by_column_ && (x & 1) == shifted_ ? 1 : 0; }

private:
    bool by_column_;
    bool by_row_;
    std::int64_t shifted_;
};

class MapPicture {
public:
    explicit MapPicture(View window)
        : window_(window),
          bricks_(window["geometry"].as_text()),
          left_(window["left"].as_int()),
          top_(window["top"].as_int()),
          rows_(window["rows"].size()),
          columns_(rows_ == 0 ? 0 : window["rows"].at(0).size()),
          lines_((rows_ * bricks_.height()) + bricks_.height() - 1,
                 std::vector<Glyph>((columns_ * bricks_.width()) + 1)) {
        for (std::size_t row = 0; row < rows_; ++row) {
            const std::string_view cells = window["rows"].at(row).as_text().substr(0, columns_);
            for (std::size_t column = 0; column < cells.size(); ++column)
                lay(column, row, cells[column]);
        }
        // Later layers hide earlier ones.
        for (const int layer : {0, 1, 2}) {
            for (const View entity : window["entities"].items()) {
                if (layer_of(entity) == layer) place(entity);
            }
        }
    }

    std::string draw(const Canvas& canvas) const {
        std::string out = title(canvas) + canvas.paint(Ink::dim, column_labels()) + '\n';
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            const bool begins_row = i % bricks_.height() == 0 && i / bricks_.height() < rows_;
            const std::string label =
                begins_row ? cat(top_ + static_cast<std::int64_t>(i / bricks_.height())) : "";
            std::string line = canvas.paint(Ink::dim, pad_left(label + " ", row_label_width)) +
                               painted(lines_[i], canvas);
            out.append(line.erase(line.find_last_not_of(' ') + 1)).append("\n");
        }
        return out + legend(canvas);
    }

private:
    struct Kind {
        Glyph glyph;
        std::size_t count = 0;
    };

    static int layer_of(View entity) {
        if (entity["player"] == true) return 2;
        return entity["type"] == "critter" ? 1 : 0;
    }

    static std::string painted(std::span<const Glyph> glyphs, const Canvas& canvas) {
        std::string out;
        for (std::size_t at = 0; at < glyphs.size();) {
            const Ink ink = glyphs[at].ink;
            std::string run;
            for (; at < glyphs.size() && (glyphs[at].ink == ink || glyphs[at].character == ' ');
                 ++at)
                run += glyphs[at].character;
            out += canvas.paint(ink, run);
        }
        return out;
    }

    void fill(std::size_t column, std::size_t row, Glyph around, Glyph middle) {
        const std::size_t x =
            (column * bricks_.width()) + bricks_.right(top_ + static_cast<std::int64_t>(row));
        const std::size_t y =
            (row * bricks_.height()) + bricks_.down(left_ + static_cast<std::int64_t>(column));
        for (std::size_t line = y; line < y + bricks_.height(); ++line)
            std::ranges::fill(std::span{lines_[line]}.subspan(x, bricks_.width()), around);
        lines_[y][x + ((bricks_.width() - 1) / 2)] = middle;
    }

    void lay(std::size_t column, std::size_t row, char cell) {
        const auto* terrain = std::ranges::find(terrains, cell, &Terrain::character);
        if (terrain == terrains.end()) {
            fill(column, row, {}, {'.', Ink::dim});
            return;
        }
        const Glyph glyph{cell, terrain->ink};
        fill(column, row, terrain->fills_cell ? glyph : Glyph{}, glyph);
        if (seen_.find(cell) == std::string::npos) seen_ += cell;
    }

    /// A critter gets a letter of its prototype's name that is still free.
    Glyph new_glyph(const std::string& name, bool is_critter) {
        const std::string_view allowed = is_critter ? critter_letters : thing_signs;
        const Ink ink = is_critter ? Ink::cyan : Ink::yellow;
        for (const char candidate : cat(name, allowed)) {
            if (allowed.find(candidate) == std::string::npos ||
                seen_.find(candidate) != std::string::npos)
                continue;
            seen_ += candidate;
            return {candidate, ink};
        }
        return {allowed.back(), ink};
    }

    void place(View entity) {
        const auto column = static_cast<std::size_t>(entity["at"].at(0).as_int() - left_);
        const auto row = static_cast<std::size_t>(entity["at"].at(1).as_int() - top_);
        if (column >= columns_ || row >= rows_) return;
        if (entity["player"] == true) {
            players_.push_back(cat(in_one_line(entity["name"]), " ", in_one_line(entity["at"])));
            fill(column, row, {}, {'@', Ink::inverse});
            return;
        }
        const std::string name =
            in_one_line(entity["proto"].is_nil() ? entity["type"] : entity["proto"]);
        Kind& kind = kinds_[name];
        if (kind.count++ == 0) kind.glyph = new_glyph(name, layer_of(entity) == 1);
        fill(column, row, {}, kind.glyph);
    }

    std::string title(const Canvas& canvas) const {
        const auto last = [](std::int64_t first, std::size_t count) {
            return first + static_cast<std::int64_t>(count) - 1;
        };
        std::string text =
            cat(window_["name"].is_nil() ? "map" : in_one_line(window_["name"]), " (",
                in_one_line(window_["map"]), "), ", in_one_line(window_["width"]), " x ",
                in_one_line(window_["height"]), ", ", in_one_line(window_["geometry"]));
        if (window_["width"] != columns_ || window_["height"] != rows_) {
            text += cat(", showing ", left_, ",", top_, " to ", last(left_, columns_), ",",
                        last(top_, rows_));
        }
        return canvas.paint(Ink::bold, text) + '\n';
    }

    std::string column_labels() const {
        std::string line;
        for (std::size_t column = 0; column < columns_; ++column) {
            const std::int64_t x = left_ + static_cast<std::int64_t>(column);
            if (x % column_label_step != 0) continue;
            line = cat(pad_right(line, row_label_width + (column * bricks_.width()) +
                                           ((bricks_.width() - 1) / 2)),
                       x);
        }
        return line;
    }

    std::string legend(const Canvas& canvas) const {
        std::string out;
        std::size_t used = 0;
        const auto add = [&](Glyph glyph, const std::string& text) {
            const std::size_t width = width_of(text) + 2;
            if (used > 0) out += used + 3 + width > canvas.columns ? "\n" : "   ";
            used = used == 0 || out.ends_with('\n') ? width : used + 3 + width;
            out += cat(canvas.paint(glyph.ink, {&glyph.character, 1}), " ", text);
        };
        for (const Terrain& terrain : terrains) {
            if (seen_.find(terrain.character) != std::string::npos)
                add({terrain.character, terrain.ink}, std::string{terrain.meaning});
        }
        for (const auto& [name, kind] : kinds_)
            add(kind.glyph, kind.count > 1 ? cat(name, " x", kind.count) : name);
        const std::size_t named = std::min(players_.size(), most_players_named);
        for (const std::string& player : std::span{players_}.first(named))
            add({'@', Ink::inverse}, player);
        if (players_.size() > named)
            add({'@', Ink::inverse}, cat("and ", players_.size() - named, " more"));
        if (!window_["more"].is_nil() && window_["more"] != 0)
            add({}, cat(in_one_line(window_["more"]), " entities are not shown"));
        return out.empty() ? out : out + '\n';
    }

    View window_;
    Bricks bricks_;
    std::int64_t left_;
    std::int64_t top_;
    std::size_t rows_;
    std::size_t columns_;
    std::vector<std::vector<Glyph>> lines_;
    /// The characters that mean something in this picture.
    std::string seen_;
    std::map<std::string, Kind> kinds_;
    std::vector<std::string> players_;
};

}  // namespace

std::string draw_map(View window, const Canvas& canvas) {
    return MapPicture{window}.draw(canvas);
}

Extent cells_that_fit(std::string_view geometry, const Canvas& canvas) {
    const Bricks bricks{geometry};
    const auto fit = [](std::size_t room, std::size_t margin, std::size_t each) {
        return static_cast<std::int64_t>((std::max(room, margin + each) - margin) / each);
    };
    return {fit(canvas.columns, row_label_width + 1, bricks.width()),
            fit(canvas.rows, lines_around_cells, bricks.height())};
}

}  // namespace strake::ctl
