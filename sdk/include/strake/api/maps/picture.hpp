// A map's terrain as text, for consoles.
#pragma once

#include <strake/api/maps/instances.hpp>

namespace strake::maps {

inline constexpr std::int32_t max_picture_side = 256;

/// A row of text for each row of cells, from `corner` to the right and down, cut at the map's
/// edges. A cell is `#` if it is closed to walking and sight, `~` if to walking only, `"` if to
/// sight only,
/// `>` if it is a warp, and else `.`. Entities do not count. Refuses with `out_of_range`.
inline constexpr Operation<std::vector<std::string>(Entity, Cell, std::int32_t, std::int32_t)>
    picture{"maps.picture",
            {{"map", "corner", "width", "height"},
             "Part of a map's terrain, a character a cell",
             Callers::viewers}};

}  // namespace strake::maps
