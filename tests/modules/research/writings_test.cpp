#include "academy.hpp"

namespace academy {

TEST(Book, CompletesANodeWhosePrerequisitesAreKnown) {
    Academy game;
    Player ada{game};
    const Id first = game.give(ada, "pottery_book");
    const Id second = game.give(ada, "pottery_book");
    EXPECT_REFUSED(ada.call("research.read", {first}), "locked");
    EXPECT_REFUSED(ada.call("research.read", {game.give(ada, "book")}), "not_writing");
    game.console("research.grant", {"north", "fire"});
    ada.call("research.read", {first});
    EXPECT_TRUE(game.knows("pottery"));
    EXPECT_REFUSED(ada.call("research.read", {second}), "known");
    EXPECT_EQ(game.count(ada, "pottery_book"), 1);
}

TEST(Notes, AddStudyButNoPrototype) {
    Academy game;
    Player ada{game};
    const Id pile = game.give(ada, "wheel_notes", 3);
    ada.call("research.read", {pile});
    EXPECT_EQ(game.studied("wheel"), 1500);
    ada.call("research.read", {pile});
    EXPECT_EQ(game.studied("wheel"), 2000);
    EXPECT_FALSE(game.knows("wheel"));
    EXPECT_REFUSED(ada.call("research.read", {pile}), "studied");
    EXPECT_EQ(game.count(ada, "wheel_notes"), 1);
}

TEST(Writings, CarryKnowledgeToAnotherFaction) {
    Academy game;
    Player ada{game};
    Player bob{game};
    game.enlist(bob, "south");
    const Id desk = game.bench_for(ada);
    const Id vellum = game.give(ada, "vellum", 2);
    EXPECT_REFUSED(ada.call("research.write", {desk, "wheel", vellum}), "not_known");
    game.console("research.grant", {"north", "wheel"});
    game.console("research.grant", {"north", "rope"});
    EXPECT_REFUSED(ada.call("research.write", {desk, "wheel", game.give(ada, "coin")}),
                   "not_blank");
    const Value book = ada.call("research.write", {desk, "wheel", vellum});
    const Value notes = ada.call("research.write", {desk, "rope", game.give(ada, "scrap")});
    EXPECT_EQ(game.count(ada, "vellum"), 1);

    EXPECT_REFUSED(bob.call("research.read", {book}), "not_yours");
    for (const Value& item : {book, notes}) {
        game.console("items.move", {item, bob.id()});
        bob.call("research.read", {item});
    }
    EXPECT_TRUE(game.knows("wheel", "south"));
    EXPECT_EQ(game.entry("rope", "south")["studied_time"], 1500);
}

TEST(Use, ReadsSubmitsAndStudies) {
    Academy game{{.actions = true}};
    Player ada{game};
    const Id desk = game.bench_for(ada);
    ada.call("actions.use", {game.give(ada, "wheel_notes")});
    ada.call("actions.use", {game.give(ada, "axle"), desk});
    EXPECT_EQ(game.entry("wheel")["submitted"], true);
    ada.call("research.enqueue", {desk, "wheel"});
    ada.call("actions.use", {View{}, desk});
    game.wait(500);
    EXPECT_TRUE(game.knows("wheel"));

    ada.call("research.study", {desk, "fire"});
    game.console("actions.start", {ada.id(), "whittle", 1000});
    EXPECT_FALSE(is_at_work(ada));
    EXPECT_REFUSED(ada.call("research.study", {desk}), "busy");
}

}  // namespace academy
