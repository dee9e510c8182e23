#include "market.hpp"
#include "support/process.hpp"

namespace market {
namespace {

class Schedule : public Market {
protected:
    Schedule() { start_scheduled(); }

    void start_scheduled() {
        start("backup_seconds: 60, backups_kept: 2, backup_folder: shelf");
        world->settle();
    }
    /// Returns the backup that falls due by then.
    fs::path await_backup(Millis time = 60s) {
        world->clear_log();
        world->advance(time);
        constexpr std::string_view said = "wrote a scheduled backup to ";
        EXPECT_TRUE(support::eventually([&] { return world->log().find(said) != said.npos; }));
        const std::string log = world->log();
        const std::string rest = log.substr(log.find(said) + said.size());
        return rest.substr(0, rest.find('\n'));
    }
};

TEST_F(Schedule, KeepsTheLastOnesThroughSwapsAndRestarts) {
    const fs::path first = await_backup();
    world->advance(40s);
    world->reload("persistence");
    world->settle();
    const fs::path second = await_backup(20s);
    EXPECT_TRUE(fs::exists(first));
    world->advance(40s);
    start_scheduled();
    make("coin", ann, 3);
    const fs::path third = await_backup(20s);
    EXPECT_THAT(names_in(folder / "shelf"),
                ElementsAre(second.filename().string(), third.filename().string()));
    start_on_copy(third);
    EXPECT_EQ(coins(ann), 103);
}

TEST_F(Schedule, DeletesNothingThatIsNotItsOwn) {
    back_up("shelf/20200101T000000Z-1");
    folder.write("shelf/20200101T000000Z-2/notes", "mine");
    fs::rename(await_backup(), folder / "shelf/renamed");
    const fs::path annotated = await_backup();
    write_file(annotated / "notes", "mine");
    const Files others = files_in(folder / "shelf");
    await_backup();
    await_backup();
    const fs::path third = await_backup();
    fs::remove_all(await_backup());
    fs::remove_all(third);
    EXPECT_EQ(files_in(folder / "shelf"), others);
}

TEST_F(Schedule, ReportsAFailureAndKeepsWhatItHas) {
    await_backup();
    await_backup();
    const Files before = files_in(folder / "shelf");
    const auto failures = [&] { return world->admin("status")["backup_failures"].as_int(); };
    folder.write("data/huge.key", std::string(2'000'000, 'k'));
    world->advance(60s);
    EXPECT_TRUE(support::eventually([&] { return failures() == 1; }));
    EXPECT_EQ(files_in(folder / "shelf"), before);
    fs::remove(folder / "data/huge.key");
    await_backup();
    EXPECT_EQ(failures(), 0);
}

}  // namespace
}  // namespace market
