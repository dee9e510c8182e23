#include "references.hpp"

#include <algorithm>

#include <strake/text.hpp>

namespace strake::importer {
namespace {

/// The types are in the game's scripts, so this goes by FOnline's naming habits.
bool names_prototypes(std::string_view key) {
    return key.ends_with("Pid") || key.find("Pid_") != std::string_view::npos ||
           key.ends_with("ProtoId") || key.starts_with("Weapon_Effect_");
}

void note_entry(const Game& game, const std::string& key, const Entry& entry, Report& report) {
    if (key.ends_with("Script") || key == "DialogId") {
        if (!entry.text.empty()) report.note(Topic::script, entry.place, cat(key, " ", entry.text));
        return;
    }
    const bool names_maps = key == "MapProtos" || key == "Automaps" || key == "MapEntrances";
    if (!names_maps && !names_prototypes(key)) return;
    const std::vector<std::string> words = words_of(entry.text);
    // MapEntrances pairs each map with one of its entrances.
    for (std::size_t at = 0; at < words.size(); at += key == "MapEntrances" ? 2U : 1U) {
        const auto has_it = [&](Sort sort) {
            return (!names_maps || sort == Sort::map) && game.find(sort, words[at]) != nullptr;
        };
        if (words[at].empty() || words[at] == "0" || std::ranges::any_of(all_sorts, has_it))
            continue;
        report.note(
            Topic::dangling, entry.place,
            cat(key, " names the absent ", names_maps ? "map '" : "prototype '", words[at], "'"));
    }
}

}  // namespace

void note_references(const Game& game, Report& report) {
    const auto note_section = [&](const Section& section) {
        for (const auto& [key, entry] : section.entries) note_entry(game, key, entry, report);
    };
    for (const Sort sort : all_sorts) {
        for (const auto& [name, prototype] : game.all(sort)) {
            note_section(prototype.section);
            for (const MapObject& object : prototype.objects) note_section(object.section);
        }
    }
}

void drop_dangling_exits(std::vector<Scene>& scenes, Report& report) {
    std::map<std::string_view, std::set<std::string, std::less<>>> entrances;
    for (const Scene& scene : scenes) {
        auto& names = entrances[scene.map->name];
        for (const Marker& marker : scene.markers) {
            if (marker.layer == Layer::entrances) names.insert(marker.name);
        }
    }
    const auto dangles = [&](const Marker& marker) {
        if (marker.layer != Layer::exits) return false;
        const std::string_view map = marker.properties["dest_map"].as_text();
        const std::string_view entrance = marker.properties["dest_entrance"].as_text();
        const auto target = entrances.find(map);
        if (target != entrances.end() && target->second.contains(entrance)) return false;
        report.note(Topic::dangling, marker.place,
                    cat("an exit is no warp: it leads to the absent ",
                        target != entrances.end() ? cat("entrance ", entrance, " of the ") : "",
                        "map '", map, "'"));
        return true;
    };
    for (Scene& scene : scenes) std::erase_if(scene.markers, dangles);
}

}  // namespace strake::importer
