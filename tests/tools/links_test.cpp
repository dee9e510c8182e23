#include <gtest/gtest.h>

#include <strake/testing.hpp>

#include "support/paths.hpp"
#include "support/process.hpp"

namespace {

support::Outcome check_links(const std::string& root) {
    return support::run(
        {"/usr/bin/python3", "-B", support::source_path("tests/tools/check_links.py"), root});
}

TEST(Links, OfTheManualAllLeadSomewhere) {
    const support::Outcome outcome = check_links(support::source_path(""));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
}

TEST(Links, ThatLeadNowhereAreNamed) {
    const strake::testing::TempFolder folder;
    folder.write("README.md", R"([good](docs/a.md#whats-new) [again](docs/a.md#whats-new-1)
[far](https://strake.invalid/#top) `calls[0](gone)` [`gone`](docs/gone.md)
[comment](docs/a.md#a-comment)
)");
    folder.write("docs/a.md", R"(# What's `new`
```sh
# a comment [in code](gone.md)
```
## What's new
[here](#absent)
)");
    folder.write("docs/orphan.md", "[out](../..)\n");
    const support::Outcome outcome = check_links(folder.path());
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_EQ(outcome.errors, R"(README.md:2: no file 'docs/gone.md'
README.md:3: no heading 'a-comment' in a.md
docs/a.md:6: no heading 'absent' in a.md
docs/orphan.md:1: no file '../..'
README.md: no link to docs/orphan.md
)");
}

}  // namespace
