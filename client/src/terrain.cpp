#include <strake/client/terrain.hpp>

namespace strake::client {

bool Terrain::add(const maps::TerrainChunk& chunk) {
    if (grid_ || chunk.grid != wanted_ || chunk.offset != next_offset()) return false;
    if (chunk.geometry != name_of(Geometry::square)) {
        refuse("bad_grid", "the grid has the unknown geometry '", printable(chunk.geometry), "'");
    }
    check_grid_size(chunk.width, chunk.height);
    if (chunk.flags.data.empty()) refuse("bad_grid", "a chunk of the grid is empty");
    flags_.insert(flags_.end(), chunk.flags.data.begin(), chunk.flags.data.end());
    if (next_offset() >= std::int64_t{chunk.width} * chunk.height) {
        bytes_ = make_grid(Geometry::square, chunk.width, chunk.height, std::exchange(flags_, {}));
        grid_ = Grid::trusted(bytes_);
    }
    return true;
}

}  // namespace strake::client
