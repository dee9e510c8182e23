// A hall and two arenas, in a world that has rounds.
#pragma once

#include <gmock/gmock.h>

#include <strake/testing/game.hpp>

namespace lists {
using namespace strake;
using strake::testing::Player;
using ::testing::HasSubstr;

struct Rules {
    /// Keys of the mode `game`, over the usual ones: the teams red and blue in `pit`, with a
    /// lobby, vote and result of 1000, 500 and 200 ms.
    std::string mode{};
    std::string script{};
    /// Those besides the core and `rounds`.
    std::vector<std::string> modules{};
};

/// A base, so that the files are there before the game starts.
struct Files {
    explicit Files(const Rules& rules);
    strake::testing::TempFolder folder;
};

class Lists : private Files, public strake::testing::Game {
public:
    explicit Lists(const Rules& rules = {});

    Value console(std::string_view operation, std::initializer_list<View> args = {});
    /// Replaces `Rules::mode`, with further prototypes.
    void rewrite(std::string_view mode, std::string_view more = "");
    void wait(std::int64_t ms) { advance(Millis{ms}); }

    Value round() { return console("rounds.status")["round"]; }
    Value phase() { return round()["phase"]; }
    /// As "WINNER by REASON", with `nobody` for a draw. Empty unless the round is finished.
    std::string verdict();
    Value member(Id critter) { return console("rounds.status")["members"].find(critter); }
    /// Makes them ready, and waits for the lobby to end.
    void begin(std::initializer_list<Player*> players);

    /// The prototype of the map that it is on.
    std::string whereabouts(Id critter);
    std::int64_t count(Id holder, std::string_view proto);
    void put(Player& player, std::int32_t x, std::int32_t y);
    void kill(Player& player) { console("critters.set_condition", {player.id(), "dead"}); }

    std::int64_t entities() { return console("status")["entities"].as_int(); }
    /// Whether the round has a timer.
    bool is_ticking();
};

}  // namespace lists
