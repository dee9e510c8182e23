// The generator in tools/art, and the files that were committed from it.
#include <filesystem>

#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "support/paths.hpp"
#include "support/process.hpp"

namespace {

// Drawing takes seconds, so one run shows both that a difference is found and that no other is.
TEST(Art, TheDemosPicturesAndSoundsAreWhatTheGeneratorMakes) {
    const strake::testing::TempFolder folder;
    const std::string copy = folder / "demo";
    std::filesystem::copy(support::source_path("config/demo"), copy,
                          std::filesystem::copy_options::recursive);
    std::string sheet = strake::read_file(copy + "/tilesets/markers.png", 100'000);
    sheet[sheet.size() / 2] ^= 1;
    folder.write("demo/tilesets/markers.png", sheet);

    const support::Outcome outcome = support::run(
        {"/usr/bin/python3", "-B", support::source_path("tools/art/draw.py"), copy, "--check"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_EQ(outcome.errors, copy + "/tilesets/markers.png is not what tools/art draws\n");
}

}  // namespace
