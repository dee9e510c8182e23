// A world with combat, small content, and short ways to set a scene and look at it.
#pragma once

#include <gmock/gmock.h>

#include <strake/api/combat.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/testing/game.hpp>

namespace ring {
using namespace strake;
using namespace std::chrono_literals;
using critters::Condition;
using strake::testing::Game;
using strake::testing::Player;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Rules {
    /// Added to the usual prototypes.
    std::string content{};
    /// It may call `note(...)`, whose lines `notes` gives.
    std::string script{};
    /// Combat's, without braces.
    std::string settings{};
    /// Lines of the config.
    std::string modules{};
    bool stored = false;
    bool players = false;
};

/// The maps `field` (squares) and `comb` (hexes) are 20 by 9, with a wall from [10, 0] to [10, 2]
/// and water, which shots cross, at [6, 7] and [7, 7].
class Ring : public ::testing::Test {
protected:
    void open(const Rules& rules = {});
    void write_content(std::string_view more) const;
    /// Goes on from what is on the disk now, without a shutdown. `hang_up` destroys any Player.
    void crash(const std::function<void()>& hang_up = [] {});

    Id map_named(std::string_view proto);
    Id spawn(std::string_view proto, Cell at);
    Id give(Id holder, std::string_view proto, std::int64_t count = 1, std::string_view slot = {});
    void put(Id critter, Cell at);
    bool walk(Id critter, Cell to);
    void set(Id entity, std::string_view property, View value);

    /// The outcome, or the code of the refusal.
    std::string attack(Id attacker, Id target, View zone = {});
    Value assess(Id attacker, Id target);
    Value hurt(Id critter, std::int64_t amount, View attacker = {});
    void buff(Id critter, std::string_view name, View source = {});

    /// A field of `combat.status`.
    std::int64_t vital(Id critter, std::string_view name);
    std::int64_t health(Id critter) { return vital(critter, "health"); }
    Value value(Id entity, std::string_view property);
    std::string condition(Id critter);
    /// "[x, y]", or "nowhere".
    std::string where(Id entity);
    bool exists(Id entity);
    std::int64_t count(Id holder, std::string_view proto);
    /// The stacks on the map's ground, as "2 knife [3, 4]", sorted.
    std::vector<std::string> ground();
    std::vector<Id> all_of(const EntityType& type);
    /// Takes what the script has noted.
    std::vector<std::string> notes();

    strake::testing::TempFolder folder;
    std::optional<Game> game;
    /// Where `spawn` and `put` put things; at first `field`.
    Id map = 0;

private:
    std::string data_ = folder / "data";
};

}  // namespace ring
