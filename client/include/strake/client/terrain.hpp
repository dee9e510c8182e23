// A map's grid, put together from the answers to `maps.terrain`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <strake/api/maps.hpp>

namespace strake::client {

/// Call `maps.terrain` with `next_offset` and `add` the answer, until there is a `grid`.
class Terrain {
public:
    /// `wanted` is the map's `maps::grid`.
    explicit Terrain(Resource wanted) : wanted_(std::move(wanted)) {}
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;
    ~Terrain() = default;

    std::int64_t next_offset() const { return std::ssize(flags_); }
    /// False for a chunk of another grid or from another offset, which it ignores. Refuses with
    /// `bad_grid` if the chunks make no grid.
    bool add(const maps::TerrainChunk& chunk);
    /// Null until it is whole.
    const Grid* grid() const { return grid_ ? &*grid_ : nullptr; }

private:
    Resource wanted_;
    std::vector<std::uint8_t> flags_;
    std::string bytes_;
    std::optional<Grid> grid_;
};

}  // namespace strake::client
