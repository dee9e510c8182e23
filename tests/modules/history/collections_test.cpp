#include <strake/api/collections.hpp>

#include "archive.hpp"

namespace strake::testing {
namespace {

using Keys = std::vector<std::string>;

class Collections : public Archive {
public:
    Value value_of(std::string_view name, std::string_view key) {
        return world->admin("collections.get", {{"collection", name}, {"key", key}});
    }
};

TEST_F(Collections, OutliveSwapsAndRestartsAndKeepApart) {
    const Value guild = Value::map({{"motto", View::bytes("\xff")}, {7, 0.5}});
    call(collections::put, "guilds", "red", View{1});
    call(collections::put, "guilds", "red", View{guild});
    call(collections::put, "scores", "red", View{3});
    world->reload("persistence");
    call(collections::put, "scores", "blue", View{4});
    open();
    EXPECT_EQ(value_of("guilds", "red"), guild);
    EXPECT_EQ(value_of("scores", "red"), 3);
    EXPECT_TRUE(value_of("guilds", "blue").is_nil());
    EXPECT_EQ(call(collections::size, "guilds"), 1);
    EXPECT_EQ(call(collections::names), (Keys{"guilds", "scores"}));

    EXPECT_TRUE(call(collections::remove, "guilds", "red"));
    EXPECT_FALSE(call(collections::remove, "guilds", "red"));
    open();
    EXPECT_EQ(call(collections::names), Keys{"scores"});
}

TEST_F(Collections, ShowNoValueToThoseWhoLookAtEntities) {
    call(collections::put, "hooks", "mail", View{"opensesame"});
    const Value entries = world->admin("entities.list", {{"type", "collection_entry"}});
    const std::string shown = to_json(world->admin("entities.get", {{"id", entries.at(0)}}));
    EXPECT_NE(shown.find("mail"), std::string::npos) << shown;
    EXPECT_EQ(shown.find("opensesame"), std::string::npos) << shown;
}

TEST_F(Collections, PageTheirKeysInOrder) {
    for (const char* key : {"d", "a", "c", "b/x"}) call(collections::put, "mail", key, View{true});
    EXPECT_EQ(call(collections::keys, "mail", std::nullopt, 2), (Keys{"a", "b/x"}));
    EXPECT_EQ(call(collections::keys, "mail", "b/x", 2), (Keys{"c", "d"}));
    EXPECT_EQ(call(collections::keys, "mail", "d"), Keys{});
    EXPECT_EQ(call(collections::keys, "none"), Keys{});
}

TEST_F(Collections, ArePartOfTheTransaction) {
    call(collections::put, "mail", "old", View{1});
    EXPECT_REFUSED(world->run([](Job& job) {
        job.call(collections::put, "mail", "new", View{2});
        job.call(collections::remove, "mail", "old");
        EXPECT_EQ(job.call(collections::keys, "mail"), Keys{"new"});
        refuse("undone", "never mind");
    }),
                   "undone");
    EXPECT_EQ(call(collections::keys, "mail"), Keys{"old"});
    EXPECT_EQ(value_of("mail", "old"), 1);
}

TEST_F(Collections, RefuseWhatExceedsTheirLimits) {
    const std::string name(collections::max_name, 'n');
    const std::string key(collections::max_key, 'k');
    const std::string large(collections::max_value, 'v');
    call(collections::put, name, key, View{1});
    EXPECT_REFUSED(call(collections::put, name + "n", key, View{1}), "bad_name");
    EXPECT_REFUSED(call(collections::put, name, key + "k", View{1}), "bad_name");
    EXPECT_REFUSED(call(collections::put, "a/b", key, View{1}), "bad_name");
    EXPECT_REFUSED(call(collections::put, name, "", View{1}), "bad_name");
    EXPECT_REFUSED(call(collections::put, name, key, View{}), "bad_value");
    EXPECT_REFUSED(call(collections::put, name, key, View{large}), "too_large");
    EXPECT_REFUSED(call(collections::keys, name, "", 0), "out_of_range");
    world->run([](Job& job) {
        for (std::size_t more = 1; more < collections::max_collections; ++more) {
            job.call(collections::put, cat(more), "key", View{1});
        }
    });
    EXPECT_REFUSED(call(collections::put, "last", key, View{1}), "too_many");
}

}  // namespace
}  // namespace strake::testing
