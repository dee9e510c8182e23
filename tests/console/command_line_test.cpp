#include <filesystem>

#include <gmock/gmock.h>

#include <strake/internal/command_line.hpp>
#include <strake/testing.hpp>

#include "strakectl/paths.hpp"
#include "support/server_process.hpp"

namespace console_tests {
namespace {
using namespace strake;
using namespace support;
using strake::testing::failure_message;
using strake::testing::TempFolder;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// The arguments, as JSON, of an operation with these parameters.
std::string bound(std::initializer_list<std::pair<View, View>> parameters, const Words& words) {
    Value params = Value::list();
    for (const auto& [name, type] : parameters)
        params.push(Value::map({{"name", name}, {"type", type}}));
    Value args = bind_arguments(Value::map({{"name", "op"}, {"params", params}}), words_of(words));
    ctl::resolve_paths(args);
    return to_json(args);
}

std::string read_as(const char* type, const std::string& text) {
    return to_json(parse_json(bound({{"v", type}}, {text}))["v"]);
}

TEST(Arguments, AreReadAsTheirDeclaredTypes) {
    EXPECT_EQ(read_as("text", "010"), R"("010")");
    EXPECT_EQ(read_as("text", "[a] #b"), R"("[a] #b")");
    EXPECT_EQ(read_as("int", "-010"), "-10");
    EXPECT_EQ(read_as("entity?", "42"), "42");
    EXPECT_EQ(read_as("real", "1.5"), "1.5");
    EXPECT_EQ(read_as("bool", "false"), "false");
    EXPECT_EQ(read_as("bytes", "00FF"), R"("00ff")");
    EXPECT_EQ(read_as("cell", "3,4"), "[3,4]");
    EXPECT_EQ(read_as("cell", "[3, -4]"), "[3,-4]");
    EXPECT_EQ(read_as("list<text>", "ai,maps"), R"(["ai","maps"])");
    EXPECT_EQ(read_as("list<text>", "*, 007"), R"(["*","007"])");
    EXPECT_EQ(read_as("map<text,int>", R"({"a":1})"), R"({"a":1})");
    EXPECT_EQ(read_as("{x:int}", "x: 1"), R"({"x":1})");
    EXPECT_EQ(read_as("any", "7"), "7");
    EXPECT_EQ(read_as("any", "'7'"), R"("7")");
    EXPECT_EQ(read_as("any", "note: #1"), R"("note: #1")");
}

TEST(Arguments, ThatDoNotFitTheirTypeAreRefusedByName) {
    for (const auto& [type, text] : {std::pair{"int", "1.5"},
                                     {"int", "ten"},
                                     {"int", ""},
                                     {"bool", "yes"},
                                     {"cell", "3"},
                                     {"cell", "3,x"},
                                     {"bytes", "0g"},
                                     {"list<int>", "[1"},
                                     {"int", "99999999999999999999"}}) {
        EXPECT_THAT(failure_message([type = type, text = text] { read_as(type, text); }),
                    HasSubstr(cat("is not a valid ", type, " for 'v'")));
    }
}

TEST(Arguments, FillByPositionWhatIsNotNamed) {
    const auto create = [](const Words& words) {
        return bound({{"proto", "text"}, {"holder", "entity"}, {"count", "int?"}}, words);
    };
    const auto complaint = [&](const Words& words) {
        return failure_message([&] { create(words); });
    };
    EXPECT_EQ(create({"42", "proto=coin"}), R"({"holder":42,"proto":"coin"})");
    EXPECT_EQ(create({"x=1", "42", "3"}), R"({"count":3,"holder":42,"proto":"x=1"})");
    EXPECT_EQ(complaint({"coin"}), "'holder' is missing (usage: op PROTO HOLDER [COUNT])");
    EXPECT_THAT(complaint({"coin", "42", "cuont=3"}), HasSubstr("did you mean 'count'?"));
    EXPECT_THAT(complaint({"proto=a", "proto=b"}), HasSubstr("twice"));
    EXPECT_THAT(complaint({"coin", "1", "2", "3"}), HasSubstr("no parameter is left for '3'"));
}

TEST(Arguments, ASourceIsAPathOnlyIfSuchAFileExists) {
    const TempFolder folder;
    const std::string file = folder.write("maps/cave.tmx", "");
    const auto before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    EXPECT_EQ(parse_json(bound({{"source", "text"}}, {"maps/cave.tmx"}))["source"], file);
    EXPECT_EQ(parse_json(bound({{"source", "text"}}, {"maps"}))["source"], "maps");
    EXPECT_EQ(parse_json(bound({{"source", "text"}}, {"village"}))["source"], "village");
    std::filesystem::current_path(before);
}

TEST(Lines, SplitAtSpacesOutsideQuotesAndBrackets) {
    Words texts;
    for (const Word& word : split_words(R"( op "a b" name='c d' [3, 4] f("x]", 1) '' don't)"))
        texts.push_back(word.text);
    EXPECT_THAT(texts,
                ElementsAre("op", "a b", "name=c d", "[3, 4]", R"(f("x]", 1))", "", "don't"));
}

std::string parsed(std::string_view line) {
    const Value declarations = parse_json(R"([
        {name: players.kick, params: [{name: player, type: text}, {name: quietly, type: "bool?"},
                                      {name: reason, type: "text?"}]},
        {name: ban, params: [{name: reason, type: text}, {name: seconds, type: "int?"}]},
        {name: eval, params: [{name: code, type: text}]},
        {name: set, params: [{name: value, type: any}, {name: hand, type: "enum<left|right>?"}]}])");
    try {
        return to_json(parse_command(line, declarations).args);
    } catch (const Refusal& error) {
        return cat(error.code(), ": ", error.what());
    }
}

TEST(Lines, GiveTheirRestToProse) {
    EXPECT_EQ(parsed("players.kick ada quietly=true don't do that :("),
              R"({"player":"ada","quietly":true,"reason":"don't do that :("})");
    EXPECT_EQ(parsed("players.kick 'Ada L' false \"no  more\""),
              R"({"player":"Ada L","quietly":false,"reason":"no  more"})");
    EXPECT_EQ(parsed(R"(eval "a" + f("b c", 1);)"), R"({"code":"\"a\" + f(\"b c\", 1);"})");
    EXPECT_EQ(parsed("eval var mode=1, code=2"), R"({"code":"var mode=1, code=2"})");
    EXPECT_EQ(parsed("players.kick ada true never type player=bob"),
              R"({"player":"ada","quietly":true,"reason":"never type player=bob"})");
    EXPECT_EQ(parsed("eval 'code=1'"), R"({"code":"code=1"})");
}

TEST(Lines, KeepAQuotedValueAsText) {
    EXPECT_EQ(parsed("set 7"), R"({"value":7})");
    EXPECT_EQ(parsed("set value=\"7\" left"), R"({"hand":"left","value":"7"})");
    EXPECT_EQ(parsed("set '[1, 2]'"), R"({"value":[1,2]})");
}

TEST(Lines, MayGiveSecondsInLargerUnits) {
    for (const auto& [typed, seconds] :
         {std::pair{"90", 90}, {"90s", 90}, {"30m", 1800}, {"12h", 43'200}, {"7d", 604'800}}) {
        EXPECT_EQ(parsed(cat("ban spam ", typed)),
                  cat(R"({"reason":"spam","seconds":)", seconds, "}"));
    }
}

TEST(Lines, ThatAreWrongSayWhatWasMeant) {
    for (const auto& [line, complaint] :
         {std::pair{"", "bad_usage: name an operation"},
          {"evl 1", "unknown_operation: no operation 'evl'; did you mean 'eval'?"},
          {"ban sold coins", "put a reason of several words in quotes"},
          {"ban spam 1w", "write it as 90, 30m, 12h or 7d"},
          {"ban spam 999999999999999999d", "write it as"},
          {"kick ada", "did you mean 'players.kick'?"},
          {"set 1 rigth", "one of left, right; did you mean 'right'?"},
          {"set [1, 2", "in 'value' is not closed"},
          {"players.kick 'ada", "in 'player' is not closed"}}) {
        EXPECT_THAT(parsed(line), HasSubstr(complaint));
    }
}

}  // namespace
}  // namespace console_tests
