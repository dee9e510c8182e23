#include <strake/api/maps/reach.hpp>

#include "pitch.hpp"

namespace strake::testing {
namespace {

class Reach : public Pitch {
public:
    /// The refusal's code, or nothing.
    std::string reaching(Entity actor, Entity thing, std::int64_t cells = 1) {
        return refusal_code([&] {
            world->run([&](Job& job) {
                maps::expect_within_reach(job, job.entity(actor.id()), job.entity(thing.id()),
                                          cells);
            });
        });
    }
};

TEST_F(Reach, EndsAtItsDistanceAndAtWhatStopsWalking) {
    play_on(sketch({"......", ".o...."}));
    const Entity hero = watcher("hero", {2, 1});
    EXPECT_EQ(reaching(hero, hero), "");
    EXPECT_EQ(reaching(hero, put("coin", {2, 1})), "");
    EXPECT_EQ(reaching(hero, put("coin", {3, 0})), "");
    const Entity two_off = put("coin", {4, 1});
    EXPECT_EQ(reaching(hero, two_off), "too_far");
    EXPECT_EQ(reaching(hero, two_off, 2), "");
    EXPECT_EQ(reaching(hero, put("coin", {0, 1}), 2), "too_far");
    EXPECT_EQ(reaching(hero, put("crate", {3, 1})), "");
    EXPECT_EQ(reaching(hero, two_off, 2), "too_far");
}

TEST_F(Reach, TellsNothingOfWhatTheActorCannotSee) {
    play_on(sketch({"..#.........."}));
    const Entity hero = watcher("hero", {1, 0});
    const Entity guard = put("guard", {0, 0});
    const Entity behind_the_wall = put("coin", {3, 0});
    const Entity elsewhere = put("coin", {1, 0}, call(maps::find, "yard"));
    EXPECT_EQ(reaching(hero, behind_the_wall, 5), "unseen");
    EXPECT_EQ(reaching(hero, elsewhere), "unseen");
    // It does not watch, so it knows of all that lies openly on its own map.
    EXPECT_EQ(reaching(guard, behind_the_wall, 5), "too_far");
    EXPECT_EQ(reaching(guard, elsewhere), "unseen");
    EXPECT_EQ(reaching(guard, put("thief", {1, 0})), "unseen");
}

}  // namespace
}  // namespace strake::testing
