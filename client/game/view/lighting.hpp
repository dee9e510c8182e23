// Daylight, lamps and fog together: what each place on the screen is multiplied by.
#pragma once

#include <map>
#include <vector>

#include "game/art/canvas.hpp"
#include "game/art/description.hpp"
#include "game/view/fog.hpp"

namespace strake::game {

inline constexpr float max_light_radius = 24;

struct Lamp {
    /// The same from frame to frame.
    std::int64_t key = 0;
    /// On the plane.
    Point at;
    Glow glow;
    /// How many pixels above the ground its flame is. Without it, it has no halo.
    std::optional<float> height{};
};

/// The colour of the open air, for daylight from 0 to 1.
Color sky_color(double daylight);

/// It works the light out for the cells on the screen, and only when something has changed.
class Lighting {
public:
    struct Conditions {
        CellRange cells;
        Color ambient;
        /// As in Reach::Origin.
        std::uint64_t walls = 0;
        /// Null if all is in sight.
        const Fog* fog = nullptr;
        /// Another number means that the fog has changed.
        std::uint64_t fog_version = 0;
        float unexplored = 0;
        bool operator==(const Conditions&) const = default;
    };

    /// The projection outlives it.
    explicit Lighting(const Projection& projection) : projection_(projection) {}

    void update(const Ground& ground, const Conditions& conditions, std::span<const Lamp> lamps,
                Millis now);
    /// How often it has worked the light out.
    std::uint64_t passes() const { return passes_; }

    /// Black outside the cells.
    Color at(Cell cell) const { return light_.range.contains(cell) ? light_.at(cell) : black; }
    /// Blended between the cells round one of the map's pixels.
    Color near(Vec pixels) const;
    /// Darkens what has been drawn.
    void draw(Canvas& canvas) const;
    void draw_halos(Canvas& canvas, const Sprite& halo) const;

private:
    static constexpr Color black{0, 0, 0};

    struct Shining {
        Lamp lamp;
        Reach reach;
        /// With its flicker.
        float strength = 0;
        bool present = false;
    };

    bool follow(const Ground& ground, std::span<const Lamp> lamps, Millis now);
    void shine();
    void build_mesh(const Ground& ground);
    void add_to_mesh(Cell cell, const CellMap<std::uint8_t>& walls);
    float fog_at(Cell cell) const;
    /// How much lamps matter: 0 in full daylight.
    float darkness() const;

    const Projection& projection_;
    Conditions conditions_;
    std::map<std::int64_t, Shining> lamps_;
    CellMap<Color> light_;
    std::vector<Vertex> mesh_;
    std::uint64_t passes_ = 0;
};

}  // namespace strake::game
