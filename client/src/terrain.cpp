#include <strake/client/terrain.hpp>

namespace strake::client {

bool Terrain::add(const maps::TerrainChunk& chunk) {
    if (grid_ || chunk.grid != wanted_ || chunk.offset != next_offset_) return false;
    const std::optional<Geometry> geometry = geometry_named(chunk.geometry);
    if (!geometry) {
        refuse("bad_grid", "the grid has the unknown geometry '", printable(chunk.geometry), "'");
    }
    check_grid_size(chunk.width, chunk.height);
    if (chunk.next && *chunk.next <= chunk.offset)
        refuse("bad_grid", "a chunk of the grid is empty");
    if (std::ssize(flags_) + std::ssize(chunk.flags.data) >
        std::int64_t{chunk.width} * chunk.height) {
        refuse("bad_grid", "the chunks have more cells than the grid");
    }
    for (const maps::Scenery& item : chunk.scenery) {
        if (item.under.data.size() == item.cells.size()) continue;
        refuse("bad_grid", "static item ", item.id, " lacks the terrain under its cells");
    }
    flags_.insert(flags_.end(), chunk.flags.data.begin(), chunk.flags.data.end());
    scenery_.insert(scenery_.end(), chunk.scenery.begin(), chunk.scenery.end());
    if (chunk.next) {
        next_offset_ = *chunk.next;
    } else {
        bytes_ = make_grid(*geometry, chunk.width, chunk.height, std::exchange(flags_, {}));
        grid_ = Grid::trusted(bytes_);
    }
    return true;
}

Overlay Terrain::overlay(const std::map<std::int64_t, std::uint8_t>& blocks,
                         const std::map<std::int64_t, bool>& removed) const {
    Overlay made;
    for (const auto& [key, flags] : blocks) made.add(maps::cell_of_block(key), {flags});
    if (removed.empty()) return made;

    std::map<Cell, std::uint8_t> bared;
    for (const maps::Scenery& item : scenery_) {
        if (!removed.contains(item.id)) continue;
        for (std::size_t at = 0; at < item.cells.size(); ++at) {
            bared[item.cells[at]] = static_cast<std::uint8_t>(item.under.data[at]);
        }
    }
    for (const maps::Scenery& item : scenery_) {
        if (removed.contains(item.id)) continue;
        for (const Cell at : item.cells) {
            if (const auto shared = bared.find(at); shared != bared.end())
                shared->second |= item.flags;
        }
    }
    for (const auto& [at, flags] : bared) made.replace(at, flags);
    return made;
}

}  // namespace strake::client
