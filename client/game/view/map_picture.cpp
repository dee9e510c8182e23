#include "game/view/map_picture.hpp"

#include <cmath>

namespace strake::game {
namespace {

struct Sweep {
    const MapPicture& picture;
    const Rect& window;
    const MapPicture::Hidden& hidden;
    Millis now;
    const MapPicture::Visit& visit;

    void tile(const MapPicture::Layer& layer, Cell cell) const {
        const std::size_t index = picture.cells.index_of(cell);
        if (layer.cells[index] == 0) return;
        const MapPicture::Tile& found = picture.tiles[layer.cells[index]];
        // Tiled puts tiles on halves of a pixel at the finest; the rest is an error of rounding.
        const Vec centre = picture.projection.centre(cell);
        const Vec at = Vec{std::round(centre.x * 8), std::round(centre.y * 8)} / 8 + layer.shift;
        if (!window.overlaps(found.bounds.moved(at)) ||
            hidden.contains(layer.first_id + static_cast<std::int64_t>(index))) {
            return;
        }
        Stamp stamp = found.at(now);
        stamp.move(at);
        stamp.tint = layer.tint;
        visit(stamp, at.y);
    }

    void tiles(const MapPicture::Layer& layer) const {
        const Rect spread = layer.spread.moved(layer.shift);
        const Rect centres{window.x - spread.right(), window.y - spread.bottom(),
                           window.width + spread.width, window.height + spread.height};
        const CellRange range = picture.projection.cells_in(centres).within(picture.cells);
        // Where columns are staggered, the higher half of a row lies behind the lower.
        const Geometry geometry = picture.projection.geometry();
        const std::int32_t halves =
            geometry == Geometry::hex_x_odd || geometry == Geometry::hex_x_even ? 2 : 1;
        const std::int32_t higher = geometry == Geometry::hex_x_even ? 1 : 0;
        for (std::int32_t y = range.first.y; y <= range.last.y; ++y) {
            for (std::int32_t half = 0; half < halves; ++half) {
                const std::int32_t start =
                    range.first.x + ((range.first.x + higher + half) % halves);
                for (std::int32_t x = start; x <= range.last.x; x += halves) tile(layer, {x, y});
            }
        }
    }

    void image(const MapPicture::Layer& layer) const {
        constexpr float most_copies = 128;
        const Vec size = layer.image->size;
        const auto first = [](bool repeats, float from, float side) {
            return repeats ? std::floor(from / side) * side : 0;
        };
        const auto copies = [&](bool repeats, float extent, float side) {
            return repeats ? static_cast<int>(std::min(extent / side, most_copies)) + 2 : 1;
        };
        const Vec from = window.corner() - layer.shift;
        const Vec corner = layer.shift + Vec{first(layer.repeats_x, from.x, size.x),
                                             first(layer.repeats_y, from.y, size.y)};
        CellRange::of_size(copies(layer.repeats_x, window.width, size.x),
                           copies(layer.repeats_y, window.height, size.y))
            .each([&](Cell copy) {
                const Rect box = Rect::at(corner + Vec{size.x * static_cast<float>(copy.x),
                                                       size.y * static_cast<float>(copy.y)},
                                          size);
                Stamp stamp = Stamp::upright(*layer.image, box);
                stamp.tint = layer.tint;
                if (window.overlaps(box)) visit(stamp, box.bottom());
            });
    }
};

}  // namespace

Stamp MapPicture::Tile::at(Millis now) const {
    Stamp shown = stamp;
    if (frames.empty()) return shown;
    const Millis into = std::chrono::abs(now) % frames.back().end;
    shown.sprite = std::ranges::upper_bound(frames, into, {}, &Frame::end)->sprite;
    return shown;
}

void MapPicture::each(Depth depth, const Rect& window, const Hidden& hidden, Millis now,
                      const Visit& visit) const {
    const Sweep sweep{*this, window, hidden, now, visit};
    for (const Layer& layer : layers) {
        if (layer.depth != depth) continue;
        if (layer.image) sweep.image(layer);
        if (!layer.cells.empty()) sweep.tiles(layer);
        for (const Object& object : layer.objects) {
            if (window.overlaps(object.tile.bounds) && !hidden.contains(object.id)) {
                visit(object.tile.at(now), object.foot);
            }
        }
    }
}

void MapPicture::add_lamps(const Rect& window, const Hidden& hidden,
                           std::vector<Lamp>& lamps) const {
    const CellRange range =
        projection.cells_in(window).grown(static_cast<std::int32_t>(max_light_radius));
    const auto row_of = [](const Light& light) { return light.lamp.at.y; };
    const double last = centre_of(projection.geometry(), range.last).y;
    auto light = std::ranges::lower_bound(lights, centre_of(projection.geometry(), range.first).y,
                                          {}, row_of);
    for (; light != lights.end() && row_of(*light) <= last; ++light) {
        if (!hidden.contains(light->id)) lamps.push_back(light->lamp);
    }
}

}  // namespace strake::game
