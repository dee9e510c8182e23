#include <limits>

#include <gtest/gtest.h>

#include <strake/types.hpp>

namespace strake {
namespace {

/// "code: message", or "fits".
std::string verdict_on(std::string_view type, View value, Bounds bounds = {}) {
    try {
        check_value({.name = "p", .type = type, .kind = Kind::list, .bounds = bounds}, value);
        return "fits";
    } catch (const Refusal& cause) {
        return cat(cause.code(), ": ", cause.what());
    }
}

TEST(Types, HaveOneSpelling) {
    const TypeNames named{{"hand", parse_type("enum<left|right>")}};
    EXPECT_EQ(parse_type(" map< hand , list<{at: cell?, by: walk_plan}> >? ", named).text(),
              "map<enum<left|right>,list<{at:cell?,by:walk_plan}>>?");
}

TEST(Types, ThatAreMalformedAreRefused) {
    std::string deep = "int";
    for (std::size_t level = 0; level <= max_nesting; ++level) deep = cat("list<", deep, ">");
    for (const char* text : {"", "list", "list<int", "map<int>", "enum<>", "{a}", "{a:int,a:int}",
                             "int int", "{a:int", deep.c_str()}) {
        EXPECT_THROW(parse_type(text), Refusal) << text;
    }
}

TEST(Types, CheckAValueAtEveryDepth) {
    struct Case {
        std::string_view type;
        Value value;
        std::string_view verdict;
    };
    const std::vector<Case> cases{
        {"int", {}, "fits"},
        {"real", 2, "fits"},
        {"int", 2.5, "wrong_type: 'p' takes int, not real"},
        {"real", std::numeric_limits<double>::quiet_NaN(), "bad_value: 'p' is not a finite number"},
        {"any", Value::list({"\xff"}), "bad_value: 'p[0]' is not UTF-8"},
        {"entity", 0, "bad_value: 'p' takes an entity, not 0"},
        {"cell", Value::list({1, 2}), "fits"},
        {"cell", Value::list({1, 1LL << 40}), "wrong_type: 'p' takes a cell, as [x, y]"},
        {"list<int>", Value::list({1, View{}}), "wrong_type: 'p[1]' takes int, not nothing"},
        {"enum<left|right>", "lefd", "bad_value: 'p' has no member 'lefd'; did you mean 'left'?"},
        {"map<int,bool>", Value::map({{"a", true}}), "wrong_type: 'p.a' takes int, not text"},
        {"{a:int,b:text?}", Value::map({{"a", 1}}), "fits"},
        {"{a:int,b:text?}", Value::map({{"b", "x"}}), "wrong_type: 'p' lacks the key 'a'"},
        {"{a:int?}", Value::map({{"other", 1}}), "bad_value: 'p' has no key 'other'; it has a"},
        {"walk_plan", Value::list({1}), "fits"},
        {"walk_plan", 1, "wrong_type: 'p' takes walk_plan, not int"}};
    for (const Case& each : cases) EXPECT_EQ(verdict_on(each.type, each.value), each.verdict);
}

TEST(Types, LimitTheDepthOfAnyValue) {
    Value deep = 1;
    for (std::size_t level = 0; level < max_nesting; ++level) deep = Value::list({deep});
    EXPECT_EQ(verdict_on("any", deep), "fits");
    EXPECT_TRUE(verdict_on("any", Value::list({deep})).ends_with("nested more than 16 deep"));
}

TEST(Types, BoundNumbersAndSizes) {
    EXPECT_EQ(verdict_on("int", 9, {0, 9}), "fits");
    EXPECT_EQ(verdict_on("int", 10, {0, 9}), "out_of_range: 'p' must be from 0 to 9, not 10");
    EXPECT_EQ(verdict_on("real", 0.25, {.low = 0.5}),
              "out_of_range: 'p' must be at least 0.5, not 0.25");
    EXPECT_EQ(verdict_on("text", "abc", {.high = 2}),
              "out_of_range: 'p' must have at most 2 bytes, not 3");
}

}  // namespace
}  // namespace strake
