// A FOnline map in Strake's terms.
#pragma once

#include <strake/cell.hpp>

#include "values.hpp"

namespace strake::importer {

inline constexpr Geometry fonline_geometry = Geometry::hex_x_even;

enum class Layer : std::uint8_t { tiles, scenery, exits, entrances, items, critters, held };

/// An object of a map file, with one of the default classes.
struct Marker {
    Layer layer = Layer::scenery;
    std::string_view type{};
    std::size_t id = 0;
    std::string name{};
    Cell cell{};
    /// The id of a spawn, or 0.
    std::size_t holder = 0;
    Value properties = Value::map();
    /// Of an exit: where the game has it.
    std::string place{};
};

struct Scene {
    const Prototype* map = nullptr;
    /// Its file's name.
    std::string file{};
    std::int32_t width = 0;
    std::int32_t height = 0;
    /// Cell flags, row by row: the scroll border.
    std::vector<std::uint8_t> terrain{};
    std::vector<Marker> markers{};
    /// The slots that its critters use.
    std::set<std::string> slots{};
    /// Whether its largest open region, where new players start, has an entrance.
    bool suits_start = false;
};

/// One for each map. Refuses with `bad_game`.
std::vector<Scene> scenes_of(const Game& game, const GameProperties& properties, Report& report);

}  // namespace strake::importer
