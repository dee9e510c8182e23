// The cells that a Tiled object covers.
#pragma once

#include <vector>

#include <strake/internal/tiled/lattice.hpp>

#include "limits.hpp"

namespace strake::map_files {

/// The cells whose centres lie in the shape, row by row; if there is none, the cell under its
/// middle. A line covers the cells that it crosses. Cells outside the map are left out.
/// `shift` is that of the object's layer.
std::vector<Cell> footprint_of(const TiledObject& object, Pixels shift, const Lattice& lattice,
                               Budget& cells);

/// A polyline, or a rectangle that has only a width or only a height.
bool is_line(const TiledObject& object);

}  // namespace strake::map_files
