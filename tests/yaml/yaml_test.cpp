#include <locale>
#include <random>

#include <gmock/gmock.h>

#include <strake/failure.hpp>
#include <strake/yaml.hpp>

namespace {
using namespace strake;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string json(std::string_view text) {
    return to_json(parse_yaml(text, "a.yaml").to_value());
}

std::string complaint(std::string_view text) {
    try {
        parse_yaml(text, "a.yaml");
    } catch (const Refusal& refusal) {
        EXPECT_EQ(refusal.code(), "bad_yaml");
        return refusal.what();
    }
    return "";
}

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
    }
    return bytes;
}

TEST(Yaml, NamesCommonSlipsInPlainWords) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"a:\n\tb: 1\n", "a.yaml:2:1: a tab"},
        {"a:\n  b: 1\n  \tc: 2\n", "a.yaml:3:3: a tab"},
        {"a: x\n\t\nb: 1\n", "a.yaml:2:1: a tab"},
        {"```yaml\na: 1\n```\n", "a.yaml:1:1: a Markdown fence"},
        {"a: {b: int?}\n", "a.yaml:1:11: inside { } or [ ], put text that has a '?' in quotes"},
        {"a:\n  b: x\n   c: 1\n", "a.yaml:3:5: illegal map value; check the indentation"},
        {"a:\n  b: 1\n c: 1\n", "a.yaml:3:2: end of map not found; check the indentation"},
        {"a: {b: 1\nc: 1\n", "a.yaml:2:2: end of map flow not found; a '}' or a comma"},
        {"a: \"..\\maps\"\n", "a.yaml:1:9: unknown escape character: m; put text that has a"},
        {"a:\n\t- 1\n", "a.yaml:2:1: a tab"},
        {"a:\n\u00a0\u00a0b: 1\n", "a.yaml:2:1: a no-break space"},
        {"a:\n  b: 1\n \u00a0c: 2\n", "a.yaml:3:2: a no-break space"},
        {"a:\n  b:\u00a01\n", "a.yaml:2:3: a no-break space"},
        {"a:\u00a01\nb:\n  c: 1\n", "a.yaml:1:3: a no-break space"},
        {"a\u00a0: 1\n", "a.yaml:1:1: a no-break space"},
        {"a: [b\u200b]\n", "a.yaml:1:5: an invisible character"},
        {"a: 1\n\ufeffb: 2\n", "a.yaml:2:1: an invisible character"},
        {"a: “b”\n", "a.yaml:1:4: curly quotes"},
        {"a: [‘b, c’]\n", "a.yaml:1:5: curly quotes"},
        {"{\\rtf1\\ansi a: 1}", "a.yaml:1:1: this is rich text"}};
    for (const auto& [text, message] : cases) EXPECT_THAT(complaint(text), StartsWith(message));
    EXPECT_EQ(complaint("a: 5\u00a0km\nb: |\n  x\n  \ty\n  \u00a0z\n"), "");
    EXPECT_EQ(json("a: “No,” she said\nb: '“c”'"), R"({"a":"“No,” she said","b":"“c”"})");
}

TEST(Yaml, SalvagesTheEntriesAroundErrors) {
    const SalvagedYaml saved = salvage_yaml(
        "a: &one 1\nb: [\n# note\nc:\n  x: 1\n  x: 2\nd: *one\n'e': \"open\nf: 6\n", "a.yaml");
    EXPECT_EQ(to_json(saved.root.to_value()), R"({"a":1,"c":{"x":1},"f":6})");
    EXPECT_EQ(saved.root.find("f")->place, "a.yaml:9:1");
    EXPECT_THAT(saved.lost, ::testing::ElementsAre("b", "d", "e"));
    EXPECT_THAT(saved.errors, ::testing::ElementsAre(HasSubstr("sequence"), StartsWith("a.yaml:8:"),
                                                     StartsWith("a.yaml:6:3: duplicate key")));
    for (const char* hopeless : {"a: *none\n", "{a: 1,\nb: [\n", "a: 1\n---\nb: 2\n", "\xff"}) {
        EXPECT_EQ(salvage_yaml(hopeless, "a.yaml").errors.size(), 1U) << hopeless;
    }
}

TEST(Yaml, KeepsOrderAndPlaces) {
    const YamlNode root = parse_yaml("zebra: 1\nant:\n  - x\n  - {deep: 2}\n", "a.yaml");
    ASSERT_EQ(root.children.size(), 2U);
    EXPECT_EQ(root.children[0].key, "zebra");
    EXPECT_EQ(root.children[0].place, "a.yaml:1:1");
    const YamlNode& ant = *root.find("ant");
    EXPECT_EQ(ant.place, "a.yaml:2:1");
    EXPECT_EQ(ant.children[0].place, "a.yaml:3:5");
    EXPECT_EQ(ant.children[1].find("deep")->place, "a.yaml:4:6");
    EXPECT_EQ(root.find("bee"), nullptr);
    EXPECT_EQ(ant.find(""), nullptr);
}

TEST(Yaml, NumbersAreDecimal) {
    EXPECT_EQ(json("[010, -7, +7, 0x10, 0o7, 1_000, 1.5, .5, 1e3, 1.2.3, -, ., +-1, inf, .nan]"),
              R"([10,-7,7,"0x10","0o7","1_000",1.5,0.5,1000,"1.2.3","-",".","+-1","inf",".nan"])");
    EXPECT_EQ(parse_yaml("2.0", "a.yaml").kind, Kind::real);
    EXPECT_THAT(complaint("a: 9223372036854775808"), StartsWith("a.yaml:1:4: the number"));
    EXPECT_THAT(complaint("a: 1e999"), HasSubstr("out of range"));
}

TEST(Yaml, NumbersIgnoreTheLocale) {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global({std::locale::classic(), new DecimalComma});
    EXPECT_EQ(json("- 1.5\n- 1,5"), R"([1.5,"1,5"])");
    std::locale::global(before);
}

TEST(Yaml, OnlyTrueAndFalseAreBooleansAndQuotesMakeText) {
    EXPECT_EQ(json(R"([true, false, no, On, 'no', "true", '12', 'null', !!str 5])"),
              R"([true,false,"no","On","no","true","12","null","5"])");
    EXPECT_EQ(json("a: |\n  12\n"), R"({"a":"12\u000a"})");
}

TEST(Yaml, NothingIsNil) {
    EXPECT_EQ(json("a:\nb: ~\nc: null\nd: ''"), R"({"a":null,"b":null,"c":null,"d":""})");
    EXPECT_EQ(json(""), "null");
    EXPECT_EQ(parse_yaml("# only a comment", "a.yaml").place, "a.yaml:1:1");
}

TEST(Yaml, KeysAreTextAsWritten) {
    EXPECT_EQ(json("010: a\ntrue: b"), R"({"010":"a","true":"b"})");
    EXPECT_THAT(complaint("[1, 2]: a"), StartsWith("a.yaml:1:1: a key must be text"));
    EXPECT_THAT(complaint("~: a"), HasSubstr("a key must be text"));
}

TEST(Yaml, ADuplicateKeyNamesBothPlaces) {
    EXPECT_EQ(complaint("a: 1\nb: 2\n'a': 3"),
              "a.yaml:3:1: duplicate key 'a'; the first is at a.yaml:1:1");
}

TEST(Yaml, MergesYieldToOwnKeysAndEarlierMerges) {
    EXPECT_EQ(json("- &x {a: 1, b: 1}\n- &y {b: 2, c: 2}\n- {<<: [*x, *y], a: 3}\n- {'<<': 4}"),
              R"([{"a":1,"b":1},{"b":2,"c":2},{"a":3,"b":1,"c":2},{"<<":4}])");
    EXPECT_THAT(complaint("<<: 5"), HasSubstr("takes a map"));
}

TEST(Yaml, AnUnclosedQuoteIsReportedWhereItOpens) {
    EXPECT_EQ(complaint("a: 1\nb: \"open\nc: 3\n"), "a.yaml:2:4: this quote is not closed");
    EXPECT_EQ(complaint("a: 'it''s"), "a.yaml:1:4: this quote is not closed");
    EXPECT_EQ(complaint("a: &x \"open\\\"\n"), "a.yaml:1:4: this quote is not closed");
    EXPECT_EQ(complaint("a: 'open\nb: the dogs'\n"), "a.yaml:1:4: this quote is not closed");
}

TEST(Yaml, QuotedTextMayGoOnOverIndentedLines) {
    EXPECT_EQ(json("a:\n  b: \"one\n\n   two\\\n   three\"\n  c: ''''"),
              R"({"a":{"b":"one\u000atwothree","c":"'"}})");
}

TEST(Yaml, AFileHoldsOneDocument) {
    EXPECT_EQ(json("---\na: 1\n...\n"), R"({"a":1})");
    EXPECT_THAT(complaint("a: 1\n---\nb: 2"), StartsWith("a.yaml:2:1: stray text or a second"));
    EXPECT_THAT(complaint(","), StartsWith("a.yaml:1:1: stray text"));
}

TEST(Yaml, SyntaxErrorsStartWithTheirPlace) {
    EXPECT_THAT(complaint("a: 1\nb: c: d\n"), StartsWith("a.yaml:2:5: "));
    EXPECT_THAT(complaint("a: *nowhere"), StartsWith("a.yaml:1:4: "));
    EXPECT_THAT(complaint("a: !secret b"), StartsWith("a.yaml:1:4: the tag '!secret'"));
}

TEST(Yaml, AliasesCannotLoopOrExplode) {
    EXPECT_THAT(complaint("&a [*a]"), HasSubstr("inside what it refers to"));
    const auto doubling = [](const std::string& seed) {
        std::string text = cat("- &n0 ", seed, "\n");
        for (int i = 0; i < 28; ++i) text += cat("- &n", i + 1, " [*n", i, ", *n", i, "]\n");
        return text;
    };
    EXPECT_THAT(complaint(doubling("x")), HasSubstr("nodes"));
    EXPECT_THAT(complaint(doubling(std::string(10'000, 'x'))), HasSubstr("aliases expand"));
}

TEST(Yaml, DepthAndSizeAreLimited) {
    const std::string deepest = std::string(32, '[') + std::string(32, ']');
    EXPECT_EQ(json(deepest), deepest);
    EXPECT_THAT(complaint("[" + deepest + "]"), HasSubstr("nested more than 32"));
    EXPECT_THAT(complaint("- &a " + deepest.substr(1, 62) + "\n- [*a]"), HasSubstr("nested"));
    EXPECT_THAT(complaint(std::string(5'000'000, '#')), HasSubstr("the limit is"));
}

TEST(Yaml, ReadsWhatWindowsEditorsWrite) {
    const std::string expected = R"({"a":"é€😀","b":"x\u000ay\u000a"})";
    EXPECT_EQ(json("\xef\xbb\xbf"
                   "a: é€😀\r\nb: |\r\n  x\r\n  y\r\n"),
              expected);
    for (const bool big_endian : {false, true}) {
        const std::u16string_view text = u"\ufeffa: é€😀\r\nb: |\r\n  x\r\n  y\r\n";
        EXPECT_EQ(json(utf16(text, big_endian)), expected);
        EXPECT_EQ(json(utf16(text.substr(1), big_endian)), expected);
        EXPECT_THAT(complaint(utf16(u"a: 1\r\na: 2", big_endian)), StartsWith("a.yaml:2:1: dup"));
    }
}

TEST(Yaml, BadEncodingsAndControlCharactersAreRefused) {
    EXPECT_THAT(complaint("a: 1\nb: caf\xe9\n"), StartsWith("a.yaml:2:1: this line is not valid"));
    EXPECT_THAT(complaint(utf16(u"a: 1", false) + "x"), HasSubstr("not valid"));
    EXPECT_THAT(complaint(utf16(u"a: \xd800z", false)), HasSubstr("not valid"));
    EXPECT_THAT(complaint("a: 1\x04\nb: 2"), StartsWith("a.yaml:1:5: the control character \\x04"));
    EXPECT_THAT(complaint(R"(a: "\_")"), HasSubstr("not UTF-8"));
}

TEST(Yaml, RandomPunctuationIsReadOrRefusedWithAPlace) {
    constexpr std::string_view alphabet = "[]{},:-?&*!|>'\"#%\\<a1   \n\n\t";
    std::mt19937 random{1};
    for (int round = 0; round < 10'000; ++round) {
        std::string text(random() % 16, ' ');
        for (char& c : text) c = alphabet[random() % alphabet.size()];
        const std::string message = complaint(text);
        ASSERT_TRUE(message.empty() || message.starts_with("a.yaml:")) << text;
    }
}

}  // namespace
