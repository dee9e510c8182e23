// An immediate-mode toolkit on the art's canvas. Link game_widgets.
//
//     for (const InputEvent& event : frontend.poll()) widgets.handle(event);
//     widgets.frame(now, [&] {
//         Rect rest = widgets.panel(centred(widgets.screen(), {320, 110}));
//         widgets.field("login.name", cut_top(rest, theme::control, theme::gap), name);
//         if (widgets.button("login.go", cut_top(rest, theme::control), "Log in")) log_in(name);
//     });
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/art/art.hpp"
#include "game/frontend/input.hpp"
#include "game/ui/layout.hpp"
#include "game/ui/theme.hpp"

namespace strake::game {

/// What the pointer does to a widget in this frame.
struct Touch {
    bool hovered = false;
    bool held = false;
    bool clicked = false;
    /// A second click soon after the first. `clicked` is set too.
    bool double_clicked = false;
    bool right_clicked = false;
};

struct ButtonOptions {
    /// The one that a screen is there for.
    bool primary = false;
    bool enabled = true;
    /// Lit, as a tab or a switch that is on.
    bool selected = false;
    Text tooltip{};
};

struct FieldOptions {
    /// Shown while it is empty.
    Text placeholder{};
    /// Drawn as dots.
    bool secret = false;
    std::size_t max_bytes = 256;
};

struct FieldResult {
    bool changed = false;
    /// By Enter. It keeps the focus.
    bool submitted = false;
};

/// A widget has a name, unique on the screen, by which it is known from frame to frame. Input goes
/// to what the last frame drew, the latest drawn first, and is reported in the next frame.
///
/// Within `frame`, lengths are in units, `scale` points each; the screen has at least 800 by 600.
class Widgets {
public:
    /// Both outlive it.
    Widgets(Art& art, Frontend& frontend) : art_(art), frontend_(frontend) {}

    /// True if a widget took it: the pointer on a panel, or a key while a field has the focus. Tab
    /// goes from field to field, and Escape leaves them.
    bool handle(const InputEvent& event);
    /// Within a frame of the canvas, once: calls `body` with the canvas in units, and then draws
    /// the tooltip. `now` is any steady time.
    void frame(Millis now, const std::function<void()>& body);

    Art& art() { return art_; }
    Canvas& canvas() { return art_.canvas(); }
    /// It follows the size of the window.
    float scale() const;
    Rect screen() const;
    /// In units. Absent until the pointer has been seen.
    std::optional<Vec> pointer() const;
    Millis now() const { return now_; }

    /// It keeps the pointer from what is under it. Returns the room inside its padding.
    Rect panel(const Rect& box);
    /// A panel with a title and the button `NAME.close`. Nothing once that has been clicked.
    std::optional<Rect> window(std::string_view name, const Rect& box, const Text& title);
    /// On one line, in the middle of the box's height, and cut short to its width.
    void label(const Rect& box, const Text& text, const TextStyle& style = theme::body);
    /// Wrapped to the width of `rest`, and cut off its top along with `gap`.
    void paragraph(Rect& rest, const Text& text, const TextStyle& style = theme::body,
                   float gap = theme::gap);
    /// True if it was clicked.
    bool button(std::string_view name, const Rect& box, const Text& text,
                const ButtonOptions& options = {});
    /// One line of UTF-8, which is never read for tags.
    FieldResult field(std::string_view name, const Rect& box, std::string& text,
                      const FieldOptions& options = {});
    /// `share` is from 0 to 1.
    void bar(const Rect& box, float share, Color color = theme::accent, const Text& text = {});
    /// A sunken square, as for an item's icon.
    Touch slot(std::string_view name, const Rect& box, bool selected = false);
    /// The background of a row of a list, which is lit when hovered or selected.
    Touch row(std::string_view name, const Rect& box, bool selected = false);
    /// Calls `each` for the rows that show.
    void list(std::string_view name, const Rect& box, std::size_t count, float row_height,
              const std::function<void(std::size_t index, const Rect& row)>& each);
    /// `body` draws downwards from the top of the room that it is given, and returns the y at which
    /// it ended. What does not fit is reached by the wheel or a scroll bar.
    void scrolled(std::string_view name, const Rect& box,
                  const std::function<float(Rect room)>& body);
    /// Makes what is `scrolled` under that name show its end.
    void scroll_to_end(std::string_view name);
    /// Draws nothing: for a widget of the caller's own.
    Touch touch(std::string_view name, const Rect& box);
    /// Shown beside the pointer in this frame, over all else. Call it while something is hovered.
    void tooltip(Text title, Text detail = {});

    /// Gives a field the keyboard, with the caret at its end, or with "" takes it away. One that a
    /// frame omits loses it.
    void focus(std::string_view name);
    const std::string& focused() const { return focus_; }

    /// What shows of a widget in the last frame, in the window's points.
    std::optional<Rect> find(std::string_view name) const;
    /// Of the last frame's widgets, in the order of their drawing.
    std::vector<std::string> names() const;
    /// Whether a widget or a panel is at a point of the window.
    bool covers(Vec point) const { return region_at(point) != nullptr; }
    /// The texts that the last frame's widgets showed, a line each, for automation.
    const std::string& transcript() const { return transcript_; }

private:
    enum class Role : std::uint8_t { plain, field, scroller };
    struct Region {
        std::string name;
        /// In points.
        Rect box;
        Role role = Role::plain;
    };
    struct Click {
        std::string name;
        Button button = Button::left;
        bool twice = false;
    };
    struct Scroll {
        float offset = 0;
        float height = 0;
        bool to_end = false;
        /// Where the thumb was taken hold of, from its top.
        std::optional<float> grip{};
    };
    struct Keystroke {
        std::string field;
        InputEvent event;
    };

    const Region* region_at(Vec point) const;
    void add_region(std::string_view name, const Rect& box, Role role);
    bool press(const InputEvent& event);
    bool release(const InputEvent& event);
    bool turn_wheel(const InputEvent& event);
    bool type(const InputEvent& event);
    void apply(const InputEvent& event, std::string& text, std::size_t max_bytes);
    void focus_next(bool backwards);
    FieldResult edit(std::string_view name, std::string& text, const FieldOptions& options);
    void scroll_bar(std::string_view name, const Rect& track, Scroll& scroll);
    void draw_tooltip();
    void record(const Text& text);

    Art& art_;
    Frontend& frontend_;
    Millis now_{0};
    std::optional<Vec> pointer_;
    std::vector<Region> regions_;
    std::vector<Region> coming_;
    /// In points.
    std::optional<Rect> clip_;
    std::string hovered_;
    Millis hovered_since_{0};
    std::optional<Click> pressed_;
    std::vector<Click> clicks_;
    std::string last_clicked_;
    Millis last_click_{0};
    std::string focus_;
    /// Whether the field has been drawn, or given the focus, since the last frame ended.
    bool focus_seen_ = false;
    /// A byte offset in the text of the field `caret_of_`.
    std::size_t caret_ = 0;
    std::string caret_of_;
    Millis last_edit_{0};
    std::vector<Keystroke> keystrokes_;
    std::map<std::string, Scroll, std::less<>> scrolls_;
    Text tip_title_;
    Text tip_detail_;
    std::string transcript_;
    std::string coming_transcript_;
};

}  // namespace strake::game
