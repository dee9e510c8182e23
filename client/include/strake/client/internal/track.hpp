// Where to draw one critter, at any moment.
#pragma once

#include <optional>

#include <strake/client/mirrored_entity.hpp>
#include <strake/client/placement.hpp>
#include <strake/walk_plan.hpp>

namespace strake::client {

/// A walk, or else a way of standing.
struct Course {
    std::optional<WalkPlan> plan;
    Pose standing;
    Id map = 0;
    std::int64_t resets = 0;

    /// As the server last told it. Nothing off a map.
    static std::optional<Course> of(const MirroredEntity& entity);

    Pose pose_at(Millis now) const { return plan ? plan->pose_at(now) : standing; }
    /// Whether no teleport or `critters::resend` lies between the two.
    bool continues(const Course& earlier) const {
        return map == earlier.map && resets == earlier.resets;
    }
    bool operator==(const Course&) const = default;
};

/// A change of course moves the point in a straight line over this time.
inline constexpr Millis glide_time{150};
/// In steps. A larger correction is a jump.
inline constexpr double max_glide = 3;

class Track {
public:
    Track(Geometry geometry, Course course) : geometry_(geometry), course_(std::move(course)) {}

    const Course& course() const { return course_; }
    void follow(Course course, Millis now);
    Placement at(Millis now) const;

private:
    Geometry geometry_;
    Course course_;
    /// How far the point was from the course at `corrected_`.
    Point error_;
    Millis corrected_{0};
};

}  // namespace strake::client
