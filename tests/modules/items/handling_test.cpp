// What players may do with items.
#include <strake/api/content/custom.hpp>

#include "market.hpp"

namespace strake::testing {
namespace {

using Handling = Market;

TEST_F(Handling, DropsMergeOnTheSameCellOnly) {
    call(maps::watch, bob, true);
    const Entity purse = call(items::create, "coin", call(items::create, "pack", ann), 9);
    const Entity pile = call(items::drop, ann, purse, 2);
    EXPECT_EQ(cell_of(pile), cell_of(ann));
    EXPECT_EQ(call(items::drop, ann, purse, 3), pile);
    EXPECT_EQ(get(pile, items::stack), 5);
    call(maps::step, ann, Cell{19, 20});
    EXPECT_EQ(call(items::drop, ann, purse), purse);
    EXPECT_EQ(members(bob, maps::sees), (std::vector{ann, purse, pile}));
}

TEST_F(Handling, APlayerReachesOnlyWhatIsTheirsOrAtTheirFeet) {
    const Entity purse = call(items::create, "coin", ann, 9);
    const Entity onlooker = walker({22, 20});
    call(maps::watch, onlooker, true);
    EXPECT_REFUSED(call(items::pick_up, onlooker, ann), "wrong_type");
    call(items::drop, ann, purse);
    EXPECT_REFUSED(call(items::drop, ann, purse), "not_yours");
    EXPECT_REFUSED(call(items::pick_up, onlooker, purse), "too_far");
    // He does not watch.
    call(items::pick_up, bob, purse);
    EXPECT_EQ(coins(bob), 9);
}

TEST_F(Handling, RefusalsTellNothingOfWhatIsOutOfSight) {
    call(maps::watch, ann, true);
    const Entity elsewhere = call(maps::create, "yard");
    const Entity own = make("coin", ann);
    const Entity own_pack = make("pack", ann);
    const Entity locked = make_at("chest", {20, 21});
    meddle("opening", "refuse", locked);
    for (const Entity hidden :
         {make_at("coin", {40, 20}), call(items::create, "coin", elsewhere, 1, Cell{20, 20}),
          elsewhere, make("coin", bob), make("pack", bob), make("coin", locked),
          make("coin", make_at("chest", {23, 20})), make("coin", make_at("sword", {20, 20})),
          make_at("trap", {20, 20}), walker({40, 20}), call(content::create, "blessing", bob),
          Entity{STRAKE_WORLD_ID}, Entity{999'999}}) {
        const std::vector<std::function<void()>> attempts{[&] { call(items::pick_up, ann, hidden, 0); },
                                                          [&] { call(items::drop, ann, hidden); },
                                                          [&] { call(items::equip, ann, hidden, "foot"); },
                                                          [&] { call(items::put, ann, hidden, own_pack); },
                                                          [&] { call(items::put, ann, own, hidden); },
                                                          [&] { call(items::look, ann, hidden); }};
        for (const auto& attempt : attempts) {
            EXPECT_EQ(refusal_code(attempt), "unseen");
            EXPECT_EQ(failure_message(attempt),
                      cat("you neither see nor carry entity ", hidden.id()));
        }
    }
}

TEST_F(Handling, ADropDoesNotRevealAHiddenPile) {
    const Entity hidden = make_at("trap", {20, 20});
    EXPECT_NE(call(items::drop, ann, make("trap", ann)), hidden);
    EXPECT_REFUSED(call(items::pick_up, ann, hidden), "unseen");
}

TEST_F(Handling, ADropReachesTheNextCellOnly) {
    const Entity purse = make("coin", ann, 9);
    EXPECT_EQ(cell_of(call(items::drop, ann, purse, 1, Cell{19, 19})), (Cell{19, 19}));
    for (const Cell far : {Cell{22, 20}, Cell{-1, -1}, Cell{INT32_MAX, INT32_MIN}}) {
        EXPECT_REFUSED(call(items::drop, ann, purse, 1, far), "too_far");
    }
}

TEST_F(Handling, NothingIsReachedBetweenTwoWallsThatTouchAtACorner) {
    call(maps::place, ann, map, Cell{58, 38});
    call(maps::watch, ann, true);
    const Entity purse = make("coin", ann, 9);
    const Entity pile = make_at("coin", {59, 39});
    const Entity chest = make_at("chest", {59, 39});
    EXPECT_REFUSED(call(items::pick_up, ann, pile), "too_far");
    EXPECT_REFUSED(call(items::look, ann, chest), "too_far");
    EXPECT_REFUSED(call(items::put, ann, purse, chest), "too_far");
    EXPECT_REFUSED(call(items::pick_up, ann, make("coin", chest)), "unseen");
    EXPECT_REFUSED(call(items::drop, ann, purse, 1, Cell{59, 39}), "blocked");
    // Past the corner of one wall.
    call(maps::place, ann, map, Cell{9, 4});
    EXPECT_EQ(call(items::pick_up, ann, call(items::drop, ann, purse, 1, Cell{10, 5})), purse);
}

TEST_F(Handling, NothingIsPassedThroughAWallOrAClosedDoor) {
    const Entity door = make_at("door", {19, 20});
    const Entity torch = make("torch", ann);
    EXPECT_REFUSED(call(items::drop, ann, torch, 1, Cell{19, 20}), "blocked");
    call(maps::set_open, door, true);
    call(items::pick_up, ann, call(items::drop, ann, torch, 1, Cell{19, 20}));
    call(maps::place, ann, map, Cell{9, 2});
    EXPECT_REFUSED(call(items::drop, ann, torch, 1, Cell{10, 2}), "blocked");
}

TEST_F(Handling, WhatBlocksOrHangsOnAWallIsItselfReached) {
    call(maps::place, ann, map, Cell{9, 2});
    EXPECT_EQ(place_of(call(items::pick_up, ann, make_at("torch", {10, 1}))), place(ann));
    for (const Entity chest : {make_at("locker", {10, 2}), make_at("wagon", {6, 3})}) {
        EXPECT_EQ(place_of(call(items::pick_up, ann, make("sword", chest))), place(ann));
    }
}

TEST_F(Handling, AChestWithinReachIsFilledListedAndEmptied) {
    call(maps::watch, ann, true);
    const Entity chest = make_at("chest", {21, 20});
    const Entity stored = call(items::put, ann, make("coin", ann, 9), chest, 4);
    const std::string listed = cat(R"([{"count":4,"item":)", stored.id(), R"(,"proto":"coin"}])");
    EXPECT_EQ(to_json(world->admin("items.look", {{"actor", bob.id()}, {"container", chest.id()}})),
              listed);
    call(items::pick_up, bob, stored, 3);
    EXPECT_EQ(coins(bob), 3);
    EXPECT_REFUSED(call(items::pick_up, ann, chest), "fixed");
    EXPECT_REFUSED(call(items::drop, ann, stored), "not_yours");
    call(maps::place, ann, map, Cell{18, 20});
    EXPECT_REFUSED(call(items::look, ann, chest), "too_far");
    meddle("opening", "refuse");
    EXPECT_REFUSED(call(items::look, bob, chest), "vetoed");
}

TEST_F(Handling, ALongListComesInPages) {
    const Entity chest = make_at("chest", {21, 20});
    call(items::add, chest, "sword", std::int64_t{items::max_listed} + 1);
    const std::vector<items::Listed> page = call(items::look, ann, chest);
    ASSERT_EQ(page.size(), items::max_listed);
    EXPECT_EQ(call(items::look, ann, chest, page.back().item.id()).size(), 1U);
}

TEST_F(Handling, OnlyAContainerOpens) {
    const Entity sword = make("sword", ann);
    const Entity inlay = make("coin", sword);
    EXPECT_REFUSED(call(items::drop, ann, inlay), "not_container");
    EXPECT_REFUSED(call(items::put, ann, make("coin", ann), sword), "not_container");
    const Entity pack = make("pack", ann);
    EXPECT_REFUSED(call(items::put, ann, pack, pack), "holds_itself");
}

TEST_F(Handling, EquippingTakesFromABagAndCannotDisplaceWhatIsFixed) {
    const Entity pike = call(items::equip, ann, make("pike", ann), "hand");
    const Entity sword = call(items::equip, ann, make("sword", make("pack", ann)), "hand");
    EXPECT_EQ(place_of(sword), place(ann, "hand"));
    EXPECT_EQ(place_of(pike), place(ann));
    const Entity curse = set_slot(make("curse", ann), "hand");
    EXPECT_REFUSED(call(items::equip, ann, pike, "hand"), "fixed");
    EXPECT_REFUSED(call(items::equip, ann, curse), "fixed");
}

TEST_F(Handling, AGameCanForbidPlayersWhatItMayDoItself) {
    const Entity purse = make("coin", ann, 9);
    meddle("handling", "refuse");
    EXPECT_REFUSED(call(items::drop, ann, purse), "vetoed");
    EXPECT_EQ(place_of(move(purse, bob)), place(bob));
}

}  // namespace
}  // namespace strake::testing
