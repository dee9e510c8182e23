#include <strake/api/storage.hpp>

#include "pitch.hpp"

namespace strake::testing {
namespace {

class Riders : public Pitch {
public:
    /// `c` rides on `b`, which rides on the walking `a`.
    void mount(std::string_view more_modules = "") {
        a = start_walking(more_modules);
        b = named("b", {30, 30});
        c = named("c", {3, 10});
        call(critters::attach, c, b);
        call(critters::attach, b, a);
        diary();
    }

    Entity a;
    Entity b;
    Entity c;
};

TEST_F(Riders, AttachingEndsTheRidersWalkAndItCannotStartAnother) {
    a = start_walking();
    b = walker({3, 10});
    call(critters::attach, a, b);
    EXPECT_EQ(diary(), (Lines{"a ended: attached", "a picked up"}));
    EXPECT_EQ(call(critters::approach, a, std::vector<Cell>{{9, 9}}), critters::Outcome::carried);
    expect_resting(a, {3, 10});
}

TEST_F(Riders, TakeEveryStepAndShowTheCarriersPlanButSpringNoTrap) {
    mount();
    for (const Entity one : {a, b, c}) set(one, maps::blocks_walking, true);
    EXPECT_EQ(plan_of(c), plan_of(a));
    EXPECT_FALSE(call(critters::stop, b));
    world->advance(100ms);
    EXPECT_EQ(diary(), (Lines{"a [4, 10]", "b [4, 10]", "c [4, 10]"}));
    lay_trap("stop", {6, 10});
    world->advance(1s);
    for (const Entity one : {a, b, c}) expect_resting(one, {6, 10}, {-500, 0});
}

TEST_F(Riders, StayWhereTheyAreSetDown) {
    mount();
    call(critters::detach, b);
    EXPECT_EQ(diary(), Lines{"b set down"});
    expect_resting(b, {3, 10}, {200, 0});
    expect_resting(c, {3, 10}, {200, 0});
    EXPECT_EQ(cell_of(a), (Cell{20, 10}));
    EXPECT_FALSE(get(b, maps::carried));
    EXPECT_TRUE(walk(b, {0, 10}));
}

TEST_F(Riders, ComeAlongOnTransfersAndThroughGroups) {
    mount();
    const Entity other = call(maps::create, "yard");
    call(critters::transfer, a, other, Cell{7, 7});
    EXPECT_EQ(children(other, critters::type), (std::vector{a, b, c}));
    expect_resting(c, {7, 7});
    const Entity party = call(critters::travel, a);
    EXPECT_EQ(children(party, critters::type), (std::vector{a, b, c}));
    call(critters::lead, c);
    call(critters::enter, party, map, Cell{1, 1});
    for (const Entity one : {a, b, c}) expect_resting(one, {1, 1});
    EXPECT_EQ(get(c, critters::carrier), b);
    EXPECT_EQ(get(b, critters::carrier), a);
}

TEST_F(Riders, ComeAlongThroughAWarp) {
    folder.write("yard.tmx", tmx_from(yard_rows(), R"(
<object class='warp' x='50' y='100' width='10' height='10'><properties>
<property name='dest_map' value='yard'/>
<property name='dest_x' value='40'/><property name='dest_y' value='30'/>
</properties></object>)"));
    mount();
    fall_behind(a, 1s);
    for (const Entity one : {a, b, c}) expect_resting(one, {40, 30});
    EXPECT_EQ(get(b, critters::carrier), a);
}

TEST_F(Riders, AreSetDownWhenTheCarrierIsDestroyedOrLogsOut) {
    for (const bool destroyed : {true, false}) {
        mount();
        if (destroyed) destroy(a);
        if (!destroyed) log_out(a);
        EXPECT_FALSE(get(b, critters::carrier));
        EXPECT_EQ(get(c, critters::carrier), b);
        EXPECT_EQ(holder_of(c), map);
        EXPECT_FALSE(get(c, critters::plan));
        EXPECT_TRUE(walk(b, {0, 0}));
    }
}

TEST_F(Riders, OneThatLeavesByItselfOrCannotFollowIsSetDown) {
    mount();
    call(critters::transfer, c, map, Cell{40, 30});
    EXPECT_EQ(members(b, critters::riders), std::vector<Entity>{});
    expect_resting(c, {40, 30});
    set(b, referee::forbidden, "move");
    call(critters::transfer, a, call(maps::create, "yard"));
    EXPECT_FALSE(get(b, critters::carrier));
    expect_resting(b, {20, 10});
}

TEST_F(Riders, OneThatLeavesByItselfIsNotLeftInAWall) {
    mount();
    for (const Entity where : {map, call(maps::create, "yard")}) {
        EXPECT_REFUSED(call(critters::transfer, c, where, Cell{10, 2}), "blocked");
        EXPECT_EQ(get(c, critters::carrier), b);
    }
    EXPECT_NE(call(maps::place_near, c, map, Cell{10, 2}).x, 10);
}

TEST_F(Riders, CyclesDistanceAndOverloadAreRefused) {
    mount();
    EXPECT_REFUSED(call(critters::attach, a, a), "carries_itself");
    EXPECT_REFUSED(call(critters::attach, a, c), "carries_itself");
    const Entity far = call(critters::create, "walker", call(maps::create, "yard"));
    EXPECT_REFUSED(call(critters::attach, far, a), "not_together");
    Entity top = c;
    for (std::size_t depth = 2; depth < critters::max_rider_depth; ++depth) {
        const Entity next = walker({0, 0});
        call(critters::attach, next, top);
        top = next;
    }
    EXPECT_REFUSED(call(critters::attach, walker({0, 0}), top), "too_many_riders");
    for (std::size_t count = critters::max_rider_depth; count < critters::max_riders; ++count) {
        call(critters::attach, walker({0, 0}), b);
    }
    EXPECT_REFUSED(call(critters::attach, walker({0, 0}), a), "too_many_riders");
}

TEST_F(Riders, RideOnThroughARestart) {
    mount("  persistence:\n");
    open("  persistence:\n");
    world->advance(2s);
    expect_resting(c, {20, 10});
}

TEST_F(Riders, OneThatACrashLeftBehindRejoinsAtTheNextStep) {
    mount();
    set(b, maps::cell, Cell{0, 10});
    world->advance(2s);
    expect_resting(b, {20, 10});
    expect_resting(c, {20, 10});
}

TEST_F(Riders, OneWhoseCarrierWasNotStoredWalksAgainAfterARestart) {
    open("  persistence:\n");
    const Entity dungeon = call(maps::create, "yard");
    a = call(critters::create, "walker", dungeon);
    b = call(critters::create, "walker", dungeon);
    world->run([&](Job& job) { job.entity(b.id()).set_storage_root(); });
    call(critters::attach, b, a);
    open("  persistence:\n");
    world->settle();
    EXPECT_FALSE(get(b, critters::carrier));
    call(critters::transfer, b, map, Cell{1, 1});
    EXPECT_TRUE(walk(b, {2, 2}));
}

using Groups = Pitch;

TEST_F(Groups, ATravellerLeavesItsMapAndLeadsANewGroup) {
    const Entity critter = start_walking();
    const Entity party = call(critters::travel, critter);
    EXPECT_EQ(diary(), (Lines{"a ended: transferred", "a joined", cat("a came from ", map.id())}));
    EXPECT_EQ(get(party, critters::leader), critter);
    EXPECT_FALSE(get(critter, maps::position));
    EXPECT_REFUSED(walk(critter, {1, 1}), "not_on_map");
    EXPECT_EQ(call(critters::travel, critter, party), party);
    EXPECT_EQ(diary(), Lines{});
    call(critters::transfer, critter, map);
    EXPECT_EQ(diary(), (Lines{"a leaving", cat("a came from ", party.id())}));
    EXPECT_FALSE(exists(party));
    EXPECT_REFUSED(call(critters::lead, critter), "not_in_group");
    EXPECT_REFUSED(call(critters::travel, critter, map), "wrong_type");
}

TEST_F(Groups, TheLeadPassesOnAndTheLastToGoEndsIt) {
    open();
    std::vector<Entity> folk{walker({0, 0}), walker({0, 0}), walker({0, 0}), named("d", {0, 0})};
    const Entity party = call(critters::travel, folk[0]);
    for (const Entity one : folk) call(critters::travel, one, party);
    call(critters::lead, folk[2]);
    EXPECT_NE(call(critters::travel, folk[2]), party);
    EXPECT_EQ(get(party, critters::leader), folk[0]);
    log_out(folk[0]);
    EXPECT_EQ(get(party, critters::leader), folk[1]);
    destroy(folk[1]);
    EXPECT_EQ(get(party, critters::leader), folk[3]);
    diary();
    destroy(folk[3]);
    EXPECT_EQ(diary(), (Lines{"d finish holding 0 carrying 0", "d leaving"}));
    EXPECT_FALSE(exists(party));
}

TEST_F(Groups, EnterAMapTogetherOrNotAtAll) {
    folder.write("content/more.yaml", "ox: {inherits: walker, maps.blocks_walking: true}");
    open();
    const Entity first = call(critters::create, "ox", map);
    const Entity second = call(critters::create, "ox", map);
    const Entity party = call(critters::travel, first);
    call(critters::travel, second, party);
    call(critters::lead, second);
    set(first, referee::forbidden, "move");
    EXPECT_REFUSED(call(critters::enter, party, map, Cell{20, 20}), "forbidden");
    EXPECT_EQ(children(party, critters::type).size(), 2U);
    set(first, referee::forbidden, "");
    call(critters::enter, party, map, Cell{20, 20});
    EXPECT_EQ(cell_of(second), (Cell{20, 20}));
    EXPECT_EQ(call(maps::distance, first, second), 1);
    EXPECT_FALSE(exists(party));
}

TEST_F(Groups, AFullOneTakesNobody) {
    open();
    const Entity party = call(critters::travel, walker({0, 0}));
    world->run([&](Job& job) {
        for (std::size_t size = 1; size < critters::max_group_size; ++size) {
            job.call(critters::travel, job.call(critters::create, "walker", map), party);
        }
    });
    EXPECT_REFUSED(call(critters::travel, walker({0, 0}), party), "group_full");
}

TEST_F(Groups, DestroyingOneSparesThoseWhoAreKept) {
    open();
    const Entity hero = walker({0, 0});
    const Entity mule = walker({0, 0});
    set(hero, maps::kept, true);
    const Entity party = call(critters::travel, hero);
    call(critters::travel, mule, party);
    destroy(party);
    EXPECT_FALSE(exists(mule));
    EXPECT_EQ(get(holder_of(hero).value_or(party), critters::leader), hero);
}

TEST_F(Groups, OneIsNotUnloadedWithAMemberWhoIsKept) {
    open("  persistence:\n");
    const Entity hero = walker({0, 0});
    set(hero, maps::kept, true);
    const Entity party = call(critters::travel, hero);
    EXPECT_REFUSED(call(storage::unload, party), "in_use");
    set(hero, maps::kept, false);
    call(storage::unload, party);
    EXPECT_FALSE(exists(hero));
}

TEST_F(Groups, OneWithAStoredMemberSurvivesARestart) {
    open("  persistence:\n");
    const Entity dungeon = call(maps::create, "yard");
    const Entity stored = walker({0, 0});
    const Entity party = call(critters::travel, stored);
    const Entity fleeting = call(critters::travel, call(critters::create, "walker", dungeon));
    open("  persistence:\n");
    EXPECT_EQ(children(party, critters::type), std::vector{stored});
    EXPECT_EQ(get(party, critters::leader), stored);
    EXPECT_FALSE(exists(fleeting));
}

}  // namespace
}  // namespace strake::testing
