#include "game/view/fog.hpp"

#include <cmath>

namespace strake::game {

Fog::Fog(const Grid& grid)
    : geometry_(grid.geometry()),
      memory_(CellMap<Memory>::over(CellRange::of_size(grid.width(), grid.height()))) {}

bool Fog::update(const Ground& ground, const Reach::Origin& origin, Point eye, Millis now) {
    Reach::Origin wider = origin;
    wider.radius += 2;
    if (!sight_.update(ground, wider, now) && eye == eye_) return false;
    origin_ = origin;
    eye_ = eye;
    sight_.range().within(memory_.range).each([&](Cell cell) {
        Memory& known = memory_[cell];
        known.seen = known.seen || sees(cell);
        if (known.best == 255) return;
        known.best = std::max(known.best, static_cast<std::uint8_t>(sight_of(cell) * 255));
    });
    return true;
}

bool Fog::sees(Cell cell) const {
    return sight_.is_clear(cell) && distance(geometry_, origin_.cell, cell) <= origin_.radius;
}

/// It fades out towards the limit of sight, whose corners are rounded off.
float Fog::sight_of(Cell cell) const {
    constexpr double fade_cells = 3;
    const float clear = sight_.at(cell);
    if (clear == 0) return 0;
    const Point at = centre_of(geometry_, cell);
    const double across = (at.x - eye_.x) * (at.x - eye_.x);
    const double down = (at.y - eye_.y) * (at.y - eye_.y);
    const double far =
        std::sqrt(is_hex(geometry_) ? across + down : std::sqrt((across * across) + (down * down)));
    const double left = (origin_.radius + 1.5 - far) / fade_cells;
    return clear * static_cast<float>(std::clamp(left, 0.0, 1.0));
}

Knowledge Fog::knowledge(Cell cell) const {
    if (!memory_.at(cell).seen) return Knowledge::unseen;
    return sees(cell) ? Knowledge::in_sight : Knowledge::remembered;
}

float Fog::brightness(Cell cell, float unexplored) const {
    constexpr float remembered = 0.68F;
    const float known = static_cast<float>(memory_.at(cell).best) / 255;
    return std::lerp(std::lerp(unexplored, remembered, known), 1.0F, sight_of(cell));
}

}  // namespace strake::game
