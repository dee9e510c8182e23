// Static items: the walls, scenery and triggers of a map's file. They are no entities.
#pragma once

#include <strake/api/maps/instances.hpp>

namespace strake::maps {

inline constexpr std::size_t max_static_cells = 65'536;

struct Static {
    /// The id in its file, negated, so that it is no entity's.
    std::int64_t id = 0;
    /// Either may be empty.
    std::string proto;
    std::string name;
    /// Its own cell, then the others that it covers.
    std::vector<Cell> cells;
    std::uint8_t flags = 0;
    bool trigger = false;
    Value values{};
    static constexpr auto fields =
        std::tuple{Field{"id", &Static::id},        Field{"proto", &Static::proto},
                   Field{"name", &Static::name},    Field{"cells", &Static::cells},
                   Field{"flags", &Static::flags},  Field{"trigger", &Static::trigger},
                   Field{"values", &Static::values}};
};

/// Of a map: the static items that this instance lacks. Change it with `remove_static`.
inline constexpr SetProperty<std::int64_t> removed{
    "maps.removed", Audience::public_, Storage::durable, {}, content::forbidden};

/// Refuses with `unknown_static`, also for one that was removed.
inline constexpr Operation<Static(Entity, std::int64_t)> get_static{
    "maps.get_static", {{"map", "item"}, "A static item", Callers::viewers}};

/// Those within `radius` (default 0) of `at`, or on the whole map; of any prototype or of one.
inline constexpr Operation<std::vector<Static>(
    Entity, std::optional<Cell>, std::optional<std::int32_t>, std::optional<std::string_view>)>
    statics{"maps.statics",
            {{"map", "at", "radius", "proto"}, "A map's static items", Callers::viewers}};

/// It then neither blocks nor triggers. False if it was removed already.
inline constexpr Operation<bool(Entity, std::int64_t)> remove_static{
    "maps.remove_static", {{"map", "item"}, "Take a static item out of one instance"}};

/// Refuses with `unknown_entrance`.
inline constexpr Operation<Cell(Entity, std::string_view)> entrance{
    "maps.entrance", {{"map", "name"}, "The cell of a named entrance", Callers::viewers}};

}  // namespace strake::maps
