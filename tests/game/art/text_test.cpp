// Tagged text, its layout, and language packs.
#include "client/online.hpp"
#include "game/art/studio.hpp"
#include "support/paths.hpp"

namespace strake::game {
namespace {

using ::testing::ElementsAre;
using Piece = Text::Run;

constexpr Color tag_red{255, 0, 0};
constexpr Color tag_blue{0, 0, 255};

TEST(Markup, ColoursNest) {
    EXPECT_THAT(Text::markup("a[color=#f00]b[color=#0000ff]c[/color]d[/color]e").runs(),
                ElementsAre(Piece{"a", {}}, Piece{"b", tag_red}, Piece{"c", tag_blue},
                            Piece{"d", tag_red}, Piece{"e", {}}));
}

TEST(Markup, WhatIsNoTagStaysAsWritten) {
    for (const char* text : {"[/color]", "[color=mauve]a", "[color=#12]", "[color=#-1234567]",
                             "[color=red", "[", "{", "{nobody}", "a]}", "[color=]"}) {
        EXPECT_EQ(Text::markup(text), Text{text});
    }
    EXPECT_EQ(Text::markup("[[color=red]{{a}", {{"a", "b"}}), Text{"[color=red]{a}"});
}

TEST(Markup, WhatAPlayerTypesIsNeverReadAsTags) {
    Language language;
    for (const std::string typed : {"[color=blue]a", "[/color]", "{other}", "[[", "[color="}) {
        EXPECT_THAT(Text{typed}.runs(), ElementsAre(Piece{typed, {}}));
        const Text said = language.text("said", "[color=#f00]{words}blue][/color]",
                                        {{"words", typed}, {"other", "leaked"}});
        EXPECT_THAT(said.runs(), ElementsAre(Piece{typed + "blue]", tag_red}));
    }
}

TEST(Markup, BadUtf8BecomesReplacementCharacters) {
    std::string_view rest = "é€😀\x80\xc0\xaf\xed\xa0\x80\xe2\x82z\xf0";
    std::u32string read;
    while (!rest.empty()) read += take_character(rest);
    EXPECT_TRUE(read == U"é€😀\ufffd\ufffd\ufffd\ufffdz\ufffd");
}

/// At size 20, the null frontend's letters are 10 wide and its lines 25 high.
class Lettering : public Studio {
public:
    std::vector<std::string> lines(const Text& text, const TextStyle& style) {
        const TextLayout layout = art.fonts().lay_out(text, style);
        std::vector<std::string> made(static_cast<std::size_t>(layout.lines));
        for (const TextLayout::Letter& letter : layout.letters) {
            made.at(static_cast<std::size_t>(letter.at.y / 25)) +=
                letter.character == U'…' ? '~' : static_cast<char>(letter.character);
        }
        return made;
    }
};

TEST_F(Lettering, BreaksAtSpacesAndWithinAWordThatIsTooLong) {
    EXPECT_THAT(lines("one two three\n\nabcdefghij", {.size = 20, .wrap = 70}),
                ElementsAre("one two", "three", "", "abcdefg", "hij"));
    EXPECT_THAT(lines("ab", {.size = 20, .wrap = 1}), ElementsAre("a", "b"));
    EXPECT_THAT(lines("a\x1b\r\tb", {.size = 20}), ElementsAre("a b"));
    EXPECT_EQ(art.canvas().measure("", {.size = 20}), (Vec{0, 25}));
}

TEST_F(Lettering, IsCutShortOnlyIfItDoesNotFit) {
    EXPECT_THAT(lines("abcde", {.size = 20, .clip = 50}), ElementsAre("abcde"));
    EXPECT_THAT(lines("abcdef", {.size = 20, .clip = 50}), ElementsAre("abcd~"));
}

TEST_F(Lettering, IsDrawnInItsColoursAndAlikeOnADenseDisplay) {
    for (const float density : {1.0F, 2.0F}) {
        frontend.renderer().resize({400, 300}, density);
        paint([](Canvas& canvas) {
            const TextStyle style{.size = 20, .color = tag_blue, .align = Align::right};
            EXPECT_EQ(canvas.text(Text::markup("[color=#f00]a[/color] b"), {100, 0}, style),
                      (Vec{30, 25}));
        });
        EXPECT_EQ(pixel(69, 5), black);
        EXPECT_EQ(pixel(70, 5), tag_red);
        EXPECT_EQ(pixel(85, 5), black);
        EXPECT_EQ(pixel(99, 5), tag_blue);
    }
}

TEST_F(Lettering, FallsBackOnTheSystemsFontWithOneWarning) {
    describe("font: {regular: absent.ttf, bold: absent.ttf}");
    EXPECT_EQ(art.canvas().measure("ab", {.size = 20, .bold = true}), (Vec{20, 25}));
    EXPECT_THAT(warnings, ElementsAre("absent.ttf: the font is missing or damaged"));
}

TEST(LanguagePacks, ArriveWholeBeforeLoginInTheLanguageOfALocale) {
    online::Game server;
    std::string texts = "content.texts:\n  de: {coin.name: Münze}\n  en:\n    coin.name: Penny\n";
    // Enough for several pieces.
    for (int i = 0; i < 100; ++i) texts += cat("    t", i, ": ", std::string(1000, 'x'), "\n");
    server.edit_content("bag:", texts + "bag:");
    client::Client& connection = server.connect();
    Language language;
    const auto fetch = [&](std::string_view name) {
        language.fetch(connection, name);
        server.until([&] { return !language.fetching(); });
        return language.name_of("coin").plain();
    };

    EXPECT_EQ(fetch("de_AT.UTF-8"), "Münze");
    EXPECT_EQ(language.name(), "de");
    for (int i = 0; i < 100; ++i) EXPECT_TRUE(language.has(cat("t", i))) << i;
    EXPECT_EQ(language.name_of("iron_sword").plain(), "Iron sword");
    EXPECT_EQ(fetch("C"), "Penny");
    EXPECT_EQ(fetch("de\xff"), "Münze");
    EXPECT_EQ(fetch(std::string(20'000, 'x')), "Penny");
    language.fetch(connection, "de");
    EXPECT_EQ(fetch(""), "Penny");
    server.edit_content("Penny", "Groat");
    EXPECT_EQ(fetch("en"), "Groat");
}

TEST(LanguagePacks, OfTooManyPiecesOrBytesAreNotUsed) {
    const strake::testing::TempFolder folder;
    const strake::testing::World world{
        folder,
        cat("modules:\n  networking: {flush_ms: 0, message_burst: 100000}\n  long_pack: {file: '",
            support::build_path("tests/game/art/long_pack.so"), "'}")};
    client::Client connection{wire::Endpoint::read(folder / "data")};
    Language language;
    const auto fetch = [&](std::string_view name) {
        language.fetch(connection, name);
        while (language.fetching()) client::pump(std::array{&connection}, Millis{1000});
        return language.name();
    };
    EXPECT_EQ(fetch("4096-1"), "4096-1");
    EXPECT_EQ(fetch("4097-1"), "4096-1");
    EXPECT_EQ(fetch("65-1048576"), "4096-1");
    EXPECT_EQ(fetch("64-1048576"), "64-1048576");
}

}  // namespace
}  // namespace strake::game
