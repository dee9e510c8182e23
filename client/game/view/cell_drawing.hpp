// What is drawn from cells alone, in the map's pixels.
#pragma once

#include <strake/ground.hpp>
#include <strake/walk_plan.hpp>

#include "game/art/canvas.hpp"
#include "game/view/projection.hpp"

namespace strake::game {

/// `width` is in points.
void draw_cell_outline(Canvas& canvas, const Projection& projection, Cell cell, Color color,
                       float width);
/// For a map that has no picture: floor, what stops a walk, and walls.
void draw_plain_cells(Canvas& canvas, const Projection& projection, const Ground& ground,
                      const CellRange& cells);
/// The grid, with red for what is closed to walking, a yellow mark for shots and a blue for sight.
void draw_debug_cells(Canvas& canvas, const Projection& projection, const Ground& ground,
                      const CellRange& cells);
/// What is left of a walk.
void draw_debug_walk(Canvas& canvas, const Projection& projection, const WalkPlan& plan,
                     Color color, Millis now);

}  // namespace strake::game
