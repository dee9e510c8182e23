// Where a script's argument is, which is an entity or a cell. Both throw Mistake for anything else.
#pragma once

#include <optional>

#include <duktape.h>

#include <strake/cell.hpp>

#include "game/frontend/shapes.hpp"

namespace strake::game::scripts {

class Runtime;

/// Nothing for an entity that is not on the map.
std::optional<Cell> cell_of_place(Runtime& runtime, duk_idx_t index);
/// In the window's points. Also nothing until the map is shown.
std::optional<Vec> screen_of_place(Runtime& runtime, duk_idx_t index);

}  // namespace strake::game::scripts
