#include <set>

#include <strake/api/critters/near.hpp>
#include <strake/api/critters/standing.hpp>

#include "pitch.hpp"

namespace strake::testing {
namespace {

using Standing = Pitch;

TEST_F(Standing, ABandIsMadeRoundACellThatHasRoomForOne) {
    folder.write("content/band.yaml", "raider: {type: critter, maps.blocks_walking: true}");
    open();
    std::set<std::pair<int, int>> taken;
    for (int made = 0; made < 9; ++made) {
        const Cell at = cell_of(call(critters::create_near, "raider", map, Cell{20, 20}));
        EXPECT_EQ(distance(Geometry::square, at, {20, 20}) == 0, made == 0);
        EXPECT_LE(distance(Geometry::square, at, {20, 20}), 2);
        taken.emplace(at.x, at.y);
    }
    EXPECT_EQ(taken.size(), 9U);
    EXPECT_REFUSED(call(critters::create_near, "coin", map, Cell{20, 20}), "unknown_prototype");
}

TEST_F(Standing, OnlyAConsciousCritterIsAble) {
    open();
    const Entity one = walker({3, 10});
    const auto acting = [&] {
        return failure_message(
            [&] { world->run([&](Job& job) { critters::expect_able(job.entity(one.id())); }); });
    };
    EXPECT_EQ(acting(), "");
    call(critters::set_condition, one, critters::Condition::knocked_out);
    EXPECT_MENTIONS(acting(), "is knocked out");
    call(critters::set_condition, one, critters::Condition::dead);
    EXPECT_MENTIONS(acting(), "is dead");
    EXPECT_REFUSED(call(critters::set_condition, map, critters::Condition::dead), "wrong_type");
}

}  // namespace
}  // namespace strake::testing
