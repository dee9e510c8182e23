// A walk as server and client both evaluate it against the game clock. Link strake::geometry.
// docs/protocol.md gives the encoding and the arithmetic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>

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

inline constexpr std::int32_t offset_scale = 1000;
/// How far from the centre a walk may be asked to end.
inline constexpr std::int32_t max_goal_offset = 450;

/// Shortened, if need be, to `max_goal_offset`.
Offset goal_offset(Offset wanted);

/// `[x, y]`
template <>
struct Codec<Offset> {
    static constexpr Kind kind = Kind::list;
    static std::string type() { return "list<int>"; }
    static View encode(Offset offset, Scratch scratch) {
        return scratch.list({offset.x, offset.y});
    }
    static Offset decode(View value, strake_job* job);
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

Point point_of(Geometry geometry, Cell cell, Offset offset);
/// Where `point` lies from the cell's centre. It must be on a map.
Offset offset_from(Geometry geometry, Cell cell, Point point);

/// Nothing unless `speed`, in cells a second, is above 0.
std::optional<Millis> step_time_at(double speed);

/// The walker goes from centre to centre at a steady speed, and changes cell half-way between two.
/// No sequence of plans, each starting where the one before was left, beats the cheapest route.
struct WalkPlan {
    /// Until then the walker waits.
    Millis start{0};
    /// For a straight step; a diagonal one takes √2 times as long.
    Millis step_time{0};
    Cell origin;
    /// One Direction per byte.
    std::string steps;
    Geometry geometry = Geometry::square;
    /// Where in the first cell it starts, and where in the last it ends.
    Offset from{};
    Offset to{};
    /// Held throughout, instead of facing the way.
    std::optional<std::int32_t> facing{};

    Cell cell_at(Millis now) const;
    Pose pose_at(Millis now) const;
    Cell destination() const;
    Millis end() const;

    struct Passing {
        Millis time{0};
        double distance = 0;
    };
    /// When the walk comes closest to `point`, and how close.
    Passing nearest(Point point) const;

    /// The way from where this walk is at `first` to where it is at `last`, backwards if that is
    /// earlier. It starts at `first`.
    WalkPlan part(Millis first, Millis last) const;

    /// `cells` start with the origin, and each adjoins the one before. Refuses with `bad_walk`.
    static WalkPlan along(std::span<const Cell> cells, Millis start, Millis step_time,
                          Geometry geometry = Geometry::square, Offset from = {}, Offset to = {});

    bool operator==(const WalkPlan&) const = default;
};

/// Goes through a plan cell by cell. The plan must outlive it.
class WalkCursor {
public:
    explicit WalkCursor(const WalkPlan& plan);

    Cell cell() const { return cell_; }
    /// When `cell` is entered. Rounded up, so that many short walks are no faster than a long one.
    Millis time() const;
    std::size_t taken() const { return taken_; }
    bool at_end() const { return taken_ == plan_->steps.size(); }
    /// One step on. Not at the end.
    WalkCursor next() const;

private:
    const WalkPlan* plan_;
    Cell cell_;
    std::size_t taken_ = 0;
    /// How far along the walk `cell` is entered, and the next step begins.
    std::int64_t entered_ = 0;
    std::int64_t walked_;
};

/// A short list, since every observer is sent one per walk.
template <>
struct Codec<WalkPlan> {
    static constexpr Kind kind = Kind::list;
    static std::string type() { return "walk_plan"; }
    static View encode(const WalkPlan& plan, Scratch scratch);
    /// Refuses with `bad_walk` or `wrong_type`.
    static WalkPlan decode(View value, strake_job* job);
};

}  // namespace strake
