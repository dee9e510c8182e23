#include <filesystem>
#include <future>
#include <limits>
#include <map>

#include <gmock/gmock.h>
#include <unistd.h>

#include <strake/files.hpp>
#include <strake/testing.hpp>

#include "stored_world.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"

namespace ledger {
namespace {
using namespace std::chrono_literals;
using support::eventually;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST_F(Persistence, RestoresWhatIsStoredAndNothingElse) {
    const Value mixed =
        Value::map({{"real", 2.0}, {"bytes", View::bytes("\xff")}, {7, Value::list({true})}});
    const Id chest = make_stored();
    const auto [gem, stray] = world->run([&](Job& job) {
        const Entity made = job.create(thing, "gem", job.entity(chest), "lid");
        made.set(durable, mixed);
        made.set(fleeting, 5);
        made.claim("the gem");
        job.world().set(durable, "world-wide");
        return std::pair{made.id(), job.create(thing).id()};
    });
    world->run([id = gem](Job& job) { job.entity(id).set(lazy, 9); });
    start();
    EXPECT_EQ(get(gem, durable), mixed);
    EXPECT_EQ(get(gem, lazy), 9);
    EXPECT_EQ(get(gem, fleeting), 0);
    EXPECT_EQ(get(STRAKE_WORLD_ID, durable), "world-wide");
    EXPECT_EQ(holder_of(gem), chest);
    EXPECT_FALSE(exists(stray));
    world->run([](Job& job) {
        const Entity found = job.lookup("the gem").value();
        EXPECT_EQ(found.proto().view(), "gem");
        EXPECT_EQ(found.slot().view(), "lid");
    });
}

TEST_F(Persistence, LoadsHoldersFirstWhateverTheirIds) {
    std::vector<Id> nested(20);
    for (Id& id : nested) id = make_stored(thing);
    const Id outermost = make_stored();
    world->run([&](Job& job) {
        job.entity(nested.back()).move_to(job.entity(outermost));
        for (std::size_t i = nested.size() - 1; i > 0; --i) {
            job.entity(nested[i - 1]).move_to(job.entity(nested[i]));
        }
        for (int i = 0; i < 2000; ++i) job.create(thing, {}, job.entity(nested.front()));
    });
    start();
    for (std::size_t i = 0; i + 1 < nested.size(); ++i)
        EXPECT_EQ(holder_of(nested[i]), nested[i + 1]);
    EXPECT_EQ(world->run([&](Job& job) { return job.entity(nested.front()).children().size(); }),
              2000U);
}

TEST_F(Persistence, WhatIsDestroyedOrLeavesStorageStaysGone) {
    const Id destroyed = make_stored();
    const Id left = make_stored();
    const Id returned = make_stored();
    start();
    world->run([&](Job& job) { job.entity(destroyed).destroy(); });
    world->run([&](Job& job) { job.entity(left).move_to(std::nullopt); });
    world->run([&](Job& job) { job.entity(returned).move_to(std::nullopt); });
    world->run([&](Job& job) { job.entity(returned).move_to(job.world()); });
    start();
    EXPECT_FALSE(exists(destroyed));
    EXPECT_FALSE(exists(left));
    EXPECT_TRUE(exists(returned));
    EXPECT_GT(make_stored(), returned);
}

TEST_F(Persistence, AStorageRootOutlivesAHolderThatIsNotStored) {
    const Id hero = world->run([](Job& job) {
        const Entity made = job.create(thing, {}, job.create(box));
        made.set_storage_root();
        return made.id();
    });
    start();
    EXPECT_EQ(holder_of(hero), 0U);
}

TEST_F(Persistence, TheClockAndStoredTimersGoOnFromWhereTheyStopped) {
    const Id bell = make_stored();
    world->run([&](Job& job) {
        job.schedule({.delay = 10s, .storage = Storage::durable}, ring, job.entity(bell));
    });
    world->advance(6s);
    start();
    world->advance(3s);
    EXPECT_EQ(get(bell, rings), 0);
    world->advance(1s);
    EXPECT_EQ(get(bell, rings), 1);
}

TEST_F(Persistence, StoredResourcesComeBack) {
    const Host host = *world->run([](Job& job) { return std::optional{job.host()}; });
    const std::string bytes(100'000, 'g');
    const Resource grid = host.put_resource(bytes, true);
    start();
    EXPECT_EQ(world->run([&](Job& job) { return std::string{job.host().resource(grid)}; }), bytes);
}

TEST_F(Persistence, SwapsUnderLoadLoseNothing) {
    const Id bell = make_stored();
    constexpr int rounds = 200;
    auto ringing = std::async(std::launch::async, [&] {
        for (int i = 0; i < rounds; ++i) ring_durably(bell);
    });
    for (int i = 0; i < 5; ++i) world->reload("persistence");
    ringing.get();
    start();
    EXPECT_EQ(get(bell, rings), rounds);
}

TEST_F(Persistence, TheModuleUnloadsButLevelDbStays) {
    const auto mapped = [] {
        return support::run({"/bin/cat", cat("/proc/", ::getpid(), "/maps")}).output;
    };
    EXPECT_THAT(mapped(), HasSubstr(folder.path()));
    world.reset();
    EXPECT_THAT(mapped(), AllOf(HasSubstr("libleveldb"), Not(HasSubstr(folder.path()))));
}

TEST_F(Persistence, AMissingPrototypeStopsTheStartAndLosesNothing) {
    const Id gem = make_stored(thing, "gem");
    EXPECT_THAT(failure_message([&] { start("{}", "pebble"); }),
                AllOf(HasSubstr(cat("entity ", gem)), HasSubstr("'gem'")));
    start();
    EXPECT_TRUE(exists(gem));
}

TEST_F(Persistence, ANewerFormatIsRefusedUntouched) {
    make_stored();
    world.reset();
    folder.write("data/world/FORMAT", "strake world 2\n");
    const auto before = stored_files();
    EXPECT_THAT(start_failure(), HasSubstr("has format 2"));
    EXPECT_EQ(stored_files(), before);
}

TEST_F(Persistence, OneBadByteInTheLogStopsTheStart) {
    const Id bell = make_stored();
    for (int i = 0; i < 10; ++i) ring_durably(bell);
    world.reset();
    for (auto [path, bytes] : stored_files()) {
        if (!path.ends_with(".log")) continue;
        bytes.at(bytes.find("ledger.rings")) ^= 1;
        write_file(path, bytes);
    }
    EXPECT_THAT(start_failure(), AllOf(HasSubstr("is damaged"), HasSubstr("backup")));
}

TEST_F(Persistence, AWorldWithAFileMissingIsNotTakenForANewOne) {
    const Id chest = make_stored();
    world.reset();
    for (const std::string name : {"data/world/CURRENT", "data/world/FORMAT"}) {
        fs::rename(folder / name, folder / "aside");
        EXPECT_THAT(start_failure(), HasSubstr("is damaged")) << name;
        fs::rename(folder / "aside", folder / name);
    }
    start();
    EXPECT_TRUE(exists(chest));
}

TEST_F(Persistence, AnInterruptedCreationIsDoneAgain) {
    world.reset();
    fs::rename(folder / "data/world", folder / "data/world.new");
    fs::remove(folder / "data/world.new/CURRENT");
    start();
    const Id chest = make_stored();
    start();
    EXPECT_TRUE(exists(chest));
}

TEST_F(Persistence, ASuccessorThatCannotOpenTheWorldLeavesTheOldVersionWriting) {
    const Id bell = make_stored();
    ring_durably(bell);
    folder.write("data/world/FORMAT", "strake world 2\n");
    EXPECT_THAT(failure_message([&] { world->reload("persistence"); }), HasSubstr("has format 2"));
    folder.write("data/world/FORMAT", "strake world 1\n");
    ring_durably(bell);
    start();
    EXPECT_EQ(get(bell, rings), 2);
}

class DiskFault : public Persistence, public ::testing::WithParamInterface<const char*> {
protected:
    DiskFault() {
        start(cat("{file: '", test_module("faulty_disk"), "', switch: fault}"));
        bell = make_stored();
        ring_durably(bell);
        folder.write("fault", GetParam());
        reply = std::async(std::launch::async, [this] { ring_durably(bell); });
    }
    void TearDown() override { mend(); }

    void mend() const { fs::remove(folder / "fault"); }
    std::int64_t failures() { return world->admin("status")["storage_failures"].as_int(); }
    bool replied() const { return reply.wait_for(0s) == std::future_status::ready; }

    /// The writes after a failure are the ones that LevelDB loses unless it is reopened.
    void expect_nothing_lost_once_mended() {
        mend();
        reply.get();
        ring_durably(bell);
        EXPECT_EQ(failures(), 0);
        start();
        EXPECT_EQ(get(bell, rings), 3);
    }

    Id bell = 0;
    std::future<void> reply;
};

TEST_P(DiskFault, HoldsTheReplyBackUntilTheDiskWorks) {
    ASSERT_TRUE(eventually([&] { return failures() >= 3; }));
    EXPECT_FALSE(replied());
    EXPECT_THAT(world->log(), HasSubstr("IO error"));
    expect_nothing_lost_once_mended();
}

TEST_P(DiskFault, OutlastsASwap) {
    ASSERT_TRUE(eventually([&] { return failures() >= 1; }));
    world->reload("persistence", test_module("faulty_disk"));
    EXPECT_FALSE(replied());
    expect_nothing_lost_once_mended();
}

INSTANTIATE_TEST_SUITE_P(Persistence, DiskFault, ::testing::Values("append", "sync"),
                         [](const auto& instance) { return std::string{instance.param}; });

}  // namespace
}  // namespace ledger
