// What the viewpoint sees of a map, and what it has seen.
#pragma once

#include "game/view/map_view.hpp"
#include "game/view/reach.hpp"

namespace strake::game {

class Fog {
public:
    explicit Fog(const Grid& grid);

    /// `eye` is on the plane, in or near the origin's cell. True if anything looks different.
    bool update(const Ground& ground, const Reach::Origin& origin, Point eye, Millis now);
    /// Keeps only what has been seen, for a return to the map.
    void leave() { sight_ = {}; }
    Knowledge knowledge(Cell cell) const;
    /// From `unexplored` to 1 in plain sight.
    float brightness(Cell cell, float unexplored) const;
    std::size_t cells() const { return memory_.values.size(); }

private:
    struct Memory {
        bool seen = false;
        /// The most of `sight_of`, in 255ths.
        std::uint8_t best = 0;
    };

    bool sees(Cell cell) const;
    float sight_of(Cell cell) const;

    Geometry geometry_;
    Reach sight_;
    Reach::Origin origin_;
    Point eye_;
    CellMap<Memory> memory_;
};

}  // namespace strake::game
