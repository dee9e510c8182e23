#include <algorithm>
#include <bit>
#include <vector>

#include <strake/grid.hpp>

#include "walls.hpp"

namespace strake {
namespace {

static_assert(std::endian::native == std::endian::little, "grids are read in place");

constexpr std::uint32_t grid_magic = 0x44524753;  // "SGRD"
constexpr std::uint32_t grid_version = 2;

struct Regions {
    /// Per cell; 0 where it is closed.
    std::vector<std::uint32_t> labels;
    std::uint32_t count = 0;
    std::uint32_t largest = 0;
};

std::size_t flood(Regions& regions, Geometry geometry, std::span<const std::uint8_t> flags,
                  std::int32_t width, Cell seed) {
    std::vector<Cell> pending;
    const auto reach = [&](Cell cell) {
        const std::int64_t place = (std::int64_t{cell.y} * width) + cell.x;
        if (cell.x < 0 || cell.x >= width || place < 0 || place >= std::ssize(flags)) return;
        const auto index = static_cast<std::size_t>(place);
        if (regions.labels[index] != 0 || (flags[index] & closed_to_walking) != 0) return;
        regions.labels[index] = regions.count;
        pending.push_back(cell);
    };
    std::size_t size = 0;
    for (reach(seed); !pending.empty(); ++size) {
        const Cell cell = pending.back();
        pending.pop_back();
        for (Direction way = 0; way < direction_count(geometry); ++way) {
            // No corner is cut, so the other steps connect all that diagonal ones do.
            if (!is_diagonal(geometry, way)) reach(neighbour(geometry, cell, way));
        }
    }
    return size;
}

Regions find_regions(Geometry geometry, std::span<const std::uint8_t> flags, std::int32_t width) {
    Regions regions{std::vector<std::uint32_t>(flags.size())};
    std::size_t largest_size = 0;
    for (std::size_t cell = 0; cell < flags.size(); ++cell) {
        if (regions.labels[cell] != 0 || (flags[cell] & closed_to_walking) != 0) continue;
        ++regions.count;
        const auto place = static_cast<std::int32_t>(cell);
        const std::size_t size =
            flood(regions, geometry, flags, width, {place % width, place / width});
        if (size > largest_size) {
            largest_size = size;
            regions.largest = regions.count;
        }
    }
    return regions;
}

}  // namespace

void lattice::Walls::append(std::string& bytes, std::int32_t width, std::int32_t height,
                            std::span<const std::uint8_t> flags) {
    std::vector<std::uint64_t> words(
        size_for(Geometry::square, width, height) / sizeof(std::uint64_t), ~std::uint64_t{0});
    const std::size_t columns = table_size(height, width) / sizeof(std::uint64_t);
    auto cell = flags.begin();
    for (std::int32_t y = 0; y < height; ++y) {
        for (std::int32_t x = 0; x < width; ++x) {
            if ((*cell++ & closed_to_walking) != 0) continue;
            words[position(width, y, x >> 6)] &= ~(std::uint64_t{1} << (x & 63));
            words[columns + position(height, x, y >> 6)] &= ~(std::uint64_t{1} << (y & 63));
        }
    }
    bytes.append(reinterpret_cast<const char*>(words.data()), std::span{words}.size_bytes());
}

void check_grid_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1 || width > max_grid_side || height > max_grid_side ||
        width * height > max_grid_cells) {
        refuse("bad_grid", "a size of ", width, " by ", height, " is beyond the limits: 1 to ",
               max_grid_side, " cells a side and ", max_grid_cells, " in all");
    }
}

std::string make_grid(Geometry geometry, std::int32_t width, std::int32_t height,
                      std::span<const std::uint8_t> flags) {
    check_grid_size(width, height);
    if (std::ssize(flags) != std::int64_t{width} * height) {
        refuse("bad_grid", flags.size(), " cells do not fill a grid of ", width, " by ", height);
    }
    Regions regions = find_regions(geometry, flags, width);
    const Grid::Header header{grid_magic,
                              grid_version,
                              static_cast<std::uint32_t>(geometry),
                              width,
                              height,
                              static_cast<std::uint32_t>(std::ranges::count(regions.labels, 0U)),
                              regions.count,
                              regions.largest};
    std::vector<std::uint32_t>& words = regions.labels;
    for (std::size_t cell = 0; cell < words.size(); ++cell) {
        words[cell] = (words[cell] << Grid::flag_bits) | flags[cell];
    }
    std::string bytes{reinterpret_cast<const char*>(&header), sizeof header};
    bytes.append(reinterpret_cast<const char*>(words.data()), std::span{words}.size_bytes());
    if (!is_hex(geometry)) lattice::Walls::append(bytes, width, height, flags);
    return bytes;
}

Grid Grid::trusted(std::string_view bytes) {
    Grid grid;
    if (bytes.size() >= sizeof(Header)) std::memcpy(&grid.header_, bytes.data(), sizeof(Header));
    const Header& header = grid.header_;
    if (header.magic != grid_magic) refuse("bad_grid", "these bytes are not a grid");
    if (header.version != grid_version) {
        refuse("bad_grid", "the grid has format ", header.version, ", but this program reads ",
               grid_version);
    }
    if (header.geometry >= names_of(Geometry{}).size()) {
        refuse("bad_grid", "the grid has the unknown geometry ", header.geometry);
    }
    check_grid_size(header.width, header.height);
    const auto cells = static_cast<std::size_t>(std::int64_t{header.width} * header.height);
    const std::size_t expected =
        sizeof(Header) + (cells * sizeof(std::uint32_t)) +
        lattice::Walls::size_for(grid.geometry(), header.width, header.height);
    if (bytes.size() != expected) {
        refuse("bad_grid", "the grid has ", bytes.size(), " bytes instead of ", expected);
    }
    grid.bytes_ = bytes;
    return grid;
}

Grid::Grid(std::string_view bytes) : Grid(trusted(bytes)) {
    std::vector<std::uint8_t> cells;
    for (std::int32_t y = 0; y < height(); ++y) {
        for (std::int32_t x = 0; x < width(); ++x) cells.push_back(flags({x, y}));
    }
    if (make_grid(geometry(), width(), height(), cells) != bytes) {
        refuse("bad_grid", "the grid's regions and counts do not match its cells");
    }
}

bool Grid::can_step(Cell from, Cell to) const {
    if (distance(from, to) != 1 || !is_open(from) || !is_open(to)) return false;
    return is_hex(geometry()) || (is_open({from.x, to.y}) && is_open({to.x, from.y}));
}

}  // namespace strake
