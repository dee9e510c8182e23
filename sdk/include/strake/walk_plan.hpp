// A walk as server and client both evaluate it against the game clock. Link strake::geometry.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include <strake/grid.hpp>

namespace strake {

inline constexpr std::size_t max_walk_steps = 16384;
inline constexpr Millis max_step_time{3'600'000};

/// From a cell's centre, in thousandths of a straight step; y grows downwards.
struct Offset {
    std::int32_t x = 0;
    std::int32_t y = 0;
    bool operator==(const Offset&) const = default;
};

/// `[x, y]`
template <>
struct Codec<Offset> {
    static constexpr Kind kind = Kind::list;
    static std::string type() { return "list<int>"; }
    static View encode(Offset offset, Scratch scratch) {
        return scratch.list({offset.x, offset.y});
    }
    static Offset decode(View value, strake_job* job) {
        const Cell pair = Codec<Cell>::decode(value, job);
        return {pair.x, pair.y};
    }
};

/// How a critter stands at one moment.
struct Pose {
    Cell cell;
    Offset offset;
    /// Degrees clockwise from up.
    std::int32_t facing = 0;
    bool operator==(const Pose&) const = default;
    static constexpr auto fields = std::tuple{
        Field{"cell", &Pose::cell}, Field{"offset", &Pose::offset}, Field{"facing", &Pose::facing}};
};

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

    /// `cells` start with the origin, and each adjoins the one before. Refuses with `bad_walk`.
    static WalkPlan along(std::span<const Cell> cells, Millis start, Millis step_time);

    bool operator==(const WalkPlan&) const = default;
};

/// Goes through a plan cell by cell. The plan must outlive it.
class WalkCursor {
public:
    explicit WalkCursor(const WalkPlan& plan) : plan_(&plan), cell_(plan.origin) {}

    Cell cell() const { return cell_; }
    /// When `cell` is reached. Rounded up, so that many short walks are no faster than a long one.
    Millis time() const;
    bool at_end() const { return taken_ == plan_->steps.size(); }
    /// One step on. Not at the end.
    WalkCursor next() const;

private:
    const WalkPlan* plan_;
    Cell cell_;
    std::size_t taken_ = 0;
    std::int64_t diagonals_ = 0;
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
