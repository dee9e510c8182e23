// What the kernel shows an operator: streams, modules, the game clock and figures.
#include <filesystem>

#include <gtest/gtest.h>

#include "desk.hpp"
#include "kernel/server.hpp"
#include "support/process.hpp"

namespace support {
namespace {

using namespace strake;

TEST(Streams, ALateReaderGetsASnapshotAndASlowOneIsToldWhatItMissed) {
    kernel::Stream stream{2000};
    const auto read = [&](std::optional<std::uint64_t> after, std::uint32_t limit) {
        return stream.read(after, limit, [](View entry) { return entry["n"].as_int() % 2 == 0; });
    };
    const auto shown = [](const Value& page) {
        return cat(columns(page["entries"], {"seq"}), " | ",
                   columns(Value::list({page}), {"last", "more", "missed"}));
    };
    for (int n = 1; n <= 7; ++n) stream.add(Value::map({{"n", n}}));
    EXPECT_EQ(shown(read(std::nullopt, 2)), "4; 6 | 7 false 0");
    EXPECT_EQ(shown(read(0, 2)), "2; 4 | 4 true 0");
    EXPECT_EQ(shown(read(4, 2)), "6 | 7 false 0");
    EXPECT_EQ(shown(read(7, 2)), " | 7 false 0");
    EXPECT_EQ(shown(read(900, 1)), "2 | 2 true 0");

    for (int n = 8; n <= 1000; ++n) stream.add(Value::map({{"n", n}}));
    const Value late = read(7, 1000);
    const std::int64_t first_kept = 7 + late["missed"].as_int() + 1;
    EXPECT_GT(first_kept, 940);
    EXPECT_EQ(late["entries"].at(0)["n"].as_int(), first_kept + (first_kept % 2));
    EXPECT_EQ(columns(late["entries"], {"seq"}), columns(late["entries"], {"n"}));
}

TEST(Streams, LogsAreFilteredAndStayText) {
    Desk desk;
    kernel::Log& log = desk.server().core().log;
    log.write(STRAKE_LOG_INFO, "chat", "quiet");
    log.write(STRAKE_LOG_ERROR, "maps", "elsewhere");
    log.write(STRAKE_LOG_WARNING, "chat", "é\n\x1b\xc2\x9b\xe2\x80\xae\xe2\x80\xa8\xff");
    const Value page = desk.admin("logs.read", {{"level", "warning"}, {"source", "chat"}});
    EXPECT_EQ(columns(page["entries"], {"level", "text"}),
              R"(warning é\x0a\x1b\xc2\x9b\xe2\x80\xae\xe2\x80\xa8\xff)");
}

TEST(Streams, OnlyCommittedNoticesAreRecordedAndOnlyWhileSomeoneFollows) {
    Desk desk;
    const auto follow = [&] {
        const Value page = desk.admin("events.read", {{"match", Value::list({"desk.*"})}});
        return columns(page["entries"], {"name", "data"});
    };
    desk.admin("desk.add", {{"amount", 1}});
    EXPECT_EQ(follow(), "");
    desk.admin("desk.add", {{"amount", 2}});
    EXPECT_EQ(refusal_code([&] { desk.admin("desk.add", {{"amount", -1}}); }), "negative");
    desk.server().followers().tend(kernel::Steady::now() + kernel::Followers::lease);
    desk.admin("desk.add", {{"amount", 3}});
    EXPECT_EQ(follow(), R"json(desk.added {"amount":2,"token":"(hidden)"})json");
    EXPECT_FALSE(has(to_json(desk.admin("events.read")), "desk.added"));
}

TEST(Modules, ShowTheirDependenciesSettingsAndHistory) {
    KernelWorld world{"modules: {probe: , other: {needs: {probe: 1}}}"};
    EXPECT_EQ(columns(world.admin("modules.dependencies"), {"name", "needs", "uses", "used_by"}),
              R"(probe [] [] ["other"]; other ["probe v1"] ["probe"] [])");
    EXPECT_EQ(to_json(world.admin("modules.settings", {{"name", "other"}})),
              R"({"needs":{"probe":1}})");
    EXPECT_EQ(failure_message([&] { world.admin("modules.settings", {{"name", "prob"}}); }),
              "no module 'prob' is loaded; did you mean 'probe'?");

    world.reload("probe", module_file("probe_2"));
    world.admin("modules.rollback", {{"name", "probe"}});
    world.admin("modules.unload", {{"name", "other"}});
    EXPECT_EQ(columns(world.admin("modules.history"), {"action", "name", "generation", "by"}),
              "load probe 1 start; load other 1 start; swap probe 2 host; rollback probe 3 host; "
              "unload other 1 host");
    const Value events = world.admin("events.read", {{"match", Value::list({"modules.changed"})}});
    EXPECT_EQ(events["entries"].size(), 3U);
}

TEST(Modules, AreFlaggedWhileARestartWouldLoadSomethingElse) {
    const TempFolder files;
    const std::string file = files.write("probe.so", read_file(module_file("probe"), 1 << 28));
    const std::string config = cat("modules: {probe: {file: '", file, "'}}");
    KernelWorld world{config};
    const auto drift = [&] { return columns(world.admin("modules.drift"), {"name", "drift"}); };
    const auto becomes = [&](std::string_view start) {
        return eventually([&] { return drift().starts_with(start); });
    };
    EXPECT_EQ(drift(), "");
    world.reload("probe", module_file("probe_2"));
    EXPECT_TRUE(has(world.listed("probe")["drift"].as_text(), "a restart would load build"));
    EXPECT_TRUE(has(to_json(world.admin("status")["warnings"]), "modules.drift"));
    files.write("probe.so", read_file(module_file("probe_2"), 1 << 28));
    EXPECT_TRUE(eventually([&] { return world.listed("probe")["drift"].is_nil(); }));

    world.admin("modules.configure",
                {{"name", "probe"}, {"settings", Value::map({{"greeting", "hi"}})}});
    world.admin("modules.load", {{"name", "other"}});
    EXPECT_EQ(drift(), "other a restart would not load it; probe a restart would change greeting");
    world.admin("modules.unload", {{"name", "other"}});
    world.admin("modules.unload", {{"name", "probe"}});
    EXPECT_EQ(drift(), "probe a restart would load it");
    files.write("probe.so", "");
    EXPECT_TRUE(becomes("probe a restart would fail"));
    world.folder().write("server.yaml", "workers: 7\n" + config);
    EXPECT_TRUE(becomes("kernel a restart would change module_path, workers"));
    world.folder().write("server.yaml", "wrokers: 7");
    EXPECT_TRUE(becomes("kernel a restart would fail"));
}

TEST(Modules, AreFlaggedWhileTheFilesThatTheyHaveReadDifferFromThoseOnDisk) {
    const TempFolder files;
    KernelWorld world{cat("modules: {probe: {watched: '", files.path(), "'}}")};
    const auto is_flagged = [&] { return !world.listed("probe")["drift"].is_nil(); };
    EXPECT_FALSE(is_flagged());
    files.write("quest.js", "edited");
    EXPECT_TRUE(eventually(is_flagged));
    world.reload("probe");
    EXPECT_FALSE(is_flagged());
    world.admin("modules.rollback", {{"name", "probe"}});
    EXPECT_TRUE(is_flagged());
}

TEST(Modules, KeepTheirHistoryThroughRestartsAndATornFile) {
    KernelWorld world{"modules: {probe: }"};
    world.reload("probe", module_file("probe_2"));
    const Value swap = world.admin("modules.history").at(1);
    const std::string path = world.folder() / "data/modules.history";
    write_file(path, read_file(path, 10'000) + "\x87\xa4ti");
    world.restart();
    world.restart();
    const Value history = world.admin("modules.history");
    EXPECT_EQ(columns(history, {"seq", "action", "by"}),
              "1 load start; 2 swap host; 3 load start; 4 load start");
    EXPECT_EQ(Value{history.at(1)}, swap);
}

TEST(Pause, StopsTimersThroughASwapWhileTheConsoleWorksAndEndsWithTheProcess) {
    KernelWorld world{"probation_ms: 1\nmodules: {probe: }", KernelWorld::Time::real};
    const auto trail = [&](const Value& id) {
        return to_json(world.admin("entities.get", {{"id", id}})["properties"]);
    };
    const Value paused = world.admin("world.pause");
    const Value id = world.admin("probe.arm", {{"delay", 1}, {"repeats", false}});
    const Value later = world.admin("probe.arm", {{"delay", 3'600'000}, {"repeats", false}});
    world.reload("probe", module_file("probe_2"));
    world.server().loader().tend();
    world.settle();
    EXPECT_EQ(world.admin("world.time"), paused);
    EXPECT_TRUE(world.admin("status")["paused"].as_bool());
    EXPECT_TRUE(world.listed("probe")["probation"].as_bool());
    EXPECT_EQ(trail(id), "{}");

    EXPECT_FALSE(world.admin("world.resume")["paused"].as_bool());
    EXPECT_TRUE(eventually([&] { return trail(id) == R"({"probe.trail":"2"})"; }));
    EXPECT_EQ(trail(later), "{}");
    world.admin("world.skip", {{"ms", 3'600'000}});
    EXPECT_TRUE(eventually([&] { return trail(later) != "{}"; }));
    EXPECT_EQ(refusal_code([&] { world.admin("world.skip", {{"ms", -1}}); }), "out_of_range");
    world.admin("world.pause");
    EXPECT_TRUE(world.server().stop());
}

TEST(Stats, AnswerWhileAJobIsStuckAndThenNameItsLock) {
    Desk desk;
    const Value before = desk.admin("stats");
    desk.hold();
    const kernel::Core& core = desk.server().core();
    const auto is_marked = [](const kernel::Worker& worker) { return worker.activity.samples > 0; };
    ASSERT_TRUE(eventually(
        [&] { return std::ranges::any_of(desk.server().core().scheduler.workers(), is_marked); }));
    EXPECT_EQ(desk.console.call("stats")["workers"], View{core.config.workers});
    desk.release();
    desk.settle();
    const Value after = desk.admin("stats");
    EXPECT_EQ(columns(after["locks"], {"id", "type"}), "1 world");
    EXPECT_GT(after["locks"].at(0)["load"].as_real(), 0);
    EXPECT_EQ(after["totals"]["jobs"].as_int(), before["totals"]["jobs"].as_int() + 1);
    EXPECT_TRUE(has(columns(after["handlers"], {"handler", "jobs"}), "desk.hold 1"));
    EXPECT_GT(after["cpu_ms"].as_real(), before["cpu_ms"].as_real());
    EXPECT_GT(after["memory_bytes"].as_int(), 1 << 20);
}

TEST(Entities, AreShownWithoutTheirSecrets) {
    static constexpr Property<std::string> hash{"accounts.password_hash"};
    KernelWorld world;
    world.install("accounts", [](Module& module) { module.declare(hash); });
    world.run([](Job& job) { job.world().set(hash, "hunter2"); });
    EXPECT_EQ(world.admin("entities.get", {{"id", 1}})["properties"][hash.name.view()].as_text(),
              "(hidden)");
}

}  // namespace
}  // namespace support
