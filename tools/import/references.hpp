// Names in the game that point at something absent or unconverted.
#pragma once

#include "scene.hpp"

namespace strake::importer {

/// Notes those that name an absent prototype, a script or a dialog.
void note_references(const Game& game, Report& report);

/// An exit's static item keeps its Grid_ToMap, so a warp that is dropped can be drawn again.
void drop_dangling_exits(std::vector<Scene>& scenes, Report& report);

}  // namespace strake::importer
