// Start-up, the journal, and the ends of a real process.
#include <csignal>

#include <gtest/gtest.h>

#include <strake/burst.hpp>
#include <strake/files.hpp>

#include "kernel/server.hpp"
#include "kernel_world.hpp"
#include "support/server_process.hpp"

namespace {
using namespace strake;
using namespace support;

std::string start_failure(const std::string& config) {
    const TempFolder folder;
    const std::string message =
        failure_message([&] { strake::testing::World{folder, config}.settle(); });
    return message.starts_with(folder.path()) ? message.substr(folder.path().size() + 1) : message;
}

TEST(Config, EachMistakeIsNamedWithItsPlace) {
    EXPECT_EQ(start_failure("data: d\nworker: 2"),
              "server.yaml:2:1: unknown key 'worker'; did you mean 'workers'?");
    EXPECT_EQ(start_failure("workers: 0"), "server.yaml:1:1: 'workers': 0 is outside 1 to 256");
    EXPECT_EQ(start_failure("workers: two"), "server.yaml:1:1: 'workers': expected int, got text");
    EXPECT_EQ(start_failure("modules: [ai]"),
              "server.yaml:1:1: expected a map of module names to their settings, got list");
    EXPECT_EQ(start_failure("modules:\n  ai: 3"),
              "server.yaml:2:3: expected a map of settings, got int");
    EXPECT_TRUE(start_failure("modules:\n  ../ai:")
                    .starts_with("server.yaml:2:3: '../ai' is no module name"));
    EXPECT_TRUE(start_failure("modules:\n  absent:")
                    .starts_with("server.yaml:2:3: there is no absent.so in "));
    EXPECT_EQ(start_failure(""), "server.yaml: the file is empty; list 'modules'");
}

TEST(Config, OverridesReachKernelKeysAndModulesSettings) {
    const TempFolder folder;
    const std::string path =
        folder.write("sub/server.yaml", "data: ../state\nmodules: {a: {x: 1, y: 2}}");
    const auto config =
        kernel::read_config(path, {"workers=3", "a.x=[1, b]", "modules.c.z.deep=true"});
    EXPECT_EQ(config.workers, 3U);
    EXPECT_EQ(config.data, folder / "state");
    ASSERT_EQ(config.modules.size(), 2U);
    EXPECT_EQ(to_json(config.modules[0].settings.to_value()), R"({"x":[1,"b"],"y":2})");
    EXPECT_EQ(to_json(config.modules[1].settings.to_value()), R"({"z":{"deep":true}})");
    EXPECT_EQ(failure_message([&] { kernel::read_config(path, {"workers"}); }),
              "--set workers: expected KEY=VALUE");
    EXPECT_EQ(failure_message([&] { kernel::read_config(path, {"wrkers=1"}); }),
              "--set wrkers: unknown key 'wrkers'; did you mean 'workers'?");
}

constexpr EntityType box{"box"};
constexpr Property<int> durable{"durable", Audience::server, Storage::durable};
constexpr Property<int> lazy{"lazy", Audience::server, Storage::lazy};
constexpr Property<std::string> fleeting{"fleeting"};
constexpr Property<std::string> bulk{"bulk", Audience::server, Storage::durable};
constexpr Channel replies{"replies"};

/// The test stands in for the storage module, so that it decides when records reach the disk.
class Journal : public ::testing::Test {
protected:
    Journal() {
        world.install("store", [this](Module& module) {
            host = module.host();
            module.define(box);
            module.declare(durable, lazy, fleeting, bulk);
            module.declare(replies);
            module.provide("set",
                           [](Job&, Entity entity, std::string_view name, View value) {
                               entity.set(name, value);
                           },
                           {{"id", "name", "value"}});
        });
        host->resume_journal(0, Millis{0}, 0, {});
        world.server().core().journal.append_mark();
        store();
    }

    /// Acknowledges all records, and returns their rows' values and erased ids, one record a line.
    std::string store() {
        world.settle();
        std::array<strake_value, 100> room{};
        std::string text;
        for (const View record : host->read_journal(stored, room)) {
            for (const View row : record["rows"].items()) text += to_json(row["values"]);
            if (record["erased"].size() > 0) text += cat("erased ", record["erased"].size());
            if (record["rows"].size() + record["erased"].size() > 0) text += "\n";
            EXPECT_EQ(decode<std::uint64_t>(record["number"]), ++stored);
        }
        host->acknowledge_journal(stored);
        return text;
    }
    Id make_stored() {
        const Id id = world.run([](Job& job) { return job.create(box, {}, job.world()).id(); });
        store();
        return id;
    }
    void set(Id id, std::string_view name, View value, Caller caller = Caller::module) {
        const std::array args{View{id}.raw(), View{name}.raw(), value.raw()};
        host->submit({.caller = caller, .reply_to = &replies}, "set", id, args);
        world.settle();
    }

    KernelWorld world{
        "workers: 2\njournal_limit_mb: 1\nflush_deadline_ms: 1\ncheckpoint_ms: 3600000"};
    std::optional<Host> host;
    std::uint64_t stored = 0;
};

TEST_F(Journal, JobsOfABurstRunOnceItEnds) {
    const Id id = make_stored();
    {
        const Burst burst{*host};
        const std::array args{View{id}.raw(), View{"fleeting"}.raw(), View{"x"}.raw()};
        for (int count = 0; count < 3; ++count)
            host->submit({.reply_to = &replies}, "set", id, args);
    }
    world.settle();
    EXPECT_EQ(world.take_messages("replies").size(), 3U);
}

TEST_F(Journal, ADurableReplyWaitsForTheDiskAndOthersDoNot) {
    const Id id = make_stored();
    set(id, "fleeting", "x");
    set(id, "lazy", 1);
    EXPECT_EQ(world.take_messages("replies").size(), 2U);
    EXPECT_EQ(store(), "");

    set(id, "durable", 2);
    set(id, "lazy", 3, Caller::admin);
    EXPECT_EQ(world.take_messages("replies").size(), 0U);
    EXPECT_EQ(store(), "{\"lazy\":1,\"durable\":2}\n{\"lazy\":3,\"durable\":2}\n");
    EXPECT_EQ(world.take_messages("replies").size(), 2U);
}

TEST_F(Journal, NotesRideInTheRecordOfTheirCommitAndAreUndoneWithIt) {
    EXPECT_THROW(world.run([](Job& job) {
        job.note("undone");
        refuse("no", "no");
    }),
                 Refusal);
    world.run([](Job& job) {
        job.note(1);
        job.create(box, {}, job.world());
        job.note("two");
    });
    world.run([](Job& job) { job.note(3); });
    std::array<strake_value, 3> room{};
    const auto records = host->read_journal(stored, room);
    ASSERT_EQ(records.size(), 2U);
    EXPECT_EQ(to_json(View{records[0]}["notes"]), R"([1,"two"])");
    EXPECT_EQ(View{records[0]}["rows"].size(), 1U);
    EXPECT_EQ(to_json(View{records[1]}["notes"]), "[3]");
}

TEST_F(Journal, ARowLoadedAsNewIsStoredUnlessItsKeyIsTaken) {
    const auto load = [](Job& job) {
        const Value values = Value::map({{"kernel.keys", Value::map({{"only", true}})}});
        job.load(Value::map({{"id", job.take_id()},
                             {"type", "box"},
                             {"proto", ""},
                             {"holder", 0},
                             {"slot", ""},
                             {"root", true},
                             {"values", values}}),
                 Job::LoadMode::as_new);
    };
    world.run(load);
    EXPECT_EQ(refusal_code([&] { world.run(load); }), "key_taken");
    EXPECT_EQ(store(), "{\"kernel.keys\":{\"only\":true}}\n");
}

TEST_F(Journal, AFlushThatTheDiskDoesNotConfirmIsRefused) {
    EXPECT_EQ(refusal_code([&] { world.admin("journal.flush"); }), "stalled");
}

TEST_F(Journal, LazyValuesAreCheckpointedOnce) {
    const Id id = make_stored();
    for (const int each : {1, 2}) set(id, "lazy", each);
    kernel::Checkpointer{world.server().core()}.start_round();
    EXPECT_EQ(store(), "{\"lazy\":2}\n");
    kernel::Checkpointer{world.server().core()}.start_round();
    EXPECT_EQ(store(), "");
}

TEST_F(Journal, CrossingTheStorageBoundaryWritesOrErasesTheSubtreeInOneRecord) {
    const Id bag = world.run([](Job& job) {
        const Entity outer = job.create(box);
        job.create(box, {}, outer).set(durable, 7);
        return outer.id();
    });
    EXPECT_EQ(store(), "");
    world.run([&](Job& job) { job.entity(bag).move_to(job.world()); });
    EXPECT_EQ(store(), "{}{\"durable\":7}\n");
    world.run([&](Job& job) { job.entity(bag).move_to(std::nullopt); });
    EXPECT_EQ(store(), "erased 2\n");
}

TEST_F(Journal, AboveItsLimitNoJobStartsAndStatusSaysStalled) {
    const Id id = make_stored();
    world.run([&](Job& job) { job.entity(id).set(bulk, std::string(std::size_t{1} << 20U, 'x')); });
    auto waiting = world.submit("set", {id, "fleeting", "later"});
    const Value status = world.admin("status");
    EXPECT_EQ(status["state"].as_text(), "stalled");
    EXPECT_EQ(status["journal_lag"].as_int(), 1);
    EXPECT_EQ(status["jobs"]["ready"].as_int(), 1);
    host->acknowledge_journal(++stored);
    EXPECT_EQ(waiting.get(), "");
    EXPECT_EQ(world.admin("status")["state"].as_text(), "ready");
}

TEST_F(Journal, WhatAnAdminCreatesIsStoredAndSoAreItsResources) {
    world.install("maker", [](Module& module) {
        module.provide("make", [](Job& job) { job.create(box).set(durable, 1); }, {});
    });
    EXPECT_EQ(world.submit("make").get(), "");
    EXPECT_EQ(store(), "");
    EXPECT_EQ(world.submit("make", {}, 0, Caller::admin).get(), "");
    EXPECT_EQ(store(), "{\"durable\":1}\n");

    const Resource map = host->put_resource("terrain", false);
    EXPECT_EQ(world.admin("status")["journal_lag"].as_int(), 0);
    for (int i = 0; i < 2; ++i) EXPECT_TRUE(host->put_resource("terrain", true) == map);
    EXPECT_EQ(world.admin("status")["journal_lag"].as_int(), 1);
    EXPECT_EQ(host->resource(map), "terrain");
}

TEST_F(Journal, NoIdIsHandedOutBeforeItsBlockIsOnDisk) {
    world.server().core().registry.skip_ids(Id{1} << 30U);
    EXPECT_EQ(refusal_code([&] { make_stored(); }), "stalled");
    store();
    EXPECT_GT(make_stored(), Id{1} << 30U);
}

TEST_F(Journal, AFullChannelStallsTheWorldUntilItIsRead) {
    const std::string message(kernel::Channel::high_water / 4, 'x');
    for (int i = 0; i < 4; ++i) world.run([&](Job& job) { job.emit(replies, message); });
    EXPECT_EQ(world.admin("status")["state"].as_text(), "stalled");
    host->take(replies, [](std::string_view) {});
    EXPECT_EQ(world.admin("status")["state"].as_text(), "ready");
}

class Life : public ::testing::Test {
protected:
    std::string config(const std::string& probe_settings = "", const std::string& more = "") const {
        return folder.write("server.yaml",
                            cat(more, "\nmodules:\n  persistence:\n  probe: {file: '",
                                module_file("probe"), "', ", probe_settings, "}"));
    }
    void expect_stored(const Value& id) const {
        const ServerProcess again{config(), folder / "data"};
        EXPECT_EQ(again.admin({"entities.get", to_json(id)})["type"].as_text(), "thing");
    }

    TempFolder folder;
};

TEST_F(Life, AFailureInAnyPhaseOfStartUpExitsNonZeroWithItsCause) {
    for (const std::string phase : {"declare", "prepare", "boot", "activate", "start"}) {
        const Outcome outcome =
            run(program("strake", {"run", config("fail_in: " + phase), "--data", folder / "data"}));
        EXPECT_EQ(outcome.exit_code, 1);
        EXPECT_TRUE(has(outcome.errors, "told to fail in " + phase)) << outcome.errors;
        EXPECT_FALSE(has(outcome.output, "ready"));
    }
}

TEST_F(Life, ASlowStartSaysSoAndCanBeStopped) {
    Process server{
        program("strake", {"run", config("wait_in: prepare"), "--data", folder / "data"})};
    ASSERT_TRUE(eventually([&] { return has(server.output(), "waiting to be cancelled"); }));
    const auto ask = [&](const char* operation) {
        return run(program("strakectl",
                           {"--data", folder / "data", "--timeout=90", "--json", operation}))
            .output;
    };
    EXPECT_TRUE(has(ask("status"), R"("state":"starting")"));
    server.signal(SIGTERM);
    EXPECT_EQ(server.wait(), 1);
    EXPECT_TRUE(has(server.errors(), "cancelled"));
}

TEST_F(Life, AFailureAtShutdownIsReportedAndLosesNothing) {
    for (const std::string phase : {"drain", "stop"}) {
        ServerProcess server{config("fail_in: " + phase), folder / "data"};
        const Value id = server.admin({"probe.arm", "100000", "false"});
        server.process().signal(SIGTERM);
        EXPECT_EQ(server.await_exit(), 1);
        EXPECT_TRUE(has(server.log(), "told to fail in " + phase)) << server.log();
        expect_stored(id);
    }
}

TEST_F(Life, APropertyCannotChangeItsTypeAcrossARestart) {
    const auto start = [&](const std::string& settings, const std::function<void(Job&)>& body) {
        strake::testing::World{folder, read_file(config(settings), 10'000)}.run(body);
    };
    start("", [](Job& job) { job.world().set("probe.level", 3); });
    EXPECT_TRUE(has(failure_message([&] { start("shape: retyped_property", [](Job&) {}); }),
                    "'probe.level' is declared as real but was stored as int"));
    start("", [](Job& job) { EXPECT_EQ(job.world().get("probe.level").as_int(), 3); });
}

TEST_F(Life, ACrashOnAModulesOwnThreadNamesTheModule) {
    ServerProcess server{config(), folder / "data"};
    const Process crashing{server.command("strakectl", {"probe.crash_thread"})};
    EXPECT_EQ(server.await_exit(), 128 + SIGSEGV);
    EXPECT_TRUE(has(server.log(), "fatal: SIGSEGV in a thread of module 'probe'")) << server.log();
}

TEST_F(Life, ASecondServerOnTheSameFolderIsRefusedAndLeavesTheFirstAlone) {
    const ServerProcess first{config(), folder / "data"};
    const Outcome second = run(program("strake", {"run", config(), "--data", folder / "./data/"}));
    EXPECT_EQ(second.exit_code, 1);
    EXPECT_TRUE(has(second.errors, "is in use by another server"));
    EXPECT_EQ(first.admin({"modules.reload", "probe"})["generation"].as_int(), 2);
}

TEST_F(Life, ANativeCrashNamesTheModuleAndHandlerAndLosesNothingAcknowledged) {
    ServerProcess server{config(), folder / "data"};
    const Value id = server.admin({"probe.arm", "100000", "false"});
    const Process crashing{server.command("strakectl", {"probe.crash"})};
    EXPECT_EQ(server.await_exit(), 128 + SIGSEGV);
    EXPECT_TRUE(has(server.log(), "fatal: SIGSEGV in 'probe.crash' of module 'probe'"))
        << server.log();
    expect_stored(id);
}

TEST_F(Life, AJobThatIsStuckForGoodEndsTheProcessAfterAFlush) {
    ServerProcess server{config("", "job_exit_ms: 3000"), folder / "data"};
    const Value id = server.admin({"probe.arm", "100000", "false"});
    const Process hanging{server.command("strakectl", {"probe.hang", folder / "never"})};
    EXPECT_EQ(server.await_exit(), 1);
    EXPECT_TRUE(has(server.log(), "fatal: 'probe.hang' of module 'probe' has been running for"))
        << server.log();
    expect_stored(id);
}

TEST_F(Life, ATaskThatIgnoresCancellationCannotHoldUpShutdownForEver) {
    ServerProcess server{config("", "job_exit_ms: 2000\nflush_deadline_ms: 3000"), folder / "data"};
    const Process deaf{server.command("strakectl", {"probe.ignore", folder / "never"})};
    ASSERT_TRUE(eventually([&] { return has(to_json(server.admin({"tasks.list"})), "running"); }));
    server.admin({"shutdown"});
    EXPECT_EQ(server.await_exit(), 1);
    EXPECT_TRUE(has(server.log(), "shutdown does not end") && has(server.log(), "probe.ignore"))
        << server.log();
}

TEST_F(Life, ShutdownExitsCleanlyAndADurableTimerFiresOnceAfterTheRestart) {
    std::optional<ServerProcess> server{std::in_place, config("handler: later"), folder / "data"};
    const std::string id = to_json(server->admin({"probe.arm", "3600000", "false"}));
    server->admin({"shutdown"});
    EXPECT_EQ(server->await_exit(), 0);
    server.reset();
    for (int restart = 0; restart < 2; ++restart) {
        strake::testing::World world{folder, read_file(config("handler: later"), 10'000)};
        world.advance(Millis{3'600'000});
        const Value entity = world.admin("entities.get", {{"id", std::stoll(id)}});
        EXPECT_EQ(to_json(entity["properties"]), R"({"probe.trail":"1"})");
    }
}

}  // namespace
