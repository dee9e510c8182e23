// Players come and go on every transport while modules are swapped at random.
#include <csignal>
#include <random>

#include "game.hpp"

namespace e2e {
namespace {

class Churn : public Demo {
protected:
    std::int64_t ended_by(std::string_view cause) const {
        return decode<std::optional<std::int64_t>>(ask("networking.disconnects")[cause])
            .value_or(0);
    }

    /// Each waits until someone has left, so that all fall amid the churn.
    void swap_at_random() {
        const Value modules = ask("modules.list");
        std::vector<std::string> names;
        names.reserve(SWAP_COUNT);
        for (std::size_t at = 0; at < SWAP_COUNT; ++at) {
            names.emplace_back(modules.at(at % modules.size())["name"].as_text());
        }
        std::shuffle(names.begin(), names.end(), std::minstd_rand{SWAP_COUNT});
        for (const std::string& name : names) {
            const std::int64_t quits = ended_by("quit");
            ask("modules.reload", {{"name", name}});
            ASSERT_TRUE(support::eventually([&] { return ended_by("quit") > quits; })) << name;
        }
    }
};

TEST_P(Churn, NobodyLosesItsPlaceAndEveryMirrorIsRight) {
    support::Process bots{
        server->command("strake-bot", {"--count", cat(CHURNING_BOT_COUNT), "--seconds", "280",
                                       "--transport", "mixed", "--churn", "5", "--json"})};
    ASSERT_TRUE(support::eventually([&] {
        return !bots.running() ||
               ask("entities.list", {{"type", "account"}}).size() == CHURNING_BOT_COUNT;
    }));
    swap_at_random();
    bots.signal(SIGTERM);
    EXPECT_EQ(bots.wait(), 0) << bots.errors();

    const Value report = support::parse_json(bots.output());
    RecordProperty("report", to_json(report));
    SCOPED_TRACE(to_json(report));
    EXPECT_EQ(report["connected"], CHURNING_BOT_COUNT);
    EXPECT_GE(report["comparisons"].as_int(), CHURNING_BOT_COUNT);
    for (const char* bad : {"disconnects", "lost_places", "view_mismatches"}) {
        EXPECT_EQ(report[bad], 0) << bad;
    }
    for (const char* good : {"walks", "resumes", "rejoins"}) {
        EXPECT_GT(report[good].as_int(), 0) << good;
    }
    EXPECT_EQ(report["logins"].size(), 3U);
    const std::string log = server->log();
    const std::size_t error = log.find(" error [");
    EXPECT_EQ(error, std::string::npos) << log.substr(error, 1000);
}

INSTANTIATE_TEST_SUITE_P(On, Churn, ::testing::Values("village"), Demo::name_of);

}  // namespace
}  // namespace e2e
