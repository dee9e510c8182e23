// Paths and straight lines across a map as it is now.
#pragma once

#include <strake/api/maps/instances.hpp>

namespace strake::maps {

struct PathOptions {
    /// Who will walk it: gives the body, and is not in its own way.
    std::optional<Entity> walker{};
    std::optional<std::int32_t> body{};
    /// Ends this many steps from the goal, which may then be closed.
    std::optional<std::int32_t> cut{};
    /// Whether it may cross such an `obstacle` when there is no other way.
    std::optional<bool> doors{};
    std::optional<bool> critters{};
    /// How many cells the search may expand, within the setting `maps.search_limit`.
    std::optional<std::int64_t> limit{};
    static constexpr auto fields =
        std::tuple{Field{"walker", &PathOptions::walker},     Field{"body", &PathOptions::body},
                   Field{"cut", &PathOptions::cut},           Field{"doors", &PathOptions::doors},
                   Field{"critters", &PathOptions::critters}, Field{"limit", &PathOptions::limit}};
};

struct Path {
    double cost = 0;
    /// From the start to the end, both included.
    std::vector<Cell> cells;
    /// The goal that it leads to.
    Cell goal{};
    /// The doors and critters that it crosses, in order.
    std::vector<Entity> obstacles{};
    static constexpr auto fields =
        std::tuple{Field{"cost", &Path::cost}, Field{"cells", &Path::cells},
                   Field{"goal", &Path::goal}, Field{"obstacles", &Path::obstacles}};
};

/// Refuses with `no_path`, also if the search exceeds its limit.
inline constexpr Operation<Path(Entity, Cell, Cell, std::optional<PathOptions>)> find_path{
    "maps.find_path",
    {{"map", "from", "to", "options"}, "The cheapest path between two cells", Callers::viewers}};

inline constexpr Operation<Path(Entity, Cell, std::vector<Cell>, std::optional<PathOptions>)>
    find_nearest{"maps.find_nearest",
                 {{"map", "from", "goals", "options"},
                  "The cheapest path to any of some cells",
                  Callers::viewers}};

struct Line {
    /// Those that it passed, without the start.
    std::vector<Cell> cells;
    /// The cell that stopped it, if one did.
    std::optional<Cell> stopped_at;
    /// What covers `cells` and `stopped_at` but not the start, nearest first.
    std::vector<Entity> entities;
    static constexpr auto fields =
        std::tuple{Field{"cells", &Line::cells}, Field{"stopped_at", &Line::stopped_at},
                   Field{"entities", &Line::entities}};
};

/// Stops at the first cell that has one of `flags`, by default `closed_to_shots`. With `range` it
/// goes that many steps, short of `to` or past it. What covers the start is not in the way.
inline constexpr Operation<Line(Entity, Cell, Cell, std::optional<std::uint8_t>,
                                std::optional<std::int32_t>)>
    trace{"maps.trace",
          {{"map", "from", "to", "flags", "range"},
           "Follow a straight line to what stops it",
           Callers::viewers}};

}  // namespace strake::maps
