// Every operation that the demo's modules offer to the console, at random, with each job run twice.
#include <random>
#include <set>

#include <gmock/gmock.h>

#include <strake/api/maps.hpp>
#include <strake/testing/player.hpp>

#include "support/paths.hpp"

namespace {
using strake::Id;
using strake::Value;
using strake::View;
using strake::testing::World;

/// Makes up arguments that often make sense, going by their names and types.
class Guesser {
public:
    Guesser(World& world, Id hero) : world_(world), hero_(hero) {}

    Value arguments_for(View operation) {
        Value args = Value::map();
        for (const View param : operation["params"].items()) {
            std::string_view type = param["type"].as_text();
            if (type.ends_with('?') && below(2) == 0) continue;
            if (type.ends_with('?')) type.remove_suffix(1);
            args.set(param["name"], guess(param["name"].as_text(), type));
        }
        return args;
    }

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }
    Value one_of(std::initializer_list<View> all) { return all.begin()[below(all.size())]; }

    Value entity_of(View type) {
        const Value all = world_.admin("entities.list", {{"type", type}});
        // Mostly the newest, so that one call meets what another has made.
        const std::size_t back = below(3) * below(3);
        return all.size() > back ? all.at(all.size() - 1 - back) : View{hero_};
    }

    Value cell_near_hero() {
        const auto at = world_.run([&](strake::Job& job) {
            const auto hero = job.find(hero_);
            return (hero ? hero->get(strake::maps::cell) : std::nullopt).value_or(strake::Cell{});
        });
        return Value::list(
            {at.x + static_cast<int>(below(3)) - 1, at.y + static_cast<int>(below(3)) - 1});
    }

    Value guess(std::string_view name, std::string_view type) {
        if (type == "actor") return hero_;
        if (type == "cell") return cell_near_hero();
        if (type == "bool") return below(2) == 0;
        if (name == "source") return "cave";
        if (name == "proto") return one_of({"coin", "lantern", "villager", "valley"});
        if (name == "map" || name == "item" || name == "critter" || name == "group" ||
            name == "location" || name == "player" || name == "account")
            return entity_of(name);
        if (type == "entity")
            return below(2) == 0 ? Value{hero_} : entity_of(one_of({"critter", "item", "map"}));
        if (type == "text" || type == "any") return one_of({"Bob", "hello", "coin"});
        return 1 + below(3);
    }

    World& world_;
    Id hero_;
    std::mt19937 random_{7};  // NOLINT(*-random-generator-seed, cert-*): it is to be repeatable.
};

TEST(BundledModules, KeepNoStateOutsideTheWorld) {
    constexpr int rounds = 8;
    World world{{.config = support::source_path("config/demo.yaml")}};
    strake::testing::Player bob{world, "Bob"};
    const Value schema =
        world.run([](strake::Job& job) { return job.call(strake::describe_schema_in_job); });
    std::set<std::string> succeeded;
    strake::testing::Player ada{world};
    Guesser guesser{world, ada.id()};
    for (int round = 0; round < rounds; ++round) {
        for (const View operation : schema["operations"].items()) {
            const std::string name{operation["name"].as_text()};
            const bool for_console = (operation["callers"].as_int() & STRAKE_CALLER_ADMIN) != 0;
            const bool ends_play = name.find("destroy") != std::string::npos ||
                                   name.starts_with("players.") || name.starts_with("accounts.") ||
                                   name.starts_with("storage.");
            if (!for_console || operation["module"] == View{"kernel"}) continue;
            if (ends_play && round < rounds - 2) continue;
            const Value args = guesser.arguments_for(operation);
            if (strake::testing::failure_message([&] { world.admin_with(name, args); }).empty())
                succeeded.insert(name);
        }
        world.advance(strake::Millis{700});
    }
    EXPECT_THAT(world.divergences(), ::testing::IsEmpty());
    EXPECT_GE(succeeded.size(), 50) << ::testing::PrintToString(succeeded);
    RecordProperty("operations", static_cast<int>(succeeded.size()));
}

}  // namespace
