#include "game/app/backdrop.hpp"

#include <cmath>

namespace strake::game {
namespace {

/// For a game that has no picture: a night sky over the planks of a hull.
void draw_hull(Canvas& canvas, const Rect& screen) {
    constexpr int planks = 6;
    constexpr int pieces = 32;
    canvas.gradient(screen, Color::rgb(0x0b1020), Color::rgb(0x27405c));
    for (int plank = 0; plank < planks; ++plank) {
        const float depth = static_cast<float>(plank) / planks;
        const auto edge = [&](int piece, float down) {
            const float across = static_cast<float>(piece) / pieces;
            const float sheer = std::pow((2 * across) - 1, 2.0F) * 0.14F;
            return Vec{screen.width * across,
                       screen.height * (0.74F + ((depth + down / planks) * 0.42F) - sheer)};
        };
        const Color lit = Color::rgb(0x5c4129).mixed(Color::rgb(0x1d150f), depth);
        const Color shaded = lit.mixed({0, 0, 0}, 0.45F);
        for (int piece = 0; piece < pieces; ++piece) {
            const Vertex top_left{edge(piece, 0), lit};
            const Vertex bottom_right{edge(piece + 1, 1), shaded};
            canvas.triangles(std::array{top_left, Vertex{edge(piece + 1, 0), lit}, bottom_right,
                                        top_left, bottom_right, Vertex{edge(piece, 1), shaded}});
        }
    }
}

}  // namespace

Text title_of(Art& art) {
    const std::string& title = art.login().title;
    return art.language().text("login.title", title.empty() ? "Strake" : title);
}

Rect draw_backdrop(Widgets& widgets) {
    Art& art = widgets.art();
    Canvas& canvas = widgets.canvas();
    Rect rest = widgets.screen();
    if (art.login().picture.empty()) {
        draw_hull(canvas, rest);
    } else {
        const Sprite picture = art.sprites().image(art.login().picture);
        const float scale = std::max(rest.width / picture.size.x, rest.height / picture.size.y);
        canvas.stretch(picture, centred(rest, picture.size * scale));
    }

    cut_top(rest, (rest.height - 500) * 0.3F);
    const Rect line = cut_top(rest, 64);
    const TextStyle style{.size = 50, .color = theme::ink, .bold = true, .align = Align::centre};
    const Text title = title_of(art);
    canvas.text_in(title.plain(), line.moved({0, 3}), theme::tinted(style, {0, 0, 0, 130}));
    widgets.label(line, title, style);
    widgets.label(cut_top(rest, 24, 22), art.language().text("login.tagline", art.login().tagline),
                  theme::rimmed({.size = 16, .color = theme::ink, .align = Align::centre}));
    return rest;
}

}  // namespace strake::game
