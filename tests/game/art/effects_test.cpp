// The canvas, particles and sounds.
#include "game/art/studio.hpp"

namespace strake::game {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;

constexpr Color pure_red{255, 0, 0};

using Drawing = Studio;

TEST_F(Drawing, ScopesNestAndEnd) {
    paint([](Canvas& canvas) {
        {
            const auto outer = canvas.transformed({{100, 0}, 2});
            const auto inner = canvas.transformed({{5, 0}, 1});
            const auto clip = canvas.clipped({0, 0, 10, 10});
            const auto half = canvas.faded(0.5F);
            canvas.rect({-50, 0, 100, 100}, pure_red);
        }
        canvas.rect({0, 50, 5, 5}, pure_red);
    });
    EXPECT_EQ(pixel(109, 5), black);
    EXPECT_EQ(pixel(110, 5), (Color{128, 0, 0}));
    EXPECT_EQ(pixel(129, 19), (Color{128, 0, 0}));
    EXPECT_EQ(pixel(130, 19), black);
    EXPECT_EQ(pixel(0, 50), pure_red);
}

TEST_F(Drawing, TilesLeaveNoSeamAndNoOverlapAtAnyZoom) {
    for (const float zoom : {0.37F, 1.3F, 2.71F}) {
        paint([&](Canvas& canvas) {
            const auto view = canvas.transformed({{-0.4F, 0}, zoom});
            for (int i = 0; i < 20; ++i) {
                canvas.rect({static_cast<float>(i) * 32, 0, 32, 32}, {200, 0, 0, 128});
            }
        });
        for (int x = 0; x < 200; ++x) ASSERT_EQ(pixel(static_cast<float>(x), 2).r, 100) << x;
    }
}

TEST_F(Drawing, RoundShapesCoverWhatTheyShould) {
    paint([](Canvas& canvas) {
        canvas.panel({0, 0, 60, 40}, {.fill = pure_red, .radius = 12, .border = Color{}});
        canvas.ellipse({100, 20}, {20, 10}, pure_red);
        canvas.ring({200, 20}, {15, 15}, pure_red, 4);
        canvas.line({300, 0}, {340, 40}, pure_red, 4);
    });
    for (const Vec on : {Vec{30, 20}, Vec{116, 20}, Vec{214, 20}, Vec{320, 20}}) {
        EXPECT_EQ(pixel(on.x, on.y), pure_red) << on.x;
    }
    for (const Vec off : {Vec{0, 0}, Vec{116, 29}, Vec{200, 20}, Vec{326, 20}}) {
        EXPECT_EQ(pixel(off.x, off.y), black) << off.x;
    }
    EXPECT_GT(pixel(30, 0).g, 240);
}

class Effects : public Studio {
public:
    Effects() {
        folder.write("a.wav", "RIFF");
        folder.write("b.wav", "RIFF");
        folder.write("damaged.wav", "noise");
        describe(R"(
particles:
  shot: {count: 1, life: 1000, speed: 100, angle: 90, gravity: 80, offset: [0, -10], size: 4,
         colors: ["#f00", "#00f"]}
  spray: {count: 20, life: 500, speed: [10, 90], scatter: [5, 5]}
sounds:
  step: {files: [a.wav, b.wav], volume: 0.5, range: 8}
  damaged: damaged.wav
  absent: absent.wav
)");
    }

    void show_at(int now) {
        paint([&](Canvas& canvas) { art.particles().draw(canvas, Millis{now}); });
    }
    std::vector<Vec> stream_at(int now, std::uint64_t seed) {
        paint([&](Canvas& canvas) {
            art.particles().stream(canvas, "spray", {200, 200}, Millis{now}, seed);
        });
        std::vector<Vec> corners;
        for (const auto& batch : frontend.renderer().batches()) {
            for (const Vertex& vertex : batch.vertices) corners.push_back(vertex.at);
        }
        return corners;
    }
};

TEST_F(Effects, AParticleFliesFallsChangesColourAndEnds) {
    art.particles().burst("shot", {100, 100}, Millis{1000});
    show_at(900);
    EXPECT_EQ(art.canvas().counts().triangles, 0U);
    show_at(1000);
    EXPECT_EQ(pixel(100, 90), pure_red);
    show_at(1500);
    EXPECT_EQ(pixel(100, 90), black);
    EXPECT_EQ(pixel(150, 100), (Color{128, 0, 128}));
    show_at(2000);
    EXPECT_EQ(art.particles().bursts(), 0U);
}

TEST_F(Effects, AStreamKeepsItsCountAndDependsOnTimeAndSeedAlone) {
    const std::vector<Vec> first = stream_at(123'456, 1);
    EXPECT_EQ(first.size(), 20U * 6);
    EXPECT_NE(stream_at(123'456, 2), first);
    EXPECT_NE(stream_at(123'956, 1), first);
    EXPECT_EQ(stream_at(123'456, 1), first);
}

TEST_F(Effects, BurstsAreLimitedAndEndWithTheFiles) {
    for (int i = 0; i < 1000; ++i) art.particles().burst("spray", {}, Millis{i});
    EXPECT_EQ(art.particles().bursts(), Particles::max_bursts);
    art.open(folder.path());
    EXPECT_EQ(art.particles().bursts(), 0U);
}

TEST_F(Effects, SoundsTakeTurnsAndFadeTowardsTheirSide) {
    art.sounds().play("step");
    art.sounds().play("step", {0, 8});
    art.sounds().play("step", {-4, 0});
    art.sounds().set_volume(0.5F);
    art.sounds().play("step");
    art.sounds().set_volume(0);
    art.sounds().play("step");
    EXPECT_THAT(frontend.played(),
                ElementsAre(FieldsAre("a.wav", 0.5F, 0), FieldsAre("b.wav", 0.25F, -0.5F),
                            FieldsAre("a.wav", 0.25F, 0)));
}

TEST_F(Effects, WhatIsMissingOrWrongDoesNothingAndWarnsOnce) {
    folder.write("art/more.yaml", "sounds: {wrong: {volume: 1}}\nparticles: {wrong: {count: 0}}");
    art.open(folder.path());
    for (int turn = 0; turn < 2; ++turn) {
        for (const char* name : {"", "wrong", "damaged", "absent", "unknown"}) {
            art.sounds().play(name);
        }
        for (const char* name : {"", "wrong", "unknown"}) art.particles().burst(name, {9, 9}, {});
    }
    show_at(0);
    EXPECT_EQ(art.canvas().counts().triangles, 0U);
    EXPECT_TRUE(frontend.played().empty());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("art/more.yaml:2:"), HasSubstr("art/more.yaml:1:"),
                                      HasSubstr("damaged.wav"), HasSubstr("absent.wav"),
                                      HasSubstr("the sound 'unknown'"),
                                      HasSubstr("the particles 'unknown'")));
}

}  // namespace
}  // namespace strake::game
