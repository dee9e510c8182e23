// The stages at which scripts draw, and `draw`. Scripts measure everything in the widgets' units.
#pragma once

#include <cstddef>
#include <optional>

#include "game/scripts/events.hpp"
#include "game/ui/widgets.hpp"
#include "game/view/map_view.hpp"

namespace strake::game::scripts {

class Drawing {
public:
    explicit Drawing(Runtime& runtime) : runtime_(runtime) {}
    static void add_globals(duk_context* context);

    /// With the canvas in the window's points.
    void draw_on_map(DrawStage stage);
    /// These two within `Widgets::frame`.
    void draw_interface(Rect free);
    void draw_overlay();

    /// For one more thing to be drawn. Throws Mistake outside a stage, and when it has had its
    /// fill.
    Canvas& canvas(const Text& text = {});
    /// Likewise, and on the map.
    Widgets& widgets(const Text& text = {});

private:
    void at_stage(Event stage, const std::function<void(Callback)>& draw);

    Runtime& runtime_;
    std::optional<Event> stage_;
    /// By the running subscriber: shapes, widgets and letters.
    std::size_t drawn_ = 0;
};

}  // namespace strake::game::scripts
