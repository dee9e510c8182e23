#include "game/ui/catalogue.hpp"

namespace strake::game::ui {

Rect cut_list(Play& play, Rect& rest) {
    const Rect list = cut_left(rest, rest.width * 0.43F, 21);
    play.canvas().rect({list.right() + 8, list.y, 1, list.height}, theme::edge.faded(0.6F));
    return list;
}

Touch draw_entry(Play& play, std::string_view name, Rect row, bool selected, std::string_view icon,
                 const Text& title, const Text& note) {
    row.height -= 2;
    const Touch touched = play.widgets.row(name, row, selected);
    Rect rest = row.inset(3);
    cut_left(rest, 3);
    if (play.widgets.art().looks().has(icon)) play.icon(icon, cut_left(rest, 30, 6));
    play.widgets.label(cut_top(rest, 18), title, {.size = 13, .color = theme::ink});
    play.widgets.label(rest, note, {.size = 11, .color = theme::muted});
    return touched;
}

void draw_entry_heading(Play& play, Rect& rest, std::string_view icon, const Text& title,
                        const Text& note) {
    Rect top = cut_top(rest, 52, theme::gap);
    if (play.widgets.art().looks().has(icon)) {
        const Rect frame = cut_left(top, 52, 10);
        play.widgets.slot("", frame);
        play.icon(icon, frame);
    }
    cut_top(top, 5);
    play.widgets.label(cut_top(top, 22), title, {.size = 15, .color = theme::ink, .bold = true});
    play.widgets.label(cut_top(top, 20), note, theme::small);
}

void draw_section(Play& play, Rect& rest, std::string_view key) {
    cut_top(rest, 4);
    play.widgets.label(cut_top(rest, 16, 3), play.text(key),
                       {.size = 11, .color = theme::accent, .bold = true});
}

void draw_need(Play& play, Rect& rest, bool met, const Text& what) {
    const Vec mark = rest.corner() + Vec{6, 8};
    const auto stroke = [&](Vec from, Vec to) {
        play.canvas().line(mark + from, mark + to, met ? theme::good : theme::bad, 1.8F);
    };
    if (met) {
        stroke({-4, 0}, {-1, 4});
        stroke({-1, 4}, {5, -4});
    } else {
        stroke({-3.5F, -3.5F}, {3.5F, 3.5F});
        stroke({3.5F, -3.5F}, {-3.5F, 3.5F});
    }
    Rect words = rest;
    cut_left(words, 18);
    play.widgets.paragraph(words, what, {.size = 13, .color = met ? theme::ink : theme::bad}, 5);
    cut_top(rest, words.y - rest.y);
}

}  // namespace strake::game::ui
