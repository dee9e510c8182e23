#include <thread>

#include <gmock/gmock.h>

#include <strake/api/storage.hpp>

#include "stored_world.hpp"
#include "support/process.hpp"

namespace ledger {
namespace {
using namespace std::chrono_literals;

/// `chest` holds `bag`, which holds `gem`.
class Loading : public Persistence {
protected:
    Loading() {
        world->run([&](Job& job) {
            bag = job.create(thing, {}, job.entity(chest), "lid").id();
            gem = job.create(thing, "gem", job.entity(bag)).id();
        });
    }

    std::string where(Id id) {
        return std::string{world->admin("storage.where", {{"id", id}}).as_text()};
    }
    void unload(Id id) { world->admin("storage.unload", {{"entity", id}}); }
    void load(Id id) { world->admin("storage.load", {{"id", id}}); }
    void set_at_load(Id id, const char* what) {
        world->run([&](Job& job) { job.entity(id).set(at_load, what); });
    }
    void ask(std::initializer_list<const char*> contexts) {
        world->run([&](Job& job) {
            for (const char* each : contexts)
                job.call(storage::load, chest, "ledger.arrived", View{each});
        });
    }
    bool arrives(std::string_view expected) {
        return support::eventually([&] { return get(STRAKE_WORLD_ID, arrivals) == expected; });
    }

    Id chest = make_stored();
    Id bag = 0;
    Id gem = 0;
};

TEST_F(Loading, BringsBackTheLastWritesTimersAndOrderOfWhatWasUnloaded) {
    const Id older = world->run([&](Job& job) {
        const Entity late = job.create(thing, {}, job.entity(chest));
        job.entity(bag).move_to(job.entity(chest), "bottom");
        job.schedule({.delay = 1s, .storage = Storage::lazy}, ring, job.entity(gem));
        return late.id();
    });
    world->run([&](Job& job) { job.entity(gem).set(lazy, 7); });
    unload(chest);
    EXPECT_EQ(where(chest), "on_disk");
    EXPECT_FALSE(exists(gem));
    world->advance(5s);

    load(chest);
    world->settle();
    EXPECT_EQ(where(chest), "live");
    EXPECT_EQ(get(gem, lazy), 7);
    EXPECT_EQ(get(gem, rings), 1);
    EXPECT_EQ(holder_of(chest), 0U);
    EXPECT_EQ(world->admin("entities.get", {{"id", chest}})["children"], Value::list({older, bag}));
}

TEST_F(Loading, StaysOnDiskThroughARestartWithItsKeysTaken) {
    world->run([&](Job& job) { job.entity(gem).claim("the gem"); });
    unload(chest);
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(where(chest), "on_disk");
        EXPECT_EQ(refusal_code([&] { world->run([](Job& job) { job.world().claim("the gem"); }); }),
                  "key_taken");
        start();
    }
    load(chest);
    EXPECT_EQ(holder_of(gem), bag);
    EXPECT_EQ(world->run([](Job& job) { return job.lookup("the gem")->id(); }), gem);
}

TEST_F(Loading, WhatIsOnDemandDoesNotLoadWithItsHolder) {
    world->run([&](Job& job) { job.entity(bag).set(storage::on_demand, true); });
    EXPECT_EQ(refusal_code([&] { unload(chest); }), "in_use");
    EXPECT_EQ(holder_of(chest), STRAKE_WORLD_ID);
    start();
    EXPECT_EQ(where(chest), "live");
    EXPECT_EQ(where(bag), "on_disk");
    load(bag);
    EXPECT_EQ(holder_of(bag), 0U);
    EXPECT_EQ(holder_of(gem), bag);
}

TEST_F(Loading, WhatWasLoadedAgainStaysWithItsNewHolderThroughARestart) {
    unload(bag);
    load(bag);
    world->run([&](Job& job) { job.entity(bag).move_to(job.entity(chest)); });
    start();
    EXPECT_EQ(holder_of(bag), chest);
    unload(chest);
}

TEST_F(Loading, AMissingPrototypeOfWhatIsOnDiskStopsTheStart) {
    unload(chest);
    EXPECT_THAT(failure_message([&] { start("{}", "ruby"); }), ::testing::HasSubstr("'gem'"));
}

TEST_F(Loading, RefusesToUnloadWhatIsNotStoredAndAnUndoneUnloadingLeavesNoTrace) {
    const Id stray = world->run([](Job& job) { return job.create(thing).id(); });
    EXPECT_EQ(refusal_code([&] { unload(stray); }), "not_stored");
    EXPECT_EQ(refusal_code([&] { unload(STRAKE_WORLD_ID); }), "forbidden");
    const auto half_way = [&](Job& job) {
        job.call(storage::unload, job.entity(chest));
        refuse("no", "no");
    };
    EXPECT_EQ(refusal_code([&] { world->run(half_way); }), "no");
    world->run([&](Job& job) { job.entity(gem).destroy(); });
    start();
    EXPECT_EQ(where(bag), "live");
    EXPECT_EQ(where(gem), "absent");
}

TEST_F(Loading, AnswersEachOfManyCallersOnceEvenIfOneUnloadsItAgain) {
    unload(chest);
    ask({"first", "unload", "last"});
    EXPECT_TRUE(arrives("first live;unload live;last live;"));
    ask({"again"});
    EXPECT_EQ(get(STRAKE_WORLD_ID, arrivals), "first live;unload live;last live;again live;");
}

TEST_F(Loading, SeesEveryEarlierWriteThroughSwaps) {
    std::jthread swapping{[&] {
        for (int swap = 0; swap < 8; ++swap) world->reload("persistence");
    }};
    for (std::int64_t round = 0; round < 60; ++round) {
        world->run([&](Job& job) {
            job.entity(gem).set(lazy, round);
            job.call(storage::unload, job.entity(chest));
            job.call(storage::load, chest);
        });
        load(chest);
        ASSERT_EQ(get(gem, lazy), round);
    }
}

TEST_F(Loading, ErasesWhatIsOnDiskAnyNumberOfTimes) {
    world->run([&](Job& job) { job.entity(gem).claim("the gem"); });
    set_at_load(gem, "fault");
    unload(chest);
    for (int round = 0; round < 2; ++round) world->admin("storage.erase", {{"id", chest}});
    start();
    EXPECT_EQ(where(chest), "absent");
    EXPECT_FALSE(exists(gem));
    EXPECT_FALSE(world->run([](Job& job) { return job.lookup("the gem").has_value(); }));
    EXPECT_EQ(refusal_code([&] { load(chest); }), "unknown_entity");
}

TEST_F(Loading, APreLoadHookRepairsOrDrops) {
    set_at_load(chest, "repair");
    set_at_load(bag, "drop");
    unload(chest);
    load(chest);
    EXPECT_EQ(get(chest, at_load), "repaired with 1");
    EXPECT_FALSE(exists(gem));

    set_at_load(chest, "drop");
    unload(chest);
    ask({"login"});
    EXPECT_TRUE(arrives("login unknown_entity;"));
}

TEST_F(Loading, APreLoadHookAlsoRunsAtAStart) {
    set_at_load(bag, "repair");
    set_at_load(gem, "drop");
    start();
    start();
    EXPECT_EQ(get(bag, at_load), "repaired with 1");
    EXPECT_FALSE(exists(gem));

    set_at_load(bag, "fault");
    EXPECT_THAT(start_failure(), ::testing::HasSubstr(cat("cannot load entity ", bag)));
    start("{}", "gem, pre_load: false");
    EXPECT_EQ(get(bag, at_load), "fault");
}

TEST_F(Loading, AFailingPreLoadHookFailsTheLoadAndKeepsTheRecord) {
    set_at_load(bag, "repair");
    set_at_load(gem, "fault");
    unload(chest);
    ask({"login"});
    EXPECT_TRUE(arrives("login fault;"));
    EXPECT_EQ(refusal_code([&] { load(chest); }), "fault");
    EXPECT_EQ(where(chest), "on_disk");
    start("{}", "gem, pre_load: false");
    load(chest);
    EXPECT_EQ(get(bag, at_load), "repair");
    EXPECT_EQ(holder_of(gem), bag);
}

TEST_F(Loading, AFlushedCopyHasTheLazyValuesAndDrawsTheSameNumbers) {
    world->run([&](Job& job) { job.entity(gem).set(lazy, 7); });
    world->admin("journal.flush");
    const TempFolder other;
    fs::create_directory(other / "data");
    fs::copy(folder / "data/world", other / "data/world");
    const auto draw = [](World& from) {
        return from.run([](Job& job) { return job.random(0, std::int64_t{1} << 60U); });
    };
    const std::string config = read_file(folder / "server.yaml", any_size);
    const TempFolder third;
    fs::copy(other / "data", third / "data", fs::copy_options::recursive);
    World first{other, config};
    World second{third, config};
    EXPECT_EQ(draw(first), draw(second));
    EXPECT_NE(draw(first), draw(*world));
    EXPECT_EQ(first.run([&](Job& job) { return job.entity(gem).get(lazy); }), 7);
}

}  // namespace
}  // namespace ledger
