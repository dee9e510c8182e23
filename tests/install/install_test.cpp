#include <filesystem>

#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "support/paths.hpp"
#include "support/process.hpp"

namespace {
using strake::cat;
namespace fs = std::filesystem;

TEST(Install, AnOutsideProgramBuildsAgainstAMovedPrefixAndHostsAndPlays) {
    const strake::testing::TempFolder folder;
    const auto succeeds = [](support::Words command) {
        const support::Outcome outcome = support::run(std::move(command));
        return ::testing::AssertionResult{outcome.exit_code == 0} << outcome.output
                                                                  << outcome.errors;
    };
    ASSERT_TRUE(succeeds(
        {CMAKE_PROGRAM, "--install", support::build_path("."), "--prefix", folder / "first"}));
    const std::string prefix = folder / "the prefix";
    fs::rename(folder / "first", prefix);
    fs::copy(support::source_path("examples/solo"), folder / "solo");
    ASSERT_TRUE(succeeds({CMAKE_PROGRAM, "-G", "Ninja", "-S", folder / "solo", "-B",
                          folder / "build", "-DCMAKE_PREFIX_PATH=" + prefix,
                          cat("-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wconversion -Werror ", SANITIZE)}));
    ASSERT_TRUE(succeeds({CMAKE_PROGRAM, "--build", folder / "build"}));

    const support::Outcome played = support::run(
        {folder / "build/solo", prefix + "/share/strake/config/demo.yaml", folder / "data"});
    EXPECT_EQ(played.exit_code, 0) << played.errors;
    EXPECT_THAT(played.output, ::testing::HasSubstr("in the village with 25 coins"));
}

}  // namespace
