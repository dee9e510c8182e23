// What a console needs to draw a map.
#include <algorithm>

#include <strake/api/critters.hpp>
#include <strake/api/maps/picture.hpp>
#include <strake/api/maps/sight.hpp>
#include <strake/api/players.hpp>

#include "parts.hpp"
#include "targets.hpp"

namespace strake::world {
namespace {

constexpr std::size_t max_drawn_entities = 2000;

/// The part of one axis that is shown.
struct Extent {
    std::int32_t first = 0;
    std::int32_t size = 0;
    bool has(std::int32_t at) const { return at >= first && at - first < size; }
};

Extent extent_around(std::int32_t centre, std::optional<std::int32_t> wanted, std::int32_t whole) {
    const std::int32_t asked = wanted.value_or(maps::max_picture_side);
    if (asked < 1) refuse("out_of_range", "a width or height is at least 1");
    const std::int32_t size = std::min({asked, whole, maps::max_picture_side});
    return {std::clamp(std::clamp(centre, 0, whole) - (size / 2), 0, whole - size), size};
}

/// Players, then other critters, then the rest, so that a crowded map loses what matters least.
std::vector<Entity> entities_within(Entity map, Extent across, Extent down) {
    std::vector<Entity> shown = map.children();
    std::erase_if(shown, [&](Entity each) {
        const auto at = each.get(maps::cell);
        return !at || !across.has(at->x) || !down.has(at->y) || each.is(maps::spectator_type);
    });
    const auto others = std::ranges::stable_partition(
        shown, [](Entity each) { return each.get(players::is_player); });
    std::ranges::stable_partition(others, [](Entity each) { return each.is(critters::type); });
    return shown;
}

Value draw_map(Job& job, const Who& where, std::optional<Cell> at,
               std::optional<std::int32_t> width, std::optional<std::int32_t> height) {
    const maps::Place place = find_place(job, where);
    const maps::Info info = job.call(maps::info, place.map);
    const Cell centre = at.value_or(place.at.value_or(Cell{info.width / 2, info.height / 2}));
    const Extent across = extent_around(centre.x, width, info.width);
    const Extent down = extent_around(centre.y, height, info.height);
    const auto rows =
        job.call(maps::picture, place.map, Cell{across.first, down.first}, across.size, down.size);

    const std::vector<Entity> all = entities_within(place.map, across, down);
    Value entities = Value::list();
    for (const Entity each : std::span{all}.first(std::min(all.size(), max_drawn_entities))) {
        Value row = summary_of(each);
        row.set("at", to_value(each.get(maps::cell)));
        row.set("player", each.get(players::is_player));
        entities.push(std::move(row));
    }
    return Value::map({{"map", place.map.id()},
                       {"name", place.map.proto().view()},
                       {"geometry", info.geometry},
                       {"width", info.width},
                       {"height", info.height},
                       {"left", across.first},
                       {"top", down.first},
                       {"rows", to_value(rows)},
                       {"entities", entities},
                       {"more", all.size() - entities.size()}});
}

}  // namespace

void provide_drawing(Module& module) {
    module.provide("world.map", draw_map,
                   {{"map", "at", "width", "height"},
                    "A map's terrain and what stands on it, around a cell or a player",
                    Callers::viewers});
}

}  // namespace strake::world
