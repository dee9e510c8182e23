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

}  // namespace
