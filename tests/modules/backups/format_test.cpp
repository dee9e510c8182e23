// format1/stored is never made again: every later release must open it as it is.
#include "market.hpp"
#include "support/paths.hpp"

namespace market {
namespace {

class Format1 : public Market {
protected:
    static std::string stored() {
        return support::source_path("tests/modules/backups/format1/stored");
    }
    Value get(Id id) { return world->admin("entities.get", {{"id", id}}); }
    /// As in "trader(sword@hand bag(coin*30))".
    std::string outline(Id id) {
        const Value entity = get(id);
        std::string text{entity["proto"].as_text()};
        const View stack = entity["properties"]["items.stack"];
        if (!stack.is_nil() && stack != 1) text += cat("*", stack.as_int());
        const View slot = entity["slot"];
        if (!slot.is_nil() && slot != "") text += cat("@", slot.as_text());
        std::vector<std::string> held;
        for (const View child : entity["children"].items())
            held.emplace_back(outline(decode<Id>(child)));
        return held.empty() ? text : cat(text, "(", join(held, " "), ")");
    }
    Id number(std::string_view name) const {
        return std::stoull(read_file(cat(stored(), "/../ids/", name), 100));
    }

    void expect_whole() {
        const Id map = number("yard");
        const Id walker = number("walker");
        const Id sleeper = number("sleeper");
        EXPECT_EQ(outline(map), "yard(trader(sword@hand bag(coin*30 bag(coin*12))) coin*5)");
        EXPECT_EQ(world->admin("maps.info", {{"map", map}})["blocked"], 3);
        EXPECT_EQ(world->admin("accounts.get", {{"name", "ann"}})["roles"],
                  Value::list({"moderator"}));

        EXPECT_EQ(world->admin("storage.where", {{"id", sleeper}}), "on_disk");
        world->admin("storage.load", {{"id", sleeper}});
        EXPECT_EQ(outline(sleeper), "trader(bag(coin*7))");
        EXPECT_GT(make("sword", walker), number("last"));

        const auto cell = [&] {
            return Value{world->admin("critters.pose", {{"critter", walker}})["cell"]};
        };
        EXPECT_EQ(cell(), Value::list({1, 0}));
        world->advance(100s);
        EXPECT_EQ(cell(), Value::list({9, 0}));
        EXPECT_TRUE(world->run(
            [](Job& job) { return job.due(job.world(), "persistence.backup_due").has_value(); }));
        EXPECT_THAT(world->log(), ::testing::Not(HasSubstr("damaged")));
    }
};

TEST_F(Format1, OpensAsADataFolder) {
    start_on_copy(stored());
    expect_whole();
}

TEST_F(Format1, VerifiesAndRestores) {
    world->admin("persistence.verify", {{"path", stored()}});
    start(cat("restore: '", stored(), "'"));
    expect_whole();
}

}  // namespace
}  // namespace market
