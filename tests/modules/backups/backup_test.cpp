#include <atomic>
#include <future>

#include <strake/job.hpp>

#include "market.hpp"

namespace market {
namespace {

using Backup = Market;

TEST_F(Backup, GoesOnWithTheClockAWalkAndTheIds) {
    world->admin("critters.walk", {{"critter", ann}, {"to", Value::list({9, 0})}});
    world->advance(32s);
    const auto now = [&] { return world->run([](Job& job) { return job.now(); }); };
    const auto pose = [&] { return world->admin("critters.pose", {{"critter", ann}}); };
    const Millis clock = now();
    const Value midway = pose();
    const Id sword = make("sword", bob);
    back_up("b");
    make("coin", bob, 5);

    start_on_copy(folder / "b");
    EXPECT_EQ(now(), clock);
    EXPECT_EQ(pose(), midway);
    EXPECT_EQ(coins(bob), 100);
    EXPECT_GT(make("sword", bob), sword);
    world->advance(60s);
    EXPECT_EQ(pose()["cell"], Value::list({9, 0}));
}

TEST_F(Backup, FixesTheRandomState) {
    back_up("b");
    const auto first_draw = [&] {
        start_on_copy(folder / "b");
        world->settle();
        return world->run([](Job& job) { return job.random(0, std::int64_t{1} << 60U); });
    };
    EXPECT_EQ(first_draw(), first_draw());
}

TEST_F(Backup, TakesTheKeysWithTheirModes) {
    write_file(folder / "data/server.key", "secret", 0600);
    write_file(folder / "data/release.pub", "public");
    fs::permissions(folder / "data/release.pub", fs::perms{0664});
    back_up("deep/er/b/");
    const fs::path backup = folder / "deep/er/b";
    EXPECT_THAT(names_in(backup), ElementsAre("BACKUP", "release.pub", "server.key", "world"));
    EXPECT_EQ(files_in(backup)["server.key"], "secret");
    EXPECT_EQ(fs::status(backup / "server.key").permissions(), fs::perms{0600});
    EXPECT_EQ(fs::status(backup / "release.pub").permissions(), fs::perms{0664});
    EXPECT_EQ(fs::status(backup).permissions(), fs::perms::owner_all);
}

TEST_F(Backup, OverwritesNothingAndKeepsOutOfTheLiveWorld) {
    folder.write("full/notes", "mine");
    fs::create_directory(folder / "empty");
    fs::create_directory_symlink(folder / "data/world", folder / "link");
    for (const char* name : {"full", "full/notes"})
        EXPECT_EQ(refusal_code([&] { back_up(name); }), "exists") << name;
    for (const char* name : {"data", "data/world", "data/world/b", "x/../link/b", "data/world.new"})
        EXPECT_EQ(refusal_code([&] { back_up(name); }), "bad_path") << name;
    EXPECT_EQ(refusal_code([&] { back_up("full/notes/b"); }), "disk_error");
    EXPECT_EQ(files_in(folder / "full"), (Files{{"notes", "mine"}}));
    EXPECT_EQ(back_up("empty")["world"].as_text().size(), 32U);
    const Value beside_the_world = back_up("data/b");
    EXPECT_EQ(beside_the_world["path"], fs::canonical(folder / "data/b").string());
}

TEST_F(Backup, LeavesNothingWhenItFails) {
    folder.write("data/huge.key", std::string(2'000'000, 'k'));
    const auto before = names_in(folder.path());
    EXPECT_THAT(failure_message([&] { back_up("new/b"); }), HasSubstr("huge.key"));
    EXPECT_EQ(names_in(folder.path()), before);
}

TEST_F(Backup, VerifyingChangesNoByte) {
    const Value made = back_up("b");
    const Files before = files_in(folder / "b");
    const auto in_data = names_in(folder / "data");
    const Value verified = verify("b");
    EXPECT_EQ(verified["digest"], made["digest"]);
    EXPECT_GE(verified["entities"].as_int(), 5);
    EXPECT_EQ(files_in(folder / "b"), before);
    EXPECT_EQ(names_in(folder / "data"), in_data);
}

TEST_F(Backup, VerifyingFindsEachKindOfDamage) {
    folder.write("data/server.key", "secret");
    back_up("earlier");
    make("sword", ann);
    const std::map<std::string, std::function<void(const fs::path&)>> harms{
        {"flipped", [](const fs::path& b) { flip_a_byte(table_of(b)); }},
        {"cut", [](const fs::path& b) { fs::resize_file(table_of(b), 100); }},
        {"lost", [](const fs::path& b) { fs::remove(table_of(b)); }},
        {"current", [](const fs::path& b) { fs::remove(b / "world/CURRENT"); }},
        {"format", [](const fs::path& b) { fs::remove(b / "world/FORMAT"); }},
        {"key", [](const fs::path& b) { flip_a_byte(b / "server.key"); }},
        {"manifest", [](const fs::path& b) { flip_a_byte(b / "BACKUP"); }},
        {"absent", [](const fs::path& b) { fs::remove_all(b); }},
        {"mixed", [](const fs::path& b) { fs::rename(b / "../earlier/BACKUP", b / "BACKUP"); }}};
    for (const auto& harm : harms) {
        back_up(harm.first);
        harm.second(folder / harm.first);
        EXPECT_EQ(refusal_code([&] { verify(harm.first); }), "bad_backup") << harm.first;
    }
}

TEST_F(Backup, VerifyingSaysThatItHasBeenRun) {
    back_up("other/data");
    const TempFolder elsewhere;
    fs::create_directory_symlink(folder / "other/data", elsewhere / "data");
    World{elsewhere, market_config()}.settle();
    EXPECT_EQ(refusal_code([&] { verify("other/data"); }), "backup_was_run");
}

TEST_F(Backup, AmidTradesAndSwapsRestoresToAConsistentWorld) {
    const Id sword = make("sword", ann);
    const Id hoard = make("bag", bob);
    world->admin("items.add", {{"holder", hoard}, {"proto", "bag"}, {"count", 500}});
    std::atomic<bool> done = false;
    // The sword always goes one way and 7 coins the other, and each sale leaves one more receipt.
    std::atomic<std::int64_t> sales = 0;
    auto trading = std::async(std::launch::async, [&] {
        using Give = Operation<void(Entity, Entity, std::string_view, std::int64_t)>;
        using Add = Operation<void(Entity, std::string_view, std::int64_t)>;
        for (; !done; ++sales) {
            world->run([&](Job& job) {
                const Entity seller = job.entity(sales % 2 == 0 ? ann : bob);
                const Entity buyer = job.entity(sales % 2 == 0 ? bob : ann);
                job.call(Give{"items.give"}, seller, buyer, "sword", 1);
                job.call(Give{"items.give"}, buyer, seller, "coin", 7);
                job.call(Add{"items.add"}, job.entity(hoard), "coin", 1);
            });
        }
    });
    std::vector<std::int64_t> sales_before(4);
    auto backing_up = std::async(std::launch::async, [&] {
        for (std::size_t at = 0; at < sales_before.size(); ++at) {
            sales_before[at] = sales;
            back_up(cat("b", at));
        }
    });
    for (int swaps = 0; swaps < 12 && backing_up.wait_for(0s) != std::future_status::ready; ++swaps)
        EXPECT_EQ(failure_message([&] { world->reload("persistence"); }), "");
    backing_up.wait();
    done = true;
    backing_up.get();
    trading.get();

    for (std::size_t at = 0; at < sales_before.size(); ++at) {
        start(cat("restore: ", folder / cat("b", at)));
        const std::int64_t receipts = coins(hoard);
        const bool is_sold = receipts % 2 == 1;
        EXPECT_GE(receipts, sales_before[at]);
        EXPECT_EQ(coins(ann), is_sold ? 107 : 100);
        EXPECT_EQ(coins(ann) + coins(bob), 200 + receipts);
        EXPECT_EQ(world->admin("entities.get", {{"id", sword}})["holder"], is_sold ? bob : ann);
    }
    EXPECT_GT(coins(hoard), 0);
}

}  // namespace
}  // namespace market
