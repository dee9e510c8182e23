// A walk as server and client both evaluate it against the game clock. Link strake::geometry.
#pragma once

#include <string>

#include <strake/grid.hpp>

namespace strake {

struct WalkPlan {
    Millis start{0};
    /// For a straight step; a diagonal one takes √2 times as long.
    Millis step_time{0};
    Cell origin;
    /// One direction per byte.
    std::string steps;

    /// The last cell reached by `now`.
    Cell cell_at(Millis now) const;
    Cell destination() const;
    Millis end() const;
};

/// A short list, since every observer is sent one per walk.
template <>
struct Codec<WalkPlan> {
    static constexpr Kind kind = Kind::list;
    static std::string type() { return "walk_plan"; }
    static View encode(const WalkPlan& plan, Scratch scratch);
    static WalkPlan decode(View value, strake_job* job);
};

}  // namespace strake
