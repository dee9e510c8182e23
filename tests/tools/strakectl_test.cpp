#include <csignal>
#include <filesystem>

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <strake/command_line.hpp>
#include <strake/testing.hpp>

#include "strakectl/display.hpp"
#include "strakectl/paths.hpp"
#include "support/paths.hpp"
#include "support/server_process.hpp"

namespace {
using namespace strake;
using namespace support;
using strake::testing::failure_message;
using strake::testing::TempFolder;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// The arguments, as JSON, of an operation with these parameters.
std::string bound(std::initializer_list<std::pair<View, View>> parameters, const Words& words) {
    Value params = Value::list();
    for (const auto& [name, type] : parameters)
        params.push(Value::map({{"name", name}, {"type", type}}));
    Value args = bind_arguments(Value::map({{"name", "op"}, {"params", params}}), words_of(words));
    ctl::resolve_paths(args);
    return to_json(args);
}

std::string read_as(const char* type, const std::string& text) {
    return to_json(parse_json(bound({{"v", type}}, {text}))["v"]);
}

TEST(Arguments, AreReadAsTheirDeclaredTypes) {
    EXPECT_EQ(read_as("text", "010"), R"("010")");
    EXPECT_EQ(read_as("text", "[a] #b"), R"("[a] #b")");
    EXPECT_EQ(read_as("int", "-010"), "-10");
    EXPECT_EQ(read_as("entity?", "42"), "42");
    EXPECT_EQ(read_as("real", "1.5"), "1.5");
    EXPECT_EQ(read_as("bool", "false"), "false");
    EXPECT_EQ(read_as("bytes", "00FF"), R"("00ff")");
    EXPECT_EQ(read_as("cell", "3,4"), "[3,4]");
    EXPECT_EQ(read_as("cell", "[3, -4]"), "[3,-4]");
    EXPECT_EQ(read_as("list<text>", "ai,maps"), R"(["ai","maps"])");
    EXPECT_EQ(read_as("map<text,int>", R"({"a":1})"), R"({"a":1})");
    EXPECT_EQ(read_as("{x:int}", "x: 1"), R"({"x":1})");
    EXPECT_EQ(read_as("any", "7"), "7");
    EXPECT_EQ(read_as("any", "'7'"), R"("7")");
    EXPECT_EQ(read_as("any", "note: #1"), R"("note: #1")");
}

TEST(Arguments, ThatDoNotFitTheirTypeAreRefusedByName) {
    for (const auto& [type, text] : {std::pair{"int", "1.5"},
                                     {"int", "ten"},
                                     {"int", ""},
                                     {"bool", "yes"},
                                     {"cell", "3"},
                                     {"cell", "3,x"},
                                     {"bytes", "0g"},
                                     {"list<int>", "[1"},
                                     {"int", "99999999999999999999"}}) {
        EXPECT_THAT(failure_message([type = type, text = text] { read_as(type, text); }),
                    HasSubstr(cat("is not a valid ", type, " for 'v'")));
    }
}

TEST(Arguments, FillByPositionWhatIsNotNamed) {
    const auto create = [](const Words& words) {
        return bound({{"proto", "text"}, {"holder", "entity"}, {"count", "int?"}}, words);
    };
    const auto complaint = [&](const Words& words) {
        return failure_message([&] { create(words); });
    };
    EXPECT_EQ(create({"42", "proto=coin"}), R"({"holder":42,"proto":"coin"})");
    EXPECT_EQ(create({"x=1", "42", "3"}), R"({"count":3,"holder":42,"proto":"x=1"})");
    EXPECT_EQ(complaint({"coin"}), "'holder' is missing (usage: op PROTO HOLDER [COUNT])");
    EXPECT_THAT(complaint({"coin", "42", "cuont=3"}), HasSubstr("did you mean 'count'?"));
    EXPECT_THAT(complaint({"proto=a", "proto=b"}), HasSubstr("twice"));
    EXPECT_THAT(complaint({"coin", "1", "2", "3"}), HasSubstr("no parameter is left for '3'"));
}

TEST(Arguments, ASourceIsAPathOnlyIfSuchAFileExists) {
    const TempFolder folder;
    const std::string file = folder.write("maps/cave.tmx", "");
    const auto before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    EXPECT_EQ(parse_json(bound({{"source", "text"}}, {"maps/cave.tmx"}))["source"], file);
    EXPECT_EQ(parse_json(bound({{"source", "text"}}, {"maps"}))["source"], "maps");
    EXPECT_EQ(parse_json(bound({{"source", "text"}}, {"village"}))["source"], "village");
    std::filesystem::current_path(before);
}

TEST(Lines, SplitAtSpacesOutsideQuotesAndBrackets) {
    Words texts;
    for (const Word& word : split_words(R"( op "a b" name='c d' [3, 4] f("x]", 1) '' don't)"))
        texts.push_back(word.text);
    EXPECT_THAT(texts,
                ElementsAre("op", "a b", "name=c d", "[3, 4]", R"(f("x]", 1))", "", "don't"));
}

TEST(Display, AlignsTablesAndRecords) {
    EXPECT_EQ(ctl::display(parse_json("[{age: 1, name: Zoë}, {name: Bartholomew, at: [1, 2]}]")),
              "name         age  at\n"
              "Zoë          1    -\n"
              "Bartholomew  -    [1,2]\n");
    EXPECT_EQ(ctl::display(parse_json("{values: {a: 1}, holder: 2, id: 3}")),
              "id      3\n"
              "holder  2\n"
              "values:\n"
              "  a  1\n");
    EXPECT_EQ(ctl::display({}), "done\n");
}

TEST(Display, EscapesWhatWouldDriveATerminal) {
    EXPECT_EQ(ctl::display("\x1b[2J\nforged"), "\\x1b[2J\\x0aforged\n");
}

TEST(Strakectl, SaysWhenNoServerIsRunning) {
    const TempFolder folder;
    const Outcome outcome =
        run(program("strakectl", {"status"}), {.environment = {"STRAKE_DATA=" + folder.path()}});
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_THAT(outcome.errors, HasSubstr("no server is running in " + folder.path()));
}

TEST(Strakectl, ExplainsItselfAndRejectsUnknownOptions) {
    EXPECT_THAT(run(program("strakectl", {"--help"})).output, HasSubstr("OPERATION"));
    EXPECT_THAT(run(program("strakectl", {"--version"})).output, HasSubstr("strakectl "));
    const TempFolder folder;
    EXPECT_EQ(run(program("strakectl", {"--data", folder.path(), "--jsno", "status"})).exit_code,
              2);
}

class Console : public ::testing::Test {
protected:
    std::int64_t calls() const { return server.admin({"status"})["echo_calls"].as_int(); }

    TempFolder folder;
    /// Deeper than a socket's address can be.
    ServerProcess server{folder.write("server.yaml", cat("modules: {echo: {file: '",
                                                         build_path("tests/tools/echo.so"), "'}}")),
                         folder / (std::string(120, 'd') + "/my data")};
};

TEST_F(Console, CallsAnOperationWithTypedValues) {
    const Outcome outcome = server.strakectl(
        {"echo.back", "new.so", "[-3,4]", "weight=2.5", "--json"}, {.folder = folder.path()});
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_EQ(outcome.output,
              cat(R"({"at":[-3,4],"path":")", folder / "new.so", R"(","weight":2.5})", "\n"));
    EXPECT_EQ(server.strakectl({"echo.back", "/a", "-3,4"}).output, "at    [-3,4]\npath  /a\n");
}

TEST_F(Console, ExitCodesTellRefusalsFromMistakes) {
    const Outcome refused = server.strakectl({"--json", "echo.back", "/a", "1,1", "-1"});
    EXPECT_EQ(refused.exit_code, 1);
    EXPECT_EQ(parse_json(refused.output)["code"], "too_light");
    const Outcome unknown = server.strakectl({"echo.bakc", "/a"});
    EXPECT_EQ(unknown.exit_code, 1);
    EXPECT_THAT(unknown.errors, HasSubstr("did you mean 'echo.back'?"));
    EXPECT_EQ(server.strakectl({"echo.back", "/a", "here"}).exit_code, 2);
    EXPECT_EQ(calls(), 0);
}

TEST_F(Console, HelpComesFromTheLiveDeclarations) {
    EXPECT_THAT(server.strakectl({"help"}).output, HasSubstr("modules.reload NAME"));
    EXPECT_EQ(server.strakectl({"help", "echo.b"}).output,
              "echo.back PATH [AT] [WEIGHT]  Say it again\n");
}

TEST_F(Console, AScriptStopsAtItsFirstFailure) {
    const Outcome outcome = server.strakectl(
        {"--json"},
        {.input =
             "# a comment\n \t# it's indented\n\necho.back '/a b'\necho.back\necho.back /never\n"});
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.output,
                AllOf(HasSubstr("/a b"), HasSubstr("bad_usage"), Not(HasSubstr("never"))));
}

TEST_F(Console, ARequestThatTimedOutIsNotRunLater) {
    server.process().signal(SIGSTOP);
    siginfo_t stopped{};
    ASSERT_EQ(::waitid(P_PID, static_cast<id_t>(server.process().id()), &stopped, WSTOPPED), 0);
    const Outcome outcome = server.strakectl({"--timeout", "0.2", "echo.back", "/a"});
    server.process().signal(SIGCONT);
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_THAT(outcome.errors, HasSubstr("nothing was sent"));
    server.admin({"echo.back", "/b"});
    EXPECT_EQ(calls(), 1);
}

TEST_F(Console, WaitsForATaskButNotForADeadServer) {
    Process waiting{server.command("strakectl", {"echo.linger"})};
    ASSERT_TRUE(eventually([&] { return server.log().find("lingering") != std::string::npos; }));
    EXPECT_TRUE(waiting.running());
    server.kill();
    EXPECT_EQ(waiting.wait(), 3);
    EXPECT_THAT(waiting.errors(), HasSubstr("went away"));
    EXPECT_THAT(server.strakectl({"status"}).errors, HasSubstr("no server is running"));
}

TEST_F(Console, GetsTheReplyToShutdown) {
    EXPECT_EQ(server.strakectl({"shutdown"}).exit_code, 0);
    EXPECT_EQ(server.process().wait(), 0);
}

}  // namespace
