// A small stored world with players, scripts and `actions`.
//
// Its maps `glade` and `hollow` are 12 by 8. Each has a wall at [6, 1] and a static `anvil` at
// [10, 1]. In the glade, [8, 5] warps to [2, 2] of the hollow. Rows run straight on both grids.
#pragma once

#include <gmock/gmock.h>

#include <strake/cell.hpp>
#include <strake/testing/game.hpp>

namespace glade {

using namespace strake;
using strake::testing::failure_message;
using strake::testing::Player;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Lines = std::vector<std::string>;

struct Setup {
    /// Besides the critter `person`, which players are, and the item `anvil`.
    std::string content{};
    /// It may call `note(...)`, which `Glade::notes` reads.
    std::string script{};
    /// Lines of the config, besides those of the basic modules.
    std::string modules = "  actions:\n";
    bool hexes = false;
};

/// Returns the config's path.
std::string write_game(const strake::testing::TempFolder& folder, const Setup& setup);

class Glade {
public:
    explicit Glade(const Setup& setup);

    Id map(std::string_view name = "glade");
    void put(Id entity, Cell at, std::string_view on = "glade");
    Id critter(std::string_view proto, Cell at);
    Id item(std::string_view proto, Cell at);
    Id give(Id holder, std::string_view proto, std::int64_t count = 1, View slot = {});
    std::int64_t count(Id holder, std::string_view proto);
    void set_condition(Id critter, std::string_view condition);

    /// Each of these lets the world settle.
    Value call(std::string_view operation, std::initializer_list<View> args = {});
    Value eval(const std::string& code);
    Value get(Id entity, std::string_view property);
    Cell cell(Id entity);
    Id holder(Id entity);
    bool exists(Id entity);
    /// Those since the last call.
    Lines notes();

    void wait(std::int64_t ms) { game.advance(Millis{ms}); }
    /// Replaces the content that the setup gave, and reloads.
    void rewrite(const std::string& content);
    /// What a restart would find if the process died now.
    std::string copy_of_disk();

    strake::testing::TempFolder folder;
    strake::testing::Game game;
};

inline Value xy(std::int32_t x, std::int32_t y) {
    return Value::list({x, y});
}

}  // namespace glade
