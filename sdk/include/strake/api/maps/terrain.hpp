// How a client fetches what is static about its map.
#pragma once

#include <strake/api/maps/statics.hpp>

namespace strake::maps {

inline constexpr std::size_t terrain_chunk_cells = 65'536;

/// Part of what `make_grid` takes. Clients work the regions out for themselves.
struct TerrainChunk {
    /// Which grid it is part of; a map's may change between two calls.
    Resource grid;
    std::string geometry;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int64_t offset = 0;
    /// A byte for each cell from `offset` on, row by row.
    Bytes flags;
    static constexpr auto fields = std::tuple{
        Field{"grid", &TerrainChunk::grid},     Field{"geometry", &TerrainChunk::geometry},
        Field{"width", &TerrainChunk::width},   Field{"height", &TerrainChunk::height},
        Field{"offset", &TerrainChunk::offset}, Field{"flags", &TerrainChunk::flags}};
};

/// Up to `terrain_chunk_cells` cells. Refuses with `bad_offset` unless the map has that cell.
inline constexpr Operation<TerrainChunk(Actor, std::optional<std::int64_t>)> terrain{
    "maps.terrain",
    {{"actor", "offset"}, "Part of the grid of the map that you are on", Callers::players}};

}  // namespace strake::maps
