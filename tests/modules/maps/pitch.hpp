// The yard with the referee, a cast of prototypes, and maps sketched in text.
#pragma once

#include <utility>

#include "referee.hpp"
#include "yard.hpp"

namespace strake::testing {

using Entities = std::vector<Entity>;
using Lines = std::vector<std::string>;
using Cells = std::vector<Cell>;

/// '#' is a wall, '~' water that stops only walking, 'o' a window that stops shots too, and '*' fog
/// that stops only sight.
std::uint8_t flags_of(char symbol);
/// A Tiled map of those symbols.
std::string sketch(const Lines& rows, std::string_view objects = "",
                   Geometry geometry = Geometry::square);
/// A Tiled object of a class, on cells written as "3,4 3,5".
std::string drawn(int id, std::string_view type, std::string_view cells,
                  const std::vector<std::pair<std::string, std::string>>& properties = {});

class Pitch : public Yard {
public:
    Pitch();

    /// Adds a map prototype and its file. Call it before `kick_off`, or reload the content.
    void draw(const std::string& proto, const std::string& file, std::string_view more_keys = "");
    /// Starts or restarts the server, with the referee recording.
    void kick_off(std::string_view more = "");
    /// Draws `field`, starts, and makes one the `map`.
    void play_on(const std::string& file, std::string_view more = "");

    /// A critter or an item on `map`, or on `where`.
    Entity put(std::string_view proto, Cell at, std::optional<Entity> where = std::nullopt);
    /// The same, watching.
    Entity watcher(std::string_view proto, Cell at);
    /// Each must succeed.
    void steps(Entity walker, const Cells& cells);

    void react(const std::string& line, referee::Reaction reaction);
    /// Since the last call; with `words`, only those that start with one of them.
    Lines events(const Lines& words = {});
};

}  // namespace strake::testing
