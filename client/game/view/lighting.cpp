#include "game/view/lighting.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace strake::game {
namespace {

/// A weighted mean of colours.
struct Mixture {
    float r = 0;
    float g = 0;
    float b = 0;
    float weight = 0;

    void add(Color color, float share) {
        r += share * static_cast<float>(color.r);
        g += share * static_cast<float>(color.g);
        b += share * static_cast<float>(color.b);
        weight += share;
    }
    Color mean() const {
        if (weight <= 0) return {0, 0, 0};
        const auto channel = [&](float sum) {
            return static_cast<std::uint8_t>(std::min((sum / weight) + 0.25F, 255.0F));
        };
        return {channel(r), channel(g), channel(b)};
    }
};

/// What the lamps cast on one cell. The strongest has the most say in its hue.
struct Lamplight {
    Mixture hue;
    float amount = 0;

    void add(Color color, float share) {
        hue.add(color, share * share);
        amount += share;
    }
    /// At full brightness, or two lamps of opposite colours would give grey.
    Color color() const {
        Mixture brightest = hue;
        brightest.weight = std::max({hue.r, hue.g, hue.b}) / 255;
        return brightest.mean();
    }
};

/// It changes in steps, so that a still scene is not lit anew in every frame.
float strength_of(const Lamp& lamp, Millis now) {
    constexpr Millis flicker_step{70};
    if (lamp.glow.flicker <= 0) return 1;
    const auto turn = static_cast<double>((now / flicker_step) + (lamp.key % 1000 * 37));
    const double wave = std::sin(turn * 0.9) + std::sin(turn * 0.37) + std::sin(turn * 2.3);
    return 1 - (lamp.glow.flicker * static_cast<float>((wave + 3) / 6));
}

float squared_distance(Point from, Point to) {
    return static_cast<float>(((to.x - from.x) * (to.x - from.x)) +
                              ((to.y - from.y) * (to.y - from.y)));
}

}  // namespace

Color sky_color(double daylight) {
    // From a moonless night, through moonlight and dusk, to noon.
    constexpr std::array stops{Color::rgb(0x262c4a), Color::rgb(0x485488), Color::rgb(0x837397),
                               Color::rgb(0xcc9c90), Color::rgb(0xf2d2b4), Color::rgb(0xffffff)};
    const double place = (daylight > 0 ? std::min(daylight, 1.0) : 0) * (stops.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return stops[before].mixed(stops[before + 1],
                               static_cast<float>(place - static_cast<double>(before)));
}

void Lighting::update(const Ground& ground, const Conditions& conditions,
                      std::span<const Lamp> lamps, Millis now) {
    const bool differs = std::exchange(conditions_, conditions) != conditions;
    if (!follow(ground, darkness() > 0 ? lamps : std::span<const Lamp>{}, now) && !differs) return;
    ++passes_;
    shine();
    build_mesh(ground);
}

bool Lighting::follow(const Ground& ground, std::span<const Lamp> lamps, Millis now) {
    bool changed = false;
    for (auto& entry : lamps_) entry.second.present = false;
    for (Lamp lamp : lamps) {
        lamp.glow.radius = std::min(lamp.glow.radius, max_light_radius);
        const Reach::Origin origin{cell_at(ground.geometry(), lamp.at),
                                   static_cast<std::int32_t>(lamp.glow.radius * 1.16F) + 2,
                                   conditions_.walls};
        if (!conditions_.cells.grown(origin.radius).contains(origin.cell)) continue;
        Shining& one = lamps_[lamp.key];
        const float strength = strength_of(lamp, now);
        const bool shifted = one.reach.update(ground, origin, now);
        changed = changed || shifted || strength != one.strength || lamp.at != one.lamp.at ||
                  lamp.glow.color != one.lamp.glow.color ||
                  lamp.glow.radius != one.lamp.glow.radius;
        one.lamp = lamp;
        one.strength = strength;
        one.present = true;
    }
    const auto gone =
        std::erase_if(lamps_, [](const auto& entry) { return !entry.second.present; });
    return changed || gone > 0;
}

float Lighting::darkness() const {
    const Color ambient = conditions_.ambient;
    const float level = static_cast<float>(ambient.r + ambient.g + ambient.b) / (3 * 255);
    return 1 - (level * level);
}

float Lighting::fog_at(Cell cell) const {
    const Fog* fog = conditions_.fog;
    return fog != nullptr ? fog->brightness(cell, conditions_.unexplored) : 1;
}

void Lighting::shine() {
    const Geometry geometry = projection_.geometry();
    auto cast = CellMap<Lamplight>::over(conditions_.cells);
    for (const auto& entry : lamps_) {
        const Shining& one = entry.second;
        const Glow& glow = one.lamp.glow;
        const float limit = (glow.radius + 0.75F) * (glow.radius + 0.75F);
        const float power = 1.25F * one.strength * static_cast<float>(glow.color.a) / 255;
        one.reach.range().within(cast.range).each([&](Cell cell) {
            const float left =
                1 - (squared_distance(one.lamp.at, centre_of(geometry, cell)) / limit);
            if (left > 0) cast[cell].add(glow.color, power * left * left * one.reach.at(cell));
        });
    }
    const float dark = darkness();
    light_ = CellMap<Color>::over(conditions_.cells);
    light_.range.each([&](Cell cell) {
        Color color = conditions_.ambient;
        if (const Lamplight& lit = cast[cell]; lit.hue.weight > 0) {
            // Lamps add up towards their own colour, and never beyond it.
            color = color.mixed(Color{}.mixed(lit.color(), dark), std::tanh(1.3F * lit.amount));
        }
        // What is out of sight also turns a little colder.
        const float clear = fog_at(cell);
        light_[cell] = black.mixed(color, clear);
        light_[cell].b = black.mixed(color, clear + (0.3F * clear * (1 - clear))).b;
    });
}

void Lighting::build_mesh(const Ground& ground) {
    auto walls = CellMap<std::uint8_t>::over(light_.range);
    walls.range.each([&](Cell cell) { walls[cell] = ground.flags(cell) & closed_to_sight; });
    mesh_.clear();
    light_.range.each([&](Cell cell) { add_to_mesh(cell, walls); });
}

/// A fan whose corners take the mean of the cells that meet there. An open cell leaves out walls,
/// which are lit from their other side too.
void Lighting::add_to_mesh(Cell cell, const CellMap<std::uint8_t>& walls) {
    const Geometry geometry = projection_.geometry();
    const Direction ways = direction_count(geometry);
    const Color own = light_.at(cell);
    std::array<std::optional<Color>, 8> around;
    bool is_even = true;
    for (Direction way = 0; way < ways; ++way) {
        const Cell next = neighbour(geometry, cell, way);
        if (!light_.range.contains(next) || walls.at(next) > walls.at(cell)) continue;
        around[way] = light_.at(next);
        is_even = is_even && around[way] == own;
    }
    if (is_even && own == Color{}) return;

    const Outline outline = projection_.outline(cell);
    const std::size_t stride = ways / outline.count;
    std::array<Vertex, 6> rim;
    for (std::size_t corner = 0; corner < outline.count; ++corner) {
        Mixture meeting;
        meeting.add(own, 1);
        for (std::size_t way = corner * stride; way <= (corner + 1) * stride; ++way) {
            if (const auto& other = around[way % ways]) meeting.add(*other, 1);
        }
        rim[corner] = {outline.points[corner], meeting.mean()};
    }
    // The middle leans to the mean of the corners, or each cell would show as a pyramid.
    Mixture middle;
    middle.add(own, static_cast<float>(outline.count) / 3);
    for (std::size_t corner = 0; corner < outline.count; ++corner) middle.add(rim[corner].color, 1);
    const Vertex hub = is_even ? rim[0] : Vertex{projection_.centre(cell), middle.mean()};
    const std::size_t skipped = is_even ? 1 : 0;
    for (std::size_t corner = skipped; corner + skipped < outline.count; ++corner) {
        mesh_.insert(mesh_.end(), {hub, rim[corner], rim[(corner + 1) % outline.count]});
    }
}

Color Lighting::near(Vec pixels) const {
    const CellRange& range = light_.range;
    if (light_.values.empty()) return black;
    const Geometry geometry = projection_.geometry();
    const Point point = projection_.to_plane(pixels);
    const Cell under = cell_at(geometry, point);
    if (!range.contains(under)) {
        return light_.at({std::clamp(under.x, range.first.x, range.last.x),
                          std::clamp(under.y, range.first.y, range.last.y)});
    }
    Mixture blend;
    CellRange::around(under, 1).within(range).each([&](Cell cell) {
        const float left = 1 - squared_distance(point, centre_of(geometry, cell));
        if (left > 0) blend.add(light_.at(cell), left * left);
    });
    return blend.mean();
}

void Lighting::draw(Canvas& canvas) const {
    const auto multiplied = canvas.blended(Blend::multiply);
    canvas.triangles(mesh_);
}

void Lighting::draw_halos(Canvas& canvas, const Sprite& halo) const {
    const auto added = canvas.blended(Blend::add);
    for (const auto& entry : lamps_) {
        const Lamp& lamp = entry.second.lamp;
        if (!lamp.height) continue;
        const float share = 0.2F * darkness() * entry.second.strength *
                            fog_at(cell_at(projection_.geometry(), lamp.at));
        const float width = projection_.step() * std::min(1 + (lamp.glow.radius / 3), 3.0F);
        canvas.sprite(halo, projection_.to_pixels(lamp.at) - Vec{0, *lamp.height},
                      lamp.glow.color.faded(share), width / halo.size.x);
    }
}

}  // namespace strake::game
