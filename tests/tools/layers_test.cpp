#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "support/paths.hpp"
#include "support/process.hpp"

namespace {

support::Outcome check_layers(const std::string& root) {
    return support::run(
        {"/usr/bin/python3", "-B", support::source_path("tests/tools/check_layers.py"), root});
}

TEST(Layers, TheKernelKnowsNoGameAndModulesUseOnlyTheSdk) {
    const support::Outcome outcome = check_layers(support::source_path("."));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
}

TEST(Layers, EachKindOfBreachIsFound) {
    const strake::testing::TempFolder tree;
    tree.write("kernel/core.cpp",
               "#include <strake/api/rounds.hpp>\nint countPlayers = call(\"items.move\");\n");
    tree.write("modules/inn/inn.cpp", "#include \"../../kernel/core.hpp\"\n");
    tree.write("modules/inn/CMakeLists.txt", "add_library(inn_rooms STATIC rooms.cpp)\n");
    tree.write("modules/mill/mill.cpp", "#include \"../inn/rooms.hpp\"\n");
    tree.write("modules/mill/CMakeLists.txt",
               "target_link_libraries(module_mill PRIVATE inn_rooms strake_kernel)\n");
    const support::Outcome outcome = check_layers(tree.path());
    EXPECT_EQ(outcome.exit_code, 1);
    for (const char* complaint :
         {"core.cpp:1: the kernel includes strake/api/rounds.hpp", "speaks of player",
          "speaks of \"items.move", "core.hpp is outside inn/", "rooms.hpp is outside mill/",
          "mill links inn_rooms", "mill links strake_kernel"}) {
        EXPECT_THAT(outcome.errors, ::testing::HasSubstr(complaint));
    }
}

}  // namespace
