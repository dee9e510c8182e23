// Atlases, sheets and looks, and what becomes of files that are missing or wrong.
#include <filesystem>
#include <map>
#include <set>

#include "game/art/studio.hpp"

namespace strake::game {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

constexpr Color chequer = Color::rgb(0xff00ff);

using Atlases = Studio;

TEST_F(Atlases, KeepEveryImageApartAcrossPages) {
    Atlas atlas{frontend.renderer(), std::size_t{8} << 20U};
    std::vector<Sprite> sprites;
    std::set<TextureId> pages;
    for (std::uint8_t i = 0; i < 16; ++i) {
        const Image image = Image::filled(400 - (i * 13), 150 + (i * 11), {i, 1, 1});
        sprites.push_back(atlas.add(image).value_or(Sprite{}));
        pages.insert(sprites.back().texture);
    }
    EXPECT_EQ(pages.size(), 2U);
    for (std::uint8_t i = 0; i < 16; ++i) {
        const Color own{i, 1, 1};
        EXPECT_EQ(corner_of(sprites[i]), own);
        EXPECT_EQ(pixel(sprites[i].size.x - 1, sprites[i].size.y - 1), own);
    }
}

TEST_F(Atlases, TakeAnImageWiderThanAPageAndRefuseWhenFull) {
    const std::size_t textures = frontend.renderer().texture_count();
    {
        Atlas atlas{frontend.renderer(), std::size_t{2} << 20U};
        EXPECT_EQ(corner_of(atlas.add(Image::filled(1500, 4, chequer)).value_or(Sprite{})),
                  chequer);
        EXPECT_FALSE(atlas.add(Image::filled(4, 1100, chequer)));
        EXPECT_FALSE(atlas.add({}));
    }
    EXPECT_EQ(frontend.renderer().texture_count(), textures);
}

TEST_F(Atlases, LetSpritesOfSeveralFilesBeDrawnInOneBatch) {
    write_sheet("a.png", 2, 1);
    write_sheet("b.png", 2, 1);
    describe("");
    paint([&](Canvas& canvas) {
        canvas.sprite(art.sprites().frame("a.png", {8, 8}, 1), {0, 0});
        canvas.sprite(art.sprites().image("b.png"), {20, 0});
        canvas.sprite(art.sprites().image("b.png"), {-500, 0});
    });
    EXPECT_EQ(art.canvas().counts().batches, 1U);
    EXPECT_EQ(art.canvas().counts().triangles, 4U);
}

class Walker : public Studio {
public:
    Walker() {
        write_sheet("walker.png", 10, 3);
        write_sheet("other.png", 10, 3, 9);
        describe(R"(
looks:
  walker:
    image: walker.png
    frame: [8, 8]
    anchor: [3, 7]
    facings: [down, right, up]
    animations:
      idle: {frames: [0, 1], ms: 500}
      walk: {frames: [2, 3, 4], ms: 100}
      attack: {frames: [5, 6], ms: 50}
      work: {frames: [7]}
      dead: {frames: [8, 9], ms: 200}
    events: {shout: {sound: own}}
  twin:
    like: walker
    image: [walker.png, other.png]
    animations: {walk: {frames: [9]}}
  still: {image: walker.png, frame: [8, 8], frames: [4, 5]}
  stick: {like: still, held: in_hand, icon: {image: other.png, frame: [8, 8], index: 12}}
  in_hand: {like: walker, image: other.png, behind: [up, left]}
  vein:
    like: still
    light: {radius: 3, color: "#102030"}
    states:
      spent: {when: used, reaches: uses, frames: [1], light: null}
      second: {when: tier, is: 2, frames: [2]}
      owned: {when: owner, frames: [3]}
events:
  shout: {sound: common}
actions:
  chop: {animation: work, every: 600, at: target}
)");
    }
    void TearDown() override { EXPECT_THAT(warnings, IsEmpty()); }

    Color shown(std::string_view look, const Pose& pose) {
        return corner_of(art.looks().sprite(art.looks().find(look), pose));
    }
    int frame(std::string_view look, std::string_view animation, int elapsed) {
        return shown(look, {.animation = animation, .elapsed = Millis{elapsed}}).r;
    }
    int vein_with(const std::map<std::string, Value, std::less<>>& properties) {
        const Look& look = art.looks().find("vein", [&](std::string_view name) {
            const auto found = properties.find(name);
            return found == properties.end() ? View{} : View{found->second};
        });
        EXPECT_EQ(look.light.has_value(), look.animations.at("idle").frames[0] != 1);
        return corner_of(art.looks().sprite(look)).r;
    }
};

TEST_F(Walker, LoopsItsWalkAndHoldsTheEndOfAnAttackOrADeath) {
    EXPECT_EQ(frame("walker", "walk", 99), 2);
    EXPECT_EQ(frame("walker", "walk", 200), 4);
    EXPECT_EQ(frame("walker", "walk", 300), 2);
    EXPECT_EQ(frame("walker", "walk", -150), 2);
    EXPECT_EQ(frame("walker", "attack", 100), 6);
    EXPECT_EQ(frame("walker", "dead", 0), 8);
    EXPECT_EQ(frame("walker", "dead", 1'000'000'000), 9);
    EXPECT_EQ(Looks::length(art.looks().find("walker"), "attack"), Millis{100});
    EXPECT_EQ(Looks::length(art.looks().find("walker"), "hurt"), Millis{0});
}

TEST_F(Walker, FallsBackOnTheNearestAnimationThatItHas) {
    EXPECT_EQ(frame("walker", "chop", 0), 7);
    EXPECT_EQ(frame("walker", "hurt", 500), 1);
    EXPECT_EQ(frame("walker", "knocked_out", 900), 9);
    EXPECT_EQ(frame("still", "chop", 150), 5);
    EXPECT_EQ(frame("still", "dead", 150), 4);
}

TEST_F(Walker, RidesAndFliesIdleRatherThanAtWork) {
    EXPECT_EQ(frame("walker", "ride", 0), 0);
    EXPECT_EQ(frame("walker", "flight", 0), 0);
}

TEST_F(Walker, FacesByTheNearestRowMirroredAboutItsAnchor) {
    EXPECT_EQ(shown("walker", {.facing = 180}), (Color{0, 0, 0}));
    EXPECT_EQ(shown("walker", {.facing = 135}), (Color{10, 0, 0}));
    EXPECT_EQ(shown("walker", {.facing = 350}), (Color{20, 0, 0}));
    EXPECT_EQ(shown("walker", {.facing = 270}), (Color{10, 7, 0}));
    EXPECT_EQ(shown("walker", {.facing = -90}), (Color{10, 7, 0}));
    const Look& look = art.looks().find("walker");
    EXPECT_EQ(art.looks().sprite(look, {.facing = 90}).anchor, (Vec{3, 7}));
    EXPECT_EQ(art.looks().sprite(look, {.facing = 270}).anchor, (Vec{5, 7}));
}

TEST_F(Walker, LendsItsKeysToALookThatIsLikeIt) {
    EXPECT_EQ(frame("twin", "walk", 0), 9);
    EXPECT_EQ(frame("twin", "attack", 0), 5);
    EXPECT_EQ(frame("walker", "walk", 0), 2);
}

TEST_F(Walker, HasAnImageByItsIdEvenIfAllIdsAreEven) {
    std::set<int> images;
    for (std::uint64_t id = 2; id <= 16; id += 2) {
        images.insert(shown("twin", {.seed = id}).b);
        EXPECT_EQ(shown("twin", {.seed = id}).b, shown("twin", {.facing = 0, .seed = id}).b);
    }
    EXPECT_THAT(images, ElementsAre(0, 9));
}

TEST_F(Walker, HoldsAnItemInItsOwnPoseAndOnTheProperSide) {
    const Look& stick = art.looks().find("stick");
    const auto held = [&](int facing) {
        return art.looks().held(stick, {"attack", facing}).value_or(Looks::Held{});
    };
    EXPECT_EQ(corner_of(held(90).sprite), (Color{15, 0, 9}));
    EXPECT_FALSE(held(90).behind);
    EXPECT_TRUE(held(270).behind);
    EXPECT_TRUE(held(10).behind);
    EXPECT_FALSE(art.looks().held(art.looks().find("still"), {}));
    EXPECT_EQ(corner_of(art.looks().icon("stick")), (Color{12, 0, 9}));
    EXPECT_EQ(corner_of(art.looks().icon("still")), (Color{4, 0, 0}));
}

TEST_F(Walker, ShowsTheFirstStateThatHolds) {
    EXPECT_EQ(vein_with({}), 4);
    EXPECT_EQ(vein_with({{"used", Value{3}}, {"uses", Value{4}}}), 4);
    EXPECT_EQ(vein_with({{"used", Value{0}}, {"uses", Value{0}}}), 4);
    EXPECT_EQ(vein_with({{"used", Value{4}}, {"uses", Value{4}}, {"tier", Value{2}}}), 1);
    EXPECT_EQ(vein_with({{"tier", Value{2.0}}}), 2);
    EXPECT_EQ(vein_with({{"tier", Value{"2"}}, {"owner", Value{""}}}), 4);
    EXPECT_EQ(vein_with({{"owner", Value{false}}}), 4);
    EXPECT_EQ(vein_with({{"owner", Value{"Ada"}}}), 3);
}

TEST_F(Walker, PrefersItsOwnCueToTheGames) {
    const Looks& looks = art.looks();
    EXPECT_EQ(looks.event("shout", &art.looks().find("twin"))->sound, "own");
    EXPECT_EQ(looks.event("shout", &art.looks().find("still"))->sound, "common");
    EXPECT_EQ(looks.event("chop"), nullptr);
    EXPECT_EQ(looks.action("chop")->every, Millis{600});
    EXPECT_TRUE(looks.action("chop")->at_target);
}

using ArtFiles = Studio;

TEST_F(ArtFiles, ClearMarginsAreNeitherBoundsNorHit) {
    Image image = Image::filled(40, 40, {0, 0, 0, 0});
    image.at(10, 20) = chequer;
    image.at(13, 29) = Color::rgb(0x00ff00);
    write_image("dots.png", image);
    describe("looks: {dots: {image: dots.png, anchor: [20, 30], facings: [right]}}");
    const Look& look = art.looks().find("dots");
    const Sprite right = art.looks().sprite(look, {.facing = 90});
    const Sprite left = art.looks().sprite(look, {.facing = 270});
    EXPECT_EQ(right.bounds({}), (Rect{-10, -10, 4, 10}));
    EXPECT_EQ(left.bounds({}), (Rect{6, -10, 4, 10}));
    EXPECT_EQ(art.looks().height(look), 10);
    EXPECT_EQ(art.looks().icon(look).size, (Vec{4, 10}));

    paint([&](Canvas& canvas) {
        canvas.sprite(right, {50, 50});
        canvas.sprite(left, {50, 50});
    });
    EXPECT_EQ(pixel(40, 40), chequer);
    EXPECT_EQ(pixel(59, 40), chequer);
    EXPECT_EQ(pixel(56, 49), Color::rgb(0x00ff00));
    EXPECT_TRUE(art.sprites().covers(right, {-10, -10}));
    EXPECT_FALSE(art.sprites().covers(right, {-9, -10}));
    EXPECT_TRUE(art.sprites().covers(left, {6, -1}));
    EXPECT_FALSE(art.sprites().covers(left, {7, -1}));
}

TEST_F(ArtFiles, WhateverIsMissingIsAVisiblePlaceholderWithOneWarning) {
    write_sheet("short.png", 1, 1);
    folder.write("damaged.png", "not a picture");
    describe(R"(looks:
  absent: {image: absent.png, frame: [16, 16], facings: [down, up], frames: [0, 1]}
  damaged: {image: damaged.png}
  outside: {image: short.png, frame: [8, 8], frames: [1, 2]}
  bare: {shadow: 3}
  wrong: {image: short.png, shadow: wide}
)");
    for (const char* name : {"absent", "damaged", "outside", "bare", "wrong", "unknown"}) {
        for (const int turn : {0, 180, 360}) {
            const Pose pose{.facing = turn, .elapsed = Millis{turn}};
            const Sprite sprite = art.looks().sprite(art.looks().find(name), pose);
            EXPECT_EQ(corner_of(sprite), chequer) << name;
            EXPECT_TRUE(art.sprites().covers(sprite, {0, -1})) << name;
        }
        EXPECT_TRUE(art.looks().icon(name).placeholder) << name;
    }
    EXPECT_THAT(
        warnings,
        ElementsAre(AllOf(StartsWith("art/game.yaml:6:"), HasSubstr("expected a number")),
                    "absent.png: no such image among the game's files",
                    StartsWith("damaged.png: not a PNG image"),
                    "short.png: a frame or tile lies outside its 8 by 8 pixels",
                    "the look 'bare' has no image", "no file under art/ has a look for 'unknown'"));
}

TEST_F(ArtFiles, ALookIsLikeOnlySoManyOthers) {
    std::string looks = "looks:\n  l0: {}\n";
    for (int i = 1; i <= 17; ++i) looks += cat("  l", i, ": {like: l", i - 1, "}\n");
    describe(looks);
    EXPECT_THAT(warnings, ElementsAre(AllOf(StartsWith("art/game.yaml:19:"),
                                            HasSubstr("more than 16 looks"))));
}

TEST_F(ArtFiles, ASheetOfTooManyPixelsIsTurnedDownByItsHeader) {
    using namespace std::string_view_literals;
    // 8,192 by 4,097.
    folder.write("vast.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x20\0\0\0\x10\x01"sv);
    describe("");
    EXPECT_TRUE(art.sprites().frame("vast.png", {8, 8}, 0).placeholder);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("33554432 in all")));
}

TEST_F(ArtFiles, ATilesetMayBeTallerThanATextureButNothingIsBoundless) {
    write_sheet("tall.png", 1, 600);
    write_image("endless.png", Image::filled(1, 16'385, {}));
    folder.write("heavy.png", "");
    std::filesystem::resize_file(folder / "heavy.png", GameFiles::max_bytes + 1);
    describe("");
    EXPECT_EQ(corner_of(art.sprites().frame("tall.png", {8, 8}, 599)).r, 599 % 256);
    for (const char* path : {"tall.png", "endless.png", "heavy.png"}) {
        EXPECT_TRUE(art.sprites().image(path).placeholder) << path;
    }
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("in one piece may have at most 4096"),
                                      HasSubstr("over 16384 pixels a side"),
                                      "heavy.png: the image cannot be read, or is over 64 MiB"));
}

TEST_F(ArtFiles, WhatIsStillWrongAfterOpeningAgainIsSaidAgainEvenAfterAFlood) {
    describe("looks: {a: {shadow: wide}}");
    for (int i = 0; i < 2000; ++i) art.looks().find(cat("unknown", i));
    ASSERT_EQ(warnings.size(), Warnings::limit + 1);
    EXPECT_THAT(warnings.back(), HasSubstr("the last of 1000 warnings"));
    art.open(folder.path());
    EXPECT_EQ(warnings.back(), warnings.front());
}

TEST_F(ArtFiles, EachMistakeIsNamedWithItsLineAndSparesTheOtherEntries) {
    write_sheet("a.png", 1, 1);
    const auto names = [](int count, std::string_view suffix) {
        std::string all;
        while (count-- > 0) all += cat(count, suffix, ", ");
        return all;
    };
    const std::map<std::string, std::string> mistakes{
        {cat("{image: [", names(65, ".png"), "]}"), "more than 64 files"},
        {cat("{facings: [", names(65, ""), "]}"), "more than 64 facings"},
        {cat("{frames: [", names(257, ""), "]}"), "more than 256 frames"},
        {cat("{animations: {", names(257, "a: {frames: [0]}"), "}}"), "more than 256 entries"},
        {cat("{states: {", names(33, "s: {when: lit}"), "}}"), "more than 32 states"},
        {"{imgae: a.png}", "did you mean 'image'"},
        {"{image: []}", "the list is empty"},
        {"{image: [a.png, null]}", "expected a path"},
        {"{frame: [8]}", "expected [x, y]"},
        {"{frame: [0, 8]}", "expected a number from 1 to 4096"},
        {"{frames: [1.5]}", "expected a whole number"},
        {"{ms: 0}", "expected a number from 1"},
        {"{shadow: .nan}", "expected a number"},
        {"{facings: [north]}", "expected up, up_right"},
        {"{light: {color: '#12345'}}", "expected a colour"},
        {"{like: nobody}", "there is no look 'nobody'"},
        {"{like: bad}", "goes round in a circle"},
        {"{states: {lit: {frames: [1]}}}", "'when' is missing"},
        {"{events: {rung: {at: home}}}", "expected actor or target"},
        {"a.png", "expected a map"}};
    for (const auto& [entry, complaint] : mistakes) {
        Warnings told{[](const std::string& /*message*/) {}};
        folder.write("art/a.yaml", cat("looks:\n  bad: ", entry, "\n  good: {image: a.png}\n"));
        const Description read = read_description(GameFiles{folder.path()}, told);
        EXPECT_THAT(told.given(),
                    ElementsAre(AllOf(StartsWith("art/a.yaml:2:"), HasSubstr(complaint))));
        EXPECT_THAT(read.looks.at("good").images, ElementsAre("a.png"));
    }
}

TEST_F(ArtFiles, ASyntaxErrorLosesItsSectionAlone) {
    folder.write("art/binary.yaml", std::string_view{"\x89\0\xff\x01", 4});
    folder.write("art/more/z.yml", "sound: {}\nlogin: {title: Second, tagline: Hello}\n");
    describe("looks:\n  a: {image: [\nlogin: {title: First}\n");
    EXPECT_EQ(art.login().title, "First");
    EXPECT_EQ(art.login().tagline, "Hello");
    EXPECT_THAT(warnings, ElementsAre(StartsWith("art/binary.yaml"), StartsWith("art/game.yaml:"),
                                      HasSubstr("did you mean 'sounds'"),
                                      HasSubstr("'title' is already given at art/game.yaml:3")));
}

TEST_F(ArtFiles, AreReadAsWindowsSavesThem) {
    write_sheet("sprites/a b.png", 2, 1);
    const std::string_view lines = "looks:\r\n  a:\r\n    image: sprites/a b.png\r\n";
    std::string wide = "\xff\xfe";
    for (const char letter : lines) wide += {letter, '\0'};
    for (const std::string& file : {cat("\xef\xbb\xbf", lines), wide}) {
        describe(file);
        EXPECT_EQ(art.looks().icon("a").size, (Vec{16, 8}));
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(ArtFiles, MayHaveBackslashesAndAreToldOfAnotherLetterCase) {
    write_sheet("sprites/a.png", 2, 1);
    folder.write("art/MORE.YAML", "looks: {a: {image: sprites\\a.png}}");
    folder.write("art/.old/more.yaml", "[");
    describe("looks: {b: {image: sprites/A.png}}");
    EXPECT_EQ(art.looks().icon("a").size, (Vec{16, 8}));
    art.looks().icon("b");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("did you mean 'a.png'? Letter case")));
}

TEST_F(ArtFiles, NoPathLeadsOutOfTheFolder) {
    const std::string outside = folder.write("outside.txt", "private");
    folder.write("game/inside.txt", "public");
    std::filesystem::create_symlink(outside, folder / "game/link.txt");
    const GameFiles files{folder / "game"};
    EXPECT_EQ(files.read("inside.txt"), "public");
    EXPECT_EQ(files.read("../outside.txt"), std::nullopt);
    EXPECT_EQ(files.read(outside), std::nullopt);
    EXPECT_EQ(files.read("link.txt"), std::nullopt);
    EXPECT_THAT(files.list("", ".txt"), ElementsAre("inside.txt"));
    EXPECT_THAT(GameFiles{folder / "absent"}.list("", ""), IsEmpty());
}

TEST_F(ArtFiles, ProvidedPixelsTakeThePlaceOfAFile) {
    write_sheet("a.png", 1, 1, 1);
    describe("");
    EXPECT_EQ(corner_of(art.sprites().image("a.png")).b, 1);
    art.sprites().provide("a.png", Image::filled(8, 8, chequer));
    EXPECT_EQ(corner_of(art.sprites().image("a.png")), chequer);
}

TEST_F(ArtFiles, OpeningAgainShowsTheNewFilesAndFreesTheOld) {
    write_sheet("a.png", 1, 1, 1);
    describe("looks: {a: {image: a.png}}");
    EXPECT_EQ(corner_of(art.looks().icon("a")).b, 1);
    const std::size_t textures = frontend.renderer().texture_count();
    const std::uint64_t generation = art.generation();
    write_sheet("a.png", 1, 1, 2);
    art.open(folder.path());
    EXPECT_EQ(corner_of(art.looks().icon("a")).b, 2);
    EXPECT_NE(art.generation(), generation);
    EXPECT_EQ(frontend.renderer().texture_count(), textures);
}

}  // namespace
}  // namespace strake::game
