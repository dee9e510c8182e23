// The bar at the bottom: quick slots, and a button for each panel.
#pragma once

#include <array>
#include <string>

#include "game/ui/play.hpp"

namespace strake::game::ui {

struct PanelKey {
    /// Its title is the text `ui.NAME`.
    std::string_view name;
    std::string_view key;
    /// As it is printed on the button.
    std::string_view cap;
    /// `none` for the inventory, which may be open beside the others.
    Panel panel;
};
inline constexpr std::array<PanelKey, 6> panel_keys{{
    {"inventory", "i", "I", Panel::none},
    {"crafting", "c", "C", Panel::crafting},
    {"research", "r", "R", Panel::research},
    {"round", "tab", "Tab", Panel::round},
    {"help", "h", "H", Panel::help},
    {"menu", "escape", "Esc", Panel::menu},
}};

bool is_offered(const Play& play, const PanelKey& panel);
bool is_open(const Play& play, const PanelKey& panel);
void set_open(Play& play, const PanelKey& panel, bool open);

/// Each kind of gear or food takes the first free quick slot, and keeps it while it is carried.
class Toolbar {
public:
    static constexpr std::size_t slot_count = 6;

    explicit Toolbar(Play& play) : play_(play) {}
    void update();
    Rect bounds() const;
    void draw();
    /// Does what a double click on the slot's item would.
    void use(std::size_t slot);
    void assign(std::size_t slot, const std::string& prototype);

private:
    const MirroredEntity* item_in(std::size_t slot) const;
    void draw_slot(std::size_t slot, const Rect& box);
    void draw_button(const PanelKey& panel, const Rect& box);

    Play& play_;
    /// Prototypes.
    std::array<std::string, slot_count> slots_;
};

}  // namespace strake::game::ui
