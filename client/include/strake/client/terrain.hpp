// What is static about a map, put together from the answers to `maps.terrain`.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <strake/api/maps.hpp>

namespace strake::client {

/// Call `maps.terrain` with `next_offset` and `add` the answer, until there is a `grid`. All
/// instances of a map can share one.
class Terrain {
public:
    /// `wanted` is the map's `maps::grid`.
    explicit Terrain(Resource wanted) : wanted_(std::move(wanted)) {}
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;
    ~Terrain() = default;

    std::int64_t next_offset() const { return next_offset_; }
    /// False for a chunk of another grid or from another offset, which it ignores. Refuses with
    /// `bad_grid` if the chunks make no grid.
    bool add(const maps::TerrainChunk& chunk);
    /// With the flags of every static item. Null until it is whole.
    const Grid* grid() const { return grid_ ? &*grid_ : nullptr; }
    /// Those that an instance has removed are among them.
    const std::vector<maps::Scenery>& scenery() const { return scenery_; }

    /// How one instance differs from the `grid`, given its `maps::blocks` and `maps::removed`. To
    /// find the routes that the server will, also add the `maps::body_of` each entity in view.
    Overlay overlay(const std::map<std::int64_t, std::uint8_t>& blocks,
                    const std::map<std::int64_t, bool>& removed) const;

private:
    Resource wanted_;
    std::int64_t next_offset_ = 0;
    std::vector<std::uint8_t> flags_;
    std::vector<maps::Scenery> scenery_;
    std::string bytes_;
    std::optional<Grid> grid_;
};

}  // namespace strake::client
