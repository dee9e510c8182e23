// Sparks, smoke and the like. A particle's place follows from the time alone.
#pragma once

#include <cstdint>
#include <deque>
#include <string_view>

#include "game/art/canvas.hpp"
#include "game/art/description.hpp"
#include "game/art/sprites.hpp"

namespace strake::game {

/// Positions are in the map's pixels, so draw under the map's transform. An empty name does
/// nothing, and an unknown one warns once.
class Particles {
public:
    /// Beyond this many, the oldest gives way.
    static constexpr std::size_t max_bursts = 256;

    Particles(const Description& description, Sprites& sprites, Warnings& warnings);

    void burst(std::string_view effect, Vec at, Millis now);
    /// Draws the bursts, and forgets those that are over.
    void draw(Canvas& canvas, Millis now);
    /// Draws an effect that goes on for ever. `seed`, such as an entity's id, tells two apart.
    void stream(Canvas& canvas, std::string_view effect, Vec at, Millis now, std::uint64_t seed);
    std::size_t bursts() const { return bursts_.size(); }
    void clear() { bursts_.clear(); }

private:
    struct Burst {
        const ParticleEffect* effect = nullptr;
        Vec at;
        Millis start;
        std::uint64_t seed = 0;
    };

    const ParticleEffect* find(std::string_view effect);
    void draw_one(Canvas& canvas, const ParticleEffect& effect, Vec at, float age,
                  std::uint64_t seed);

    const Description& description_;
    Sprites& sprites_;
    Warnings& warnings_;
    std::deque<Burst> bursts_;
    std::uint64_t last_seed_ = 0;
};

}  // namespace strake::game
