// The demo with some of the gameplay modules left out.
#include <algorithm>
#include <bit>
#include <bitset>
#include <regex>

#include <strake/api/critters/standing.hpp>
#include <strake/api/maps.hpp>
#include <strake/files.hpp>
#include <strake/testing/game.hpp>

#include "modules.hpp"
#include "support/paths.hpp"

namespace gameplay {
namespace {
using namespace strake;
using strake::testing::Game;
using strake::testing::Player;

using Subset = std::bitset<modules.size()>;

bool has(Subset loaded, std::string_view name) {
    return loaded.test(
        static_cast<std::size_t>(std::ranges::find(modules, name) - modules.begin()));
}

/// The demo's config without the entries of some modules.
std::string config_with(const strake::testing::TempFolder& folder, Subset loaded) {
    std::string text = read_file(support::source_path("config/demo.yaml"), 1U << 16U);
    for (const std::string_view name : modules) {
        const std::regex entry{cat("\n  ", name, ":.*(\n    .*)*")};
        EXPECT_TRUE(std::regex_search(text, entry)) << name;
        if (!has(loaded, name)) text = std::regex_replace(text, entry, "");
    }
    const std::string absolute = support::source_path("config/demo/");
    return folder.write("server.yaml", std::regex_replace(text, std::regex{"demo/"}, absolute));
}

/// Does one thing with each module, and checks that just those happen whose module is loaded.
class Tour {
public:
    explicit Tour(Game& game) : game_(game), ada_(game) {}

    void take(Subset loaded) {
        SCOPED_TRACE(loaded.to_string());
        loaded_ = loaded;
        gather_and_craft();
        hunt();
        attempt("research", "research.tree");
        EXPECT_EQ(game_.faults(), std::vector<std::string>{});
        EXPECT_EQ(ada_.differences(), std::vector<std::string>{});
    }

private:
    Id map(std::string_view proto) { return decode<Id>(admin("maps.find", {proto})); }
    Value admin(std::string_view operation, std::initializer_list<View> args) {
        return game_.admin_with(operation, Value::list(args));
    }
    std::int64_t count(std::string_view proto) {
        return admin("items.count", {ada_.id(), proto}).as_int();
    }
    void attempt(std::string_view module, const Name& operation,
                 std::initializer_list<View> args = {}) {
        EXPECT_REFUSED(ada_.call(operation, args), has(loaded_, module) ? "" : "unknown_operation");
    }

    void gather_and_craft() {
        const Id wood = decode<Id>(admin("items.create", {"deadfall", map("village")}));
        ada_.stand_by(wood);
        admin("items.set_count", {ada_.id(), "wood", 2});
        admin("items.set_count", {ada_.id(), "flint", 1});
        admin("items.set_count", {ada_.id(), "spear", 0});
        attempt("crafting", "crafting.craft", {"make_spear"});
        EXPECT_EQ(count("spear"), has(loaded_, "crafting") && !has(loaded_, "actions") ? 1 : 0);
        game_.advance(Millis{1500});
        EXPECT_EQ(count("spear"), has(loaded_, "crafting") ? 1 : 0);
        const std::int64_t before = count("wood");
        attempt("actions", "actions.gather", {wood});
        game_.advance(Millis{1000});
        EXPECT_EQ(count("wood") - before, has(loaded_, "actions") ? 2 : 0);
        admin("items.destroy", {wood});
    }

    void hunt() {
        const Id wolf = decode<Id>(admin("critters.create", {"wolf", map("wilds")}));
        if (has(loaded_, "combat")) admin("combat.restore", {ada_.id()});
        ada_.stand_by(wolf);
        attempt("combat", "combat.attack", {wolf});
        game_.advance(Millis{2500});
        const View stance = ada_.view_of(wolf).get("ai.stance");
        EXPECT_EQ(!stance.is_nil() && stance != View{"idle"}, has(loaded_, "ai"));
        game_.run([&](Job& job) { job.entity(wolf).destroy(); });
    }

    Game& game_;
    Player ada_;
    Subset loaded_;
};

class StartsWith : public ::testing::TestWithParam<Subset> {};

TEST_P(StartsWith, TheseModulesAndRestarts) {
    const strake::testing::TempFolder folder;
    Game game{{.config = config_with(folder, GetParam())}};
    Tour{game}.take(GetParam());
    game.restart();
    Tour{game}.take(GetParam());
}

/// None, and each left out in turn.
std::vector<Subset> starts() {
    std::vector<Subset> all{Subset{}};
    for (std::size_t index = 0; index < modules.size(); ++index) {
        all.push_back(Subset{}.set().reset(index));
    }
    return all;
}

INSTANTIATE_TEST_SUITE_P(Demo, StartsWith, ::testing::ValuesIn(starts()),
                         [](const auto& test) { return test.param.to_string(); });

TEST(Demo, RunsWithEverySubsetOfTheModulesAsTheyComeAndGo) {
    Game game{{.config = support::source_path("config/demo.yaml"), .twice = false}};
    Tour tour{game};
    Subset loaded = Subset{}.set();
    tour.take(loaded);
    // A Gray code: each step loads or unloads one module, and no subset comes twice.
    for (unsigned step = 1; step < 1U << modules.size() && !::testing::Test::HasFailure(); ++step) {
        const auto index = static_cast<std::size_t>(std::countr_zero(step));
        const bool is_coming = loaded.flip(index).test(index);
        game.admin(is_coming ? "modules.load" : "modules.unload", {{"name", modules.at(index)}});
        tour.take(loaded);
    }
}

}  // namespace
}  // namespace gameplay
