// Paths as people on Windows and macOS write them, given to the real server.
#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "support/server_process.hpp"

namespace {
using ::testing::HasSubstr;

class OrdinaryPaths : public ::testing::Test {
protected:
    std::string check(std::string_view config) const {
        const support::Outcome outcome =
            support::run(support::program("strake", {"check", folder.write("a.yaml", config)}));
        return outcome.output + outcome.errors;
    }
    std::string check_content(std::string_view path) const {
        return check(strake::cat("modules: {content: {paths: ['", path, "']}}"));
    }

    strake::testing::TempFolder folder;
};

TEST_F(OrdinaryPaths, MayHaveBackslashesButNoDrive) {
    folder.write("my game/content/a.yaml", "content.texts: {en: {a: b}}");
    EXPECT_THAT(check_content("my game\\content"), HasSubstr("a.yaml: ok"));
    EXPECT_THAT(check_content("C:\\game"), HasSubstr("'C:\\game' is on a Windows drive"));
    EXPECT_THAT(check("data: D:\\worlds\nmodules: {content: }"),
                HasSubstr("a.yaml:1:1: 'data': 'D:\\worlds' is on a Windows drive"));
}

TEST_F(OrdinaryPaths, ThatAreWrongAreBlamedOnNoStepOfTheModule) {
    EXPECT_THAT(check_content("absent"), ::testing::StartsWith("strake: module 'content': "));
}

TEST_F(OrdinaryPaths, AreToldTheNameOnDisk) {
    folder.write("Game/a.yaml", "");
    folder.write("cafe\u0301.yaml", "");
    folder.write("items.yaml.txt", "");
    EXPECT_THAT(check_content("game/a.yaml"), HasSubstr("did you mean 'Game'? Letter case"));
    EXPECT_THAT(check_content("caf\u00e9.yaml"), HasSubstr("did you mean 'cafe\u0301.yaml'?"));
    EXPECT_THAT(check_content("items.yaml"), HasSubstr("did you mean 'items.yaml.txt'?"));
    EXPECT_THAT(check_content("other.yaml"), HasSubstr("No such file or directory\n"));
    EXPECT_THAT(check("modules: {scripting: {folder: GAME}}"), HasSubstr("did you mean 'Game'?"));
}

TEST_F(OrdinaryPaths, ThatNotepadHasGivenAnEndingAreWarnings) {
    for (const char* name : {"a.yaml.txt", "b/b.YML.TXT", "c.js.txt", "d.json.txt", "notes.txt"}) {
        folder.write(strake::cat("game/", name), "}");
    }
    const std::string said =
        check("modules: {content: {paths: [game]}, scripting: {folder: game}}");
    EXPECT_THAT(said, HasSubstr("ok, 2 modules, 4 warnings"));
    EXPECT_THAT(said, HasSubstr("game/a.yaml.txt is not read; take '.txt' off its name"));
    EXPECT_THAT(said, HasSubstr("game/c.js.txt is not read; take '.txt' off its name"));
}

TEST_F(OrdinaryPaths, OfScriptsMayHaveBackslashesAndEndingsInCapitals) {
    folder.write("scripts/MAIN.JS", R"js(console.warn("gold", require(".\\lib\\a.JS").gold);)js");
    folder.write("scripts/lib/a.JS", R"js(exports.gold = require("..\\data.JSON")[0];)js");
    folder.write("scripts/data.JSON", "[7]");
    const char* config = "modules: {scripting: {folder: scripts}}";
    EXPECT_THAT(check(config), HasSubstr("gold 7"));
    folder.write("scripts/MAIN.JS", R"js(require("./lib/a");)js");
    EXPECT_THAT(check(config), HasSubstr("did you mean 'lib/a.JS'?"));
    folder.write("scripts/MAIN.JS", R"js(require("..\\outside");)js");
    EXPECT_THAT(check(config), HasSubstr("leads out of the scripts' folder"));
}

}  // namespace
