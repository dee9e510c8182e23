#include "market.hpp"

namespace market {
namespace {

class Restore : public Market {
protected:
    Restore() {
        folder.write("data/server.key", "known to clients");
        back_up("b");
        make("coin", ann, 11);
        // Into a later block of ids than the backup's.
        start();
        latest = make("sword", ann);
    }
    void restore(std::string_view more = "") { start(cat("restore: ", folder / "b", more)); }

    Id latest = 0;
};

TEST_F(Restore, GoesBackAndKeepsTheReplacedWorldAside) {
    folder.write("data/server.key", "a new one");
    const Files backup = files_in(folder / "b");
    restore();
    EXPECT_EQ(coins(ann), 100);
    EXPECT_GT(make("sword", ann), latest);
    EXPECT_EQ(files_in(folder / "b"), backup);
    EXPECT_EQ(read_file(folder / "data/server.key", 100), "known to clients");

    fs::rename(folder / cat("data/", names_in(folder / "data", "replaced-").at(0)), folder / "old");
    EXPECT_EQ(read_file(folder / "old/server.key", 100), "a new one");
    start_on_copy(folder / "old");
    EXPECT_EQ(coins(ann), 111);
}

TEST_F(Restore, TouchesNothingIfTheBackupIsBad) {
    world.reset();
    flip_a_byte(table_of(folder / "b"));
    const Files before = files_in(folder / "data");
    EXPECT_THAT(failure_message([&] { restore(); }), HasSubstr("not a sound backup"));
    EXPECT_EQ(files_in(folder / "data"), before);
}

TEST_F(Restore, OrderedFromTheConsoleHappensOnceAtTheNextStart) {
    const auto order = [&](std::string_view name) {
        return refusal_code(
            [&] { world->admin("persistence.restore", {{"path", folder / name}}); });
    };
    EXPECT_EQ(order("absent"), "bad_backup");
    start();
    EXPECT_EQ(coins(ann), 111);

    EXPECT_EQ(order("b"), "");
    fs::rename(folder / "b", folder / "moved");
    EXPECT_THAT(failure_message([&] { start(); }), HasSubstr("data/restore_order"));
    fs::rename(folder / "moved", folder / "b");
    start();
    EXPECT_EQ(coins(ann), 100);
    EXPECT_GT(make("coin", bob), 0U);
    start();
    EXPECT_EQ(coins(bob), 101);
}

TEST_F(Restore, CanBeOrderedWithALineInAFile) {
    folder.write("data/restore_order", folder / "b" + "\n");
    start();
    EXPECT_EQ(coins(ann), 100);
}

TEST_F(Restore, IsNoPartOfADryRun) {
    EXPECT_THAT(failure_message([&] { restore(", dry_run: true"); }), HasSubstr("--data"));
    start();
    EXPECT_EQ(coins(ann), 111);
}

TEST_F(Restore, MendsAWorldThatCannotStart) {
    world.reset();
    fs::remove(folder / "data/world/CURRENT");
    EXPECT_THAT(failure_message([&] { start(); }), HasSubstr("--set persistence.restore="));
    restore();
    EXPECT_EQ(coins(ann), 100);
    EXPECT_GT(make("sword", ann), latest);
}

TEST_F(Restore, ReusesNoIdEvenIfTheBoundaryIsLost) {
    world.reset();
    folder.write("data/id_boundary", "1x");
    restore();
    EXPECT_GT(make("sword", ann), latest);
}

TEST_F(Restore, HappensOnceUnlessItIsAskedForAgain) {
    restore();
    make("coin", ann, 1);
    world->reload("persistence");
    restore();
    EXPECT_EQ(coins(ann), 101);
    EXPECT_THAT(world->log(), HasSubstr("persistence.restore_again=2"));

    EXPECT_THAT(failure_message([&] { restore(", restore_again: 3"); }), HasSubstr("number 2"));
    start();

    const Id between = make("sword", ann);
    restore(", restore_again: 2");
    EXPECT_GT(make("sword", ann), between);
    make("coin", ann, 2);
    restore(", restore_again: 2");
    EXPECT_EQ(coins(ann), 102);
    EXPECT_EQ(names_in(folder / "data", "replaced-").size(), 2U);
}

TEST_F(Restore, AForgottenSettingDoesNotTakeANewerBackupAtTheSamePath) {
    restore();
    fs::remove_all(folder / "b");
    back_up("b");
    make("coin", ann, 1);
    EXPECT_THAT(failure_message([&] { restore(); }), HasSubstr("now holds another backup"));
    start();
    EXPECT_EQ(coins(ann), 101);
}

TEST_F(Restore, AnyStartFinishesOneThatWasKilled) {
    restore();
    const fs::path data = folder / "data";
    const std::string stamp = names_in(data, "replaced-").at(0).substr(sizeof "replaced");
    const fs::path aside = data / ("replaced-" + stamp);
    const fs::path incoming = data / ("world.incoming-" + stamp);
    // Its renames, last first. Taking some back leaves what a kill would have.
    const std::vector<std::pair<fs::path, fs::path>> renames{
        {incoming / "server.key", data / "server.key"},
        {data / "server.key", aside / "server.key"},
        {incoming / "world", data / "world"},
        {data / "world", aside / "world"}};
    const Files replaced = files_in(aside);
    for (std::size_t undone = 0; undone <= renames.size(); ++undone) {
        world.reset();
        fs::create_directory(incoming);
        for (std::size_t at = 0; at < undone; ++at)
            fs::rename(renames[at].second, renames[at].first);
        folder.write("data/.strake-draft-killed/world/LOG", "");
        start();
        EXPECT_EQ(coins(ann), 100) << undone;
        EXPECT_EQ(files_in(aside), replaced) << undone;
        EXPECT_THAT(names_in(data, "world"), ElementsAre("world"));
        EXPECT_THAT(names_in(data, "."), ElementsAre());
    }
}

}  // namespace
}  // namespace market
