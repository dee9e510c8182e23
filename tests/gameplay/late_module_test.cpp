#include <gmock/gmock.h>

#include <strake/testing/game.hpp>

namespace gameplay {
namespace {
using ::testing::HasSubstr;

TEST(LateModule, ChecksTheRulesThatWereReadWithoutIt) {
    const strake::testing::TempFolder folder;
    const auto write_recipe = [&](std::string_view input) {
        folder.write("content.yaml",
                     strake::cat("wood: {type: item}\nstaff: {type: item}\n",
                                 "carve: {type: crafting.recipe, crafting.inputs: {", input,
                                 ": 1}, crafting.outputs: {staff: 1}}\n"));
    };
    write_recipe("wod");
    strake::testing::Game game{
        {.config = folder.write("server.yaml",
                                "modules: {content: {paths: [content.yaml]}, maps: , critters: , "
                                "items: }"),
         .fake_network = false}};
    const auto load = [&] { game.admin("modules.load", {{"name", "crafting"}}); };
    const std::string error = strake::testing::failure_message(load);
    EXPECT_THAT(error, HasSubstr("content.yaml:3:"));
    EXPECT_THAT(error, HasSubstr("did you mean 'wood'?"));

    write_recipe("wood");
    game.reload("content");
    load();
    EXPECT_EQ(to_json(game.admin("content.prototypes", {{"type", "crafting.recipe"}})),
              R"(["carve"])");
}

}  // namespace
}  // namespace gameplay
