// What a map file means to the game, whatever its format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <strake/grid.hpp>
#include <strake/value.hpp>

namespace strake::map_files {

/// Scenery that every instance of the map shares.
struct StaticItem {
    /// Positive, unique in the file, and kept when the file is edited.
    std::int64_t id = 0;
    /// Either may be empty.
    std::string proto{};
    std::string name{};
    Cell cell{};
    /// The further cells that it covers, each once.
    std::vector<Cell> covered{};
    /// What it closes on all its cells.
    std::uint8_t flags = 0;
    /// Whether stepping on it raises an event.
    bool trigger = false;
    /// A map of the object's other properties, or nil.
    Value values{};
};

/// Something that each new instance starts with.
struct Spawn {
    std::string proto{};
    /// On how many cells; 1 if absent.
    std::optional<std::int64_t> count{};
    /// How many on each, for things that stack.
    std::optional<std::int64_t> amount{};
    /// The corners of an area, equal for one cell. Absent for "anywhere", and for what is held.
    std::optional<Cell> at{};
    std::optional<Cell> to{};
    /// In degrees, 0 to 359.
    std::optional<std::int32_t> facing{};
    /// Of what is held: where its holder has it. Empty for the usual place.
    std::string slot{};
    /// A map from property names to values, or nil. Nothing has checked them against declarations.
    Value values{};
    /// What each one holds, nested at most `max_held_depth` deep.
    std::vector<Spawn> held{};
    /// "file:line:column", for messages.
    std::string place{};
};

inline constexpr int max_held_depth = 16;

/// With neither `to_cell` nor `to_entrance`, it leads to any free cell.
struct Warp {
    /// From the same series as those of static items.
    std::int64_t id = 0;
    /// At least one.
    std::vector<Cell> cells{};
    /// A map's prototype or its file's stem. Empty for this map.
    std::string to_map{};
    std::optional<Cell> to_cell{};
    std::string to_entrance{};
    std::string place{};
};

/// A named cell to arrive on. Several may share a name.
struct Entrance {
    std::string name{};
    Cell cell{};
    std::optional<std::int32_t> facing{};
};

/// Every cell named here lies on the map, but for a warp's `to_cell`.
struct MapData {
    Geometry geometry = Geometry::square;
    /// They have passed `check_grid_size`.
    std::int32_t width = 0;
    std::int32_t height = 0;
    /// Each cell's flags, row by row, without those of the static items.
    std::vector<std::uint8_t> terrain{};
    /// All in file order.
    std::vector<StaticItem> static_items{};
    std::vector<Spawn> spawns{};
    std::vector<Warp> warps{};
    std::vector<Entrance> entrances{};
    /// What was left out, in printable lines that start with the file's path.
    std::vector<std::string> warnings{};
};

}  // namespace strake::map_files
