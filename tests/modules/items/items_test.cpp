#include <random>

#include "modules/maps/yard.hpp"

namespace strake::testing {
namespace {

class Items : public Yard {
public:
    void SetUp() override {
        start();
        ann = walker({20, 20});
        bob = walker({21, 21});
    }
    std::int64_t coins(Entity holder) { return call(items::count, holder, "coin"); }

    Entity ann;
    Entity bob;
};

TEST_F(Items, StacksSplitAndMerge) {
    const Entity purse = call(items::create, "coin", ann, 7);
    EXPECT_EQ(call(items::create, "coin", ann, 3), purse);
    const Entity part = call(items::move, purse, bob, 4);
    EXPECT_NE(part, purse);
    EXPECT_EQ(coins(ann), 6);
    EXPECT_EQ(call(items::move, purse, ann, 2), purse);
    EXPECT_EQ(call(items::move, purse, bob), part);
    EXPECT_FALSE(exists(purse));
    EXPECT_EQ(coins(ann), 0);
    EXPECT_EQ(coins(bob), 10);
}

TEST_F(Items, BadCountsAreRefusedAndLoseNothing) {
    const Entity purse = call(items::create, "coin", ann, 5);
    for (const std::int64_t count : {std::int64_t{0}, std::int64_t{-1}, INT64_MIN}) {
        EXPECT_REFUSED(call(items::create, "coin", ann, count), "bad_count");
        EXPECT_REFUSED(call(items::move, purse, bob, count), "bad_count");
        EXPECT_REFUSED(call(items::give, ann, bob, "coin", count), "bad_count");
        EXPECT_REFUSED(call(items::drop, ann, purse, count), "bad_count");
    }
    EXPECT_REFUSED(call(items::move, purse, bob, 6), "not_enough");
    EXPECT_REFUSED(call(items::give, ann, bob, "coin", 6), "not_enough");
    call(items::create, "coin", bob, INT64_MAX);
    EXPECT_REFUSED(call(items::create, "coin", bob), "too_many");
    EXPECT_REFUSED(call(items::move, purse, bob, 1), "too_many");
    EXPECT_EQ(coins(ann), 5);
    EXPECT_EQ(coins(bob), INT64_MAX);
}

TEST_F(Items, NameTheNearestPrototype) {
    EXPECT_MENTIONS(failure_message([&] { call(items::create, "con", ann); }), "'coin'?");
    EXPECT_REFUSED(call(items::count, ann, "walker"), "unknown_prototype");
    EXPECT_REFUSED(call(items::move, bob, ann), "wrong_type");
}

TEST_F(Items, WhatDoesNotStackStaysSingle) {
    EXPECT_REFUSED(call(items::create, "bag", ann, 2), "not_stackable");
    for (int i = 0; i < 3; ++i) call(items::create, "bag", ann);
    call(items::give, ann, bob, "bag", 2);
    EXPECT_EQ(children(bob, items::type).size(), 2U);
    EXPECT_EQ(call(items::count, ann, "bag"), 1);
}

TEST_F(Items, OwnValuesSurviveASplitAndPreventAMerge) {
    folder.write("content/gem.yaml", "gem: {type: item}");
    world->reload("content");
    const Entity odd = call(items::create, "gem", ann);
    set(odd, items::stackable, true);
    set(odd, items::stack, 5);
    const Entity plain = call(items::create, "gem", bob);
    const Entity part = call(items::move, odd, bob, 2);
    EXPECT_NE(part, plain);
    EXPECT_TRUE(get(part, items::stackable));
    EXPECT_EQ(call(items::move, odd, bob), part);
}

TEST_F(Items, GoNeitherIntoThemselvesNorIntoAStack) {
    const Entity outer = call(items::create, "bag", ann);
    const Entity inner = call(items::create, "bag", outer);
    const Entity purse = call(items::create, "coin", ann, 5);
    EXPECT_REFUSED(call(items::move, outer, outer), "holds_itself");
    EXPECT_REFUSED(call(items::move, outer, inner), "holds_itself");
    EXPECT_REFUSED(call(items::move, purse, purse, 2), "holds_itself");
    EXPECT_REFUSED(call(items::move, inner, purse), "bad_holder");
}

TEST_F(Items, LieOnACellOfAMapUntilTheyLeaveIt) {
    const Entity pile = call(items::create, "coin", map, 5);
    EXPECT_EQ(call(maps::near, map, cell_of(pile), 0), std::vector{pile});
    call(items::move, pile, ann);
    EXPECT_FALSE(get(pile, maps::position));
    EXPECT_TRUE(get(call(items::move, pile, map, 2), maps::position));
    EXPECT_EQ(coins(map), 2);
}

TEST_F(Items, DropsMergeOnTheSameCellOnly) {
    call(maps::watch, bob, true);
    const Entity purse = call(items::create, "coin", call(items::create, "bag", ann), 9);
    const Entity pile = call(items::drop, ann, purse, 2);
    EXPECT_EQ(cell_of(pile), cell_of(ann));
    EXPECT_EQ(call(items::drop, ann, purse, 3), pile);
    EXPECT_EQ(get(pile, items::stack), 5);
    call(maps::step, ann, Cell{19, 20});
    EXPECT_EQ(call(items::drop, ann, purse), purse);
    EXPECT_EQ(members(bob, maps::sees), (std::vector{ann, purse, pile}));
}

TEST_F(Items, APlayerReachesOnlyWhatIsTheirsOrAtTheirFeet) {
    const Entity purse = call(items::create, "coin", ann, 9);
    const Entity onlooker = walker({22, 20});
    call(maps::watch, onlooker, true);
    EXPECT_REFUSED(call(items::pick_up, ann, purse), "too_far");
    EXPECT_REFUSED(call(items::pick_up, onlooker, ann), "wrong_type");
    call(items::drop, ann, purse);
    EXPECT_REFUSED(call(items::drop, ann, purse), "not_yours");
    EXPECT_REFUSED(call(items::pick_up, onlooker, purse), "too_far");
    // He does not watch.
    call(items::pick_up, bob, purse);
    EXPECT_EQ(coins(bob), 9);
}

TEST_F(Items, RefusalsTellNothingOfWhatIsOutOfSight) {
    call(maps::watch, ann, true);
    const auto coin_at = [&](Entity on, Cell at) {
        const Entity coin = call(items::create, "coin", on);
        call(maps::place, coin, on, at);
        return coin;
    };
    const Entity elsewhere = call(maps::create, "yard");
    for (const Entity hidden :
         {coin_at(map, {40, 20}), coin_at(elsewhere, {20, 20}), elsewhere,
          call(items::create, "coin", bob), walker({40, 20}), Entity{999'999}}) {
        const std::string message = cat("you neither see nor carry entity ", hidden.id());
        EXPECT_REFUSED(call(items::pick_up, ann, hidden), "unseen");
        EXPECT_REFUSED(call(items::drop, ann, hidden), "unseen");
        EXPECT_EQ(failure_message([&] { call(items::pick_up, ann, hidden); }), message);
        EXPECT_EQ(failure_message([&] { call(items::drop, ann, hidden); }), message);
    }
}

TEST_F(Items, CannotBeGivenToTheGiver) {
    call(items::create, "coin", ann, 5);
    EXPECT_REFUSED(call(items::give, ann, ann, "coin", 5), "same_holder");
}

std::int64_t total_of(Job& job, std::string_view proto) {
    std::int64_t total = 0;
    for (const Entity item : job.list(items::type)) {
        EXPECT_GT(item.get(items::stack), 0);
        EXPECT_EQ(item.get(maps::cell).has_value(), item.holder().value_or(item).is(maps::type));
        if (item.proto() == Name{proto}) total += item.get(items::stack);
    }
    return total;
}

/// The same seed gives the same choices, should the job run again.
void shuffle_once(Job& job, std::vector<Entity> holders, std::mt19937::result_type seed) {
    std::mt19937 random{seed};
    const auto any = [&](const std::vector<Entity>& all) { return all[random() % all.size()]; };
    const std::vector<Entity> all = job.list(items::type);
    const Entity actor = holders[random() % 2];
    holders.push_back(any(all));
    const auto amount = static_cast<std::int64_t>(random() % 12) - 1;
    const auto count = random() % 3 == 0 ? std::nullopt : std::optional{amount};
    const auto action = random() % 4;
    if (action == 0) job.call(items::move, any(all), any(holders), count);
    if (action == 1) job.call(items::give, any(holders), any(holders), "coin", amount);
    if (action == 2) job.call(items::drop, actor, any(all), count);
    if (action == 3) job.call(items::pick_up, actor, any(all));
    if (random() % 8 == 0) refuse("undone", "on purpose");
}

TEST_F(Items, AreConservedThroughRandomMovesSwapsAndRestarts) {
    start("  persistence:\n");
    const std::vector holders{walker({5, 5}), walker({5, 6}), map};
    for (const Entity holder : holders) {
        call(items::create, "coin", holder, 100);
        call(items::create, "bag", holder);
    }
    int done = 0;
    for (unsigned seed = 1; seed <= 900 && !HasFailure(); ++seed) {
        const auto shuffle = [&](Job& job) { shuffle_once(job, holders, seed); };
        if (refusal_code([&] { world->run(shuffle); }).empty()) ++done;
        if (seed % 250 == 0) world->reload("items");
        if (seed % 400 == 0) start("  persistence:\n");
        world->run([&](Job& job) {
            EXPECT_EQ(total_of(job, "coin"), 300) << seed;
            EXPECT_EQ(total_of(job, "bag"), 3) << seed;
        });
    }
    EXPECT_GT(done, 150);
}

}  // namespace
}  // namespace strake::testing
