// The example in examples/python was written from docs/protocol.md, and so keeps that page honest.
#include <gtest/gtest.h>

#include <strake/testing.hpp>

#include "support/paths.hpp"
#include "support/server_process.hpp"

namespace {

TEST(PythonExample, LogsInWalksAndAgreesWithTheServersAudit) {
    const strake::testing::TempFolder folder;
    const support::ServerProcess server{support::source_path("config/demo.yaml"), folder / "data"};
    const support::Outcome outcome = support::run(
        {"/usr/bin/python3", support::source_path("examples/python/walker.py"), server.data()});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.output << outcome.errors << server.log();

    const strake::Value report = support::parse_json(outcome.output);
    EXPECT_NE(report["from"], report["to"]);
    EXPECT_GE(report["entities"].as_int(), 3);
    EXPECT_TRUE(report["mirror_matches"].as_bool());
    EXPECT_TRUE(support::eventually(
        [&] { return !server.admin({"networking.disconnects"})["quit"].is_nil(); }));
}

}  // namespace
