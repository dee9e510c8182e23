#include "server_file.hpp"

#include <algorithm>

#include "content_files.hpp"
#include "yaml_text.hpp"

namespace strake::importer {
namespace {

std::string generated_list(const Game& game) {
    std::string list;
    std::set<const Prototype*> covered;
    const auto add = [&](const Prototype& prototype) {
        list += cat("      - ", yaml_of(prototype.name), "\n");
    };
    const auto is_covered = [&](const Prototype* map) { return covered.contains(map); };
    for (const auto& [name, location] : game.all(Sort::location)) {
        const std::vector<const Prototype*> maps = maps_of(game, location);
        if (maps.empty() || std::ranges::any_of(maps, is_covered)) continue;
        covered.insert(maps.begin(), maps.end());
        add(location);
    }
    for (const auto& [name, map] : game.all(Sort::map)) {
        if (!is_covered(&map)) add(map);
    }
    return list;
}

/// The liveliest of those on which a new player will not be walled out.
const Scene& start_among(const std::vector<Scene>& scenes) {
    return *std::ranges::max_element(scenes, {}, [](const Scene& scene) {
        return std::pair{scene.suits_start,
                         std::ranges::count(scene.markers, Layer::critters, &Marker::layer)};
    });
}

}  // namespace

std::string server_file(const Game& game, const std::vector<Scene>& scenes,
                        const std::string& language) {
    return cat("# Imported from FOnline; left_out.txt lists what is missing.\n",
               "data: data\n\nmodules:\n  content:\n    paths: [content]\n",
               yaml_line(2, "language", language), "  maps:\n    generate:\n", generated_list(game),
               "  critters:\n  items:\n  persistence:\n  networking:\n",
               "  accounts:\n    guests: true\n  players:\n",
               yaml_line(2, "prototype", game.player()),
               yaml_line(2, "start_map", start_among(scenes).map->name), "  replication:\n");
}

}  // namespace strake::importer
