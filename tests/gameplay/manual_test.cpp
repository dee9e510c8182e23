#include <algorithm>

#include <strake/api/content.hpp>
#include <strake/files.hpp>
#include <strake/testing/game.hpp>

#include "modules.hpp"
#include "support/paths.hpp"

namespace gameplay {
namespace {

TEST(Manual, NamesEveryContentKeyOfTheGameplayModules) {
    strake::testing::Game game{{.config = support::source_path("config/demo.yaml")}};
    const strake::Value schema =
        game.run([](strake::Job& job) { return job.call(strake::describe_schema_in_job); });
    const std::string page = strake::read_file(support::source_path("docs/gameplay.md"), 1U << 20U);
    int keys = 0;
    for (const strake::View property : schema["properties"].items()) {
        const std::string_view name = property["name"].as_text();
        const bool is_ours = std::ranges::count(modules, name.substr(0, name.find('.'))) > 0;
        if (!is_ours || property["loader"] == strake::View{strake::content::forbidden}) continue;
        ++keys;
        EXPECT_NE(page.find(strake::cat("`", name, "`")), std::string::npos) << name;
    }
    EXPECT_GT(keys, 100);
}

}  // namespace
}  // namespace gameplay
