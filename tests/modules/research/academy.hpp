// A yard with a bench, in a world that has research.
#pragma once

#include <gmock/gmock.h>

#include <strake/testing/game.hpp>

namespace academy {
using namespace strake;
using strake::testing::Player;
using ::testing::HasSubstr;

struct Setup {
    /// Prototypes besides the usual ones.
    std::string content{};
    std::string script{};
    bool stored = false;
    bool actions = false;
};

/// A base, so that the files are there before the game starts.
struct Files {
    explicit Files(const Setup& setup);
    strake::testing::TempFolder folder;
};

/// Players are directors of `north`.
class Academy : private Files, public strake::testing::Game {
public:
    explicit Academy(const Setup& setup = {});

    Value console(std::string_view operation, std::initializer_list<View> args = {});
    /// Replaces `Setup::content`.
    void rewrite(std::string_view content);
    void wait(std::int64_t ms) { advance(Millis{ms}); }

    /// Makes an item on the map, and puts the player beside it.
    Id bench_for(Player& player, std::string_view proto = "desk");
    Id give(Player& player, std::string_view proto, std::int64_t count = 1);
    std::int64_t count(Player& player, std::string_view proto);
    void enlist(Player& player, std::string_view faction);

    bool knows(std::string_view node, std::string_view faction = "north");
    /// The node's entry in `research.status`.
    Value entry(std::string_view node, std::string_view faction = "north");
    std::int64_t studied(std::string_view node) { return entry(node)["studied_time"].as_int(); }
};

bool is_at_work(Player& player);

}  // namespace academy
