// Modules that the kernel's compiler, and its language, had no part in.
#include <filesystem>
#include <fstream>
#include <sstream>

#include <gmock/gmock.h>

#include <strake/testing/game.hpp>

#include "support/paths.hpp"
#include "support/prefix.hpp"

namespace {
using strake::cat;
using strake::View;
using strake::testing::TempFolder;
using strake::testing::World;

bool is_mapped(const std::string& part_of_path) {
    std::ostringstream maps;
    maps << std::ifstream{"/proc/self/maps"}.rdbuf();
    return maps.str().find(part_of_path) != std::string::npos;
}

TEST(Boundary, EachBundledModuleExportsOneSymbol) {
    for (const auto& entry : std::filesystem::directory_iterator{support::source_path("modules")}) {
        if (!entry.is_directory()) continue;
        const std::string file =
            cat("lib/strake/modules/", entry.path().filename().native(), ".so");
        const support::Outcome listed = support::run({NM_PROGRAM, "--dynamic", "--defined-only",
                                                      "--just-symbols", support::build_path(file)});
        EXPECT_EQ(listed.output, "strake_module_entry\n") << file;
    }
}

TEST(Boundary, AModuleInPlainCIsCalledSwappedAndStored) {
    const TempFolder folder;
    folder.write("include/strake/abi.h",
                 strake::read_file(support::source_path("sdk/include/strake/abi.h"), 1 << 20));
    for (const std::string factor : {"1", "10"}) {
        ASSERT_TRUE(support::succeeds(
            {C_COMPILER, "-std=c11", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Werror",
             "-shared", "-fPIC", "-Wl,--no-undefined", "-DFACTOR=" + factor, "-I",
             folder / "include", support::source_path("examples/tally/tally.c"), "-o",
             folder / (factor + ".so")}));
    }
    strake::testing::Game game{
        {.config = folder.write("server.yaml", "modules: {persistence: , tally: {file: 1.so}}")}};
    const auto add = [&](View amount) { return game.admin("tally.add", {{"amount", amount}}); };
    EXPECT_EQ(add(2), 2);
    EXPECT_REFUSED(add("many"), "bad_argument");
    game.reload("tally", folder / "10.so");
    EXPECT_EQ(add(3), 32);
    game.admin("modules.rollback", {{"name", "tally"}});
    game.restart();
    EXPECT_EQ(add(1), 33);
}

TEST(Boundary, AModuleBuiltWithClangThrowsCatchesAndIsSwappedWithOneBuiltWithGcc) {
#ifdef __clang__
    GTEST_SKIP() << "this kernel is built with Clang too";
#endif
    const std::string clang = "/usr/bin/clang++-22";
    if (!std::filesystem::exists(clang)) GTEST_SKIP() << clang << " is not installed";
    const TempFolder folder;
    const support::Prefix prefix{folder.path()};
    std::filesystem::copy(support::source_path("tests/install/juggler"), folder / "juggler");
    ASSERT_TRUE(prefix.builds(folder / "juggler", {"-DCMAKE_CXX_COMPILER=" + clang}));

    World world{
        folder,
        "probation_ms: 1\nmodules: {juggler: {file: juggler/build/lib/strake/modules/juggler.so}}"};
    const auto catches = [&](View what) {
        return std::string{world.admin("juggler.catch", {{"what", what}}).as_text()};
    };
    EXPECT_EQ(catches("refusal"), "clang caught dropped");
    EXPECT_EQ(catches("kernel"), "clang caught unknown_entity");
    EXPECT_EQ(catches("exception"), "clang caught a fault");
    EXPECT_THAT(world.faults(), ::testing::ElementsAre(::testing::HasSubstr("a bug of clang")));
    EXPECT_REFUSED(world.admin("juggler.toss", {{"what", "refusal"}}), "dropped");
    EXPECT_EQ(catches("nothing"), "clang counts 1");

    const std::string first_image = folder / "data/images/juggler-1.so";
    ASSERT_TRUE(is_mapped(first_image));
    world.reload("juggler", support::build_path("tests/install/juggler.so"));
    EXPECT_EQ(catches("nothing"), "gcc counts 2");
    EXPECT_TRUE(support::eventually([&] { return !is_mapped(first_image); }));
    world.reload("juggler", folder / "juggler/build/lib/strake/modules/juggler.so");
    EXPECT_EQ(catches("refusal"), "clang caught dropped");
    EXPECT_EQ(catches("nothing"), "clang counts 3");
}

}  // namespace
