// Players throw, die, loot, haul and ride at random, naming whatever entities there are, while the
// server is swapped and restarted under them. No item may come or go, and nothing may fault.
#include <random>
#include <set>

#include "ring.hpp"

namespace ring {
namespace {

constexpr const char* tavern = R"(
bones: {type: item, items.fixed: true, items.container: true}
sack: {type: item, items.container: true, combat.damage: 10, combat.range: 6, combat.thrown: true,
       combat.projectile_speed: 4, actions.pushable: true, actions.pullable: true}
club: {inherits: sword, combat.stuns: true, combat.inflicts: [ache]}
ache: {type: combat.buff, combat.duration: 2000, combat.periodic_damage: 3, combat.speed_bonus: -50}
beer: {type: item, items.fixed: true, combat.heals: 5}
fighter:
  inherits: man
  combat.max_health: 30
  combat.knock_out_at: 8
  combat.knock_out_time: 700
  combat.corpse_time: 900
  combat.respawn_time: 1200
  combat.respawn_point: {map: field, at: [4, 4]}
  actions.draggable: true
  actions.pushable: true
  actions.seats: 1
hero: {inherits: fighter, combat.remains: bones}
)";

class Brawl : public Ring {
protected:
    static constexpr std::size_t guests = 3;
    using Stock = std::map<std::string, std::int64_t>;

    void SetUp() override {
        open({.content = tavern, .modules = "  actions:\n", .stored = true, .players = true});
        set(map, "combat.pvp", true);
        log_in();
        for (std::optional<Player>& guest : players_) {
            put(guest->id(), {4, 4});
            give(give(guest->id(), "sack"), "pelt", 2);
            give(guest->id(), "knife", 4, "hand");
            give(guest->id(), "club");
            give(guest->id(), "beer");
        }
        // With no kit, which each respawn would make anew.
        spawn("fighter", {5, 4});
    }

    /// Of all that is in the world, which takes everybody's being logged in.
    Stock stock() {
        game->settle();
        return game->run([](Job& job) {
            Stock found;
            for (const Entity item : job.list(items::type)) {
                found[std::string{item.proto().view()}] += item.get(items::stack);
            }
            found.erase("bones");
            return found;
        });
    }

    void play() {
        Player& guest = *players_.at(roll(guests));
        const std::array<std::pair<const char*, Value>, 15> moves{
            {{"combat.attack", Value::list({any(critters::type)})},
             {"combat.attack", Value::list({any(critters::type)})},
             {"combat.aim", Value::list({any_at_all()})},
             {"combat.consume", Value::list({any_at_all()})},
             {"items.pick_up", Value::list({any(items::type)})},
             {"items.put", Value::list({any(items::type), any(items::type)})},
             {"items.equip", Value::list({any(items::type), "hand"})},
             {"critters.walk", Value::list({any_cell()})},
             {"actions.steer", Value::list({any_cell()})},
             {"actions.ride", Value::list({any(critters::type)})},
             {"actions.dismount", Value::list({})},
             {"actions.pull", Value::list({any_at_all()})},
             {"actions.push", Value::list({any_at_all()})},
             {"actions.gather", Value::list({any_at_all()})},
             {"actions.use", Value::list({any(items::type), any_at_all()})}}};
        const auto& move = moves.at(roll(moves.size()));
        const std::string code =
            strake::testing::refusal_code([&] { guest.call_with(move.first, move.second); });
        if (code.empty()) succeeded.insert(move.first);
        EXPECT_THAT(code, ::testing::Not(::testing::AnyOf("fault", "unknown_entity", "wrong_type")))
            << move.first << " " << to_json(move.second);
        game->advance(any_time(120));
    }

    void upset(std::size_t kind) {
        const char* name = kind % 2 == 0 ? "combat" : "actions";
        if (kind < 2) {
            game->reload(name);
        } else if (kind < 4) {
            game->admin("modules.unload", {{"name", name}});
            game->advance(any_time(3000));
            game->admin("modules.load", {{"name", name}});
        } else if (kind == 4) {
            for (std::optional<Player>& guest : players_) guest->call("players.logout");
            game->advance(any_time(3000));
            log_in();
        } else if (kind == 5) {
            game->restart();
            log_in();
        } else {
            crash([&] {
                for (std::optional<Player>& guest : players_) guest.reset();
            });
            log_in();
        }
    }

    void expect_true_views() {
        for (std::optional<Player>& guest : players_) EXPECT_THAT(guest->differences(), IsEmpty());
    }

    std::set<std::string> succeeded;

private:
    std::size_t roll(std::size_t sides) { return dice_() % sides; }
    Millis any_time(std::size_t below) { return Millis{static_cast<std::int64_t>(roll(below))}; }
    Value any_cell() {
        return Value::list({2 + static_cast<int>(roll(5)), 2 + static_cast<int>(roll(5))});
    }

    Id any(const EntityType& type) {
        const std::vector<Id> all = all_of(type);
        return all.empty() ? 999'999 : all.at(roll(all.size()));
    }
    Id any_at_all() {
        const std::array kinds{critters::type, critters::type,          items::type,
                               maps::type,     combat::projectile_type, EntityType{"combat.grave"}};
        return any(kinds.at(roll(kinds.size())));
    }

    void log_in() {
        for (std::size_t i = 0; i < guests; ++i) players_.at(i).emplace(*game, cat("guest", i));
    }

    /// `--gtest_random_seed` tries others.
    std::mt19937 dice_{static_cast<std::uint32_t>(1 + GTEST_FLAG_GET(random_seed))};
    std::array<std::optional<Player>, guests> players_;
};

TEST_F(Brawl, NeitherEatsNorDoublesAnItem) {
    const Stock before = stock();
    for (std::size_t kind = 0; kind < 7 && !HasFailure(); ++kind) {
        SCOPED_TRACE(cat("upset ", kind));
        for (int move = 0; move < 150 && !HasFailure(); ++move) {
            play();
            EXPECT_EQ(stock(), before);
        }
        expect_true_views();
        upset(kind);
    }
    game->advance(1min);
    EXPECT_EQ(stock(), before);
    EXPECT_THAT(all_of(combat::projectile_type), IsEmpty());
    EXPECT_THAT(all_of({"combat.grave"}), IsEmpty());
    for (const Id critter : all_of(critters::type)) EXPECT_EQ(condition(critter), "alive");
    EXPECT_THAT(succeeded, ::testing::IsSupersetOf(
                               {"combat.attack", "items.pick_up", "actions.ride", "actions.push"}));
}

}  // namespace
}  // namespace ring
