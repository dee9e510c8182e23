// The recipes, and what keeps the player from each.
#pragma once

#include <string>
#include <vector>

#include <strake/api/crafting.hpp>

#include "game/ui/play.hpp"

namespace strake::game::ui {

class CraftingPanel {
public:
    explicit CraftingPanel(Play& play);
    /// Even when closed it fetches the recipes once, for `Play::station_tags`.
    void update();
    void draw(const Rect& box);

private:
    void take_pages(std::span<const Value> pages);
    void select_what_is_possible();
    void draw_recipe(const crafting::Listed& recipe, Rect rest);
    void draw_inputs(const crafting::Listed& recipe, Rect& rest);
    void draw_needs(const crafting::Listed& recipe, Rect& rest);
    void draw_order(const crafting::Listed& recipe, Rect line);

    Play& play_;
    /// Those that ask least of the player's progress come first.
    std::vector<crafting::Listed> recipes_;
    std::string selected_;
    /// False from its opening until the first fresh list, which may select what can be made.
    bool is_settled_ = false;
    std::int64_t count_ = 1;
    Feed feed_;
};

}  // namespace strake::game::ui
