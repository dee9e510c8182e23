// A small world of content, maps, critters and items, for the tests of those modules.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/testing.hpp>

namespace strake {
// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name.
inline void PrintTo(Cell cell, std::ostream* out) {
    *out << to_text(cell);
}
}  // namespace strake

#define EXPECT_REFUSED(statement, code) \
    EXPECT_EQ(::strake::testing::refusal_code([&] { statement; }), code)
#define EXPECT_MENTIONS(text, part) \
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, std::string{part}, std::string{text})

namespace strake::testing {

using namespace std::chrono_literals;

/// A Tiled map whose Collision layer closes each '#'.
inline std::string tmx_from(const std::vector<std::string>& rows, std::string_view objects = "") {
    std::vector<std::string> tiles;
    for (const std::string& row : rows) {
        for (const char cell : row) tiles.emplace_back(cell == '#' ? "1" : "0");
    }
    return cat("<map orientation='orthogonal' tilewidth='10' tileheight='10' width='",
               rows.front().size(), "' height='", rows.size(),
               "'>\n<layer name='Collision'><data encoding='csv'>", join(tiles, ","),
               "</data></layer>\n<objectgroup>", objects, "</objectgroup></map>");
}

/// 60 by 40 and open, but for a wall from [10, 0] to [10, 4] and a sealed cell at [59, 39].
inline std::vector<std::string> yard_rows() {
    std::vector<std::string> rows(40, std::string(60, '.'));
    for (std::size_t y = 0; y < 5; ++y) rows[y][10] = '#';
    rows[38][59] = '#';
    rows[39][58] = '#';
    return rows;
}

class Yard : public ::testing::Test {
public:
    Yard() {
        folder.write("yard.tmx", tmx_from(yard_rows()));
        folder.write("content/base.yaml", R"(
yard: {type: map, maps.grid: ../yard.tmx}
walker: {type: critter, critters.speed: 10, maps.sight: 5}
coin: {type: item, items.stackable: true}
bag: {type: item}
)");
    }

    /// Starts or restarts the server. `more` adds lines under `modules:`.
    void start(std::string_view more = "") {
        world.reset();
        world = std::make_unique<World>(folder, cat(R"(modules:
  content: {paths: [content]}
  maps: {generate: [yard]}
  critters:
  items:
)",
                                                    more));
        map = call(maps::find, "yard");
    }

    /// Runs the operation as a job of its own.
    template <class R, class... Params, class... Given>
    R call(const Operation<R(Params...)>& operation, const Given&... given) {
        return world->run([&](Job& job) { return job.call(operation, given...); });
    }
    template <class T>
    T get(Entity entity, const Property<T>& property) {
        return world->run([&](Job& job) { return job.entity(entity.id()).get(property); });
    }
    template <class T>
    void set(Entity entity, const Property<T>& property, const std::type_identity_t<T>& value) {
        world->run([&](Job& job) { job.entity(entity.id()).set(property, value); });
    }
    std::vector<Entity> members(Entity entity, const SetProperty<Entity>& property) {
        return world->run([&](Job& job) { return job.entity(entity.id()).keys(property); });
    }
    std::vector<Entity> children(Entity entity, const EntityType& type) {
        return world->run([&](Job& job) { return job.entity(entity.id()).children(type); });
    }
    bool exists(Entity entity) {
        return world->run([&](Job& job) { return job.find(entity.id()).has_value(); });
    }
    Entity walker(Cell at) { return call(critters::create, "walker", map, at); }
    /// [-1, -1] off a map.
    Cell cell_of(Entity entity) { return get(entity, maps::cell).value_or(Cell{-1, -1}); }

    TempFolder folder;
    std::unique_ptr<World> world;
    Entity map;
};

}  // namespace strake::testing
