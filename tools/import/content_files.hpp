// The game's prototypes, properties and texts as Strake's content.
#pragma once

#include "output.hpp"
#include "scene.hpp"

namespace strake::importer {

/// Adds content/. Returns the language that the others should fall back on.
std::string add_content_files(Files& files, const Game& game, const GameProperties& properties,
                              const std::vector<Scene>& scenes, Report& report);

/// The maps of a location that exist, each once.
std::vector<const Prototype*> maps_of(const Game& game, const Prototype& location);

}  // namespace strake::importer
