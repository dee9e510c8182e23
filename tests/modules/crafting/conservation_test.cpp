// One player for each recipe orders it again and again, and all are disturbed together. After every
// step, what each holds and has dropped must equal a ledger that changes only by gifts and by whole
// orders.
#include <list>
#include <random>
#include <set>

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

using Dice = std::mt19937;

std::int64_t roll(Dice& dice, std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(dice() % static_cast<std::uint64_t>(high - low + 1));
}

enum class Upset : std::uint8_t { swap, drop, cancel, move, knock_out, logout, restart, crash };
constexpr std::array<std::string_view, 8> upset_names{"swap",      "drop",   "cancel",  "move",
                                                      "knock_out", "logout", "restart", "crash"};

/// It plays on a map of its own, where nobody else takes or drops anything.
class Crafter {
public:
    Crafter(World& world, std::string recipe, const std::string& map_file)
        : recipe_(std::move(recipe)) {
        log_in(world);
        self_ = player_->id();
        map_ = decode<Id>(world.admin("maps.create", {{"source", map_file}}));
        const std::string proto = prototypes_of(world, "item").front();
        tool_ = make_prop(proto, self_);
        station_ = make_prop(proto, map_);
        ledger_ = census();
    }

    /// Gives it the inputs first. Returns the action's end.
    Millis order(std::int64_t times) {
        const auto [inputs, outputs] = world_->run([&](Job& job) {
            const Prototype rule = job.prototype(crafting::recipe_type, recipe_);
            meet_gates(job, rule);
            for (const auto& [proto, amount] : rule.get(crafting::inputs)) {
                job.call(items::add, job.entity(self_), proto, amount * times);
            }
            return std::pair{rule.get(crafting::inputs), rule.get(crafting::outputs)};
        });
        change_.clear();
        for (const auto& [proto, amount] : outputs) change_[proto] = amount * times;
        for (const auto& [proto, amount] : inputs) {
            ledger_[proto] += amount * times;
            change_[proto] -= amount * times;
        }
        end_ = Millis{player_->call("crafting.craft", {recipe_, times}).as_int()};
        hope_ = Hope::sure;
        return end_;
    }

    /// Its own part of it; the rest is done to the world.
    void suffer(Upset upset, Dice& dice) {
        switch (upset) {
            case Upset::swap:
                return;
            case Upset::drop:
                drop_something(dice);
                if (hope_ == Hope::sure) hope_ = Hope::open;
                return;
            case Upset::cancel:
                player_->call("actions.cancel");
                break;
            case Upset::move:
                player_->call("critters.walk", {xy(1, 1)});
                break;
            case Upset::knock_out:
                for (const char* next : {"knocked_out", "alive"}) {
                    world_->admin_with("critters.set_condition", Value::list({self_, next}));
                }
                break;
            case Upset::logout:
                player_->call("players.logout");
                break;
            case Upset::restart:
            case Upset::crash:
                break;
        }
        hope_ = Hope::none;
    }

    /// Books the order if it has been completed, and compares.
    void audit(Millis now) {
        SCOPED_TRACE(recipe_);
        if (hope_ != Hope::none && now >= end_) {
            const bool is_done = player_->self().get("actions.outcome")["why"] == View{"done"};
            EXPECT_TRUE(is_done || hope_ == Hope::open);
            for (const auto& [proto, amount] : change_) ledger_[proto] += is_done ? amount : 0;
            hope_ = Hope::none;
        }
        std::erase_if(ledger_, [](const auto& entry) { return entry.second == 0; });
        EXPECT_EQ(census(), ledger_);
    }

    void hang_up() { player_.reset(); }
    void log_in(World& world) {
        world_ = &world;
        player_.emplace(world, recipe_);
    }

private:
    enum class Hope : std::uint8_t { sure, open, none };

    /// An item that no recipe can spend, to bear the tags that one asks for.
    Id make_prop(const std::string& proto, Id holder) {
        return world_->run([&](Job& job) {
            const Entity item = job.create(items::type, proto, job.entity(holder));
            item.set(items::fixed, true);
            item.set(maps::blocks_walking, false);
            if (holder == map_) job.call(maps::place, item, job.entity(map_), Cell{});
            return item.id();
        });
    }

    Amounts census() {
        world_->settle();
        return world_->run([&](Job& job) {
            Amounts found;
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
        if (job.call(research::era, std::string_view{side}) < rule.get(crafting::era)) {
            job.call(research::set_era, side, rule.get(crafting::era));
        }
    }

    void drop_something(Dice& dice) {
        const std::vector<Id> held = world_->run([&](Job& job) {
            std::vector<Id> ids;
            for (const Entity item : job.entity(self_).children(items::type)) {
                if (!item.get(items::fixed)) ids.push_back(item.id());
            }
            return ids;
        });
        if (held.empty()) return;
        const auto which = static_cast<std::size_t>(roll(dice, 0, std::ssize(held) - 1));
        player_->call("items.drop", {held[which], roll(dice, 0, 1) == 0 ? View{1} : View{}});
    }

    std::string recipe_;
    World* world_ = nullptr;
    std::optional<Player> player_;
    Id self_ = 0;
    Id map_ = 0;
    Id tool_ = 0;
    Id station_ = 0;
    Amounts ledger_;
    /// What completing the order changes.
    Amounts change_;
    Millis end_{0};
    Hope hope_ = Hope::none;
};

class Trial {
public:
    Trial(std::string config, std::uint32_t seed) : config_(std::move(config)), dice_(seed) {
        start({});
        const std::string yard =
            folder_.write("yard.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
        for (const std::string& recipe : prototypes_of(*game_, "crafting.recipe")) {
            crafters_.emplace_back(*game_, recipe, yard);
        }
    }

    /// Every order that takes time meets every upset. Then each upset comes at a random moment,
    /// when some orders are complete and others are not.
    void run() {
        ASSERT_FALSE(crafters_.empty());
        for (const bool meets_all : {true, false}) {
            for (std::size_t upset = 0; upset < upset_names.size(); ++upset) {
                SCOPED_TRACE(cat(upset_names.at(upset), meets_all ? " early" : " at random"));
                play_round(static_cast<Upset>(upset), meets_all);
                if (::testing::Test::HasFailure()) return;
            }
        }
    }

private:
    void start(const std::string& data) {
        game_.emplace(
            World::Options{.config = config_,
                           .set = {"accounts.hash_kib=8", "accounts.sign_ups_per_hour=10000"},
                           .data = data});
    }

    Millis now() {
        return game_->run([](Job& job) { return job.now(); });
    }

    void audit_after(Millis delay) {
        game_->advance(delay);
        const Millis moment = now();
        for (Crafter& crafter : crafters_) crafter.audit(moment);
    }

    void play_round(Upset upset, bool meets_all) {
        const Millis begun = now();
        std::set<std::int64_t> times;
        for (Crafter& crafter : crafters_) {
            times.insert((crafter.order(roll(dice_, 1, 3)) - begun).count());
        }
        times.erase(0);
        ASSERT_FALSE(times.empty());
        audit_after(Millis{roll(dice_, 0, (meets_all ? *times.begin() : *times.rbegin()) - 1)});
        for (Crafter& crafter : crafters_) crafter.suffer(upset, dice_);
        if (upset == Upset::swap) swap_modules();
        if (upset >= Upset::logout) start_anew(upset);
        audit_after(Millis{0});
        audit_after(Millis{*times.rbegin()});
    }

    void swap_modules() {
        for (const char* name : {"actions", "crafting", "items", "content"}) game_->reload(name);
    }

    void start_anew(Upset upset) {
        // What the disk holds while all are still at work.
        const std::string disk = folder_ / cat("crash", ++starts_);
        if (upset == Upset::crash) game_->admin("persistence.backup", {{"path", disk}});
        if (upset == Upset::restart) game_->restart();
        for (Crafter& crafter : crafters_) crafter.hang_up();
        if (upset == Upset::crash) start(disk);
        game_->settle();
        for (Crafter& crafter : crafters_) crafter.log_in(*game_);
    }

    std::string config_;
    Dice dice_;
    int starts_ = 0;
    strake::testing::TempFolder folder_;
    std::optional<strake::testing::Game> game_;
    std::list<Crafter> crafters_;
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

/// `--gtest_random_seed` tries others.
std::uint32_t chosen_seed() {
    return static_cast<std::uint32_t>(1 + GTEST_FLAG_GET(random_seed));
}

TEST(Conservation, HoldsForRandomRecipes) {
    SCOPED_TRACE(cat("seed ", chosen_seed()));
    const strake::testing::TempFolder folder;
    const glade::Setup setup{.content = random_recipes(chosen_seed(), 16),
                             .modules = "  actions:\n  crafting:\n"};
    Trial{write_game(folder, setup), chosen_seed()}.run();
}

TEST(Conservation, HoldsForEveryRecipeOfTheDemo) {
    SCOPED_TRACE(cat("seed ", chosen_seed()));
    Trial{support::source_path("config/demo.yaml"), chosen_seed()}.run();
}

}  // namespace
}  // namespace glade
