// What only the progress of a copy can time exactly.
#include "backups/backup.hpp"
#include "market.hpp"
#include "open_store.hpp"

namespace market {
namespace {
using persistence::Database;

class Copying : public Market {
protected:
    Copying() {
        world.reset();
        database.emplace(persistence::system_disk(), folder / "data/world",
                         Database::IfAbsent::refuse);
        store.attach(*database);
        for (int i = 0; i < 2000; ++i) put(cat("z", i), "filling");
    }
    void put(const std::string& key, const std::string& value) {
        ASSERT_TRUE(database->shared()->db->Put({}, key, value).ok());
    }
    persistence::Manifest copy(const persistence::Progress& progress) {
        return write_backup(store.snapshot(), folder / "data", folder / "new/b", 0, progress);
    }

    persistence::Store store;
    std::optional<Database> database;
};

TEST_F(Copying, ReportsProgressAndIgnoresLaterWrites) {
    std::int64_t keys = 0;
    store.snapshot().scan("", [&](auto /*key*/, auto /*value*/) { return ++keys > 0; });
    std::vector<double> reports;
    const auto made = copy([&](double done) {
        EXPECT_FALSE(fs::exists(folder / "new/b"));
        reports.push_back(done);
        put(cat("zz", reports.size()), "late");
    });
    EXPECT_EQ(made.keys, keys);
    EXPECT_GT(reports.size(), 10U);
    EXPECT_TRUE(std::ranges::is_sorted(reports));
}

TEST_F(Copying, LeavesNothingWheneverItIsCancelled) {
    for (const double moment : {0.0, 0.6, 1.0}) {
        const auto cancel = [&](double done) {
            if (done >= moment) refuse("cancelled", "enough");
        };
        EXPECT_EQ(refusal_code([&] { copy(cancel); }), "cancelled");
        EXPECT_FALSE(fs::exists(folder / "new"));
    }
}

TEST_F(Copying, DoesNotKeepTheDatabaseFromClosing) {
    EXPECT_EQ(refusal_code([&] { copy([&](double /*done*/) { database.reset(); }); }),
              "interrupted");
    EXPECT_FALSE(fs::exists(folder / "new"));
}

TEST_F(Copying, VerifyingNamesTheRowsThatWereUnsound) {
    put(persistence::row_key(ann), "\xc1");
    const auto quietly = [](double /*done*/) {};
    copy(quietly);
    EXPECT_THAT(persistence::verify_backup(folder / "new/b", folder.path(), quietly).damaged_rows,
                ElementsAre(ann));
}

}  // namespace
}  // namespace market
