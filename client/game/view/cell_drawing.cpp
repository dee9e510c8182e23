#include "game/view/cell_drawing.hpp"

namespace strake::game {
namespace {

void fill_cell(Canvas& canvas, const Projection& projection, Cell cell, float share, Color top,
               Color bottom) {
    const Outline outline = projection.outline(cell);
    const Rect box = bounds_round(outline.corners());
    const auto corner = [&](std::size_t index) {
        const Vec at = outline.points[index];
        return Vertex{share < 1 ? box.centre() + (at - box.centre()) * share : at,
                      top.mixed(bottom, (at.y - box.y) / box.height)};
    };
    for (std::size_t index = 2; index < outline.count; ++index) {
        canvas.triangles(std::array{corner(0), corner(index - 1), corner(index)});
    }
}

/// Whether cells are large enough on the screen for lines between them.
bool has_room_for_lines(const Canvas& canvas, const Projection& projection) {
    return projection.step() * canvas.transform().scale >= 16;
}

}  // namespace

void draw_cell_outline(Canvas& canvas, const Projection& projection, Cell cell, Color color,
                       float width) {
    const Outline outline = projection.outline(cell);
    for (std::size_t index = 0; index < outline.count; ++index) {
        canvas.line(outline.points[index], outline.points[(index + 1) % outline.count], color,
                    width / canvas.transform().scale);
    }
}

void draw_plain_cells(Canvas& canvas, const Projection& projection, const Ground& ground,
                      const CellRange& cells) {
    constexpr Color dark{0, 0, 0};
    const bool with_lines = has_room_for_lines(canvas, projection);
    cells.each([&](Cell cell) {
        const std::uint8_t flags = ground.static_flags(cell);
        Color color = Color::rgb(0x7d9468);
        if ((flags & closed_to_walking) != 0) color = Color::rgb(0x46627e);
        if ((flags & closed_to_sight) != 0) color = Color::rgb(0x5c5654);
        color = color.mixed(dark, static_cast<float>(((cell.x * 7) + (cell.y * 13)) % 5) / 90);
        const Color joint = with_lines ? color.mixed(dark, flags == 0 ? 0.08F : 0.3F) : color;
        fill_cell(canvas, projection, cell, 1, joint, joint);
        if (!with_lines) return;
        fill_cell(canvas, projection, cell, 0.94F, flags == 0 ? color : color.mixed({}, 0.12F),
                  color);
    });
}

void draw_debug_cells(Canvas& canvas, const Projection& projection, const Ground& ground,
                      const CellRange& cells) {
    const bool with_lines = has_room_for_lines(canvas, projection);
    cells.each([&](Cell cell) {
        const auto mark = [&](std::uint8_t flag, float share, Color color) {
            if ((ground.flags(cell) & flag) == 0) return;
            fill_cell(canvas, projection, cell, share, color, color);
        };
        mark(closed_to_walking, 1, Color::rgb(0xff2820, 84));
        mark(closed_to_shots, 0.4F, Color::rgb(0xffd820, 170));
        mark(closed_to_sight, 0.22F, Color::rgb(0x2060ff));
        if (!with_lines) return;
        // Its neighbours draw the other half.
        const Outline outline = projection.outline(cell);
        for (std::size_t index = 0; index < outline.count / 2; ++index) {
            canvas.line(outline.points[index], outline.points[index + 1], Color{}.faded(0.25F),
                        1 / canvas.transform().scale);
        }
    });
}

void draw_debug_walk(Canvas& canvas, const Projection& projection, const WalkPlan& plan,
                     Color color, Millis now) {
    const float point = 1 / canvas.transform().scale;
    Vec from = projection.centre(plan.origin);
    for (WalkCursor cursor{plan}; !cursor.at_end();) {
        cursor = cursor.next();
        const Vec to = projection.centre(cursor.cell());
        if (cursor.time() >= now) canvas.line(from, to, color, 2 * point);
        from = to;
    }
    canvas.ellipse(from, Vec{4, 4} * point, color);
}

}  // namespace strake::game
