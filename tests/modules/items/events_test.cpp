// The checks, hooks and notices of items, and subscribers that interfere.
#include <gmock/gmock.h>

#include "market.hpp"

namespace strake::testing {
namespace {

using ::testing::ElementsAre;

class ItemEvents : public Market {
public:
    static std::string hears(Entity holder, std::string_view what, std::string_view from,
                             std::string_view to) {
        return cat(holder.id(), " hears ", what, " ", from, " > ", to);
    }
};

TEST_F(ItemEvents, FollowAStackFromCreationToDestruction) {
    const Entity purse = make("coin", ann, 9);
    EXPECT_THAT(heard(),
                ElementsAre(cat("init ", purse.id()), hears(ann, "9 coin", "-", place(ann))));
    const Entity part = move(purse, bob, 4);
    EXPECT_THAT(heard(), ElementsAre(cat("init ", part.id(), " from ", purse.id()),
                                     hears(ann, "4 coin", place(ann), place(bob)),
                                     hears(bob, "4 coin", place(ann), place(bob))));
    move(purse, bob);
    EXPECT_THAT(heard(), ElementsAre(cat("finish ", purse.id(), " of 0"),
                                     hears(ann, "5 coin", place(ann), place(bob)),
                                     hears(bob, "5 coin", place(ann), place(bob))));
    move(part, map);
    heard();
    destroy(part);
    EXPECT_THAT(heard(), ElementsAre(cat("finish ", part.id(), " of 9"),
                                     hears(map, "9 coin", place(map), "-")));
    const std::vector<std::string> history = world->run([](Job& job) {
        std::vector<std::string> lines;
        for (const items::Change& change : job.world().get(meddler::changes)) {
            lines.emplace_back() = cat(to_value(change.cause).as_text(), " ", change.count);
        }
        return lines;
    });
    EXPECT_THAT(history, ElementsAre("created 9", "split 4", "merged 5", "moved 9", "destroyed 9"));
}

TEST_F(ItemEvents, ChecksVetoAndLoseNothing) {
    const Entity purse = make("coin", ann, 9);
    meddle("creating", "refuse");
    EXPECT_REFUSED(make("coin", ann), "vetoed");
    meddle("moving", "refuse");
    EXPECT_REFUSED(move(purse, bob, 1), "vetoed");
    EXPECT_REFUSED(set_slot(purse, "belt"), "vetoed");
    EXPECT_REFUSED(call(items::split, purse, 1), "vetoed");
    meddle("taking", "refuse");
    EXPECT_REFUSED(call(items::take, ann, "coin", 1), "vetoed");
    meddle("finish", "throw");
    EXPECT_THROW(call(items::destroy, purse), Fault);
    EXPECT_EQ(coins(ann), 9);
}

TEST_F(ItemEvents, AnOwnerThatIsBeingDestroyedHearsOfNoMove) {
    const Entity pack = make("pack", ann);
    const Entity purse = make("coin", pack, 3);
    const Entity sword = set_slot(make("sword", ann), "hand");
    meddle("entities.finish", "move", sword, bob);
    heard();
    destroy(ann);
    EXPECT_THAT(heard(),
                ElementsAre(cat("finish ", pack.id(), " of 1"), cat("finish ", purse.id(), " of 3"),
                            hears(bob, "1 sword", place(ann, "hand"), place(bob))));
}

TEST_F(ItemEvents, NothingJoinsAnOwnerThatIsBeingDestroyed) {
    const Entity purse = make("coin", bob, 3);
    make("coin", ann);
    for (const Entity destination : {ann, make("pack", ann)}) {
        meddle("entities.finish", "move", purse, destination);
        EXPECT_REFUSED(destroy(ann), "destroying");
    }
    EXPECT_EQ(coins(bob), 3);
}

TEST_F(ItemEvents, AFinishHookMayDestroyTheItemAgain) {
    const Entity sword = make("sword", ann);
    meddle("finish", "destroy");
    heard();
    call(items::destroy, sword);
    EXPECT_THAT(heard(), ElementsAre(cat("finish ", sword.id(), " of 1"),
                                     hears(ann, "1 sword", place(ann), "-")));
}

TEST_F(ItemEvents, ASwapGivesBothNoticesWhateverTheFirstSubscriberDoes) {
    for (const std::string_view deed : {"throw", "move", "destroy"}) {
        const Entity sword = set_slot(make("sword", ann), "hand");
        const Entity pack = set_slot(make("pack", ann), "belt");
        meddle("moved", deed, pack, bob);
        heard();
        set_slot(pack, "hand");
        std::vector<std::string> notices = heard();
        std::erase_if(notices, [](const std::string& line) { return line.starts_with("finish"); });
        ASSERT_GE(notices.size(), 2U) << deed;
        EXPECT_EQ(notices[0], hears(ann, "1 sword", place(ann, "hand"), place(ann, "belt")));
        EXPECT_EQ(notices[1], hears(ann, "1 pack", place(ann, "belt"), place(ann, "hand")));
        meddle("", "");
        destroy(sword);
        if (exists(pack)) destroy(pack);
    }
}

TEST_F(ItemEvents, AHookThatSpoilsAMoveUndoesIt) {
    const Entity purse = make("coin", ann, 9);
    const Entity empty = make("pack", bob);
    const Entity full = make("pack", bob);
    make("coin", full, 1);
    struct Case {
        std::string_view event;
        std::string_view deed;
        std::optional<Entity> target;
        Entity destination;
        items::Count count;
    };
    const std::vector<Case> cases{{"init", "destroy", empty, empty, 4},
                                  {"init", "destroy", bob, empty, 4},
                                  {"init", "destroy", {}, empty, 4},
                                  {"init", "destroy", {}, map, 4},
                                  {"init", "move", {}, empty, 4},
                                  {"entities.moving", "destroy", empty, empty, {}},
                                  {"entities.moving", "destroy", {}, empty, {}},
                                  {"finish", "destroy", full, full, {}}};
    for (const Case& each : cases) {
        meddle(each.event, each.deed, each.target, ann);
        EXPECT_THAT(refusal_code([&] { move(purse, each.destination, each.count); }),
                    ::testing::AnyOf("interrupted", "unknown_entity"));
        EXPECT_EQ(get(purse, items::stack), 9);
        EXPECT_EQ(children(ann, items::type), std::vector{purse});
        EXPECT_EQ(coins(bob, true), 1);
    }
}

TEST_F(ItemEvents, ACreationWhoseInitTakesTheItemAwayIsUndone) {
    meddle("init", "move", {}, bob);
    EXPECT_REFUSED(make("sword", ann), "interrupted");
    EXPECT_REFUSED(make_at("sword", {5, 5}), "interrupted");
    EXPECT_TRUE(children(bob, items::type).empty());
}

TEST_F(ItemEvents, StacksThatInitMarksAlikeStillMerge) {
    set(Entity{STRAKE_WORLD_ID}, meddler::mark, 1);
    const Entity purse = make("coin", ann, 2);
    EXPECT_EQ(make("coin", ann, 3), purse);
    set(Entity{STRAKE_WORLD_ID}, meddler::mark, 2);
    EXPECT_NE(make("coin", ann, 1), purse);
    EXPECT_EQ(get(purse, items::stack), 5);
}

TEST_F(ItemEvents, AnotherModulesRawMoveIsToldWithItsSlot) {
    const Entity sword = make("sword", ann);
    heard();
    world->run([&](Job& job) { job.entity(sword.id()).move_to(ann, "hand"); });
    EXPECT_THAT(heard(), ElementsAre(hears(ann, "1 sword", place(ann), place(ann, "hand"))));
}

}  // namespace
}  // namespace strake::testing
