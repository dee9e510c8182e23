// A player in front of the interface, connected to real modules whose time moves only in `until`.
#pragma once

#include <optional>

#include <strake/testing.hpp>

#include "game/ui/interface.hpp"
#include "screen.hpp"

namespace ui_test {

/// The player starts at [3, 5] on a field of 30 by 12 squares. Column 15 is a wall, with a gap in
/// the top row.
class Table : public Screen {
public:
    static constexpr std::string_view all_modules =
        "actions: , combat: , crafting: , research: , chat: , worldsim: ";

    /// `modules` are entries of a YAML map, besides those that any game needs.
    explicit Table(std::string_view modules = all_modules);

    void frame() override;
    bool send(const InputEvent& event) override { return interface.handle(event, now); }

    /// Lets the server answer what has been asked, and draws.
    void sync();
    /// Moves time on until the condition holds. Throws after a minute of the game's.
    void until(const std::function<bool()>& condition);
    void until_shown(std::string_view text);
    void pass(Millis time);
    void click_on(Id entity, Button button = Button::left);

    Id self() const { return client.mirror().self()->id; }
    Id place(std::string_view item, Cell at, int count = 1);
    Id spawn(std::string_view critter, Cell at);
    Id give(std::string_view item, int count = 1, Id holder = 0);

    // These ask the server.
    std::int64_t count(std::string_view item, Id holder = 0);
    Cell cell(Id entity = 0);
    std::int64_t health(Id critter);
    std::string slot_of(Id item);

    strake::testing::TempFolder folder;
    strake::testing::World world;
    client::Client client;
    client::Movement movement{client};
    client::Chat chat{client};
    MapView view{client, movement, art, frontend};
    game::Interface interface{client, movement, chat, view, widgets};
    Millis now{0};

private:
    void await(const Name& operation);
};

}  // namespace ui_test
