// strakectl as scripts use it.
#include <csignal>
#include <filesystem>

#include "echo_server.hpp"
#include "strakectl/connection.hpp"
#include "support/paths.hpp"

namespace console_tests {
namespace {
using namespace strake;
using namespace support;
using strake::testing::TempFolder;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

using Strakectl = EchoServer;

TEST(StrakectlAlone, SaysWhenNoServerIsRunning) {
    const TempFolder folder;
    for (const Words& words : {Words{"status"}, Words{"top"}, Words{"logs"}, Words{}}) {
        const Outcome outcome =
            run(program("strakectl", words), {.environment = {"STRAKE_DATA=" + folder.path()}});
        EXPECT_EQ(outcome.exit_code, 3);
        EXPECT_THAT(outcome.errors, HasSubstr("no server is running in " + folder.path()));
    }
}

TEST(StrakectlAlone, ExplainsItselfAndRejectsUnknownOptions) {
    EXPECT_THAT(run(program("strakectl", {"--help"})).output,
                AllOf(HasSubstr("OPERATION"), HasSubstr("keygen FILE")));
    EXPECT_THAT(run(program("strakectl", {"--version"})).output, HasSubstr("strakectl "));
    const TempFolder folder;
    const auto alone = [&](Words words) {
        words.insert(words.begin(), {"--data", folder.path()});
        return run(program("strakectl", words));
    };
    EXPECT_THAT(alone({"help", "top"}).output, HasSubstr("seconds  real, optional"));
    for (const Words& words : {Words{"--jsno", "status"}, Words{"top", "--secs=1"},
                               Words{"top", "0"}, Words{"--timeout", "0", "status"}, Words{"new"}})
        EXPECT_EQ(alone(words).exit_code, 2) << words[0];
}

TEST_F(Strakectl, CallsAnOperationWithTypedValues) {
    const Outcome outcome = server.strakectl(
        {"echo.back", "new.so", "[-3,4]", "weight=2.5", "--json"}, {.folder = folder.path()});
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_EQ(outcome.output,
              cat(R"({"at":[-3,4],"path":")", folder / "new.so", R"(","weight":2.5})", "\n"));
    EXPECT_EQ(server.strakectl({"echo.back", "--weight", "1", "/a", "-3,4"}).output,
              "at      [-3,4]\nweight  1\npath    /a\n");
    EXPECT_EQ(server.strakectl({"echo.login", "ada", "-"}, {.input = "hunter2\n"}).output,
              "welcome, ada\n");
    EXPECT_THAT(server.strakectl({"modules.reload", "echo", "--dry-run"}).output,
                HasSubstr("nothing has changed"));
    EXPECT_EQ(server.admin({"modules.list"}).at(0)["generation"], 1);
}

TEST_F(Strakectl, ExitCodesTellRefusalsFromMistakes) {
    const Outcome refused = server.strakectl({"--json", "echo.back", "/a", "1,1", "-1"});
    EXPECT_EQ(refused.exit_code, 1);
    EXPECT_EQ(parse_json(refused.output)["code"], "too_light");
    const Outcome unknown = server.strakectl({"echo.bakc", "/a"});
    EXPECT_EQ(unknown.exit_code, 1);
    EXPECT_THAT(unknown.errors, HasSubstr("did you mean 'echo.back'?"));
    EXPECT_THAT(server.strakectl({"lgos"}).errors, HasSubstr("did you mean 'logs'?"));
    EXPECT_EQ(server.strakectl({"echo.back", "/a", "here"}).exit_code, 2);
    EXPECT_EQ(server.strakectl({"echo.login", "ada"}).exit_code, 2);
    EXPECT_EQ(calls(), 0);
}

TEST_F(Strakectl, HelpComesFromTheLiveDeclarations) {
    EXPECT_THAT(server.strakectl({"help"}).output,
                AllOf(HasSubstr("modules.reload NAME"), HasSubstr("top [SECONDS]")));
    EXPECT_EQ(server.strakectl({"help", "echo.b"}).output,
              "echo.back PATH [AT] [WEIGHT]  Say it again\n");
    EXPECT_THAT(server.strakectl({"help", "echo.back"}).output,
                AllOf(HasSubstr("at      cell, optional"), HasSubstr("for the role admin")));
    EXPECT_THAT(server.strakectl({"help", "password"}).output, HasSubstr("echo.login"));
    EXPECT_EQ(server.strakectl({"help", "echo.promote"}).exit_code, 1);
    server.admin({"modules.configure", "echo", "{extra: true}"});
    EXPECT_EQ(server.admin({"help", "echo.promote"}).at(0)["params"].at(0)["name"], "rank");
}

TEST_F(Strakectl, AScriptStopsAtItsFirstFailure) {
    const Outcome outcome =
        server.strakectl({"--json"}, {.input = "# a comment\n \t# it's indented\n\necho.back '/a "
                                               "b'\r\necho.back\necho.back /never\n"});
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.output,
                AllOf(HasSubstr("/a b"), HasSubstr("line 5: "), Not(HasSubstr("never"))));
    EXPECT_EQ(server.strakectl({}, {.input = "echo.measure ab --json\necho.measure a + b"}).output,
              "\"2 bytes\"\n5 bytes\n");
    EXPECT_THAT(server.strakectl({}, {.input = std::string(2 << 20, 'x')}).errors,
                HasSubstr("longer than 1 MiB"));
}

TEST_F(Strakectl, ATildeIsTheHomeFolderWithoutAShell) {
    const Outcome outcome = server.strakectl({}, {.environment = {"HOME=" + folder.path()},
                                                  .input = "keygen ~/a.key\necho.back ~/monday\n"});
    EXPECT_THAT(outcome.output, HasSubstr("path  " + folder / "monday"));
    EXPECT_TRUE(std::filesystem::exists(folder / "a.key"));
}

TEST_F(Strakectl, EndsQuietlyWhenItsReaderHasHadEnough) {
    const auto piped = [&](const std::string& pipeline) {
        Words command = server.command("strakectl", {});
        command.insert(command.begin(), {"/bin/bash", "-c", pipeline, "bash"});
        return run(command);
    };
    const Outcome follower = piped(R"("$@" logs | head -1; exit ${PIPESTATUS[0]})");
    EXPECT_EQ(follower.exit_code, 0);
    EXPECT_EQ(follower.errors, "");
    const Outcome script = piped(R"(yes status | "$@" | head -1; exit ${PIPESTATUS[1]})");
    EXPECT_EQ(script.exit_code, 1);
    EXPECT_THAT(script.errors, HasSubstr("standard output was closed"));
    EXPECT_THAT(piped(R"("$@" status >/dev/full)").errors,
                HasSubstr("its result cannot be written"));
}

TEST_F(Strakectl, TextFromTheWorldStaysText) {
    const std::string text = "\x1b[2J\xc2\x9b\a\xe2\x80\xae\r\nforged";
    Process events{server.command("strakectl", {"events", "echo.*,console.request"})};
    server.admin({"echo.count"});
    ASSERT_TRUE(says(events, "op=\"echo.count\""));
    const std::string table = server.strakectl({"echo.say", text}).output;
    ASSERT_TRUE(says(events, "echo.said text="));
    for (const std::string& shown :
         {table, events.output(), server.strakectl({"echo.say", text, "--fail"}).errors,
          server.strakectl({"logs", "warning", "echo", "follow=false"}).output,
          server.strakectl({"--json", "echo.say", text}).output}) {
        EXPECT_THAT(shown, AllOf(HasSubstr("forged"), Not(HasSubstr("\nforged")),
                                 Not(HasSubstr("\xc2\x9b")), Not(HasSubstr("\xe2\x80\xae"))));
        EXPECT_EQ(shown.find_first_of("\x1b\a\r"), std::string::npos) << shown;
    }
}

TEST_F(Strakectl, FollowsTheLogThroughARestart) {
    server.admin({"echo.say", "before"});
    Process logs{server.command("strakectl", {"logs", "--source", "echo", "--json"})};
    ASSERT_TRUE(says(logs, "before"));
    server.kill();
    ASSERT_TRUE(says(logs, "lost the server"));
    const ServerProcess again{folder / "server.yaml", server.data()};
    again.admin({"echo.say", "after"});
    ASSERT_TRUE(says(logs, "after"));
    logs.signal(SIGINT);
    EXPECT_EQ(logs.wait(), 0);
    EXPECT_EQ(std::ranges::count(logs.output(), '\n'), 2) << logs.output();
    EXPECT_THAT(logs.errors(), HasSubstr("restarted"));
}

TEST_F(Strakectl, SendsNothingToAFrozenServer) {
    freeze(server.process());
    const Outcome outcome = server.strakectl({"--timeout", "0.2", "echo.back", "/a"});
    server.process().signal(SIGCONT);
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_THAT(outcome.errors, HasSubstr("nothing was sent"));
    server.admin({"echo.back", "/b"});
    EXPECT_EQ(calls(), 1);
}

TEST_F(Strakectl, ACommandThatTimedOutBehindALockNeverRuns) {
    Process holder{server.command("strakectl", {"echo.hold", folder / "go"})};
    ASSERT_TRUE(says(server.process(), "awaiting"));
    ASSERT_TRUE(eventually([&] {
        return parse_json(
                   server.strakectl({"--json", "--timeout", "0.2", "echo.count"}).output)["code"] ==
               "expired";
    }));
    EXPECT_EQ(server.admin({"top", "0.05"})["state"], "ready");
    folder.write("go", "");
    EXPECT_EQ(holder.wait(), 0);
    EXPECT_EQ(server.admin({"echo.count"}), 2);
}

TEST_F(Strakectl, ACommandThatAFrozenServerGotDoesNotRunAtItsThaw) {
    // The server freezes between its answer to `hello` and the request.
    std::string complaint;
    ASSERT_TRUE(eventually([&] {
        ctl::Connection connection{server.data(), std::chrono::seconds{90}};
        connection.set_timeout(std::chrono::milliseconds{200});
        const auto freezing = [&] {
            if (complaint.empty()) freeze(server.process());
            complaint = "frozen";
            return ctl::Wish::wait;
        };
        complaint.clear();
        complaint = strake::testing::failure_message(
            [&] { connection.call("echo.count", Value::map(), {.wish = freezing}); });
        server.process().signal(SIGCONT);
        return complaint.find("nothing was sent") == std::string::npos;
    }));
    EXPECT_THAT(complaint, AllOf(HasSubstr("it may have run"), HasSubstr("it never will")));
    EXPECT_EQ(server.admin({"echo.count"}), 1);
}

TEST(StrakectlOnAFullDisk, SaysThatAChangeHasRunButIsNotStored) {
    const TempFolder folder;
    const ServerProcess server{
        folder.write("server.yaml",
                     cat("modules: {echo: {file: '", build_path("tests/console/echo.so"),
                         "'}, persistence: {switch: full, file: '",
                         build_path("tests/modules/persistence/faulty_disk.so"), "'}}")),
        folder / "data"};
    folder.write("full", "append");
    Process counting{server.command("strakectl", {"echo.count"})};
    ASSERT_TRUE(eventually([&] { return server.admin({"status"})["state"] == "stalled"; }));
    Process top{server.command("strakectl", {"top", "0.05", "count=1000000"})};
    EXPECT_TRUE(says(top, "echo.count"));
    counting.signal(SIGINT);
    EXPECT_EQ(counting.wait(), 3);
    EXPECT_THAT(counting.errors(), HasSubstr("has run but is not on disk yet"));
    std::filesystem::remove(folder / "full");
    EXPECT_EQ(server.admin({"echo.count"}), 2);
}

TEST_F(Strakectl, CancelsATaskAtItsTimeoutOrAtSigterm) {
    Process terminated{server.command("strakectl", {"echo.linger"})};
    ASSERT_TRUE(says(server.process(), "lingering"));
    terminated.signal(SIGTERM);
    EXPECT_NE(terminated.wait(), 0);
    EXPECT_TRUE(says(server.process(), "lingered"));
    EXPECT_TRUE(eventually([&] {
        const Outcome outcome = server.strakectl({"--timeout", "0.2", "echo.linger"});
        return outcome.errors.find("timed out after 0.2 s: it was stopped halfway") !=
               std::string::npos;
    }));
}

TEST_F(Strakectl, WaitsForATaskButNotForADeadServer) {
    Process waiting{server.command("strakectl", {"echo.linger"})};
    ASSERT_TRUE(says(server.process(), "lingering"));
    EXPECT_TRUE(waiting.running());
    server.kill();
    EXPECT_EQ(waiting.wait(), 3);
    EXPECT_THAT(waiting.errors(), AllOf(HasSubstr("went away"), HasSubstr("outcome_unknown")));
    EXPECT_THAT(server.strakectl({"status"}).errors, HasSubstr("no server is running"));
}

TEST_F(Strakectl, GetsTheReplyToShutdown) {
    EXPECT_EQ(server.strakectl({"shutdown"}).exit_code, 0);
    EXPECT_EQ(server.process().wait(), 0);
}

}  // namespace
}  // namespace console_tests
