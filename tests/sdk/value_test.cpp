#include <map>
#include <random>

#include <gtest/gtest.h>

#include <strake/codec.hpp>
#include <strake/files.hpp>
#include <strake/internal/file_names.hpp>

namespace {
using namespace strake;

TEST(Value, AMapFollowsAModelThroughRandomEdits) {
    std::mt19937 random{1};
    std::map<std::string, int> model;
    Value map = Value::map();
    for (int step = 0; step < 3000; ++step) {
        const std::string key = cat(random() % 70);
        const bool had = model.contains(key);
        if (random() % 2 == 0) {
            EXPECT_EQ(map.erase(key).is_nil(), !had);
            model.erase(key);
        } else {
            EXPECT_EQ(map.set(key, step).is_nil(), !had);
            model[key] = step;
        }
        if (step % 7 == 0) map = Value{map};
        ASSERT_TRUE(map == to_value(model));
        ASSERT_EQ(Value::search(map, key).is_nil(), !model.contains(key));
    }
}

TEST(Value, CopyingAViewSortsItsMapsAndKeepsTheLaterOfEqualKeys) {
    Arena arena;
    const Scratch scratch{arena};
    const View view = scratch.map({{"b", 1}, {"a", scratch.map({{2, "x"}, {1, "y"}})}, {"b", 2}});
    EXPECT_EQ(to_json(Value{view}), R"({"a":{"1":"y","2":"x"},"b":2})");
}

TEST(Value, AFlatCopyOutlivesItsSource) {
    Arena arena;
    View copy;
    {
        const Value source =
            Value::list({"text", View::bytes("\x01"),
                         Value::map({{"k", Value::list({1.5, true, {}})}}), "xxx", ""});
        copy = Scratch{arena}.copy(source);
    }
    EXPECT_EQ(to_json(copy), R"(["text","01",{"k":[1.5,true,null]},"xxx",""])");
}

TEST(Value, AnEmptyTextIsNoNullPointer) {
    EXPECT_NE(Value{std::string_view{}}.as_text().data(), nullptr);
}

TEST(Arena, KeepsLargeAndSmallBlocksApart) {
    Arena arena;
    for (int round = 0; round < 2; ++round) {
        std::vector<std::pair<View, std::string>> copies;
        for (std::size_t size = 0; size < 100'000; size = (size * 2) + 1) {
            const std::string text(size, static_cast<char>('a' + copies.size()));
            copies.emplace_back(Scratch{arena}.copy(text), text);
        }
        for (const auto& [copy, text] : copies) EXPECT_EQ(copy.as_text(), text);
        arena.reset();
    }
}

TEST(Json, EscapesWhatCouldDriveATerminal) {
    EXPECT_EQ(to_json("a\"\\\n\x1b[2J\xc2\x9bé"), R"("a\"\\\u000a\u001b[2J\u009bé")");
    EXPECT_EQ(to_json("bad\xff"), R"("bad\\xff")");
}

TEST(Text, KnowsUtf8AndEscapesTheRest) {
    EXPECT_TRUE(is_utf8("añ€😀"));
    for (const char* bad :
         {"\x80", "\xc0\x80", "\xe0\x80\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"}) {
        EXPECT_FALSE(is_utf8(bad)) << printable(bad);
    }
    EXPECT_EQ(printable("é\n\x1b\xff"), R"(é\x0a\x1b\xff)");
}

TEST(Text, SuggestsOnlyWhatIsNear) {
    const std::vector<std::string> known{"coin", "workers"};
    EXPECT_EQ(did_you_mean("con", known), "; did you mean 'coin'?");
    EXPECT_EQ(did_you_mean("cion", known), "; did you mean 'coin'?");
    EXPECT_EQ(did_you_mean("sword", known), "");
}

TEST(Text, HexGoesBothWays) {
    EXPECT_EQ(from_hex(to_hex("\x01\xfe")), "\x01\xfe");
    for (const char* bad : {"a", "0g", "-1"}) EXPECT_THROW(from_hex(bad), Refusal);
}

TEST(Text, APathIsQuotedAsAShellNeeds) {
    EXPECT_EQ(as_typed("/srv/game-1/data"), "/srv/game-1/data");
    EXPECT_EQ(as_typed("/srv/ada's game"), R"('/srv/ada'\''s game')");
}

struct Recipe {
    std::string name;
    std::vector<std::uint8_t> amounts;
    std::optional<Millis> time;
    static constexpr auto fields =
        std::tuple{Field{"name", &Recipe::name}, Field{"amounts", &Recipe::amounts},
                   Field{"time", &Recipe::time}};
};

TEST(Codec, AStructIsAMapOfItsFieldsAndErrorsNameTheField) {
    EXPECT_EQ(Codec<Recipe>::type(), "{name:text,amounts:list<int>,time:int?}");
    Value value = to_value(Recipe{"stew", {1, 2}, std::nullopt});
    EXPECT_EQ(to_json(value), R"({"amounts":[1,2],"name":"stew","time":null})");
    EXPECT_EQ(decode<Recipe>(value).amounts, (std::vector<std::uint8_t>{1, 2}));
    value.set("amounts", Value::list({-1}));
    try {
        decode<Recipe>(value);
        ADD_FAILURE() << "a negative amount was accepted";
    } catch (const Refusal& refusal) {
        EXPECT_STREQ(refusal.what(), "amounts: -1 is outside 0 to 255");
    }
}

}  // namespace
