#include "academy.hpp"

namespace academy {

TEST(Bench, WorksThroughABoundedQueue) {
    Academy game;
    Player ada{game};
    const Id desk = game.bench_for(ada);
    EXPECT_REFUSED(ada.call("research.enqueue", {desk, "pottery"}), "locked");
    ada.call("research.enqueue", {desk, "fire"});
    EXPECT_REFUSED(ada.call("research.enqueue", {desk, "fire"}), "queued");
    ada.call("research.enqueue", {desk, "rope"});
    EXPECT_REFUSED(ada.call("research.enqueue", {desk, "pottery"}), "queue_full");
    ada.call("research.dequeue", {desk, "rope"});
    EXPECT_REFUSED(ada.call("research.dequeue", {desk, "rope"}), "not_queued");
    ada.call("research.enqueue", {desk, "pottery"});
    EXPECT_EQ(ada.call("research.queue", {desk}), Value::list({"fire", "pottery"}));

    ada.call("research.study", {desk});
    game.wait(8000);
    EXPECT_TRUE(game.knows("pottery"));
    EXPECT_EQ(ada.call("research.queue", {desk}), Value::list());
    EXPECT_REFUSED(ada.call("research.enqueue", {desk, "fire"}), "known");
}

TEST(Bench, IsUpgradedForAllOfItsPriceOrNone) {
    Academy game;
    Player ada{game};
    const Id desk = game.bench_for(ada);
    EXPECT_REFUSED(ada.call("research.enqueue", {desk, "bronze"}), "low_tier");
    game.give(ada, "axle");
    game.give(ada, "coin", 9);
    EXPECT_REFUSED(ada.call("research.upgrade", {desk}), "not_enough");
    EXPECT_EQ(game.count(ada, "axle"), 1);
    game.give(ada, "coin", 3);
    EXPECT_EQ(ada.call("research.upgrade", {desk}), 2);
    EXPECT_EQ(game.count(ada, "coin"), 2);
    EXPECT_EQ(game.count(ada, "axle"), 0);
    EXPECT_REFUSED(ada.call("research.upgrade", {desk}), "top_tier");
    ada.call("research.enqueue", {desk, "bronze"});
}

TEST(Bench, SpendsNothingThatHoldsItems) {
    Academy game;
    Player ada{game};
    const Id desk = game.bench_for(ada);
    const Id axle = game.give(ada, "axle");
    const Id scrap = game.give(ada, "scrap");
    for (const Id holder : {axle, scrap}) game.console("items.create", {"pebble", holder});
    game.give(ada, "coin", 10);
    game.console("research.grant", {"north", "fire"});
    EXPECT_REFUSED(ada.call("research.upgrade", {desk}), "not_enough");
    EXPECT_REFUSED(ada.call("research.submit", {desk, "wheel"}), "not_enough");
    EXPECT_REFUSED(ada.call("research.write", {desk, "fire", scrap}), "not_empty");
}

TEST(Bench, BelongsToTheFirstFactionThatUsesIt) {
    Academy game;
    Player ada{game};
    Player bob{game};
    const Id desk = game.bench_for(ada);
    bob.stand_by(desk);
    ada.call("research.enqueue", {desk, "fire"});
    EXPECT_EQ(bob.view_of(desk).get("research.owner"), "north");
    game.enlist(bob, "south");
    EXPECT_REFUSED(bob.call("research.study", {desk}), "foreign_bench");
    EXPECT_REFUSED(bob.call("research.queue", {desk}), "foreign_bench");
    game.enlist(bob, "");
    EXPECT_REFUSED(bob.call("research.study", {desk}), "no_faction");
}

TEST(Bench, RefusesBadCalls) {
    Academy game;
    Player ada{game};
    const Id pebble = game.bench_for(ada, "pebble");
    const Id desk = game.bench_for(ada);
    EXPECT_REFUSED(ada.call("research.study", {pebble}), "not_bench");
    EXPECT_REFUSED(ada.call("research.study", {ada.id()}), "not_bench");
    EXPECT_REFUSED(ada.call("research.study", {999'999}), "unseen");
    EXPECT_REFUSED(ada.call("research.study", {desk, std::string(900, 'x')}), "unknown_node");
    EXPECT_REFUSED(ada.call("research.study", {desk, ""}), "unknown_node");
    EXPECT_REFUSED(ada.call("research.read", {999'999}), "not_yours");
    EXPECT_REFUSED(ada.call("research.read", {ada.id()}), "not_yours");
    ada.call("research.study", {desk, "fire"});
    EXPECT_ANY_THROW(ada.call("research.period_over", {5000}));
    EXPECT_ANY_THROW(ada.call("research.book_period", {desk, 5000}));
    EXPECT_EQ(game.studied("fire"), 0);
}

TEST(Roles, SayWhoMayAppointQueueAndStudy) {
    Academy game;
    Player ada{game};
    Player bob{game};
    const Id desk = game.bench_for(ada);
    bob.stand_by(desk);
    EXPECT_REFUSED(ada.call("research.appoint", {bob.id(), "none"}), "forbidden");
    game.console("research.set_role", {ada.id(), "leader"});
    ada.call("research.enqueue", {desk, "fire"});

    ada.call("research.appoint", {bob.id(), "none"});
    EXPECT_REFUSED(bob.call("research.study", {desk}), "forbidden");
    ada.call("research.appoint", {bob.id(), "researcher"});
    bob.call("research.study", {desk});
    EXPECT_REFUSED(bob.call("research.study", {desk, "rope"}), "forbidden");
    EXPECT_REFUSED(bob.call("research.upgrade", {desk}), "forbidden");
    ada.call("research.appoint", {bob.id()});
    bob.call("research.enqueue", {desk, "rope"});

    ada.call("research.appoint", {bob.id(), "leader"});
    EXPECT_REFUSED(bob.call("research.appoint", {ada.id(), "none"}), "forbidden");
    bob.call("research.appoint", {bob.id()});
    game.enlist(bob, "south");
    EXPECT_REFUSED(ada.call("research.appoint", {bob.id(), "leader"}), "not_member");
    game.enlist(ada, "south");
    EXPECT_EQ(game.console("research.role_of", {ada.id()}), "director");
}

TEST(Roles, EndWhileOfflineOrWithTheCritter) {
    Academy game{{.stored = true}};
    Player ada{game};
    Player bob{game};
    const Id away = bob.id();
    game.console("research.set_role", {ada.id(), "leader"});
    ada.call("research.appoint", {away, "researcher"});
    bob.call("players.logout");
    ada.call("research.appoint", {away, "none"});
    EXPECT_EQ(ada.call("research.tree")["appointed"].find(away), "none");
    game.console("players.delete", {away});
    EXPECT_EQ(ada.call("research.tree")["appointed"].size(), 1U);
}

}  // namespace academy
