// `strakectl new game`, its build, and what the generated types let tsc find.
#include <filesystem>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "support/paths.hpp"
#include "support/prefix.hpp"
#include "support/server_process.hpp"

namespace {
using ::testing::HasSubstr;

class NewGame : public ::testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(support::succeeds(support::program("strakectl", {"new", "game", game})));
    }

    support::Outcome shell(const std::string& command) const {
        return support::run({"/bin/sh", "-c", command + " 2>&1"},
                            {.folder = game, .environment = {"npm_config_prefer_offline=true"}});
    }

    /// Returns the file's text.
    std::string add(const std::string& name, const std::string& to) const {
        std::string text =
            strake::read_file(support::source_path("tests/authoring/typed/" + name), 1U << 20U);
        strake::write_file(strake::cat(game, "/", to, "/", name), text);
        return text;
    }

    strake::testing::TempFolder folder;
    std::string game = folder / "my game";
};

/// `file(line` for each line that ends in "wrong".
void add_marked_lines(const std::string& file, const std::string& text,
                      std::set<std::string>& places) {
    std::istringstream lines{text};
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        if (line.ends_with("// wrong")) places.insert(strake::cat(file, "(", number));
    }
}

std::set<std::string> lines_objected_to(const std::string& output) {
    std::set<std::string> places;
    std::istringstream lines{output};
    for (std::string line; std::getline(lines, line);) {
        if (line.find("error TS") != std::string::npos)
            places.insert(line.substr(0, line.find(',')));
    }
    return places;
}

TEST_F(NewGame, ServesAndPassesItsTestsWithoutNode) {
    EXPECT_TRUE(support::succeeds(support::program("strake", {"check", "server.yaml", "--strict"}),
                                  {.folder = game}));
    EXPECT_TRUE(support::succeeds(
        support::program("strake-test", {"server.yaml", "compiled/tests"}), {.folder = game}));
}

TEST_F(NewGame, CompilesModernScriptsAndRefusesWrongOnes) {
    const support::Outcome built = shell("npm ci --no-audit && npm run build");
    ASSERT_EQ(built.exit_code, 0) << built.output;
    const std::string shipped = support::source_path("sdk/templates/game/compiled");
    EXPECT_TRUE(support::succeeds({"/usr/bin/diff", "-r", shipped, game + "/compiled"}))
        << "build a new game, and copy its compiled/ to " << shipped;

    add("declarations.ts", "scripts");
    add("declarations.test.ts", "tests");
    add("prices.json", "tests");
    const support::Outcome tested = shell("npm test");
    ASSERT_EQ(tested.exit_code, 0) << tested.output;
    EXPECT_THAT(tested.output, HasSubstr("4 passed"));

    std::set<std::string> marked;
    for (const std::string name : {"mistakes.ts", "plain.js"})
        add_marked_lines("tests/" + name, add(name, "tests"), marked);
    const support::Outcome checked = shell("node_modules/.bin/tsc --noEmit --skipLibCheck false");
    EXPECT_NE(checked.exit_code, 0);
    EXPECT_EQ(lines_objected_to(checked.output), marked) << checked.output;
}

}  // namespace
