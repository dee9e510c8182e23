// A player's map view on the null frontend, in a world of real modules.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "client/online.hpp"
#include "game/frontend/null_frontend.hpp"
#include "game/view/map_view.hpp"

namespace strake::game {
inline void PrintTo(Color color, std::ostream* out) {
    *out << cat("rgb(", int{color.r}, ", ", int{color.g}, ", ", int{color.b}, ")");
}
inline void PrintTo(Vec at, std::ostream* out) {
    *out << at.x << ", " << at.y;
}
}  // namespace strake::game

namespace viewer {
using namespace strake;
using namespace strake::game;
using namespace std::chrono_literals;

inline constexpr Color red = Color::rgb(0xff0000);
inline constexpr Color green = Color::rgb(0x00ff00);
inline constexpr Color blue = Color::rgb(0x0000ff);
inline constexpr Color yellow = Color::rgb(0xffff00);
inline constexpr Color cyan = Color::rgb(0x00ffff);
inline constexpr Color white{};

/// The tiles of every test map, 32 pixels a side but for the tree.
enum TileId : std::uint32_t {
    floor_tile = 1,
    /// Red, green, blue and yellow, clockwise from the top left.
    quarters = 2,
    /// Red for 100 ms, then blue for 300.
    blinking = 3,
    blue_tile = 4,
    /// White, and gives light for 4 cells.
    lamp = 5,
    /// Green, and 96 pixels tall.
    tree = 11,
};

struct Placed {
    Cell cell;
    std::uint32_t tile = floor_tile;
};

inline constexpr int map_side = 40;
std::string layer(std::string_view attributes, const std::vector<Placed>& tiles,
                  std::uint32_t elsewhere = 0);
/// Closed to walking and to sight.
std::string wall(const std::vector<Placed>& cells);
/// A white floor, with `more` on top.
std::string map_with(std::string_view more, std::string_view shape = "orientation='orthogonal'");

inline int brightness(Color color) {
    return (color.r + color.g + color.b) / 3;
}

/// The window is 640 by 480, without fog. Every look is 16 by 40 pixels: a `player` is red, yellow
/// while it walks and cyan while it attacks; a `villager` is blue, and green when it is dead.
class Viewing : public ::testing::Test {
public:
    struct Setup {
        /// Whether the view may read the server's data folder.
        bool is_local = false;
        bool has_gameplay = true;
    };
    Viewing() : Viewing(Setup{}) {}
    explicit Viewing(const Setup& setup);

    /// Writes a map among the game's files, and puts the player on a new instance of it.
    Id enter(std::string_view text, Cell at = {20, 20});
    Id enter_file(const std::string& path, std::optional<Cell> at);
    void move_to(Id to, std::optional<Cell> at);
    Id spawn(Cell at, std::string_view proto = "villager");
    Id give(std::string_view proto, Id holder, std::optional<Cell> at, View slot = {});
    Value admin(std::string_view operation, std::initializer_list<std::pair<View, View>> args) {
        return game.world().admin(operation, args);
    }

    /// Takes in all that the server has sent, and draws.
    void exchange();
    /// Draws the first and the last moment.
    void pass(Millis time);
    void frame();
    /// On the screen, so many of the map's pixels from the middle of a cell.
    Color color_at(Cell cell, Vec off = {});
    /// The letters that were drawn, which the null frontend makes boxes of, in that colour.
    std::size_t letters_in(Color color);

    online::Game game;
    client::Client& player;
    Id id;
    Id map = 0;
    Millis now;
    NullFrontend frontend;
    std::vector<std::string> warnings;
    Art art;
    client::Movement movement;
    MapView view;

private:
    int maps_written_ = 0;
};

}  // namespace viewer
