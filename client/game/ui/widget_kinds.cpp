// How panels, buttons, bars, lists and tooltips look.
#include <algorithm>
#include <cmath>
#include <utility>

#include <strake/text.hpp>

#include "game/ui/widgets.hpp"

namespace strake::game {
namespace {

constexpr float title_height = 40;
constexpr float scroll_bar_width = 6;
constexpr float tooltip_width = 260;
constexpr Millis tooltip_delay{250};
constexpr Color highlight = Color::rgb(0xffffff);

PanelStyle button_look(const ButtonOptions& options, const Touch& touch) {
    if (!options.enabled) {
        return {.fill = theme::surface, .radius = 5, .border = theme::edge.faded(0.5F)};
    }
    Color fill = options.primary ? theme::accent : theme::raised;
    if (options.selected) fill = fill.mixed(theme::accent, 0.25F);
    if (touch.hovered) fill = fill.mixed(touch.held ? theme::well : highlight, 0.14F);
    return {.fill = fill,
            .fill_bottom = fill.mixed(theme::well, 0.22F),
            .radius = 5,
            .border = options.selected ? theme::accent : fill.mixed(highlight, 0.14F)};
}

}  // namespace

Rect Widgets::panel(const Rect& box) {
    add_region("", box, Role::plain);
    canvas().panel(box, {.fill = theme::surface,
                         .fill_bottom = theme::surface_low,
                         .radius = 8,
                         .border = theme::edge,
                         .shadow = 12});
    return box.inset(theme::padding);
}

std::optional<Rect> Widgets::window(std::string_view name, const Rect& box, const Text& title) {
    Rect rest = panel(box);
    add_region(name, box, Role::plain);
    Rect top{rest.x, box.y, rest.width, title_height};
    canvas().gradient_across({top.x, top.bottom(), top.width, 1}, theme::accent.faded(0.7F),
                             theme::edge.faded(0.4F));
    const Rect cross = centred(cut_right(top, 16, theme::gap), {26, 26});
    label(top, title, theme::heading);

    const Touch close = touch(cat(name, ".close"), cross);
    if (close.hovered) canvas().panel(cross, {.fill = theme::raised, .radius = 5});
    const Rect arms = cross.inset(8);
    const Color color = close.hovered ? theme::ink : theme::muted;
    canvas().line(arms.corner(), {arms.right(), arms.bottom()}, color, 1.6F);
    canvas().line({arms.right(), arms.y}, {arms.x, arms.bottom()}, color, 1.6F);
    if (close.clicked) return std::nullopt;
    cut_top(rest, title_height - 2);
    return rest;
}

void Widgets::label(const Rect& box, const Text& text, const TextStyle& style) {
    TextStyle cut = style;
    cut.clip = std::max(box.width, 1.0F);
    canvas().text_in(text, box, cut);
    record(text);
}

void Widgets::paragraph(Rect& rest, const Text& text, const TextStyle& style, float gap) {
    Vec at = rest.corner();
    if (style.align == Align::centre) at.x = rest.centre().x;
    if (style.align == Align::right) at.x = rest.right();
    cut_top(rest, canvas().text(text, at, theme::wrapped(style, rest.width)).y, gap);
    record(text);
}

bool Widgets::button(std::string_view name, const Rect& box, const Text& text,
                     const ButtonOptions& options) {
    const Touch touched = touch(name, box);
    canvas().panel(box, button_look(options, touched));
    TextStyle style = theme::aligned(theme::body, Align::centre);
    if (box.height < theme::control) style.size = 13;
    style.bold = options.primary;
    if (options.primary) style.color = Color::rgb(0x241a08);
    if (!options.enabled) style.color = theme::muted.faded(0.7F);
    label(box.inset(4), text, style);
    if (touched.hovered && !options.tooltip.empty()) tooltip(text, options.tooltip);
    return touched.clicked && options.enabled;
}

void Widgets::bar(const Rect& box, float share, Color color, const Text& text) {
    const float radius = std::min(box.height / 2, 4.0F);
    canvas().panel(box, {.fill = theme::well, .radius = radius, .border = theme::edge.faded(0.6F)});
    Rect filled = box.inset(1);
    filled.width *= share > 0 ? std::min(share, 1.0F) : 0;
    if (filled.width >= 1) {
        canvas().panel(filled, {.fill = color.mixed(highlight, 0.1F),
                                .fill_bottom = color.mixed(theme::well, 0.3F),
                                .radius = radius - 1});
    }
    if (text.empty()) return;
    const TextStyle style{.size = std::clamp(box.height - 5, 10.0F, 13.0F),
                          .color = theme::ink,
                          .align = Align::centre};
    label(box, text, theme::rimmed(style));
}

Touch Widgets::slot(std::string_view name, const Rect& box, bool selected) {
    const Touch touched = touch(name, box);
    const Color rim = touched.hovered ? theme::muted : theme::edge.faded(0.7F);
    canvas().panel(box, {.fill = theme::well,
                         .fill_bottom = theme::well.mixed(selected ? theme::accent : theme::raised,
                                                          touched.hovered ? 0.4F : 0.22F),
                         .radius = 5,
                         .border = selected ? theme::accent : rim});
    return touched;
}

Touch Widgets::row(std::string_view name, const Rect& box, bool selected) {
    const Touch touched = touch(name, box);
    if (selected) {
        canvas().panel(
            box,
            {.fill = theme::accent.faded(0.14F), .radius = 5, .border = theme::accent.faded(0.6F)});
    } else if (touched.hovered) {
        canvas().panel(box, {.fill = highlight.faded(0.08F), .radius = 5});
    }
    return touched;
}

void Widgets::list(std::string_view name, const Rect& box, std::size_t count, float row_height,
                   const std::function<void(std::size_t, const Rect&)>& each) {
    scrolled(name, box, [&](Rect room) {
        for (std::size_t index = 0; index < count; ++index) {
            const Rect line = cut_top(room, row_height);
            if (line.overlaps(box)) each(index, line);
        }
        return room.y;
    });
}

void Widgets::scrolled(std::string_view name, const Rect& box,
                       const std::function<float(Rect)>& body) {
    add_region(name, box, Role::scroller);
    Scroll& scroll = scrolls_[std::string{name}];
    const float hidden = std::max(scroll.height - box.height, 0.0F);
    scroll.offset = scroll.to_end ? hidden : std::clamp(scroll.offset, 0.0F, hidden);
    Rect room = box;
    if (hidden > 0) scroll_bar(name, cut_right(room, scroll_bar_width, 4), scroll);
    room.y -= std::round(scroll.offset);

    const Rect shown = canvas().transform().apply(box);
    const std::optional<Rect> outer =
        std::exchange(clip_, clip_.value_or(shown).intersection(shown));
    const auto scope = canvas().clipped(box);
    const float before = std::exchange(scroll.height, body(room) - room.y);
    // The end is known only once the height has stopped changing.
    if (std::abs(before - scroll.height) < 1) scroll.to_end = false;
    clip_ = outer;
}

void Widgets::scroll_to_end(std::string_view name) {
    scrolls_[std::string{name}].to_end = true;
}

void Widgets::scroll_bar(std::string_view name, const Rect& track, Scroll& scroll) {
    const float hidden = scroll.height - track.height;
    const float length = std::max(track.height * track.height / scroll.height, 24.0F);
    const float travel = std::max(track.height - length, 1.0F);
    const Touch touched = touch(cat(name, ".bar"), track.inset(-3));
    if (touched.held && pointer_) {
        const float y = canvas().transform().undo(*pointer_).y - track.y;
        const float on_thumb = y - (travel * scroll.offset / hidden);
        if (!scroll.grip) scroll.grip = on_thumb >= 0 && on_thumb <= length ? on_thumb : length / 2;
        scroll.offset = std::clamp((y - *scroll.grip) / travel, 0.0F, 1.0F) * hidden;
    } else {
        scroll.grip.reset();
    }
    canvas().panel(track, {.fill = theme::well, .radius = 3});
    canvas().panel(
        {track.x, track.y + (travel * scroll.offset / hidden), track.width, length},
        {.fill = touched.hovered || touched.held ? theme::muted : theme::edge, .radius = 3});
}

void Widgets::draw_tooltip() {
    if (tip_title_.empty() || !pointer_ || pressed_) return;
    if (!hovered_.empty() && now_ - hovered_since_ < tooltip_delay) return;
    const TextStyle title =
        theme::wrapped({.size = 13, .color = theme::ink, .bold = true}, tooltip_width);
    const TextStyle detail = theme::wrapped(theme::small, tooltip_width);
    const Vec top = canvas().measure(tip_title_, title);
    const Vec low = tip_detail_.empty() ? Vec{} : canvas().measure(tip_detail_, detail) + Vec{0, 3};
    const Vec margin{10, 7};
    const Vec at = *pointer();
    Rect box = Rect::at(at + Vec{16, 20}, Vec{std::max(top.x, low.x), top.y + low.y} + margin * 2);
    if (box.bottom() > screen().bottom() - 4) box.y = at.y - box.height - 12;
    box = kept_in(box, screen().inset(4));
    canvas().panel(box, {.fill = theme::well, .border = theme::edge, .shadow = 8});
    canvas().text(tip_title_, box.corner() + margin, title);
    canvas().text(tip_detail_, box.corner() + margin + Vec{0, top.y + 3}, detail);
    record(tip_title_);
    record(tip_detail_);
}

}  // namespace strake::game
