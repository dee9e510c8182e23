#include <strake/api/storage/trails.hpp>

#include "archive.hpp"

namespace strake::testing {
namespace {

class History : public Archive {
public:
    /// Each entry goes to disk in a batch of its own.
    void pass_around(Entity item, int times) {
        for (int turn = 0; turn < times; ++turn) {
            const Entity to = turn % 2 == 0 ? bob : ann;
            world->admin("items.move", {{"item", item.id()}, {"holder", to.id()}});
        }
    }
};

TEST_F(History, NamesHoldersTimeOperationAndActorThroughARestart) {
    world->advance(5s);
    const Value made = world->admin("items.create", {{"proto", "bag"}, {"holder", ann.id()}});
    world->admin("items.drop", {{"actor", ann.id()}, {"item", made}});
    open();

    const Value history = history_of(decode<Entity>(made));
    EXPECT_EQ(history["exists"], true);
    ASSERT_EQ(history["events"].size(), 2U) << to_json(history);
    const View created = history["events"].at(0);
    EXPECT_EQ(created["operation"], "items.create");
    EXPECT_EQ(created["admin"], true);
    EXPECT_EQ(created["time"], 5000);
    const View dropped = history["events"].at(1);
    EXPECT_EQ(dropped["operation"], "items.drop");
    EXPECT_EQ(dropped["actor"], ann.id());
    EXPECT_EQ(dropped["from"], ann.id());
    EXPECT_EQ(dropped["to"], map.id());
    EXPECT_EQ(history["origins"], Value::list({created}));
}

TEST_F(History, FollowsSplitsAndMergesBackAndLeavesOutWhatCameAfter) {
    const Entity source = make("coin", ann, 10);
    const Entity purse = make("coin", bob, 1);
    const Entity part = call(items::split, source, 4);
    call(items::destroy, source, 2);
    call(items::move, part, bob);
    EXPECT_EQ(story_of(purse), "created 10, created 1, split 4, merged 4");
    EXPECT_EQ(history_of(purse)["origins"].size(), 2U);
    EXPECT_EQ(story_of(source), "created 10, split 4, destroyed 2");
    EXPECT_EQ(history_of(part)["exists"], false);
}

TEST_F(History, AnswersForUnloadedAndDestroyedItems) {
    const Entity purse = make("coin", make("bag", ann), 3);
    world->admin("storage.unload", {{"entity", ann.id()}});
    EXPECT_EQ(story_of(purse), "created 3");
    EXPECT_EQ(history_of(purse)["exists"], true);
    erase(ann);
    EXPECT_EQ(story_of(purse), "created 3, destroyed 3");
    EXPECT_EQ(history_of(purse)["events"].at(1)["with"], ann.id());
}

TEST_F(History, KeepsWhatCommitsWhateverSubscribersDoAndNothingElse) {
    const Entity purse = make("coin", ann, 3);
    EXPECT_REFUSED(world->run([&](Job& job) {
        job.call(items::move, purse, bob);
        refuse("undone", "never mind");
    }),
                   "undone");
    world->run([](Job& job) {
        job.world().set(keepsakes::sulking, true);
        job.note("of another kind");
    });
    call(items::destroy, purse, 1);
    EXPECT_EQ(story_of(purse), "created 3, destroyed 1");
}

TEST_F(History, BeginsWhenAnItemComesToBeStored) {
    const Entity dungeon = call(maps::create, "yard");
    const Entity loot = make("bag", dungeon);
    EXPECT_EQ(story_of(loot), "");
    call(items::move, loot, ann);
    EXPECT_EQ(story_of(loot), "moved 1");

    const Entity spawned = world->run([](Job& job) {
        const Entity town = job.call(maps::create, "yard");
        const Entity item = job.call(items::create, "coin", town, 7);
        town.set_storage_root();
        return item;
    });
    EXPECT_EQ(story_of(spawned), "created 7");
}

TEST_F(History, PrunesTheOldestButKeepsACreationWhileItsItemExists) {
    open("{history: 16}");
    const Entity heirloom = make("bag", ann);
    call(items::move, heirloom, bob);
    const Entity spent = make("coin", ann);
    call(items::destroy, spent);
    const Entity ball = make("bag", ann);
    pass_around(ball, 20);
    open("{history: 16}");
    pass_around(ball, 20);
    EXPECT_EQ(story_of(heirloom), "created 1");
    EXPECT_EQ(story_of(spent), "");
    const Value history = history_of(ball);
    EXPECT_EQ(history["origins"].size(), 1U);
    EXPECT_GE(history["events"].size(), 1U + 16);
    EXPECT_LE(history["events"].size(), 1U + 18);

    call(items::destroy, heirloom);
    pass_around(ball, 6);
    EXPECT_EQ(story_of(heirloom), "created 1, destroyed 1");
    pass_around(ball, 30);
    EXPECT_EQ(story_of(heirloom), "");
}

TEST_F(History, PrunesEntriesThatWereWrittenTogetherAndKeepsTheLimit) {
    open("{history: 80}");
    const Entity purse = world->run([&](Job& job) {
        const Entity made = job.call(items::create, "coin", job.entity(ann.id()), 1000);
        for (int spent = 0; spent < 3; ++spent) job.call(items::destroy, made, 1);
        return made;
    });
    for (int round = 0; round < 20; ++round) {
        world->run([&](Job& job) {
            for (int spent = 0; spent < 7; ++spent) job.call(items::destroy, purse, 1);
        });
        history_of(purse);
    }
    const Value history = history_of(purse);
    EXPECT_EQ(history["origins"].size(), 1U);
    const View events = history["events"];
    ASSERT_GE(events.size(), 1U + 80);
    EXPECT_LE(events.size(), 1U + 90);
    const auto oldest_kept = events.at(1)["number"].as_int();
    EXPECT_EQ(events.at(events.size() - 1)["number"], oldest_kept + std::ssize(events) - 2);
}

TEST_F(History, PagesALongTrail) {
    const Entity purse = make("coin", ann, 1000);
    world->run([&](Job& job) {
        for (int spent = 0; spent < 250; ++spent) job.call(items::destroy, purse, 1);
    });
    const Value latest = history_of(purse);
    EXPECT_EQ(latest["cut"], true);
    EXPECT_EQ(latest["origins"].size(), 1U);
    ASSERT_EQ(latest["events"].size(), 1 + storage::max_trail_entries);
    const Value earlier = world->admin(
        "items.history", {{"item", purse.id()}, {"before", latest["events"].at(1)["number"]}});
    EXPECT_EQ(earlier["cut"], false);
    EXPECT_EQ(earlier["events"].size(), 51U);
}

TEST_F(History, CanBeTurnedOffAndNeedsStorage) {
    open("{history: 0}");
    EXPECT_EQ(story_of(make("bag", ann)), "");
    start();
    EXPECT_REFUSED(history_of(ann), "no_storage");
}

}  // namespace
}  // namespace strake::testing
