#include "map.hpp"

#include <algorithm>

#include <strake/internal/command_line.hpp>

#include "map_picture.hpp"
#include "screen.hpp"

namespace strake::ctl {
namespace {

constexpr std::chrono::milliseconds map_interval{250};
/// What `world.map` gives at most.
constexpr std::int64_t max_window_side = 256;
/// A picture that is only printed may scroll.
constexpr std::size_t fewest_printed_lines = 72;

class MapWindow {
public:
    MapWindow(Shell& shell, View args) : shell_(shell), args_(args) {
        args_.set("map", args_.erase("target"));
        args_.erase("follow");
    }

    View picture() const { return picture_; }

    /// How many cells fit depends on the geometry, which only the answer tells.
    void fetch(const Canvas& canvas) {
        const Extent asked = cells_that_fit(geometry_, canvas);
        fetch(asked);
        const Extent fitting = cells_that_fit(geometry_, canvas);
        if (fitting != asked && canvas.columns != Canvas::endless) fetch(fitting);
    }

    bool pan(char key) {
        if (key == 'c') args_.erase("at");
        if (std::string_view{"hjkl"}.find(key) == std::string::npos) return key == 'c';
        const auto moved = [&](std::string_view corner, std::size_t cells, std::string_view side,
                               std::string_view keys) {
            const auto size = static_cast<std::int64_t>(cells);
            std::int64_t centre = picture_[corner].as_int() + (size / 2);
            if (key == keys[0]) centre -= (size / 4) + 1;
            if (key == keys[1]) centre += (size / 4) + 1;
            return std::clamp<std::int64_t>(centre, 0, picture_[side].as_int() - 1);
        };
        const View rows = picture_["rows"];
        args_.set("at", Value::list({moved("left", rows.at(0).size(), "width", "hl"),
                                     moved("top", rows.size(), "height", "kj")}));
        return true;
    }

private:
    void fetch(Extent extent) {
        Value args = args_;
        if (args["width"].is_nil()) args.set("width", std::min(extent.width, max_window_side));
        if (args["height"].is_nil()) args.set("height", std::min(extent.height, max_window_side));
        picture_ =
            picture_.is_nil() ? shell_.call("world.map", args) : shell_.peek("world.map", args);
        geometry_ = picture_["geometry"].as_text();
    }

    Shell& shell_;
    Value args_;
    Value picture_;
    std::string geometry_ = "square";
};

}  // namespace

void show_map(Shell& shell, View args) {
    MapWindow window{shell, args};
    if (args["follow"] != true) {
        Canvas canvas = Terminal::canvas();
        canvas.rows = std::max(canvas.rows, fewest_printed_lines);
        window.fetch(canvas);
        shell.show(window.picture(), draw_map(window.picture(), canvas));
        return;
    }
    if (!can_show_live(shell)) refuse(bad_usage, "following a map takes a terminal, and no --json");
    show_live(shell,
              {.interval = map_interval,
               .refresh = [&] { window.fetch(Terminal::canvas()); },
               .draw = [&](const Canvas& canvas) { return draw_map(window.picture(), canvas); },
               .keys = "arrows move  c centres",
               .press = [&](char key) { return window.pan(key); }});
}

}  // namespace strake::ctl
