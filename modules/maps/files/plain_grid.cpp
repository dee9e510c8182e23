#include "plain_grid.hpp"

#include <algorithm>

#include <strake/internal/tiled/document.hpp>
#include <strake/text_file.hpp>

#include "limits.hpp"

namespace strake::map_files {
namespace {

class PlainGridReader {
public:
    PlainGridReader(const std::string& path, std::string_view text) : path_(path), rest_(text) {}

    MapData read() {
        read_header();
        for (std::int32_t row = 0; row < data_.height; ++row) {
            if (rest_.empty()) fail(0, "the file ends after ", row, " of ", data_.height, " rows");
            read_row(next_line());
        }
        while (!rest_.empty()) {
            if (!next_line().empty()) fail(0, "the map has more than its ", data_.height, " rows");
        }
        return std::move(data_);
    }

private:
    void read_header() {
        std::optional<std::int64_t> width;
        std::optional<std::int64_t> height;
        for (std::string line; line != "map"; line = lower_case(next_line())) {
            const std::string_view key =
                std::string_view{line}.substr(0, line.find_first_of(" \t"));
            const std::string_view value = trimmed(std::string_view{line}.substr(key.size()));
            if (key == "width" || key == "height") {
                (key == "width" ? width : height) = size_from(value);
            } else if (key == "type" && value != "octile") {
                fail(0, "the type ", excerpt(value), " is not supported; use octile");
            } else if (key != "type" && !key.empty()) {
                fail(0,
                     "this is no Tiled map, and a plain grid starts with the lines 'type octile', ",
                     "'height N', 'width N' and 'map'");
            }
            if (rest_.empty()) fail(0, "the file ends before the line 'map'");
        }
        if (!width || !height) fail(0, "the header gives no ", width ? "height" : "width");
        try {
            check_grid_size(*width, *height);
        } catch (const Refusal& cause) {
            fail(0, cause.what());
        }
        data_.width = static_cast<std::int32_t>(*width);
        data_.height = static_cast<std::int32_t>(*height);
    }

    std::int64_t size_from(std::string_view text) const {
        const auto size = to_integer(text);
        if (!size) fail(0, excerpt(text), " is no whole number");
        return *size;
    }

    void read_row(std::string_view row) {
        for (std::size_t x = 0; x < row.size(); ++x) data_.terrain.push_back(flags_at(row, x));
        if (std::ssize(row) != data_.width) {
            fail(0, "this row has ", row.size(), " cells instead of ", data_.width);
        }
    }

    std::uint8_t flags_at(std::string_view row, std::size_t x) const {
        switch (row[x]) {
            case '.':
            case 'G':
            case 'S':
                return 0;
            case 'W':
                return closed_to_walking;
            case '@':
            case 'O':
            case 'T':
            case '#':
                return closed_to_all;
            default:
                fail(x, excerpt(row.substr(x, 1)), " is no cell; use one of . G S W @ O T #");
        }
    }

    std::string_view next_line() {
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
        ++line_;
        return trimmed(line);
    }

    template <class... Pieces>
    [[noreturn]] void fail(std::size_t column, const Pieces&... why) const {
        refuse("bad_map", path_, ":", line_, ":", column + 1, ": ", why...);
    }

    const std::string& path_;
    std::string_view rest_;
    std::size_t line_ = 0;
    MapData data_;
};

}  // namespace

MapData read_plain_grid(const std::string& path, std::string_view text) {
    return PlainGridReader{path, text}.read();
}

}  // namespace strake::map_files
