#include <filesystem>
#include <future>

#include <strake/msgpack.hpp>

#include "old_world.hpp"

namespace ledger {
namespace {

/// `chest` holds `bag` and `sibling`; `bag` holds `gem` and `hero`, who is a storage root.
class Damage : public OldWorld {
protected:
    Damage() {
        define({}, "game.size: {type: int}");
        start();
        chest = make({});
        bag = make({}, chest);
        sibling = make({}, chest);
        gem = make("gem", bag);
        hero = make_root({}, bag);
        set(gem, "game.size", "3");
    }

    Value listed() { return world->admin("storage.damaged"); }
    void spoil(Id id) {
        edit_bytes(id, [](std::string& bytes) { bytes.resize(bytes.size() / 2); });
    }
    void spoil_timer(Id id) {
        const Value timers = Value::map({{"bell", Value::list({-1, 0, "ledger.ring"})}});
        edit_row(id, "values", Value::map({{"kernel.durable_timers", timers}}));
    }

    void expect_bag_set_aside(const std::string& reason) {
        EXPECT_EQ(describe(chest)["children"], Value::list({sibling}));
        EXPECT_EQ(where(bag), "absent");
        EXPECT_EQ(where(gem), "absent");
        EXPECT_TRUE(describe(hero)["holder"].is_nil());
        EXPECT_EQ(world->admin("status")["damaged_records"], 2);
        const Value entries = listed();
        ASSERT_EQ(entries.size(), 2U);
        EXPECT_EQ(entries.at(0)["id"], bag);
        EXPECT_THAT(std::string{entries.at(0)["reason"].as_text()}, HasSubstr(reason));
        EXPECT_EQ(entries.at(1)["row"]["values"]["game.size"], 3);
    }

    Id chest = 0;
    Id bag = 0;
    Id sibling = 0;
    Id gem = 0;
    Id hero = 0;
};

TEST_F(Damage, AnUnreadableRecordIsSetAsideWithWhatItHeld) {
    edit_bytes(bag, [](std::string& bytes) { bytes = "\xc1 rubbish"; });
    EXPECT_THAT(kill_and_restart(), AllOf(HasSubstr("set aside"), HasSubstr(cat("entity ", bag))));
    expect_bag_set_aside("unreadable");
    EXPECT_EQ(listed().at(0)["bytes"].as_bytes(), "\xc1 rubbish");
    EXPECT_EQ(world->admin("storage.damaged", {{"after", bag}}).at(0)["id"], gem);
    EXPECT_EQ(world->admin("storage.damaged", {{"limit", 1}}).size(), 1U);
}

TEST_F(Damage, SoIsOneOfTheWrongShape) {
    edit_row(bag, "slot", 7);
    kill_and_restart();
    expect_bag_set_aside("its 'slot' is int");
}

TEST_F(Damage, SoIsOneThatTheKernelRefuses) {
    spoil_timer(bag);
    start();
    expect_bag_set_aside("timer 'bell'");
    kill_and_restart();
    expect_bag_set_aside("timer 'bell'");
}

TEST_F(Damage, SoAreRecordsThatHoldOneAnother) {
    edit_row(bag, "holder", gem);
    kill_and_restart();
    expect_bag_set_aside("its own holders");
}

TEST_F(Damage, ALongListOfThemComesInPages) {
    world->run([&](Job& job) {
        for (int i = 0; i < 1000; ++i) job.create(thing, {}, job.entity(bag));
    });
    spoil(bag);
    settings = ", max_damaged: 2000";
    start();
    const Value page = world->admin("storage.damaged", {{"limit", 2000}});
    ASSERT_EQ(page.size(), 1000U);
    EXPECT_EQ(world->admin("storage.damaged", {{"after", page.at(999)["id"]}}).size(), 2U);
}

TEST_F(Damage, WhatALostRecordHeldDoesNotComeToLife) {
    edit_bytes(bag, [](std::string& bytes) { bytes.clear(); });
    start();
    EXPECT_EQ(where(gem), "absent");
    EXPECT_EQ(where(hero), "live");
    EXPECT_EQ(listed().at(0)["id"], gem);
}

TEST_F(Damage, WhatADamagedRecordHeldCanBeSalvagedOnce) {
    spoil(chest);
    start();
    const auto salvage = [&](Id id, Id holder) {
        return world->admin("storage.salvage", {{"id", id}, {"holder", holder}});
    };
    EXPECT_EQ(refusal_code([&] { salvage(chest, hero); }), "bad_row");
    EXPECT_EQ(refusal_code([&] { salvage(bag, chest); }), "unknown_entity");
    EXPECT_EQ(salvage(bag, hero), Value::list({bag, gem}));
    EXPECT_EQ(world->admin("status")["damaged_records"], 2);
    kill_and_restart();
    EXPECT_EQ(describe(bag)["holder"], hero);
    EXPECT_EQ(get(gem, "game.size"), "3");
    EXPECT_EQ(listed().size(), 2U);
    world->run([&](Job& job) { job.entity(bag).destroy(); });
    EXPECT_EQ(refusal_code([&] { salvage(bag, hero); }), "unknown_entity");
}

TEST_F(Damage, ALoadOnDemandSetsAsideWhatItCannotUse) {
    unload(chest);
    spoil_timer(bag);
    run_and_kill([&](support::ServerProcess& server) {
        EXPECT_EQ(server.admin({"status"})["damaged_records"], 0);
        server.admin({"storage.load", cat("id=", chest)});
        EXPECT_EQ(server.admin({"status"})["damaged_records"], 2);
        EXPECT_EQ(server.admin({"storage.damaged"}).size(), 2U);
    });
    start();
    load(chest);
    expect_bag_set_aside("timer 'bell'");
}

TEST_F(Damage, AnEntityThatIsDamagedItselfIsAbsentAfterItsLoad) {
    unload(bag);
    spoil_timer(bag);
    start();
    EXPECT_EQ(refusal_code([&] { load(bag); }), "unknown_entity");
    expect_bag_set_aside("timer 'bell'");
    EXPECT_EQ(
        refusal_code([&] { world->admin("storage.salvage", {{"id", bag}, {"holder", chest}}); }),
        "bad_row");
    edit_bytes(hero, [](std::string& bytes) { EXPECT_EQ(unpack(bytes)["holder"], 0); });
}

TEST_F(Damage, AChangedTypeFailsALoadAndIsNoDamage) {
    unload(chest);
    define({});
    start();
    define({}, "game.size: {type: text}");
    world->reload("content");
    EXPECT_THAT(failure_message([&] { load(chest); }), HasSubstr("is declared as text"));
    EXPECT_EQ(where(chest), "on_disk");
    EXPECT_EQ(listed().size(), 0U);
}

TEST_F(Damage, TooManyDamagedRecordsStopAStartOrALoad) {
    unload(chest);
    spoil_timer(bag);
    spoil_timer(sibling);
    settings = ", max_damaged: 1";
    start();
    EXPECT_EQ(refusal_code([&] { load(chest); }), "damaged_world");
    EXPECT_EQ(listed().size(), 0U);
    spoil(bag);
    spoil(sibling);
    const auto before = stored_keys();
    EXPECT_THAT(start_failure(), AllOf(HasSubstr("2 records are damaged"), HasSubstr("backup")));
    EXPECT_TRUE(stored_keys() == before);
    settings = ", max_damaged: 2";
    start();
    EXPECT_EQ(listed().size(), 3U);
}

TEST_F(Damage, TheWorldEntityIsNeverSetAside) {
    set(STRAKE_WORLD_ID, "game.size", "1");
    spoil(STRAKE_WORLD_ID);
    EXPECT_THAT(start_failure(), HasSubstr("the world entity's record is damaged"));
}

TEST_F(Damage, ABadByteInATableStopsTheStart) {
    stored_keys();
    for (const auto& file : std::filesystem::directory_iterator{folder / "data/world"}) {
        if (file.path().extension() != ".ldb") continue;
        std::string bytes = read_file(file.path(), file.file_size());
        bytes.at(20) ^= 1;
        write_file(file.path(), bytes);
    }
    EXPECT_THAT(start_failure(), AllOf(HasSubstr("is damaged"), HasSubstr("backup")));
}

class Outage : public Damage {
protected:
    Outage() {
        unload(chest);
        settings = cat(", file: '", test_module("faulty_disk"), "', switch: fault");
        start();
    }
    void mend() const { std::filesystem::remove(folder / "fault"); }
    std::string state() { return std::string{world->admin("status")["state"].as_text()}; }
};

TEST_F(Outage, AReadErrorFailsOneLoadAndStallsNothing) {
    folder.write("fault", "read");
    EXPECT_EQ(refusal_code([&] { load(chest); }), "disk_error");
    world->admin("ledger.ring", {{"entity", make({})}});
    EXPECT_EQ(state(), "ready");
    mend();
    load(chest);
    EXPECT_EQ(get(gem, "game.size"), "3");
}

TEST_F(Outage, ALoadAndASwapWaitForAFullDiskAndLoseNothing) {
    const Id bell = make({});
    world->admin("journal.flush");
    folder.write("fault", "append");
    auto reply =
        std::async(std::launch::async, [&] { world->admin("ledger.ring", {{"entity", bell}}); });
    EXPECT_TRUE(support::eventually([&] { return state() == "stalled"; }));
    auto loading = std::async(std::launch::async, [&] { load(chest); });
    EXPECT_TRUE(support::eventually([&] {
        return world->run([&](Job& job) {
            return job.call(Operation<std::string(Id)>{"storage.where"}, chest) == "loading";
        });
    }));
    EXPECT_NO_THROW(world->reload("persistence"));
    EXPECT_EQ(state(), "stalled");
    EXPECT_EQ(reply.wait_for(Millis{0}), std::future_status::timeout);
    mend();
    reply.get();
    loading.get();
    EXPECT_EQ(state(), "ready");
    EXPECT_EQ(get(gem, "game.size"), "3");
    kill_and_restart();
    EXPECT_EQ(get(bell, "ledger.rings"), "1");
}

TEST_F(Outage, ChanceFaultsAndALostCacheTakeNothingThatWasAcknowledged) {
    const Id bell = make({});
    constexpr int rings_a_round = 10;
    constexpr int rounds = 2;
    const std::string disk = settings + ", short_writes: 15, failed_syncs: 15, lose_unsynced: true";
    std::string log;
    for (int round = 0; round < rounds; ++round) {
        settings = cat(disk, ", seed: ", round);
        log += run_and_kill([&](support::ServerProcess& server) {
            for (int count = 0; count < rings_a_round; ++count) {
                server.admin({"ledger.ring", cat("entity=", bell)});
            }
        });
    }
    EXPECT_THAT(log, HasSubstr("IO error"));
    settings = cat(", file: '", test_module("faulty_disk"), "', lose_unsynced: true");
    start();
    EXPECT_EQ(get(bell, "ledger.rings"), cat(rounds * rings_a_round));
}

TEST_F(Outage, AChangeThatWasNeverSyncedIsLostAtAKill) {
    const Id bell = make({});
    settings += ", lose_unsynced: true";
    run_and_kill([&](support::ServerProcess& server) {
        folder.write("fault", "sync");
        support::Process ringing{
            server.command("strakectl", {"ledger.ring", cat("entity=", bell)})};
        EXPECT_TRUE(
            support::eventually([&] { return server.admin({"status"})["state"] == "stalled"; }));
        EXPECT_TRUE(ringing.running());
    });
    mend();
    start();
    EXPECT_EQ(get(bell, "ledger.rings"), "null");
}

}  // namespace
}  // namespace ledger
