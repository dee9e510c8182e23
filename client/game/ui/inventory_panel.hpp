// What the critter carries and wears, and the container that it has open.
#pragma once

#include <string>
#include <vector>

#include "game/ui/errands.hpp"

namespace strake::game::ui {

class InventoryPanel {
public:
    static constexpr float width = 294;

    InventoryPanel(Play& play, Errands& errands);
    /// Closes a container that is gone or out of reach.
    void update();
    /// Where `draw` would put its top, if it is open. In a low area it gives up rows of items, to
    /// leave room above it.
    std::optional<float> top_in(const Rect& area) const;
    /// At the bottom right of `area`, with the container to its left.
    void draw(const Rect& area);
    /// The prototype of the carried item under the pointer, or empty.
    const std::string& hovered() const { return hovered_; }

private:
    struct Stored {
        Id item = 0;
        std::string proto;
        std::int64_t count = 0;
    };

    void take_pages(std::span<const Value> pages);
    void draw_inventory(const Rect& box);
    void draw_slots(Rect& rest);
    void draw_item(std::string_view name, const MirroredEntity* item, const Rect& box);
    void draw_selected(Rect rest);
    void draw_container(const Rect& box);
    void draw_stored(const Stored& stack, std::string_view name, const Rect& box);

    Play& play_;
    Errands& errands_;
    Id selected_ = 0;
    std::string hovered_;
    std::vector<Stored> stored_;
    /// The container that `stored_` is of.
    Id listed_ = 0;
    Feed feed_;
};

}  // namespace strake::game::ui
