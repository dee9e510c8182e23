#include "scene.hpp"

#include <algorithm>

#include <strake/grid.hpp>
#include <strake/text_file.hpp>

#include "traits.hpp"

namespace strake::importer {
namespace {

/// Strake's reader allows these.
constexpr std::size_t max_objects = 80'000;
constexpr int max_holders = 8;

/// FOnline's x axis points left, so its angles turn the other way; its direction 0 lies at 30.
std::int64_t facing_from_degrees(std::int64_t degrees) {
    return (690 - (degrees % 360)) % 360;
}

std::int64_t facing_from_direction(std::int64_t direction) {
    return facing_from_degrees(((direction % 6) * 60) + 30);
}

bool is_entrance(const Game& game, const Prototype& prototype) {
    const Prototype* entrance = game.find(Sort::item, "Entrance");
    return &prototype == entrance || std::ranges::count(prototype.parents, entrance) > 0;
}

std::string entrance_name(const Traits& traits) {
    const std::string name = traits.text("Grid_ToMapEntry");
    return name.empty() ? "0" : name;
}

std::string closing_words(std::uint8_t flags) {
    return flags == closed_to_walking ? "walking" : "walking, shots, sight";
}

class Stager {
public:
    Stager(const Game& game, const GameProperties& properties, Report& report, Scene& scene)
        : game_(game),
          properties_(properties),
          report_(report),
          scene_(scene),
          next_id_(objects().size() + 1) {}

    void stage() {
        draw_border(Traits{*scene_.map, nullptr, report_}.integers("ScrollAxialArea", 4));
        closed_ = scene_.terrain;
        for (const MapObject& object : objects()) {
            const auto id = object.section.entries.find("$Id");
            if (id != object.section.entries.end())
                by_id_.try_emplace({object.sort, id->second.text}, &object);
        }
        for (const MapObject& object : objects()) stage_object(object);
        inspect_markers();
    }

private:
    void inspect_markers() {
        const std::string bytes = make_grid(fonline_geometry, scene_.width, scene_.height, closed_);
        const Grid grid = Grid::trusted(bytes);
        for (const Marker& marker : scene_.markers) {
            if (marker.layer == Layer::entrances && grid.is_open(marker.cell) &&
                grid.region(marker.cell) == grid.largest_region()) {
                scene_.suits_start = true;
            }
            if (marker.layer == Layer::critters && !grid.is_open(marker.cell)) {
                report_.note(Topic::misplaced, objects()[marker.id - 1].section.place,
                             cat("'", marker.name, "' stands on the closed hex ",
                                 to_text(marker.cell), " of '", scene_.map->name, "'"));
            }
        }
    }

    const std::vector<MapObject>& objects() const { return scene_.map->objects; }
    std::size_t id_of(const MapObject& object) const {
        return static_cast<std::size_t>(&object - objects().data()) + 1;
    }
    bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < scene_.width && cell.y < scene_.height;
    }
    const Prototype* prototype_of(const MapObject& object) const {
        return game_.find(object.sort, unquoted(object.section.entries.at("$Proto").text));
    }

    /// Four lines right across the map, in the axes of FOnline's screen.
    void draw_border(const std::vector<std::int32_t>& area) {
        const bool has_border = !area.empty() && (area[2] != 0 || area[3] != 0);
        const auto near = [](std::int32_t at, std::int32_t first, std::int32_t length) {
            return std::abs(at - first) <= 1 || std::abs(at - first - length) <= 1;
        };
        for (std::int32_t y = 0; y < scene_.height; ++y) {
            for (std::int32_t x = 0; x < scene_.width; ++x) {
                const bool is_closed =
                    has_border && (near(y - (2 * x) + (x / 2), area[0], area[2]) ||
                                   near(y + (x / 2), area[1], area[3]));
                scene_.terrain.push_back(is_closed ? closed_to_walking : 0);
            }
        }
    }

    struct Spot {
        Cell cell{};
        const MapObject* holder = nullptr;
        /// Why it is nowhere, if so.
        std::string flaw{};
        Topic topic = Topic::misplaced;
    };

    Spot spot_of(const MapObject& object, int depth) const {
        const Prototype* prototype = prototype_of(object);
        if (prototype == nullptr) {
            return {.flaw = cat("the ", type_of(object.sort), " prototype is absent"),
                    .topic = Topic::dangling};
        }
        const Traits traits{*prototype, &object.section, report_};
        const std::string ownership = object.sort == Sort::item ? traits.text("Ownership") : "";
        if (ownership.empty() || ownership == "MapHex") {
            const auto hex = traits.integers("Hex", 2);
            const Cell cell = hex.empty() ? Cell{} : Cell{hex[0], hex[1]};
            if (!contains(cell)) return {.flaw = cat(to_text(cell), " is outside the map")};
            if (depth > 0 && traits.flag("Static")) return {.flaw = "a static item cannot hold it"};
            return {cell};
        }
        const bool is_carried = ownership == "CritterInventory";
        if (!is_carried && ownership != "ItemContainer")
            return {.flaw = cat("its Ownership is ", ownership)};
        const char* key = is_carried ? "CritterId" : "ContainerId";
        const auto holder =
            by_id_.find({is_carried ? Sort::critter : Sort::item, traits.text(key)});
        if (holder == by_id_.end()) {
            return {.flaw = cat(key, " ", traits.text(key), " is not on the map"),
                    .topic = Topic::dangling};
        }
        if (depth == max_holders)
            return {.flaw = cat("it is inside more than ", max_holders, " holders")};
        Spot spot = spot_of(*holder->second, depth + 1);
        if (!spot.flaw.empty() && depth == 0) spot.flaw = "of its holder: " + spot.flaw;
        spot.holder = holder->second;
        return spot;
    }

    void stage_object(const MapObject& object) {
        const Spot spot = spot_of(object, 0);
        if (!spot.flaw.empty()) {
            report_.note(spot.topic, object.section.place,
                         cat("'", object.section.entries.at("$Proto").text, "' on '",
                             scene_.map->name, "' is left out: ", spot.flaw));
            return;
        }
        const Prototype& prototype = *prototype_of(object);
        const Traits traits{prototype, &object.section, report_};
        Marker marker{Layer::critters,
                      "spawn",
                      id_of(object),
                      prototype.name,
                      spot.cell,
                      spot.holder != nullptr ? id_of(*spot.holder) : 0,
                      properties_.values_of(object.section.entries)};
        if (object.sort == Sort::critter) {
            marker.properties.set("facing", facing_from_degrees(traits.integer("Dir", 30)));
        } else if (spot.holder == nullptr && traits.flag("Static")) {
            stage_static(marker, object, traits);
        } else {
            stage_item(marker, object, traits);
        }
        scene_.markers.push_back(std::move(marker));
    }

    /// Its own hex first, then the others on the map, each once.
    std::vector<Cell> cells_of(Cell own, const Traits& traits) const {
        std::vector<Cell> cells{own};
        std::set<Cell> seen{own};
        const auto add = [&](Cell cell) {
            if (contains(cell) && seen.insert(cell).second) cells.push_back(cell);
        };
        const auto mesh = traits.integers("MultihexMesh", 2, true);
        for (std::size_t at = 0; at < mesh.size(); at += 2) add({mesh[at], mesh[at + 1]});
        const auto lines = traits.integers("MultihexLines", 2, true);
        constexpr std::int32_t max_steps = 255;
        for (std::size_t at = 0; at < lines.size(); at += 2) {
            const auto facing = static_cast<std::int32_t>(facing_from_direction(lines[at]));
            for (std::int32_t step = 0; step < std::min(lines[at + 1], max_steps); ++step) {
                own = neighbour(fonline_geometry, own, direction_of(fonline_geometry, facing));
                add(own);
            }
        }
        return cells;
    }

    void stage_static(Marker& marker, const MapObject& object, const Traits& traits) {
        marker.layer = traits.flag("IsTile") ? Layer::tiles : Layer::scenery;
        marker.type = traits.flag("IsTrigger") ? "trigger" : "static";
        marker.properties.set("proto", marker.name);
        const std::uint8_t flags = traits.closes();
        if (flags != 0) marker.properties.set("closes", closing_words(flags));
        std::vector<std::string> further;
        for (const Cell cell : cells_of(marker.cell, traits)) {
            closed_[static_cast<std::size_t>((std::int64_t{cell.y} * scene_.width) + cell.x)] |=
                flags;
            if (cell != marker.cell) further.push_back(cat(cell.x, ",", cell.y));
        }
        if (!further.empty()) marker.properties.set("cells", join(further, " "));
        if (is_entrance(game_, *prototype_of(object))) {
            Marker entrance{Layer::entrances, "entrance", next_id_++, entrance_name(traits),
                            marker.cell};
            entrance.properties.set("facing",
                                    facing_from_direction(traits.integer("Grid_ToMapDir", 0)));
            scene_.markers.push_back(std::move(entrance));
        } else if (!traits.text("Grid_ToMap").empty()) {
            Marker exit{Layer::exits,
                        "warp",
                        next_id_++,
                        "",
                        marker.cell,
                        0,
                        Value::map({{"dest_map", traits.text("Grid_ToMap")},
                                    {"dest_entrance", entrance_name(traits)}})};
            if (!further.empty()) exit.properties.set("cells", marker.properties["cells"]);
            exit.place = traits.find("Grid_ToMap")->place;
            scene_.markers.push_back(std::move(exit));
        } else if (traits.text("Type") == "Grid" && traits.flag("IsTrigger")) {
            report_.note(Topic::world_exit, object.section.place,
                         cat("on '", scene_.map->name, "'"));
        }
    }

    void stage_item(Marker& marker, const MapObject& object, const Traits& traits) {
        marker.layer = marker.holder != 0 ? Layer::held : Layer::items;
        const Prototype& prototype = *prototype_of(object);
        const Value usual = Traits{prototype, nullptr, report_}.item_behaviour();
        const Value own = traits.item_behaviour();
        for (const auto [name, value] : own.entries()) {
            if (usual.find(name) != value) marker.properties.set(name, value);
        }
        const std::int64_t count = traits.integer("Count", 1);
        if (usual["items.stackable"].as_bool() && count > 1) {
            marker.properties.set("amount", count);
            marker.properties.erase("fo.Count");
        }
        const std::string slot = lower_case(traits.text("CritterSlot"));
        if (traits.text("Ownership") == "CritterInventory" && !slot.empty() &&
            slot != "inventory") {
            marker.properties.set("slot", *scene_.slots.insert(slot).first);
        }
        if (marker.holder == 0 && cells_of(marker.cell, traits).size() > 1) {
            report_.note(Topic::body, object.section.place,
                         cat("'", marker.name, "' on '", scene_.map->name, "'"));
        }
        if (!traits.text("Grid_ToMap").empty()) {
            report_.note(Topic::unread, object.section.place,
                         cat("the exit of '", marker.name, "' to '", traits.text("Grid_ToMap"),
                             "' is no warp, since the item is not static"));
        }
    }

    const Game& game_;
    const GameProperties& properties_;
    Report& report_;
    Scene& scene_;
    std::size_t next_id_;
    /// The terrain with the static items.
    std::vector<std::uint8_t> closed_;
    std::map<std::pair<Sort, std::string>, const MapObject*> by_id_;
};

std::string file_stem_for(std::string name) {
    for (char& letter : name) {
        if (std::string_view{"/\\:*?\"<>|.\t\n"}.find(letter) != std::string_view::npos)
            letter = '_';
    }
    return name;
}

}  // namespace

std::vector<Scene> scenes_of(const Game& game, const GameProperties& properties, Report& report) {
    std::vector<Scene> scenes;
    std::set<std::string> stems;
    for (const auto& [name, map] : game.all(Sort::map)) {
        const Traits traits{map, nullptr, report};
        const auto size = traits.integers("Size", 2);
        if (traits.find("Size") == nullptr)
            report.error(cat(map.section.place, ": the map has no Size"));
        if (size.empty()) continue;
        try {
            check_grid_size(size[0], size[1]);
            if (map.objects.size() > max_objects) {
                refuse("bad_game", "the map is beyond the limit of ", max_objects, " objects");
            }
        } catch (const Refusal& cause) {
            report.error(cat(map.section.place, ": ", cause.what()));
            continue;
        }
        scenes.push_back(
            {&map, claim_name(stems, file_stem_for(map.name)) + ".tmx", size[0], size[1]});
        Stager{game, properties, report, scenes.back()}.stage();
    }
    report.refuse_errors();
    return scenes;
}

}  // namespace strake::importer
