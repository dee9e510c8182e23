// How a client fetches what is static about its map.
#pragma once

#include <strake/api/intent.hpp>
#include <strake/api/maps/statics.hpp>

namespace strake::maps {

inline constexpr std::size_t terrain_chunk_cells = 65'536;

/// What a client is told of a static item.
struct Scenery {
    std::int64_t id = 0;
    std::string proto;
    std::vector<Cell> cells;
    std::uint8_t flags = 0;
    /// For each of `cells`, its flags without those of any static item.
    Bytes under;
    static constexpr auto fields = std::tuple{
        Field{"id", &Scenery::id}, Field{"proto", &Scenery::proto}, Field{"cells", &Scenery::cells},
        Field{"flags", &Scenery::flags}, Field{"under", &Scenery::under}};
};

/// Part of what `make_grid` takes or, at offsets past the cells, of the static items.
struct TerrainChunk {
    /// Which grid it is part of; a map's may change between two calls.
    Resource grid;
    std::string geometry;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int64_t offset = 0;
    /// A byte for each cell from `offset` on, row by row, with the flags of static items.
    Bytes flags;
    std::vector<Scenery> scenery{};
    /// The offset to ask for next; absent in the last chunk.
    std::optional<std::int64_t> next{};
    static constexpr auto fields = std::tuple{
        Field{"grid", &TerrainChunk::grid},       Field{"geometry", &TerrainChunk::geometry},
        Field{"width", &TerrainChunk::width},     Field{"height", &TerrainChunk::height},
        Field{"offset", &TerrainChunk::offset},   Field{"flags", &TerrainChunk::flags},
        Field{"scenery", &TerrainChunk::scenery}, Field{"next", &TerrainChunk::next}};
};

/// Up to `terrain_chunk_cells` cells. Refuses with `bad_offset` if there is nothing at `offset`.
inline constexpr Operation<TerrainChunk(Actor, std::optional<std::int64_t>)> terrain{
    "maps.terrain",
    {{"actor", "offset"}, "Part of the grid of the map that you are on", players::and_spectators}};

}  // namespace strake::maps
