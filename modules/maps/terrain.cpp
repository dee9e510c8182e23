// Serves what is static about a map to its clients, a chunk at a time.
#include <strake/api/maps/source.hpp>

#include "parts.hpp"
#include "placement.hpp"

namespace strake::maps {
namespace {

/// A chunk of scenery ends when it has this many features or cells.
constexpr std::size_t chunk_features = 1024;
constexpr std::size_t chunk_scenery_cells = 8192;

std::int64_t add_cells(const Grid& ground, TerrainChunk& chunk) {
    const std::int32_t cells = ground.width() * ground.height();
    std::string& flags = chunk.flags.data;
    auto at = static_cast<std::int32_t>(chunk.offset);
    for (; at < cells && flags.size() < terrain_chunk_cells; ++at) {
        flags.push_back(
            static_cast<char>(ground.flags({at % ground.width(), at / ground.width()})));
    }
    return at;
}

/// Returns how many features it has dealt with. Warps, and triggers that show as nothing, are the
/// game's secrets.
std::int64_t add_scenery(const Layout& layout, std::size_t first, TerrainChunk& chunk) {
    std::size_t taken = 0;
    std::size_t cells = 0;
    for (const Layout::Feature& feature : layout.features().subspan(first)) {
        if (taken == chunk_features || cells >= chunk_scenery_cells) break;
        ++taken;
        if (feature.is(Layout::Role::warp)) continue;
        if (feature.is(Layout::Role::trigger) && feature.flags == 0) continue;
        Static item = layout.read_static(feature);
        std::string under;
        for (const Cell at : item.cells) {
            under.push_back(static_cast<char>(layout.marks(at).front().terrain));
        }
        cells += item.cells.size();
        chunk.scenery.push_back({item.id,
                                 std::move(item.proto),
                                 std::move(item.cells),
                                 item.flags,
                                 {std::move(under)}});
    }
    return static_cast<std::int64_t>(taken);
}

TerrainChunk terrain_under(Job& job, Actor actor, std::optional<std::int64_t> offset) {
    const Entity map = expect_spot(actor).map;
    const Layout& layout = Instance::of(job, map).layout();
    const Grid& ground = layout.grid();
    const std::int64_t cells = std::int64_t{ground.width()} * ground.height();
    const std::int64_t end = cells + std::ssize(layout.features());
    const std::int64_t first = offset.value_or(0);
    if (first < 0 || first >= end) {
        refuse("bad_offset", "the offset ", first, " is not from 0 to ", end - 1);
    }
    TerrainChunk chunk{map.get(grid),  std::string{name_of(ground.geometry())},
                       ground.width(), ground.height(),
                       first,          {}};
    const std::int64_t next =
        first < cells ? add_cells(ground, chunk)
                      : first + add_scenery(layout, static_cast<std::size_t>(first - cells), chunk);
    if (next < end) chunk.next = next;
    return chunk;
}

Source source_under(Job& job, Actor actor) {
    const Entity map = expect_spot(actor).map;
    return {map.get(grid), std::string{Instance::of(job, map).layout().stem()}};
}

}  // namespace

void provide_terrain(Module& module) {
    module.provide(terrain, terrain_under);
    module.provide(source, source_under);
}

}  // namespace strake::maps
