// The program `strake-test`.
#include <filesystem>
#include <fstream>
#include <set>

#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "support/paths.hpp"
#include "support/server_process.hpp"

namespace {
using ::testing::HasSubstr;

int count_tests_in(const std::filesystem::path& path) {
    int count = 0;
    std::ifstream file{path};
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("t.test(")) ++count;
    }
    return count;
}

std::set<std::filesystem::path> demo_test_files() {
    std::set<std::filesystem::path> files;
    const std::string folder = support::source_path("config/demo/tests");
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        if (count_tests_in(entry.path()) > 0) files.insert(entry.path().filename());
    }
    return files;
}

/// A process for each file, since together they take too long under a sanitizer on a busy machine.
class DemoScriptTests : public ::testing::TestWithParam<std::filesystem::path> {};

TEST_P(DemoScriptTests, Pass) {
    const std::string file = support::source_path("config/demo/tests/" + GetParam().string());
    const auto outcome = support::run(
        support::program("strake-test", {support::source_path("config/demo.yaml"), file}));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.output << outcome.errors;
    EXPECT_THAT(outcome.output,
                HasSubstr(strake::cat("\n", count_tests_in(file), " passed, 0 failed")));
}

INSTANTIATE_TEST_SUITE_P(In, DemoScriptTests, ::testing::ValuesIn(demo_test_files()),
                         [](const auto& test) { return test.param.stem().stem().string(); });

TEST(ScriptTests, EachWayToFailIsReportedWithItsPlace) {
    const strake::testing::TempFolder folder;
    folder.write("server.yaml", "modules:\n  content:\n  scripting: {folder: scripts}\n");
    folder.write("scripts/bell.js", R"(strake.property("bell.rings", {type: "list<cell>"});
strake.timer("bell.crack", function () { throw new Error("cracked"); });
strake.operation("bell.ring", {params: {at: "cell"}, callers: "modules"}, function (at) {
    console.log("ring");
    if (at.x < 0) refuse("outside", "no bell there");
    strake.world.rings.push(at);
    strake.world.schedule("bell.crack", 1000);
});)");
    folder.write("tests/helper.js", "exports.world = 1;");
    folder.write("tests/a.test.js", "\nrequire('fs');");
    folder.write("tests/b.test.js",
                 R"(var t = require("strake/test"), world = require("./helper").world;
t.test("passes", function (game) {
    game.call("bell.ring", {x: 1, y: 2});
    t.equal(game.log().match(/: ring\b/g).length, 2);
    game.advance(1000);
    t.equal([Date.now(), Math.random() === Math.random()], [1000, false]);
    t.equal(game.faults().length, 1);
    t.equal(game.get(world, "bell.rings"), [[1, 2]]);
    game.set(world, "bell.rings", null);
    t.equal(game.get(world, "bell.rings"), []);
    t.refused("outside", function () { game.call("bell.ring", [-1, 0]); });
    t.refused("unknown_operation", function () { game.call("bell.rin"); });
});
t.test("differs", function () { t.equal({a: [1]}, {a: [2]}); });
t.test("is not refused", function () { t.refused("outside", function () {}); });
t.test("is refused otherwise", function (game) {
    t.refused("busy", function () { game.call("bell.ring", [-1, 0]); });
});
t.test("leaves a fault", function (game) { game.call("bell.ring", [0, 0]); game.advance(1000); });
t.test("dates differ", function () { t.equal(new Date(1), new Date(2)); });
t.test("hides a test", function () { t.test("never run", function () {}); });
)");
    const auto run = [&](const support::Words& words) {
        return support::run(support::program("strake-test", words), {.folder = folder.path()});
    };

    const support::Outcome all = run({"server.yaml", "tests"});
    EXPECT_EQ(all.exit_code, 1);
    for (const char* expected :
         {"FAILED  tests/a.test.js\n    Error: cannot require 'fs'", "at tests/a.test.js:2\n",
          "ok      passes\n",
          "expected {\"a\":[2]}, but got {\"a\":[1]}\n      at tests/b.test.js:14\n",
          "expected the refusal outside, but there was none", "Refusal: outside: no bell there",
          "FAILED  leaves a fault\n    a fault: ", "scripts/bell.js:2", "1 passed, 7 failed\n"}) {
        EXPECT_THAT(all.output, HasSubstr(expected));
    }
    EXPECT_EQ(run({"server.yaml", "tests/b.test.js", "--filter", "passes"}).exit_code, 0);
    EXPECT_EQ(run({"server.yaml", "scripts"}).exit_code, 1);
    EXPECT_EQ(run({"server.yaml", "absent"}).exit_code, 2);
}

TEST(ScriptTests, AWorldThatNeverRestsEndsTheRun) {
    const strake::testing::TempFolder folder;
    folder.write("server.yaml", "modules:\n  scripting: {folder: scripts}\n");
    folder.write("scripts/a.js",
                 R"(strake.operation("a.again", {}, function () { strake.post("a.again"); });)");
    folder.write(
        "a.test.js",
        R"(require("strake/test").test("spins", function (game) { game.call("a.again"); });)");
    const auto outcome =
        support::run(support::program("strake-test", {"server.yaml", "a.test.js", "--timeout=0.3"}),
                     {.folder = folder.path()});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.output, HasSubstr("FAILED  spins\n    it has not ended after 0.3 s"));
}

}  // namespace
