// Daylight, lamps and fog.
#include <strake/api/maps.hpp>

#include "viewer.hpp"

namespace viewer {
namespace {

constexpr std::string_view underground =
    "<properties><property name='ambient' type='color' value='#ff202020'/></properties>";

/// Down the column 22, with a gap at [22, 24].
std::string long_wall() {
    std::vector<Placed> cells;
    for (int y = 0; y < map_side; ++y) {
        if (y != 24) cells.push_back({{22, y}});
    }
    return wall(cells);
}

class Light : public Viewing {
public:
    int level(Cell cell) { return brightness(color_at(cell, {3, 5})); }
    void set_time(std::string_view when) {
        admin("worldsim.set_time", {{"when", when}});
        exchange();
    }
};

TEST_F(Light, FollowsTheClockButNotUnderground) {
    const Id outside = enter(map_with(layer("name='Standing'", {{{27, 20}, tree}})));
    set_time("noon");
    EXPECT_EQ(color_at({26, 24}), white);
    set_time("midnight");
    const Color night = view.light_at({26, 24});
    EXPECT_LT(brightness(night), 110);
    EXPECT_GT(night.b, night.r);
    EXPECT_EQ(color_at({26, 24}), night);
    EXPECT_EQ(color_at({27, 19}), (Color{0, night.g, 0}));

    set_time("noon");
    enter(map_with(underground));
    EXPECT_EQ(color_at({26, 24}), Color::rgb(0x202020));
    move_to(outside, Cell{20, 20});
    EXPECT_EQ(color_at({26, 24}), white);
}

TEST_F(Light, OfALampFadesWithDistanceAndStopsAtWalls) {
    for (const std::string_view shape :
         {"orientation='orthogonal'",
          "orientation='hexagonal' hexsidelength='16' staggeraxis='y' staggerindex='odd'"}) {
        SCOPED_TRACE(shape);
        enter(map_with(cat(underground, long_wall(), layer("name='Lamps'", {{{21, 16}, lamp}})),
                       shape),
              {15, 21});
        EXPECT_GT(level({21, 16}), 180);
        EXPECT_GT(level({21, 16}), level({19, 16}));
        EXPECT_GT(level({19, 16}), level({18, 16}));
        EXPECT_GT(level({18, 16}), 0x28);
        EXPECT_EQ(level({14, 16}), 0x20);
        EXPECT_GT(level({22, 16}), 100);
        EXPECT_EQ(view.light_at({23, 16}), Color::rgb(0x202020));
        EXPECT_EQ(level({23, 16}), 0x20);
        // No step from one cell to the next.
        EXPECT_NEAR(brightness(color_at({19, 16}, {-15.5F, 0})),
                    brightness(color_at({19, 16}, {-16.5F, 0})), 4);
    }
}

TEST_F(Light, GoesWithATorchInTheHandAndThroughAnOpenDoor) {
    enter(map_with(cat(underground, long_wall())), {21, 24});
    const Id door = give("door", map, Cell{22, 24});
    const int dark = level({19, 24});
    const Id torch = give("torch", id, {}, "pocket");
    EXPECT_EQ(level({19, 24}), dark);
    admin("items.set_slot", {{"item", torch}, {"slot", "hand"}});
    pass(300ms);
    EXPECT_GT(level({19, 24}), dark + 80);
    EXPECT_EQ(level({24, 24}), 0x20);

    admin("maps.set_open", {{"entity", door}, {"open", true}});
    pass(300ms);
    EXPECT_GT(level({24, 24}), 0x40);
    admin("maps.block", {{"map", map}, {"at", to_value(Cell{22, 24})}, {"flags", 4}});
    pass(300ms);
    EXPECT_EQ(level({24, 24}), 0x20);

    movement.walk({12, 24}, now);
    pass(3s);
    EXPECT_EQ(level({19, 24}), 0x20);
    EXPECT_GT(level({13, 24}), 150);
}

TEST_F(Light, IsWorkedOutOnlyWhenSomethingChanges) {
    enter(map_with(cat(underground, layer("name='Lamps'", {{{21, 16}, lamp}}))));
    view.set_fog(true);
    const Id other = spawn({18, 18});
    const std::uint64_t before = view.light_passes();
    admin("critters.walk", {{"critter", other}, {"to", to_value(Cell{24, 18})}});
    for (int step = 0; step < 5; ++step) pass(100ms);
    EXPECT_EQ(view.light_passes(), before);
    give("torch", map, Cell{24, 22});
    EXPECT_GT(view.light_passes(), before);
}

TEST_F(Light, FogHidesWhatWasNeverSeenAndDimsWhatIsRemembered) {
    view.set_fog(true);
    set_time("noon");
    const Id first = enter(map_with(long_wall()));
    EXPECT_EQ(view.knowledge({22, 20}), Knowledge::in_sight);
    EXPECT_EQ(view.knowledge({25, 20}), Knowledge::unseen);
    EXPECT_EQ(level({17, 20}), 255);
    const int unseen = level({25, 20});
    EXPECT_LT(unseen, 140);

    move_to(first, Cell{26, 18});
    EXPECT_EQ(level({25, 20}), 255);
    enter(map_with(cat(underground, long_wall())));
    EXPECT_EQ(view.knowledge({25, 20}), Knowledge::unseen);
    EXPECT_EQ(level({25, 20}), 0);
    move_to(first, Cell{20, 20});
    EXPECT_EQ(view.knowledge({25, 20}), Knowledge::remembered);
    EXPECT_GT(level({25, 20}), unseen + 20);
    EXPECT_LT(level({25, 20}), 220);
    view.set_fog(false);
    frame();
    EXPECT_EQ(level({25, 20}), 255);
}

TEST_F(Light, WhatIsInSightIsWhereTheServerShowsCritters) {
    for (const std::string_view shape :
         {"orientation='orthogonal'",
          "orientation='hexagonal' hexsidelength='16' staggeraxis='x' staggerindex='even'"}) {
        enter(map_with(long_wall(), shape), {20, 23});
        std::map<Id, Cell> others;
        for (int index = 0; index < 40; ++index) {
            const Cell at{(index * 7 % 16 * 2) + 5, 9 + (index * 11 % 29)};
            others[decode<Id>(admin("critters.create",
                                    {{"proto", "villager"}, {"map", map}, {"at", to_value(at)}}))] =
                at;
        }
        exchange();
        int seen = 0;
        for (const auto& [other, at] : others) {
            const bool is_shown = player.mirror().find(other) != nullptr;
            EXPECT_EQ(view.knowledge(at) == Knowledge::in_sight, is_shown) << to_text(at);
            seen += is_shown ? 1 : 0;
        }
        EXPECT_GT(seen, 5);
        EXPECT_LT(seen, 35);
    }
}

}  // namespace
}  // namespace viewer
