// A small world of content, maps, critters and items, for the tests of those modules.
// Link yard.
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

/// A Tiled map whose Collision layer closes each '#'. A tile is 10 pixels a side.
std::string tmx_from(const std::vector<std::string>& rows, std::string_view objects = "");

/// 60 by 40 and open, but for a wall from [10, 0] to [10, 4] and a sealed cell at [59, 39].
std::vector<std::string> yard_rows();

class Yard : public ::testing::Test {
public:
    Yard();

    /// Starts or restarts the server. `more` adds lines under `modules:`.
    void start(std::string_view more = "");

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
    std::vector<Entity> members(Entity entity, const SetProperty<Entity>& property);
    std::vector<Entity> children(Entity entity, const EntityType& type);
    bool exists(Entity entity);
    std::optional<Entity> holder_of(Entity entity);
    void destroy(Entity entity);
    Entity walker(Cell at);
    /// [-1, -1] off a map.
    Cell cell_of(Entity entity);

    /// What `start` gives `maps`.
    std::string maps_settings = "{generate: [yard]}";
    TempFolder folder;
    std::unique_ptr<World> world;
    Entity map;
};

}  // namespace strake::testing
