#include "yard.hpp"

namespace strake::testing {

std::string tmx_from(const std::vector<std::string>& rows, std::string_view objects) {
    std::vector<std::string> tiles;
    for (const std::string& row : rows) {
        for (const char cell : row) tiles.emplace_back(cell == '#' ? "1" : "0");
    }
    return cat("<map orientation='orthogonal' tilewidth='10' tileheight='10' width='",
               rows.front().size(), "' height='", rows.size(),
               "'>\n<layer name='Collision'><data encoding='csv'>", join(tiles, ","),
               "</data></layer>\n<objectgroup>", objects, "</objectgroup></map>");
}

std::vector<std::string> yard_rows() {
    std::vector<std::string> rows(40, std::string(60, '.'));
    for (std::size_t y = 0; y < 5; ++y) rows[y][10] = '#';
    rows[38][59] = '#';
    rows[39][58] = '#';
    return rows;
}

Yard::Yard() {
    folder.write("yard.tmx", tmx_from(yard_rows()));
    folder.write("content/base.yaml", R"(
yard: {type: map, maps.grid: ../yard.tmx}
walker: {type: critter, critters.speed: 10, maps.sight: 5}
coin: {type: item, items.stackable: true}
bag: {type: item}
)");
}

void Yard::start(std::string_view more) {
    world.reset();
    world = std::make_unique<World>(folder, cat("modules:\n  content: {paths: [content]}\n  maps: ",
                                                maps_settings, "\n  critters:\n  items:\n", more));
    map = call(maps::find, "yard");
}

std::vector<Entity> Yard::members(Entity entity, const SetProperty<Entity>& property) {
    return world->run([&](Job& job) { return job.entity(entity.id()).keys(property); });
}

std::vector<Entity> Yard::children(Entity entity, const EntityType& type) {
    return world->run([&](Job& job) { return job.entity(entity.id()).children(type); });
}

bool Yard::exists(Entity entity) {
    return world->run([&](Job& job) { return job.find(entity.id()).has_value(); });
}

std::optional<Entity> Yard::holder_of(Entity entity) {
    return world->run([&](Job& job) { return job.entity(entity.id()).holder(); });
}

void Yard::destroy(Entity entity) {
    world->run([&](Job& job) { job.entity(entity.id()).destroy(); });
}

Entity Yard::walker(Cell at) {
    return call(critters::create, "walker", map, at);
}

Cell Yard::cell_of(Entity entity) {
    return get(entity, maps::cell).value_or(Cell{-1, -1});
}

}  // namespace strake::testing
