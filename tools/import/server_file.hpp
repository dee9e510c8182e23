// The config of the imported game.
#pragma once

#include "scene.hpp"

namespace strake::importer {

/// It generates each map once, in a location where it has one, and lets guests in.
std::string server_file(const Game& game, const std::vector<Scene>& scenes,
                        const std::string& language);

}  // namespace strake::importer
