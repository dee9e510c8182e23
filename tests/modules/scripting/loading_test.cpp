// Files, declarations, reloads and the ways back.
#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>

#include "stage.hpp"
#include "support/server_process.hpp"

namespace stage {
namespace {

using strake::cat;
using strake::Millis;
using ::testing::HasSubstr;

std::string version(std::string_view expression) {
    return cat("strake.operation('game.version', {}, function () { return ", expression, "; });");
}

std::size_t mapped_copies(const Stage& stage) {
    std::ifstream maps{"/proc/self/maps"};
    std::size_t count = 0;
    for (std::string line; std::getline(maps, line);) {
        const bool is_ours = line.find(stage.folder.path()) != std::string::npos &&
                             line.find("/scripting-") != std::string::npos;
        if (is_ours && line.find("r-xp") != std::string::npos) ++count;
    }
    return count;
}

TEST(ScriptFiles, RequireStaysWithinTheFolder) {
    Stage stage{{{"main.js", R"js(exports.early = 1;
                     exports.all = [require("./lib"), require("./lib/ring.js").saw,
                                    require("./data").gold, require("./lib/../lib/") === require("./lib")];
                     exports.late = function () { return require("./late.json"); };)js"},
                 {"a.js", "require('./main'); console.log('ran', {times: 1});"},
                 {"lib/index.js", "module.exports = 'index';"},
                 {"lib/ring.js", "exports.saw = require('../main').early;"},
                 {"data.json", R"({"gold": 7})"},
                 {"late.json", "[8]"},
                 {"bad.json", "{\n\"a\": 1,\n}"},
                 {".hidden.js", "not a script"},
                 {"node_modules/x/index.js", "not a script"}}};
    stage.folder.write("outside.js", "exports.secret = 1;");
    stage.expect_results(
        {{"require('./main').all", R"(["index",1,7,true])"}, {"require('./main').late()", "[8]"}});
    EXPECT_EQ(stage.times_logged(R"(a.js:1: ran {"times":1})"), 1);
    stage.expect_failures({
        {"require('../outside')", "leads out of the scripts' folder"},
        {"require('./lib/../../outside.js')", "leads out of the scripts' folder"},
        {cat("require('", stage.folder / "outside.js", "')"), "a path starts with ./ or ../"},
        {"require('fs')", "a path starts with ./ or ../"},
        {"require('./mian')", "no such file; did you mean 'main.js'?"},
        {"require('./late.json')[0] += 1", "is frozen"},
        {"require('./bad.json')", "bad.json:3 is not JSON"},
    });

    namespace fs = std::filesystem;
    for (const auto& [target, link] : {std::pair{"../outside.js", "link.js"}, {"..", "up"}}) {
        fs::create_symlink(target, stage.folder / cat("scripts/", link));
        EXPECT_THAT(stage.reload(), HasSubstr(cat(link, ": this link leads out of the scripts'")));
        fs::remove(stage.folder / cat("scripts/", link));
    }
    fs::create_symlink("data.json", stage.folder / "scripts/alias.json");
    ASSERT_EQ(stage.reload(), "");
    EXPECT_EQ(stage.eval("require('./alias').gold"), "7");
}

TEST(ScriptFiles, AreReadAsEditorsSaveThem) {
    using namespace std::string_view_literals;
    Stage stage{{{"windows.js",
                  "\xEF\xBB\xBF#!/usr/bin/env node\r\nexports.text = 'a\\\r\né';\r\n"
                  "exports.fail = function () {\r\n null.x; }; // no line end"},
                 {"wide.json", "\xFF\xFE[\0007\000]\000"sv},
                 {"._windows.js", "\5\26\7"},
                 {"empty.js", ""}}};
    stage.expect_results({{"require('./windows').text", R"("aé")"}, {"require('./wide')", "[7]"}});
    EXPECT_THAT(stage.eval("require('./windows').fail()"), HasSubstr("windows.js:5: TypeError"));
    stage.write("latin1.js", "\n// caf\xE9\n");
    EXPECT_THAT(stage.reload(), HasSubstr("so: latin1.js:2:1: this line is not valid UTF-8"));
}

TEST(ScriptFiles, AreLimitedInSizeAndDepth) {
    namespace fs = std::filesystem;
    std::string deepest;
    for (int depth = 0; depth < 32; ++depth) deepest += "d/";
    Stage stage{{{deepest + "a.js", version("1")}}};
    EXPECT_EQ(stage.call("game.version"), "1");
    stage.write(deepest + "d/b.js", "");
    EXPECT_THAT(stage.reload(), HasSubstr("folders are nested more than 32 deep"));
    fs::remove_all(stage.folder / "scripts/d");

    constexpr std::size_t largest = std::size_t{16} << 20U;
    fs::resize_file(stage.write("0.json", ""), largest + 1);
    EXPECT_THAT(stage.reload(), HasSubstr("0.json"));
    EXPECT_EQ(stage.call("game.version"), "1");
}

TEST(ScriptReload, IsAllOrNothingAndNamesTheLine) {
    Stage stage{{{"a.js", version("1")}, {"z.js", "strake.property('game.kept', {type: 'int'});"}}};
    stage.write("a.js", version("2"));
    for (const auto& [text, part] : Cases{
             {"\n\nlet x = 1;", "z.js:3: SyntaxError: "},
             {"var s = “a”;", "z.js:1: SyntaxError: invalid token, such as a curly quote"},
             {"var f = () => 1;", "scripts are strict ES5"},
             {"}\nvar lost;", "z.js:2: SyntaxError: "},
             {"\nnull.x;", "z.js:2: TypeError"},
             {"refuse('no', 'never');", "z.js:1: never"},
             {"Math.random();", "z.js:1: TypeError: the top level of a script has no job"},
             {"Date.now();", "z.js:1: TypeError: the top level of a script has no job"},
             {"forge.crack();", "those exist only in jobs"},
             {"\nstrake.on('forge.strck', Object);",
              "z.js:2: there is no event 'forge.strck'; did"},
             {"strake.operation('game.version', {}, Object);", "is already declared at a.js:1"},
             {"strake.operation('game.x', {caller: 'players'}, Object);",
              "did you mean 'callers'?"},
             {"strake.operation('game.x', {callers: 'players'}, Object);", "{player: \"actor\"}"},
             {"strake.operation('game.x', {});", "must be a function"},
             {"strake.property('gold', {type: 'int'});", "as in 'game.gold'"},
             {"strake.property('game.x', {type: 'integer'});", "unknown type 'integer'"},
             {"strake.property('game.x', {type: 'int', default: 'a'});", "'default' takes int"},
             {"strake.property('game.x', {type: 'int', of: 'anvl'});",
              "z.js:1: there is no entity"},
             {"strake.property('game.kept', {type: 'text'});",
              "z.js:1: module 'scripting' declares"},
             {"strake.system('game.x', {period: 0}, Object);", "z.js:1: system 'game.x' needs"},
             {"strake.on('scripting.activated', function () { null.x; });", "z.js:1: TypeError"},
         }) {
        stage.write("z.js", text);
        EXPECT_THAT(stage.reload(), HasSubstr(std::string{part})) << text;
        EXPECT_EQ(stage.call("game.version"), "1") << text;
    }
    stage.write("z.js", "");
    EXPECT_EQ(stage.reload(), "");
    EXPECT_EQ(stage.call("game.version"), "2");
}

TEST(ScriptReload, EveryWorkerRunsTheFilesAsTheyWereStaged) {
    Stage stage{{{"a.js", R"js(strake.operation("game.meet", {}, function () {
                                   console.log("running", require("./b.json"), require("./c"));
                                   forge.wait();
                               });)js"},
                 {"b.json", "1"},
                 {"c.js", "module.exports = 1;"}}};
    stage.write("a.js", "broken(");
    stage.write("b.json", "2");
    std::filesystem::remove(stage.folder / "scripts/c.js");
    for (const char* waiting : {"1", "2"}) {
        stage.eval("strake.post('game.meet')");
        EXPECT_TRUE(support::eventually([&] { return stage.call("forge.waiting") == waiting; }));
    }
    stage.call("forge.open");
    EXPECT_EQ(stage.times_logged("running 1 1"), 2);
}

TEST(ScriptReload, FaultsOnProbationBringTheOldScriptsBack) {
    Stage stage{{{"a.js", version("1")}}, {.top = "probation_faults: 2\nprobation_ms: 600000\n"}};
    stage.write("a.js", version("null.x"));
    ASSERT_EQ(stage.reload(), "");
    EXPECT_THAT(stage.call("game.version"), HasSubstr("fault: "));
    EXPECT_TRUE(support::eventually([&] { return stage.call("game.version") == "1"; }));
}

TEST(ScriptReload, TheOldImageUnmapsAndARollbackStillHasItsScripts) {
    Stage stage{{{"a.js", version("1")}}, {.top = "probation_ms: 1\n"}};
    EXPECT_EQ(stage.call("game.version"), "1");
    EXPECT_THAT(stage.eval("null.x"), HasSubstr("TypeError"));
    stage.write("a.js", version("2"));
    ASSERT_EQ(stage.reload(), "");
    EXPECT_TRUE(support::eventually([&] { return mapped_copies(stage) == 1; }));

    stage.world->admin("modules.rollback", {{"name", "scripting"}});
    EXPECT_EQ(stage.call("game.version"), "1");
    ASSERT_EQ(stage.reload(), "");
    EXPECT_EQ(stage.call("game.version"), "2");
}

TEST(ScriptReload, AfterTenReloadsAndARestartATimerFiresOnce) {
    const auto script = [](int number) {
        return cat(R"js(
            strake.property("game.rang", {type: "list<int>"});
            strake.property("game.ticks", {type: "int"});
            strake.system("game.tick", {period: 10000, budget: 9000}, function (w) { w.ticks++; });
            strake.timer("game.ring", function (world) { world.rang.push()js",
                   number, "); });");
    };
    Stage stage{{{"a.js", script(0)}}, {.modules = ", persistence: {}"}};
    stage.eval("strake.world.schedule('game.ring', 5000)");
    for (int number = 1; number <= 10; ++number) {
        stage.world->advance(Millis{100});
        stage.write("a.js", script(number));
        ASSERT_EQ(stage.reload(), "");
    }
    EXPECT_EQ(stage.eval("[strake.world.rang, strake.world.ticks]"), "[[],1]");
    stage.restart();
    stage.world->advance(Millis{60'000});
    EXPECT_EQ(stage.eval("strake.world.rang"), "[10]");
}

TEST(ScriptReload, WatchModePicksUpASavedFileAndOutlastsABrokenOne) {
    Stage stage{{{"a.js", version("1")}}, {.top = "watch: true\n"}};
    stage.write("a.js", "broken(");
    EXPECT_TRUE(support::eventually([&] { return stage.times_logged("SyntaxError") > 0; }));
    EXPECT_EQ(stage.call("game.version"), "1");
    stage.write("a.js", version("22"));
    EXPECT_TRUE(support::eventually([&] { return stage.call("game.version") == "22"; }));
}

TEST(ScriptCheck, ReportsFileAndLineWithoutStartingAServer) {
    const strake::testing::TempFolder folder;
    folder.write("server.yaml", "modules:\n  scripting:\n    folder: scripts\n");
    const auto check = [&] {
        return support::run(support::program("strake", {"check", "server.yaml", "--strict"}),
                            {.folder = folder.path()});
    };
    EXPECT_THAT(check().errors, HasSubstr("server.yaml:3:5: setting 'folder'"));
    folder.write("scripts/quest.js", "var a;\nvar = 1;\n");
    const support::Outcome broken = check();
    EXPECT_EQ(broken.exit_code, 1);
    EXPECT_THAT(broken.errors, HasSubstr(" scripts/quest.js:2: SyntaxError"));
    folder.write("scripts/quest.js", "var a;\n");
    EXPECT_EQ(check().exit_code, 0);
}

}  // namespace
}  // namespace stage
