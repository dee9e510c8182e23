#include <strake/api/maps/picture.hpp>

#include "instance.hpp"
#include "parts.hpp"

namespace strake::maps {
namespace {

char symbol_of_flags(unsigned flags) {
    const bool opaque = (flags & closed_to_sight) != 0;
    if ((flags & closed_to_walking) != 0) return opaque ? '#' : '~';
    return opaque ? '"' : '.';
}

std::vector<std::string> draw_picture(Job& job, Entity map, Cell corner, std::int32_t width,
                                      std::int32_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > max_picture_side) {
        refuse("out_of_range", "a picture has 1 to ", max_picture_side, " cells a side");
    }
    const Instance& instance = Instance::of(job, map);
    const Layout& layout = instance.layout();
    const Ground ground = instance.ground();
    if (!ground.grid().contains(corner)) {
        refuse("out_of_range", to_text(corner), " is outside the map");
    }
    const Cell end{std::min(corner.x + width, ground.grid().width()),
                   std::min(corner.y + height, ground.grid().height())};
    const auto manual = map.get(blocks);
    std::vector<std::string> rows;
    for (std::int32_t y = corner.y; y < end.y; ++y) {
        std::string& row = rows.emplace_back();
        for (Cell at{corner.x, y}; at.x < end.x; ++at.x) {
            const auto blocked = manual.find(block_key(at));
            const unsigned added = blocked != manual.end() ? blocked->second : 0U;
            row += symbol_of_flags(ground.static_flags(at) | added);
        }
        for (const Layout::Mark& mark : layout.marks({corner.x, y}, {end.x - 1, y})) {
            if (!layout.feature_of(mark).is(Layout::Role::warp)) continue;
            row.at(static_cast<std::size_t>(layout.cell_of(mark).x - corner.x)) = '>';
        }
    }
    return rows;
}

}  // namespace

void provide_picture(Module& module) {
    module.provide(picture, draw_picture);
}

}  // namespace strake::maps
