// The real frontend and the real program, with no display.
#include <filesystem>

#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "sdl/sdl_frontend.hpp"
#include "support/paths.hpp"
#include "support/server_process.hpp"

namespace {
using namespace strake;
using namespace strake::game;
using ::testing::HasSubstr;

constexpr std::size_t max_file_size = std::size_t{16} << 20U;

std::vector<Vertex> quad_of(const Rect& box, Color color) {
    const auto corner = [&](float x, float y) {
        return Vertex{{box.x + (box.width * x), box.y + (box.height * y)}, color, {x, y}};
    };
    return {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 0), corner(1, 1), corner(0, 1)};
}

TEST(Sdl, DrawsTexturesClipsAndBlendsAtTheDisplaysDensity) {
    constexpr Color red{255, 0, 0};
    constexpr Color cyan{0, 255, 255};
    constexpr Color blue{0, 0, 255};
    const auto frontend =
        SdlFrontend::open({.width = 40, .height = 20, .scale = 2, .offscreen = true});
    Renderer& renderer = frontend->renderer();
    EXPECT_EQ(renderer.size(), (Vec{40, 20}));
    const TextureId texture = renderer.create_texture(4, 1, Filter::nearest);
    renderer.update_texture(texture, 1, 0, {2, 1, {red, cyan}});
    renderer.begin_frame(blue);
    renderer.draw({texture}, quad_of({0, 0, 40, 10}, {}));
    renderer.draw({.blend = Blend::add, .clip = Rect{0, 10, 10, 10}}, quad_of({0, 0, 40, 20}, red));
    renderer.draw({.blend = Blend::multiply}, quad_of({10, 10, 10, 10}, red));
    renderer.draw({.clip = Rect{5, 5, 0, 0}}, quad_of({0, 0, 40, 20}, red));
    renderer.destroy_texture(texture);
    renderer.draw({texture}, quad_of({0, 0, 40, 20}, red));

    const strake::testing::TempFolder folder;
    frontend->save_png(renderer.capture(), folder / "frame.png");
    const std::string file = read_file(folder / "frame.png", max_file_size);
    const Image image = frontend->decode_image(file).value();
    ASSERT_EQ(image.width, 80);
    const auto row = [&](int y) {
        return std::vector{image.at(10, y), image.at(30, y), image.at(50, y), image.at(70, y)};
    };
    EXPECT_EQ(row(10), (std::vector{blue, red, cyan, blue}));
    EXPECT_EQ(row(30), (std::vector<Color>{{255, 0, 255}, {0, 0, 0}, blue, blue}));

    EXPECT_FALSE(frontend->decode_image(file.substr(0, 40)));
    EXPECT_FALSE(frontend->decode_typeface(file));
    EXPECT_FALSE(frontend->decode_clip("a.wav", "RIFF....WAVE"));
    EXPECT_EQ(
        strake::testing::refusal_code([&] { frontend->save_png(image, folder / "no/a.png"); }),
        "unwritable");

    const auto face = frontend->system_typeface(false);
    ASSERT_TRUE(face);
    const Glyph tall = face->glyph(U'H', 20);
    const Glyph low = face->glyph(U'x', 20);
    EXPECT_LT(low.image.height, tall.image.height);
    EXPECT_EQ(low.offset.y + static_cast<float>(low.image.height),
              tall.offset.y + static_cast<float>(tall.image.height));
    EXPECT_TRUE(face->glyph(U' ', 20).image.pixels.empty());
}

TEST(ClientProgram, SavesAScreenshotOfTheDemoAndExitsWithTheContractsCodes) {
    const strake::testing::TempFolder folder;
    const std::string shot = folder / "shot.png";
    const auto client = [&](support::Words arguments) {
        arguments.insert(arguments.end(), {"--data", folder / "data"});
        support::Words command{"/usr/bin/env",
                               "-u",
                               "DISPLAY",
                               "-u",
                               "WAYLAND_DISPLAY",
                               "TMPDIR=" + folder / "tmp",
                               "HOME=" + folder / "tmp"};
        for (const auto& word : support::program("strake-client", arguments))
            command.push_back(word);
        return support::run(command);
    };
    std::filesystem::create_directory(folder / "tmp");
    EXPECT_THAT(client({"--version"}).output, HasSubstr("strake-client 0."));
    EXPECT_EQ(client({"--size", "12"}).exit_code, 2);
    EXPECT_EQ(client({"--screenshot", shot}).exit_code, 3);

    support::ServerProcess server{support::source_path("config/demo.yaml"), folder / "data"};
    const support::Outcome taken = client({"--screenshot", shot, "--size", "800x600"});
    ASSERT_EQ(taken.exit_code, 0) << taken.errors;
    EXPECT_EQ(taken.errors, "");
    EXPECT_TRUE(std::filesystem::is_empty(folder / "tmp"));
    const Image image = SdlFrontend::open({.offscreen = true})
                            ->decode_image(read_file(shot, max_file_size))
                            .value();
    ASSERT_EQ(std::pair(image.width, image.height), std::pair(800, 600));
    // No screen but the village has grass.
    const auto grass = std::ranges::count_if(
        image.pixels, [](Color pixel) { return pixel.g > pixel.r + 15 && pixel.g > pixel.b + 30; });
    EXPECT_GT(grass, 800 * 600 / 10);

    server.admin({"players.maintenance", "true", "back at six"});
    const support::Outcome refused = client({"--screenshot", shot});
    EXPECT_EQ(refused.exit_code, 1);
    EXPECT_THAT(refused.errors, HasSubstr("back at six"));

    // The folder still names the address.
    server.kill();
    EXPECT_EQ(client({"--screenshot", shot}).exit_code, 3);
    const support::Outcome blind = support::run(
        server.command("strake-client", {}), {.environment = {"SDL_VIDEODRIVER=x11", "DISPLAY="}});
    EXPECT_EQ(blind.exit_code, 1);
    EXPECT_THAT(blind.errors, HasSubstr("no display"));
}

}  // namespace
