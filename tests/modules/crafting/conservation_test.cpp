// A player crafts while it is disturbed at random. After every step, what it and the ground hold
// must equal a ledger that changes only by gifts and by whole orders.
#include <random>

#include <strake/api/actions.hpp>
#include <strake/api/content/rules.hpp>
#include <strake/api/crafting.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/items/tools.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/research.hpp>

#include "glade.hpp"
#include "support/paths.hpp"

namespace glade {
namespace {

using crafting::Amounts;
using strake::testing::World;

Lines prototypes_of(World& world, std::string_view type) {
    return decode<Lines>(world.admin("content.prototypes", {{"type", type}}));
}

class Trial {
public:
    /// It plays on a map of its own, where nobody else takes or drops anything.
    Trial(World& world, std::uint32_t seed)
        : world_(world), dice_(seed), protos_(prototypes_of(world, "item")) {
        const std::string file =
            folder_.write("yard.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
        map_ = decode<Id>(world.admin("maps.create", {{"source", file}}));
        player_.emplace(world, "Ada");
        self_ = player_->id();
        tool_ = make_prop(self_);
        station_ = make_prop(map_);
        ledger_ = census();
    }

    /// Orders it again and again until one order has been completed.
    void complete(const std::string& recipe) {
        SCOPED_TRACE(recipe);
        constexpr int max_orders = 50;
        for (int order = 0; order < max_orders && !::testing::Test::HasFailure(); ++order) {
            if (attempt(recipe, order == 0 ? roll(1, 2) : roll(0, 1))) return;
        }
        ADD_FAILURE() << "it was never completed";
    }

    /// How often each disturbance came.
    const std::map<std::string, int>& tally() const { return tally_; }

private:
    enum class Prospect : std::uint8_t { sure, open, lost };

    std::int64_t roll(std::int64_t low, std::int64_t high) {
        return low +
               static_cast<std::int64_t>(dice_() % static_cast<std::uint64_t>(high - low + 1));
    }

    /// An item that no recipe can spend, to bear the tags that one asks for.
    Id make_prop(Id holder) {
        return world_.run([&](Job& job) {
            const Entity item = job.create(items::type, protos_.front(), job.entity(holder));
            item.set(items::fixed, true);
            item.set(maps::blocks_walking, false);
            if (holder == map_) job.call(maps::place, item, job.entity(map_), Cell{});
            return item.id();
        });
    }

    Amounts census() {
        world_.settle();
        return world_.run([&](Job& job) {
            Amounts found;
            for (const std::string& proto : protos_) found[proto] = 0;
            for (const Id holder : {self_, map_}) {
                for (const Entity item : job.entity(holder).children(items::type)) {
                    found[std::string{item.proto().view()}] += item.get(items::stack);
                }
            }
            return found;
        });
    }

    void meet_gates(Job& job, const Prototype& rule) const {
        const Entity self = job.entity(self_);
        const Lines sides = rule.get(crafting::factions);
        const std::string side = sides.empty() ? "testers" : sides.back();
        self.set(critters::faction, side);
        job.entity(tool_).set(items::tags, rule.get(crafting::tools));
        job.entity(station_).set(items::tags, rule.get(crafting::stations));
        job.call(maps::place, self, job.entity(map_), Cell{});
        if (!job.host().has(research::knows.name)) return;
        for (const content::Reference& node : rule.get(crafting::nodes)) {
            if (!job.call(research::knows, side, node.name)) {
                job.call(research::grant, side, node.name);
            }
        }
        job.call(research::set_era, side, rule.get(crafting::era));
    }

    /// Gives the inputs, and returns what completing the order would change.
    Amounts prepare(const std::string& recipe, std::int64_t times) {
        auto [inputs, change] = world_.run([&](Job& job) {
            const Prototype rule = job.prototype(crafting::recipe_type, recipe);
            meet_gates(job, rule);
            for (const auto& [proto, amount] : rule.get(crafting::inputs)) {
                job.call(items::add, job.entity(self_), proto, amount * times);
            }
            return std::pair{rule.get(crafting::inputs), rule.get(crafting::outputs)};
        });
        for (auto& entry : change) entry.second *= times;
        for (const auto& [proto, amount] : inputs) {
            ledger_[proto] += amount * times;
            change[proto] -= amount * times;
        }
        return change;
    }

    void drop_something() {
        const std::vector<Id> held = world_.run([&](Job& job) {
            std::vector<Id> ids;
            for (const Entity item : job.entity(self_).children(items::type)) {
                if (!item.get(items::fixed)) ids.push_back(item.id());
            }
            return ids;
        });
        if (held.empty()) return;
        const auto which = static_cast<std::size_t>(roll(0, std::ssize(held) - 1));
        player_->call("items.drop", {held[which], roll(0, 1) == 0 ? View{1} : View{}});
    }

    /// From 0 to 19, each once in 20 draws, so that no seed misses what is rare.
    std::int64_t draw_card() {
        if (deck_.empty()) {
            for (std::int64_t card = 0; card < 20; ++card) {
                deck_.insert(deck_.begin() + roll(0, card), card);
            }
        }
        const std::int64_t card = deck_.back();
        deck_.pop_back();
        return card;
    }

    Prospect disturb() {
        const std::int64_t drawn = draw_card();
        const auto is = [&](std::int64_t below, const char* name) {
            if (drawn < below) ++tally_[name];
            return drawn < below;
        };
        if (is(4, "swap")) {
            world_.reload(drawn % 2 == 0 ? "actions" : "crafting");
            return Prospect::sure;
        }
        if (is(11, "drop")) {
            drop_something();
            return Prospect::open;
        }
        if (is(14, "cancel")) {
            player_->call("actions.cancel");
        } else if (is(17, "move")) {
            player_->call("critters.walk", {xy(1, 1)});
        } else if (is(19, "logout")) {
            player_->call("players.logout");
            world_.settle();
            player_.emplace(world_, "Ada");
        } else if (is(20, "restart")) {
            world_.restart();
            player_->resume();
        }
        return Prospect::lost;
    }

    bool attempt(const std::string& recipe, std::int64_t disturbances) {
        const std::int64_t times = roll(1, 3);
        const Amounts change = prepare(recipe, times);
        const Millis end{player_->call("crafting.craft", {recipe, times}).as_int()};
        const auto left = [&] { return end - world_.run([](Job& job) { return job.now(); }); };
        Prospect prospect = Prospect::sure;
        for (auto more = disturbances; more > 0 && left() > Millis{0}; --more) {
            world_.advance(Millis{roll(0, left().count() - 1)});
            prospect = std::max(prospect, disturb());
            EXPECT_EQ(census(), ledger_) << "before the end";
        }
        world_.advance(std::max(left(), Millis{0}));
        const bool done = player_->self().get("actions.outcome")["why"] == View{"done"};
        if (prospect != Prospect::open) {
            EXPECT_EQ(done, prospect == Prospect::sure);
        }
        if (done) {
            for (const auto& [proto, amount] : change) ledger_[proto] += amount;
        }
        EXPECT_EQ(census(), ledger_) << (done ? "completed" : "interrupted");
        return done;
    }

    World& world_;
    std::mt19937 dice_;
    std::vector<std::int64_t> deck_;
    Lines protos_;
    strake::testing::TempFolder folder_;
    std::optional<Player> player_;
    Id map_ = 0;
    Id self_ = 0;
    Id tool_ = 0;
    Id station_ = 0;
    Amounts ledger_;
    std::map<std::string, int> tally_;
};

/// Half the goods stack, and one may be both an input and an output.
std::string random_recipes(std::uint32_t seed, int how_many) {
    constexpr unsigned goods = 6;
    std::mt19937 dice{seed};
    std::string text;
    for (unsigned i = 0; i < goods; ++i) {
        text += cat("good", i, ": {type: item, items.stackable: ", i % 2 == 0 ? "true" : "false",
                    "}\n");
    }
    const auto amounts = [&](unsigned least) {
        std::string entries;
        const auto first = dice() % goods;
        for (auto i = least + (dice() % 3); i > 0; --i) {
            entries += cat("good", (first + i) % goods, ": ", 1 + (dice() % 4), i > 1 ? ", " : "");
        }
        return entries;
    };
    for (int i = 0; i < how_many; ++i) {
        text += cat("recipe", i, ":\n  type: crafting.recipe\n  crafting.time: ", dice() % 3000);
        text += cat("\n  crafting.inputs: {", amounts(0), "}");
        text += cat("\n  crafting.outputs: {", amounts(1), "}\n");
        if (dice() % 2 == 0) text += "  crafting.tools: [saw]\n";
        if (dice() % 2 == 0) text += "  crafting.stations: [bench]\n";
        if (dice() % 2 == 0) text += "  crafting.factions: [guild]\n";
    }
    return text;
}

TEST(Conservation, HoldsForRandomRecipesUnderRandomDisturbances) {
    // `--gtest_random_seed` tries others.
    const auto seed = static_cast<std::uint32_t>(1 + GTEST_FLAG_GET(random_seed));
    SCOPED_TRACE(cat("seed ", seed));
    Glade world{{.content = random_recipes(seed, 40), .modules = "  actions:\n  crafting:\n"}};
    Trial trial{world.game, seed};
    for (const std::string& recipe : prototypes_of(world.game, "crafting.recipe")) {
        trial.complete(recipe);
    }
    EXPECT_EQ(trial.tally().size(), 6) << "a kind of disturbance never came";
}

TEST(Conservation, HoldsForEveryRecipeOfTheDemo) {
    strake::testing::Game demo{{.config = support::source_path("config/demo.yaml")}};
    const Lines recipes = prototypes_of(demo, "crafting.recipe");
    ASSERT_FALSE(recipes.empty());
    Trial trial{demo, 1};
    for (const std::string& recipe : recipes) trial.complete(recipe);
}

}  // namespace
}  // namespace glade
