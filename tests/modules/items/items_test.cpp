#include <strake/api/content/custom.hpp>

#include "market.hpp"

namespace strake::testing {
namespace {

using Items = Market;
using Slots = Market;
using Trade = Market;
using Offers = std::vector<items::Offer>;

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
        EXPECT_REFUSED(call(items::split, purse, count), "bad_count");
        EXPECT_REFUSED(call(items::destroy, purse, count), "bad_count");
        EXPECT_REFUSED(call(items::add, ann, "bag", count), "bad_count");
        EXPECT_REFUSED(call(items::take, ann, "coin", count), "bad_count");
        EXPECT_REFUSED(call(items::trade, ann, Offers{{purse, count}}, bob, Offers{}), "bad_count");
    }
    EXPECT_REFUSED(call(items::set_count, ann, "coin", -1), "bad_count");
    EXPECT_REFUSED(call(items::split, purse, 5), "bad_count");
    EXPECT_REFUSED(call(items::take, ann, "coin", 6), "not_enough");
    EXPECT_REFUSED(call(items::add, ann, "bag", items::max_added_singles + 1), "too_many");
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

TEST_F(Items, CannotBeGivenToTheGiver) {
    call(items::create, "coin", ann, 5);
    EXPECT_REFUSED(call(items::give, ann, ann, "coin", 5), "same_holder");
}

TEST_F(Items, SplitInPlaceAndMergeAgain) {
    const Entity purse = make("coin", ann, 9);
    const Entity part = call(items::split, purse, 4);
    EXPECT_EQ(get(part, items::stack), 4);
    EXPECT_EQ(children(ann, items::type), (std::vector{purse, part}));
    EXPECT_EQ(move(part, ann), purse);
    EXPECT_EQ(get(purse, items::stack), 9);
}

TEST_F(Items, GoToAChosenCellAndMergeThere) {
    const Entity pile = make_at("coin", {30, 30}, 5);
    EXPECT_EQ(make_at("coin", {30, 30}, 1), pile);
    const Entity part = call(items::move, pile, map, 2, Cell{31, 30});
    EXPECT_EQ(cell_of(part), (Cell{31, 30}));
    EXPECT_EQ(call(items::move, part, map, std::nullopt, Cell{32, 30}), part);
    EXPECT_REFUSED(call(items::move, part, map, 1, Cell{10, 0}), "blocked");
    EXPECT_REFUSED(call(items::move, part, ann, 1, Cell{1, 1}), "bad_holder");
    EXPECT_EQ(call(items::move, part, map, std::nullopt, Cell{30, 30}), pile);
    EXPECT_EQ(get(pile, items::stack), 6);
}

TEST_F(Items, MoveBetweenMapsCustomEntitiesAndTheWorld) {
    const Entity purse = make("coin", ann, 5);
    for (const Entity holder : {call(maps::create, "yard"), call(content::create, "blessing"),
                                Entity{STRAKE_WORLD_ID}, make("pack", map), bob}) {
        EXPECT_EQ(move(purse, holder), purse);
        EXPECT_EQ(coins(holder), 5);
    }
}

TEST_F(Items, AStackWithACustomEntityIsNotMergedAway) {
    const Entity purse = make("coin", ann, 5);
    const Entity blessing = call(content::create, "blessing", purse);
    make("coin", bob, 1);
    EXPECT_EQ(move(purse, bob), purse);
    EXPECT_TRUE(exists(blessing));
}

TEST_F(Items, NestNoDeeperThanTheLimitByAnyRoad) {
    world->admin("modules.configure",
                 {{"name", "items"}, {"settings", Value::map({{"max_depth", 3}})}});
    const Entity first = make("pack", ann);
    const Entity second = make("pack", first);
    const Entity third = make("pack", second);
    const Entity full = make("pack", bob);
    const Entity purse = make("coin", full, 5);
    const auto raw_move = [&](Entity item, Entity holder) {
        world->run([&](Job& job) { job.entity(item.id()).move_to(holder); });
    };
    EXPECT_REFUSED(make("coin", third), "too_deep");
    EXPECT_REFUSED(move(purse, third, 1), "too_deep");
    EXPECT_REFUSED(move(full, second), "too_deep");
    EXPECT_REFUSED(raw_move(full, second), "too_deep");
    EXPECT_REFUSED(raw_move(first, third), "holds_itself");
    EXPECT_REFUSED(raw_move(third, purse), "bad_holder");
    raw_move(full, first);
    EXPECT_EQ(coins(ann), 0);
    EXPECT_EQ(coins(ann, true), 5);

    world->admin("modules.configure",
                 {{"name", "items"}, {"settings", Value::map({{"max_depth", 1}})}});
    move(first, bob);
    EXPECT_EQ(coins(bob, true), 5);
}

TEST_F(Items, AreAddedTakenAndSetByCount) {
    for (const std::string_view proto : {"coin", "sword"}) {
        call(items::add, ann, proto, 5);
        call(items::take, ann, proto, 2);
        EXPECT_EQ(call(items::count, ann, proto), 3);
        for (const std::int64_t wanted : {7, 7, 1, 0}) {
            call(items::set_count, ann, proto, wanted);
            EXPECT_EQ(call(items::count, ann, proto), wanted);
        }
    }
    EXPECT_TRUE(children(ann, items::type).empty());
}

TEST_F(Items, TakingSparesFullBagsAndSlotsWhileItCan) {
    const Entity full = make("pack", ann);
    make("coin", full);
    const Entity worn = set_slot(make("pack", ann), "belt");
    make("pack", ann);
    call(items::take, ann, "pack", 1);
    EXPECT_EQ(children(ann, items::type), (std::vector{full, worn}));
    call(items::take, ann, "pack", 1);
    EXPECT_EQ(children(ann, items::type), std::vector{full});
}

TEST_F(Items, AreDestroyedInPartOrWithAllThatTheyHold) {
    const Entity pack = make("pack", ann);
    const Entity purse = make("coin", pack, 5);
    call(items::destroy, purse, 2);
    EXPECT_EQ(coins(pack), 3);
    call(items::destroy, pack);
    EXPECT_FALSE(exists(purse));
    EXPECT_REFUSED(call(items::destroy, ann), "wrong_type");
}

TEST_F(Items, StockWhatAMapSpawns) {
    world->run([&](Job& job) {
        job.raise(maps::stocking, job.entity(ann.id()), "sword", 2, "");
        job.raise(maps::stocking, job.entity(ann.id()), "coin", 7, "belt");
    });
    const std::vector<Entity> held = children(ann, items::type);
    ASSERT_EQ(held.size(), 3U);
    EXPECT_EQ(place_of(held[2]), place(ann, "belt"));
    EXPECT_EQ(coins(ann), 7);
}

TEST_F(Slots, HoldOneStackThatFits) {
    const Entity sword = call(items::create, "sword", ann, 1, std::nullopt, "hand");
    const Entity pike = make("pike", bob);
    EXPECT_REFUSED(call(items::move, pike, ann, 1, std::nullopt, "hand"), "slot_taken");
    EXPECT_REFUSED(call(items::create, "coin", ann, 1, std::nullopt, "hand"), "slot_taken");
    EXPECT_REFUSED(set_slot(sword, "head"), "wrong_slot");
    EXPECT_REFUSED(set_slot(make("coin", ann), "foot"), "unknown_slot");
    EXPECT_EQ(place_of(sword), place(ann, "hand"));
    EXPECT_EQ(place_of(move(sword, bob)), place(bob));
}

TEST_F(Slots, SwapOrElseSetTheDisplacedItemLoose) {
    const Entity pike = set_slot(make("pike", ann), "hand");
    const Entity sword = set_slot(make("sword", ann), "belt");
    set_slot(sword, "hand");
    EXPECT_EQ(place_of(pike), place(ann));
    set_slot(set_slot(make("pack", ann), "belt"), "hand");
    EXPECT_EQ(place_of(sword), place(ann, "belt"));
}

TEST_F(Slots, KeepAStackApartUntilALikeOneJoinsIt) {
    const Entity worn = set_slot(make("coin", ann, 5), "belt");
    const Entity loose = make("coin", ann, 2);
    EXPECT_NE(loose, worn);
    EXPECT_EQ(set_slot(loose, "belt"), worn);
    const Entity more = make("coin", ann, 1);
    EXPECT_EQ(set_slot(worn, std::nullopt), more);
    EXPECT_EQ(get(more, items::stack), 8);
}

TEST_F(Slots, ShowAnItemOnlyIfPublic) {
    const Entity sword = make("sword", ann);
    for (const std::string_view slot : {"hand", "belt", ""}) {
        set_slot(sword, slot);
        EXPECT_EQ(world->run([&](Job& job) { return items::is_shown(job.entity(sword.id())); }),
                  slot == "hand");
    }
}

TEST_F(Trade, GivesWhatWasOfferedThoughStacksMergeOnTheWay) {
    const Entity sword = set_slot(make("sword", ann), "hand");
    const Entity few = make("coin", make("pack", ann), 3);
    const Entity many = make("coin", bob, 10);
    call(items::trade, ann, Offers{{sword}, {few, 2}}, bob, Offers{{many}});
    EXPECT_EQ(place_of(sword), place(bob));
    EXPECT_EQ(coins(ann, true), 11);
    EXPECT_EQ(coins(bob), 2);
}

TEST_F(Trade, IsAllOrNothing) {
    const Entity pack = make("pack", ann);
    const Entity packed = make("coin", pack, 3);
    const Entity sword = make("sword", bob);
    const auto trade = [&](const Offers& first, const Offers& second) {
        return refusal_code([&] { call(items::trade, ann, first, bob, second); });
    };
    EXPECT_EQ(trade({{pack}}, {{sword, 2}}), "not_enough");
    EXPECT_EQ(trade({{pack}}, {{pack}}), "not_yours");
    EXPECT_EQ(trade({{packed, 2}, {packed, 2}}, {}), "bad_offer");
    EXPECT_EQ(trade({{packed}, {pack}}, {}), "bad_offer");
    EXPECT_EQ(trade(Offers(items::max_offers + 1, {pack}), {}), "bad_offer");
    EXPECT_REFUSED(call(items::trade, ann, Offers{}, pack, Offers{{packed}}), "same_holder");
    meddle("moving", "refuse", sword);
    EXPECT_EQ(trade({{pack}}, {{sword}}), "vetoed");
    meddle("entities.moving", "destroy", sword);
    EXPECT_EQ(trade({{pack}}, {{sword}}), "interrupted");
    EXPECT_EQ(place_of(pack), place(ann));
    EXPECT_EQ(place_of(sword), place(bob));
}

}  // namespace
}  // namespace strake::testing
