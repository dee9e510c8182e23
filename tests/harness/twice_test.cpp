#include <gmock/gmock.h>
#include <gtest/gtest-spi.h>

#include <strake/testing/game.hpp>

#include "support/paths.hpp"

namespace {
using namespace strake;
using strake::testing::Game;
using strake::testing::World;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Twice : public ::testing::Test {
protected:
    strake::testing::TempFolder folder;
    World::Options options{
        .config =
            folder.write("server.yaml", cat("modules: {leaky: {file: '",
                                            support::build_path("tests/harness/leaky.so"), "'}}"))};
};

TEST_F(Twice, NamesTheJobAndThePlaceThatAStaticCounterReaches) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"value",
         "'leaky.value' ran differently the second time: entity 1 'leaky.total': 1, then 2"},
        {"element", "entity 1 'leaky.tally'[\"a\"]: 1, then 2"},
        {"post", "effect 1: leaky.ignore[1], then leaky.ignore[2]"},
        {"emit", "a message on 'leaky.void': 1, then a message on 'leaky.void': 2"},
        {"timer", "'leaky.tick' on entity 1 ran differently"},
        {"notice", "'leaky.total'"},
        {"create", "note '' in entity 0 slot '', a storage root, then nothing"},
        {"refuse", "its result: first (only once), then null"},
        {"result", "its result: 1, then 2"}};
    World world{options};
    for (const auto& [leak, report] : cases) {
        world.admin("leaky." + leak);
        world.advance(Millis{5});
        EXPECT_THAT(world.divergences(), ElementsAre(HasSubstr(report))) << leak;
        // The counter starts again, which is how such state is lost in a real server.
        world.reload("leaky");
    }
}

TEST_F(Twice, LeavesAnOrderlyJobWithTheIdsAndChanceOfASingleRun) {
    const auto outcome = [&](bool twice, std::uint64_t seed) {
        options.twice = twice;
        options.seed = seed;
        Game game{options};
        game.admin("leaky.orderly");
        const Value made = game.admin("entities.get", {{"id", game.admin("leaky.orderly")}});
        EXPECT_EQ(game.admin("entities.get", {{"id", 1}})["properties"]["leaky.total"], 2);
        return cat(to_json(made["id"]), " ", to_json(made["properties"]["leaky.tally"]["luck"]));
    };
    const std::string single = outcome(false, 1);
    EXPECT_EQ(outcome(true, 1), single);
    EXPECT_NE(outcome(true, 2), single);
}

TEST_F(Twice, CountsAFaultOnce) {
    World world{options};
    world.admin("leaky.crash_later");
    world.advance(Millis{5});
    EXPECT_THAT(world.faults(), ElementsAre("module 'leaky' faulted in 'leaky.crash': a bug"));
    EXPECT_THAT(world.divergences(), IsEmpty());
}

TEST_F(Twice, TakesOneWorker) {
    options.set = {"workers=2"};
    EXPECT_REFUSED(World{options}, "bad_config");
    options.twice = false;
    EXPECT_REFUSED(World{options}, "");
}

TEST_F(Twice, AGameFailsItsTestForADivergenceOrAFaultThatNobodyTook) {
    const auto play = [&](const char* operation) {
        Game game{options};
        game.admin(operation);
        game.advance(Millis{5});
    };
    EXPECT_NONFATAL_FAILURE(play("leaky.value"), "'leaky.total': 1, then 2");
    EXPECT_NONFATAL_FAILURE(play("leaky.crash_later"), "a bug");
}

TEST_F(Twice, AGameJudgesWhatWasStillQueuedAndItsShutdown) {
    const auto failures_of = [&](const char* operation) {
        ::testing::TestPartResultArray results;
        {
            const ::testing::ScopedFakeTestPartResultReporter reporter{&results};
            Game{options}.admin(operation);
        }
        std::string all;
        for (int at = 0; at < results.size(); ++at) all += results.GetTestPartResult(at).message();
        return all;
    };
    EXPECT_THAT(failures_of("leaky.crash_soon"), HasSubstr("a bug"));
    options.set = {"leaky.faults_at_shutdown=true"};
    EXPECT_THAT(failures_of("leaky.orderly"),
                ::testing::AllOf(HasSubstr("a bug"), HasSubstr("did not stop cleanly")));
    World world{options};
    EXPECT_REFUSED(world.restart(), "unclean_stop");
}

}  // namespace
