#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <thread>

#include <gtest/gtest.h>
#include <malloc.h>

#include <strake/files.hpp>

#include "kernel/server.hpp"
#include "kernel_world.hpp"
#include "support/process.hpp"

namespace {
using namespace strake;
using namespace support;
namespace fs = std::filesystem;

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

std::string bytes_of(const std::string& target) {
    return read_file(module_file(target), std::size_t{1} << 30U);
}

std::size_t mapped_images(const KernelWorld& world) {
    std::set<std::string> files;
    std::ifstream maps{"/proc/self/maps"};
    for (std::string line; std::getline(maps, line);) {
        const auto at = line.find(world.folder() / "data/images/");
        if (at != std::string::npos) files.insert(line.substr(at));
    }
    return files.size();
}

std::ptrdiff_t entries_in(const std::string& folder) {
    return std::distance(fs::directory_iterator{folder}, {});
}

class Swap : public ::testing::Test {
protected:
    void start(const std::string& config = "modules: {probe: }") {
        world.emplace("workers: 2\n" + config);
    }
    std::int64_t version(const std::string& module = "probe") {
        return world->admin(module + ".version").as_int();
    }
    std::string trail(const Value& id) {
        const Value entity = world->admin("entities.get", {{"id", id}});
        return to_json(entity["properties"]["probe.trail"]);
    }
    Value configure(const char* key, View value, const char* module = "probe") {
        return world->admin("modules.configure",
                            {{"name", module}, {"settings", Value::map({{key, value}})}});
    }
    /// Fails the test unless the first version's jobs and thread are still at work.
    void expect_old_version_serves() {
        EXPECT_EQ(version(), 1);
        EXPECT_EQ(world->listed("probe")["generation"].as_int(), 1);
        world->admin("probe.emit");
        ++emitted;
        EXPECT_TRUE(eventually(
            [&] { return world->admin("status")["probe.counted"].as_int() == emitted; }));
        EXPECT_EQ(mapped_images(*world), 1U);
        EXPECT_EQ(entries_in(world->folder() / "data/images"), 1);
    }

    std::optional<KernelWorld> world;
    int emitted = 0;
};

TEST_F(Swap, NewCodeRunsEvenWhenTheFileIsOverwrittenInPlace) {
    const TempFolder files;
    const std::string path = files.write("probe.so", bytes_of("probe"));
    start(cat("probation_ms: 1\nmodules: {probe: {file: '", path, "'}}"));
    const Value before = world->listed("probe");
    std::ofstream{path, std::ios::binary} << bytes_of("probe_2");
    EXPECT_EQ(version(), 1);

    const Value result = world->admin("modules.reload", {{"name", "probe"}});
    EXPECT_EQ(version(), 2);
    EXPECT_EQ(result["generation"].as_int(), 2);
    EXPECT_GT(result["pause_us"].as_int(), 0);
    EXPECT_NE(world->listed("probe")["build_id"], before["build_id"]);
    EXPECT_EQ(world->listed("probe")["path"].as_text(), path);
    EXPECT_TRUE(eventually([&] { return mapped_images(*world) == 1; }));
}

TEST_F(Swap, TimersAreNeitherLostNorDoubled) {
    start();
    const Value repeating = world->admin("probe.arm", {{"delay", 100}, {"repeats", true}});
    const Value single = world->admin("probe.arm", {{"delay", 450}, {"repeats", false}});
    for (const char* file : {"probe_2", "probe", "probe_2", "probe", "probe_2", "probe"}) {
        world->advance(Millis{50});
        world->reload("probe", module_file(file));
        world->advance(Millis{50});
    }
    EXPECT_EQ(trail(repeating), R"("212121")");
    EXPECT_EQ(trail(single), R"("1")");
}

TEST_F(Swap, ATimerWhoseHandlerWasRenamedWaitsIsReportedAndRunsWhenItReturns) {
    start();
    const Value subject = world->admin("probe.arm", {{"delay", 100}, {"repeats", false}});
    const Value result = configure("handler", "chime");
    EXPECT_TRUE(has(to_json(result["changes"]), "removes operation 'probe.ring'"));
    world->advance(Millis{1000});
    EXPECT_EQ(trail(subject), "null");
    EXPECT_EQ(to_json(world->admin("jobs.held")), R"([{"handler":"probe.ring","jobs":1}])");
    EXPECT_TRUE(has(world->log(), "no module provides 'probe.ring'"));

    world->admin("modules.rollback", {{"name", "probe"}});
    world->advance(Millis{1000});
    EXPECT_EQ(trail(subject), R"("1")");
    EXPECT_EQ(world->jobs("held"), 0);
}

TEST_F(Swap, ABrokenFileIsRefusedWithItsCause) {
    start();
    const std::string good = bytes_of("probe_2");
    const std::string half = good.substr(0, good.size() / 2);
    const auto& folder = world->folder();
    const std::vector<std::pair<std::string, std::string>> cases{
        {folder / "absent.so", "No such file"},
        {folder.path(), "it is a folder"},
        {folder.write("empty.so", ""), "is empty"},
        {folder.write("text.so", "int main() {}"), "not a shared library"},
        {folder.write("header.so", good.substr(0, 20)), "truncated at 20 bytes"},
        {folder.write("short.so", half), "truncated"},
        {folder.write("nearly.so", good.substr(0, good.size() - 1)), "truncated"},
        {folder.write("zeros.so", half + std::string(good.size() - half.size(), '\0')),
         "half-written"},
        {module_file("other_abi"), "built for ABI version 99, and this server has 1"},
        {module_file("no_entry"), "lacks the symbol strake_module_entry"},
        {module_file("undefined_symbol"), "undefined symbol: absent_function"},
        {module_file("crashing_initialiser"), "crashed in a trial load (SIGABRT)"},
        {module_file("exiting_initialiser"), "crashed in a trial load (exit code 0)"},
        {module_file("other"), "the file holds the module 'other'"},
    };
    for (const auto& [file, cause] : cases) {
        const std::string message =
            failure_message([&, &path = file] { world->reload("probe", path); });
        EXPECT_TRUE(has(message, cause) && has(message, cat("module 'probe' from ", file)))
            << message;
        expect_old_version_serves();
    }
}

TEST_F(Swap, AThrowInAnyPhaseLeavesTheOldVersionServing) {
    start();
    for (const char* phase : {"declare", "prepare", "start", "activate"}) {
        const std::string message = failure_message([&] { configure("fail_in", phase); });
        EXPECT_TRUE(has(message, cat("told to fail in ", phase))) << message;
        expect_old_version_serves();
    }
    EXPECT_TRUE(
        has(failure_message([&] { configure("fail_in", "crash"); }), "crashed in a trial load"));
    expect_old_version_serves();
}

TEST_F(Swap, AnOldVersionThatCannotHandOverKeepsServing) {
    start("modules: {probe: {fail_in: hand_over}}");
    EXPECT_TRUE(has(failure_message([&] { world->reload("probe", module_file("probe_2")); }),
                    "told to fail in hand_over"));
    expect_old_version_serves();
}

TEST_F(Swap, ANewVersionThatCanNeitherActivateNorStopStaysMappedUnderItsThreads) {
    start();
    const std::string message =
        failure_message([&] { configure("fail_in", "activate and hand_over"); });
    EXPECT_TRUE(has(message, "going back failed too: 'on_stop' of module 'probe'")) << message;
    EXPECT_EQ(mapped_images(*world), 2U);
    world->admin("probe.emit");
    EXPECT_TRUE(eventually([&] { return world->admin("status")["probe.counted"].as_int() == 1; }));
}

TEST_F(Swap, AVersionThatReturnsAfterAFailedChangeIsActivatedAgain) {
    start("log_level: debug\nmodules: {probe: {fail_in: drain}}");
    EXPECT_EQ(refusal_code([&] { world->admin("modules.unload", {{"name", "probe"}}); }),
              "module_failed");
    EXPECT_EQ(occurrences(world->log(), "step activate"), 2U);
    EXPECT_EQ(refusal_code([&] { configure("fail_in", "activate"); }), "module_failed");
    EXPECT_EQ(occurrences(world->log(), "step activate"), 3U);
    expect_old_version_serves();
}

TEST_F(Swap, AStuckJobRefusesAnUnloadBeforeAnythingIsDrained) {
    start("log_level: debug\nswap_deadline_ms: 200\njob_warning_ms: 1\nmodules: {probe: }");
    auto stuck = world->submit("probe.hang", {world->folder() / "release"});
    ASSERT_TRUE(eventually([&] { return has(world->log(), "'probe.hang' of module"); }));
    EXPECT_EQ(refusal_code([&] { world->admin("modules.unload", {{"name", "probe"}}); }), "busy");
    EXPECT_FALSE(has(world->log(), "step drain"));
    world->folder().write("release", "");
    EXPECT_EQ(stuck.get(), "");
}

TEST_F(Swap, AStepsJobThatCannotGetItsLockIsWithdrawnAndNeverRuns) {
    start("swap_deadline_ms: 200");
    world->install("m", [](Module& module) {
        module.on_drain([](Task& task) { task.run([](Job& job) { job.world().claim("ran"); }); });
    });
    Gate gate;
    auto holder = std::async([&] {
        world->run([&](Job& job) {
            job.need({job.world()});
            gate.wait();
        });
    });
    gate.await_arrival();
    const auto image = world->server().core().bindings()->image("m");
    EXPECT_EQ(refusal_code(
                  [&] { kernel::run_step(*image, STRAKE_STEP_DRAIN, {.patience = Millis{50}}); }),
              "busy");
    gate.open();
    holder.get();
    world->settle();
    EXPECT_FALSE(world->run([](Job& job) { return job.lookup("ran").has_value(); }));
}

TEST_F(Swap, CanBeCancelledWhileItIsStaged) {
    start();
    auto swapping =
        std::async([&] { return refusal_code([&] { configure("wait_in", "prepare"); }); });
    ASSERT_TRUE(eventually([&] { return has(world->log(), "waiting to be cancelled"); }));
    const Value tasks = world->admin("tasks.list");
    world->admin("tasks.cancel", {{"id", tasks.at(0)["id"]}});
    EXPECT_EQ(swapping.get(), "cancelled");
    expect_old_version_serves();
}

TEST_F(Swap, SignaturesMayOnlyGrowAndPropertiesKeepTheirType) {
    start();
    EXPECT_TRUE(has(failure_message([&] { configure("shape", "retyped_parameter"); }),
                    "'probe.shaped' would change from (a: int) -> void to (a: text) -> void"));
    EXPECT_TRUE(has(failure_message([&] { configure("shape", "retyped_property"); }),
                    "declares the property 'probe.level' as real, but it is int"));
    expect_old_version_serves();
    configure("shape", "wider");
    EXPECT_EQ(refusal_code([&] { world->admin("probe.shaped", {{"a", 1}, {"b", 2}}); }), "");
    world->admin("modules.rollback", {{"name", "probe"}});
    EXPECT_EQ(refusal_code([&] { world->admin("probe.shaped", {{"a", 1}, {"b", 2}}); }),
              "bad_argument");
}

TEST_F(Swap, APrototypeCannotVanishWhileEntitiesAreMadeFromIt) {
    const TempFolder files;
    start(cat("modules: {probe: , content: {paths: ['",
              files.write("a.yaml", "rock: {type: thing}"), "']}}"));
    const Id rock = world->run([](Job& job) { return job.create({"thing"}, "rock").id(); });
    files.write("a.yaml", "stone: {type: thing}");
    EXPECT_EQ(refusal_code([&] { world->reload("content"); }), "prototype_in_use");
    world->run([&](Job& job) { job.entity(rock).destroy(); });
    EXPECT_EQ(refusal_code([&] { world->reload("content"); }), "");
}

TEST_F(Swap, ModulesHearWhenPrototypesChangeAndOnlyThen) {
    const TempFolder files;
    start(cat("modules: {probe: , content: {paths: ['",
              files.write("a.yaml", "rock: {type: thing}"), "']}}"));
    std::atomic<int> heard{0};
    world->install("listener",
                   [&](Module& module) { module.on(schema_changed, [&](Job&) { ++heard; }); });
    const auto schema_version = [&] {
        return world->run([](Job& job) { return job.schema_version(); });
    };
    const std::int64_t first = schema_version();
    world->reload("content,probe");
    files.write("a.yaml", "rock: {type: thing, probe.level: 2}");
    world->reload("content");
    world->settle();
    EXPECT_EQ(schema_version(), first + 1);
    EXPECT_EQ(heard, 1);
}

TEST_F(Swap, ADryRunListsWhatWouldChangeAndChangesNothing) {
    start();
    const Value result =
        world->admin("modules.configure",
                     {{"name", "probe"},
                      {"dry_run", true},
                      {"settings", Value::map({{"handler", "chime"}, {"shape", "wider"}})}});
    const std::string changes = to_json(result["changes"]);
    EXPECT_TRUE(changes.starts_with(R"(["swaps module 'probe' with build )")) << changes;
    EXPECT_TRUE(changes.ends_with(
        R"("changes setting 'probe.handler'","changes setting 'probe.shape'","adds operation 'probe.chime'","changes operation 'probe.shaped'","removes operation 'probe.ring'"])"))
        << changes;
    world->admin("modules.unload", {{"name", "probe"}, {"dry_run", true}});
    world->admin("modules.load", {{"name", "other"}, {"dry_run", true}});
    expect_old_version_serves();
}

TEST_F(Swap, SettingsChangeLiveAndBadOnesAreNamed) {
    start();
    configure("greeting", "ahoy");
    EXPECT_EQ(world->admin("probe.greet").as_text(), "ahoy");
    EXPECT_EQ(
        failure_message([&] { configure("greting", "x"); }),
        "modules.configure: unknown setting 'greting' of module 'probe'; did you mean 'greeting'?");
    EXPECT_TRUE(has(failure_message([&] { configure("greeting", 5); }), "expected text, got int"));
    world->reload("probe");
    EXPECT_EQ(world->admin("probe.greet").as_text(), "ahoy");
    configure("greeting", {});
    EXPECT_EQ(world->admin("probe.greet").as_text(), "hello");
}

TEST_F(Swap, TheConfigFileIsAppliedAllOrNothing) {
    start();
    const std::string original = read_file(world->folder() / "server.yaml", 10'000);
    const auto apply = [&](const std::string& modules) {
        world->folder().write("server.yaml",
                              original.substr(0, original.find("modules:")) + modules);
        return failure_message([&] { world->admin("config.reload"); });
    };
    EXPECT_EQ(apply("modules: {probe: }"), "");
    EXPECT_TRUE(has(apply("watch: true\nmodules: {probe: }"),
                    "'watch' has changed, which takes a restart"));
    EXPECT_TRUE(has(apply("modules:\n  probe: {greeting: hi}\n  other: {faulty: 3}"),
                    "server.yaml:5:11: setting 'faulty'"));
    expect_old_version_serves();
    EXPECT_EQ(apply("modules: {probe: {greeting: hi}, other: }"), "");
    EXPECT_EQ(world->admin("probe.greet").as_text(), "hi");
    EXPECT_EQ(apply("modules: {other: }"), "");
    EXPECT_EQ(world->admin("modules.list").size(), 1U);
}

TEST_F(Swap, AnUnloadedModulesValuesAndJobsWaitForItsReturn) {
    start();
    const Value subject = world->admin("probe.arm", {{"delay", 100}, {"repeats", true}});
    world->advance(Millis{100});
    world->admin("modules.unload", {{"name", "probe"}});
    EXPECT_EQ(mapped_images(*world), 0U);
    EXPECT_EQ(refusal_code([&] { version(); }), "unknown_operation");
    world->advance(Millis{1000});
    EXPECT_TRUE(has(failure_message([&] {
                        world->admin(
                            "modules.load",
                            {{"name", "probe"},
                             {"settings", Value::map({{"handler", "x"}, {"fail_in", "boot"}})}});
                    }),
                    "told to fail in boot"));
    EXPECT_EQ(world->admin("modules.list").size(), 0U);

    world->admin("modules.load", {{"name", "probe"}, {"path", module_file("probe_2")}});
    world->settle();
    EXPECT_EQ(trail(subject), R"("12")");
    EXPECT_EQ(refusal_code([&] { world->admin("modules.load", {{"name", "probe"}}); }),
              "already_loaded");
}

TEST_F(Swap, DependenciesDecideTheOrderOfStartAndStop) {
    start("log_level: debug\nmodules: {probe: {needs: {other: 1}}, other: }");
    world->stop();
    std::string order;
    std::istringstream log{world->log()};
    for (std::string line; std::getline(log, line);) {
        if (has(line, "] step ") && !has(line, "declare"))
            order += cat(line[7], ":", line.substr(line.rfind(' ') + 1), " ");
    }
    EXPECT_EQ(order,
              "o:prepare p:prepare o:boot p:boot o:activate p:activate o:start p:start "
              "p:drain o:drain p:stop o:stop ");
}

TEST_F(Swap, BrokenDependenciesAreRefusedByName) {
    start("modules: {probe: {needs: {other: 1}}, other: }");
    EXPECT_EQ(failure_message([&] { world->admin("modules.unload", {{"name", "other"}}); }),
              "module 'probe' needs the interface 'other', which no module would offer");
    EXPECT_EQ(failure_message([&] { configure("needs", Value::map({{"probe", 1}}), "other"); }),
              "modules need each other in a cycle: other -> probe -> other");
    EXPECT_EQ(
        failure_message([&] { configure("needs", Value::map({{"other", 2}})); }),
        "module 'probe' needs version 2 of the interface 'other', but module 'other' offers 1");
    EXPECT_EQ(failure_message([&] { world->reload("prob"); }),
              "no module 'prob' is loaded; did you mean 'probe'?");
}

TEST_F(Swap, SeveralModulesSwitchFailAndRollBackAsOne) {
    const TempFolder files;
    start(cat("modules: {probe: {file: '", files.write("probe.so", bytes_of("probe")),
              "'}, other: {file: '", files.write("other.so", bytes_of("other")), "'}}"));
    files.write("probe.so", bytes_of("probe_2"));
    files.write("other.so", "broken");
    EXPECT_EQ(refusal_code([&] { world->reload("probe,other"); }), "bad_module_file");
    EXPECT_EQ(version(), 1);

    files.write("other.so", bytes_of("other"));
    world->reload("probe,other");
    EXPECT_EQ(version(), 2);
    EXPECT_EQ(occurrences(world->log(), "the world paused"), 1U);
    world->admin("modules.rollback", {{"name", "other"}});
    EXPECT_EQ(version(), 1);
    EXPECT_EQ(world->listed("other")["generation"].as_int(), 3);
}

TEST_F(Swap, RollbackWorksAfterTheOldImageIsUnmapped) {
    start("probation_ms: 1\nmodules: {probe: }");
    EXPECT_EQ(refusal_code([&] { world->admin("modules.rollback", {{"name", "probe"}}); }),
              "no_previous");
    world->reload("probe", module_file("probe_2"));
    ASSERT_TRUE(eventually([&] { return mapped_images(*world) == 1; }));
    world->admin("modules.rollback", {{"name", "probe"}});
    EXPECT_EQ(version(), 1);
    EXPECT_EQ(world->listed("probe")["path"].as_text(), module_file("probe"));
}

TEST_F(Swap, FaultsOnProbationRollBackButRefusalsNever) {
    start("probation_ms: 3600000\nprobation_faults: 3\nmodules: {probe: }");
    configure("faulty", true);
    for (int i = 0; i < 50; ++i) {
        EXPECT_EQ(world->submit("probe.refuse", {1}, 0, Caller::player).get(), "no");
        EXPECT_EQ(world->submit("probe.refuse", {"junk"}, 0, Caller::player).get(), "bad_argument");
        EXPECT_EQ(world->submit("probe.work", {}, 0, Caller::player).get(), "forbidden");
    }
    for (int i = 0; i < 2; ++i) EXPECT_EQ(world->submit("probe.work").get(), "fault");
    ASSERT_TRUE(eventually([&] { return world->listed("probe")["faults"].as_int() == 2; }));
    EXPECT_EQ(world->listed("probe")["generation"].as_int(), 2);

    EXPECT_EQ(world->submit("probe.work").get(), "fault");
    ASSERT_TRUE(eventually([&] { return world->listed("probe")["generation"].as_int() == 3; }));
    EXPECT_EQ(world->submit("probe.work").get(), "");
    EXPECT_TRUE(has(world->log(), "module 'probe' faulted 3 times on probation; rolling back"));
    EXPECT_TRUE(eventually([&] { return mapped_images(*world) == 1; }));
}

TEST_F(Swap, TwoBadVersionsInARowRollBackToTheGoodOne) {
    start("probation_ms: 3600000\nmodules: {probe: }");
    configure("faulty", true);
    configure("greeting", "still faulty");
    EXPECT_TRUE(eventually([&] { return world->submit("probe.work").get().empty(); }));
    EXPECT_EQ(occurrences(world->log(), "rolling back"), 2U);
}

TEST_F(Swap, OneJobPastItsDeadlineFailsProbation) {
    start("probation_ms: 3600000\njob_deadline_ms: 1500\nmodules: {probe: }");
    world->reload("probe", module_file("probe_2"));
    EXPECT_EQ(world->submit("probe.spin").get(), "fault");
    EXPECT_TRUE(eventually([&] { return version() == 1; }));
}

TEST_F(Swap, WatchModeForgetsNoRebuildAndDoesNotBringBackARolledBackFile) {
    const TempFolder files;
    start(cat("watch: true\nmodules: {probe: {file: '", files.write("probe.so", bytes_of("probe")),
              "'}, other: {file: '", files.write("other.so", bytes_of("other")), "'}}"));
    const auto await_failures = [&](std::size_t count) {
        ASSERT_TRUE(eventually([&] { return occurrences(world->log(), "not reloaded") >= count; }));
    };
    files.write("other.so", "broken");
    await_failures(1);
    files.write("probe.so", bytes_of("probe_2"));
    await_failures(2);
    files.write("other.so", bytes_of("other"));
    ASSERT_TRUE(eventually([&] { return version() == 2; }));

    world->admin("modules.rollback", {{"name", "probe"}});
    configure("greeting", "hi");
    for (int tick = 0; tick < 3; ++tick) world->server().loader().tend();
    EXPECT_EQ(version(), 1);
}

TEST_F(Swap, WatchModeReloadsForAChangeWithinAWatchedFolderButNotForAHiddenFile) {
    const TempFolder files;
    files.write("deep/a.txt", "1");
    start(cat("watch: true\nmodules: {probe: {watched: '", files.path(), "'}}"));
    const auto generation_after_ticks = [&] {
        for (int tick = 0; tick < 3; ++tick) world->server().loader().tend();
        return world->listed("probe")["generation"].as_int();
    };
    files.write(".a.txt.swp", "1");
    files.write("node_modules/b.txt", "1");
    EXPECT_EQ(generation_after_ticks(), 1);
    std::filesystem::rename(files.write(".new", "22"), files / "deep/a.txt");
    EXPECT_EQ(generation_after_ticks(), 2);
    configure("greeting", "hi");
    EXPECT_EQ(generation_after_ticks(), 3);
    std::filesystem::remove(files / "deep/a.txt");
    EXPECT_EQ(generation_after_ticks(), 4);
}

TEST_F(Swap, AnImageStaysMappedWhileItsTaskRuns) {
    start("probation_ms: 1\nmodules: {probe: }");
    auto task = std::async(
        [&] { return world->admin("probe.wait", {{"until_file", world->folder() / "go"}}); });
    ASSERT_TRUE(eventually([&] { return has(to_json(world->admin("tasks.list")), "0.5"); }));
    world->reload("probe", module_file("probe_2"));
    ASSERT_TRUE(eventually([&] { return !world->listed("probe")["probation"].as_bool(); }));
    EXPECT_EQ(mapped_images(*world), 2U);
    world->folder().write("go", "");
    EXPECT_EQ(task.get().as_int(), 1);
    EXPECT_TRUE(eventually([&] { return mapped_images(*world) == 1; }));
}

TEST_F(Swap, WatchModeReloadsARebuiltFileAndSurvivesABrokenOne) {
    const TempFolder files;
    start(cat("watch: true\nmodules: {probe: {file: '", files.write("probe.so", bytes_of("probe")),
              "'}}"));
    files.write("probe.so", "");
    for (int tick = 0; tick < 3; ++tick) world->server().loader().tend();
    EXPECT_FALSE(has(world->log(), "not reloaded"));
    files.write("probe.so", bytes_of("probe_2").substr(0, 5000));
    ASSERT_TRUE(eventually([&] { return has(world->log(), "not reloaded: module 'probe'"); }));
    expect_old_version_serves();
    files.write("probe.so", bytes_of("probe_2"));
    EXPECT_TRUE(eventually([&] { return version() == 2; }));
    EXPECT_EQ(occurrences(world->log(), "not reloaded"), 1U);
}

TEST_F(Swap, AThousandUnderLoadLeaveImagesThreadsDescriptorsAndMemoryLevel) {
    start(
        "probation_faults: 1000000000\nprobation_ms: 3600000\nlog_level: error\nmodules: {probe: , "
        "bank: }");
    world->admin("bank.open");
    std::atomic<bool> done{false};
    std::thread load{[&] {
        for (; !done; ++emitted) {
            auto message = world->submit("probe.emit");
            world->submit("bank.shuffle", {emitted, 0, true}).get();
            message.get();
        }
    }};
    const auto swap = [&](int count) {
        for (int i = 0; i < count; i += 2) {
            world->reload("probe", module_file(i % 4 == 0 ? "probe_2" : "probe"));
            world->reload("bank");
            world->take_messages("bank.commits");
            world->clear_log();
        }
    };
    const auto counts = [&] {
        return std::tuple{mapped_images(*world), entries_in("/proc/self/task"),
                          entries_in("/proc/self/fd"), entries_in(world->folder() / "data/images")};
    };
    const auto heap = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    swap(20);
    const auto counts_before = counts();
    const std::size_t heap_before = heap();
    // A sanitizer makes each trial process several times slower to start, and finds leaks itself.
    swap(sanitized ? 100 : 1000);
    EXPECT_TRUE(eventually([&] { return counts() == counts_before; }))
        << ::testing::PrintToString(counts());
    if (!sanitized) {
        EXPECT_LT(heap(), heap_before + 300'000);
        RecordProperty("heap_growth", cat(static_cast<std::int64_t>(heap() - heap_before)));
    }
    done = true;
    load.join();
    EXPECT_TRUE(
        eventually([&] { return world->admin("status")["probe.counted"].as_int() == emitted; }));
}

}  // namespace
