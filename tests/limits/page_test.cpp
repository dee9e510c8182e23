#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "support/paths.hpp"
#include "support/process.hpp"

namespace limits {
namespace {

support::Outcome check_page(const std::string& path) {
    return support::run(
        {"/usr/bin/python3", "-B", support::source_path("tests/limits/check_page.py"), path});
}

TEST(LimitsPage, AgreesWithTheSourcesAndNamesItsTests) {
    const support::Outcome outcome = check_page(support::source_path("docs/limits.md"));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
}

TEST(LimitsPage, EachKindOfRotIsFound) {
    const strake::testing::TempFolder folder;
    const support::Outcome outcome = check_page(folder.write("limits.md", R"(
| calls | 63 | | a fault <!-- transaction_calls:max_call_depth; NoSuchTest --> |
| depth | 7 | `items.max_depth` | refused <!-- items:max_height; untested --> |
| bare | 1 | | refused |
)"));
    EXPECT_EQ(outcome.exit_code, 1);
    for (const char* complaint :
         {"max_call_depth is 64", "no test 'NoSuchTest'", "items.max_depth is 8",
          "no constant items:max_height", "no test 'untested'", "names no test",
          "grid:max_grid_side is not listed"}) {
        EXPECT_THAT(outcome.errors, ::testing::HasSubstr(complaint));
    }
}

}  // namespace
}  // namespace limits
