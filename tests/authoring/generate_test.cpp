// `strake schema`, `strakectl types` and `strakectl reference`. new_game_test.cpp gives the types
// to tsc.
#include <filesystem>

#include <gmock/gmock.h>

#include <strake/testing.hpp>
#include <strake/yaml.hpp>

#include "support/paths.hpp"
#include "support/server_process.hpp"

namespace {
using ::testing::HasSubstr;
using ::testing::Not;

class Generators : public ::testing::Test {
protected:
    Generators() {
        folder.write("server.yaml",
                     "modules:\n  content: {paths: [content]}\n  scripting: {folder: scripts}\n");
        folder.write("content/game.yaml", R"(
content.enums: {mood: [calm, angry]}
content.types: {guild: {}}
content.properties:
  game.mood: {of: guild, type: mood, audience: public}
  game.rank: {of: guild, type: int, default: 1, min: 1, max: 9}
smiths: {type: guild}
)");
        folder.write("scripts/guilds.js", R"(
strake.operation("guilds.found", {help: "Found one | or two", params: {name: "text", fee: "int?"},
                                  result: "entity", callers: "moderators"}, function () {});
strake.event("guilds.taxing", {kind: "check", params: {fee: "int"}, result: "int", help: "Tax"});
)");
    }

    support::Outcome strakectl(const support::Words& words) const {
        return support::run(support::program("strakectl", words), {.folder = folder.path()});
    }
    std::string text_of(std::string_view file) const {
        return strake::read_file(folder / file, 1U << 24U);
    }

    strake::testing::TempFolder folder;
};

TEST_F(Generators, TheSchemaIsPrintedWithoutStartingAWorld) {
    const auto printed =
        support::run(support::program("strake", {"schema", folder / "server.yaml"}));
    ASSERT_EQ(printed.exit_code, 0) << printed.errors;
    EXPECT_EQ(support::parse_json(printed.output)["modules"].size(), 3);
    EXPECT_THAT(printed.output, HasSubstr(R"({"name":"smiths","type":"guild"})"));
    EXPECT_FALSE(std::filesystem::exists(folder / "data"));
}

TEST_F(Generators, TheReferenceHasAGamesOwnDeclarationsByModule) {
    ASSERT_EQ(strakectl({"reference", "server.yaml", "api"}).exit_code, 0);
    EXPECT_THAT(text_of("api/README.md"), HasSubstr("| [scripting](scripting.md) | `guilds`"));
    EXPECT_THAT(text_of("api/scripting.md"),
                HasSubstr("| `guilds.found` | `name: text`, `fee: int?` | `entity` | moderators | "
                          "Found one \\| or two |\n"));
    EXPECT_THAT(text_of("api/scripting.md"),
                HasSubstr("| `guilds.taxing` | check that adjusts | `fee: int` | Tax |\n"));
    EXPECT_THAT(text_of("api/content.md"),
                HasSubstr("| `game.mood` | guild | `enum<calm\\|angry>` | `\"calm\"` | public |"));
    EXPECT_THAT(text_of("api/content.md"), HasSubstr("| at least 1, at most 9 |"));
    EXPECT_THAT(text_of("api/content.md"), HasSubstr("| `guild` | no | `guild`, `smiths` |"));
    EXPECT_THAT(text_of("api/content.md"), Not(HasSubstr("guilds.found")));
    EXPECT_THAT(text_of("api/kernel.md"), HasSubstr("## Tasks"));
}

TEST_F(Generators, AStaleReferenceFailsWithTheCommandThatRefreshesIt) {
    const support::Words check{"reference", "server.yaml", "api", "check=true"};
    folder.write("api/notes.md", "Mine");
    ASSERT_EQ(strakectl({"reference", "server.yaml", "api"}).exit_code, 0);
    EXPECT_EQ(strakectl(check).exit_code, 0);

    folder.write("server.yaml", "modules:\n  content: {paths: [content]}\n");
    const support::Outcome stale = strakectl(check);
    EXPECT_EQ(stale.exit_code, 1);
    EXPECT_THAT(stale.errors, HasSubstr("(scripting.md, README.md)"));
    EXPECT_TRUE(std::filesystem::exists(folder / "api/scripting.md"));

    constexpr std::string_view advice = "Refresh it with: ";
    std::string command = stale.errors.substr(stale.errors.find(advice) + advice.size());
    command.erase(command.find("api") + 3);
    ASSERT_EQ(support::run({"/bin/sh", "-c", command}, {.folder = folder.path()}).exit_code, 0);
    EXPECT_EQ(strakectl(check).exit_code, 0);
    EXPECT_FALSE(std::filesystem::exists(folder / "api/scripting.md"));
    EXPECT_EQ(text_of("api/notes.md"), "Mine");
}

TEST_F(Generators, NothingIsLostToABrokenConfigOrAWrongPath) {
    ASSERT_EQ(strakectl({"types", "server.yaml", "types/game.d.ts"}).exit_code, 0);
    const std::string types = text_of("types/game.d.ts");
    EXPECT_THAT(types, HasSubstr("interface GuildEntity"));

    const std::string script = text_of("scripts/guilds.js");
    const support::Outcome misplaced = strakectl({"types", "server.yaml", "scripts/guilds.js"});
    EXPECT_EQ(misplaced.exit_code, 1);
    EXPECT_THAT(misplaced.errors, HasSubstr("was not generated"));
    EXPECT_EQ(text_of("scripts/guilds.js"), script);

    folder.write("scripts/broken.js", "\nthrow new Error('no');");
    const support::Outcome broken = strakectl({"types", "server.yaml", "types/game.d.ts"});
    EXPECT_EQ(broken.exit_code, 1);
    EXPECT_THAT(broken.errors, HasSubstr("scripts/broken.js:2"));
    EXPECT_EQ(text_of("types/game.d.ts"), types);
}

TEST(Reference, IsWrittenFromEveryBundledModule) {
    const auto config = strake::read_yaml(support::source_path("docs/reference/modules.yaml"));
    for (const auto& entry : std::filesystem::directory_iterator{support::source_path("modules")}) {
        if (!entry.is_directory()) continue;
        EXPECT_NE(config.find("modules")->find(entry.path().filename().native()), nullptr)
            << "add " << entry.path().filename() << " to docs/reference/modules.yaml";
    }
}

}  // namespace
