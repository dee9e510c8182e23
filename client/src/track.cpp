#include <algorithm>
#include <cmath>

#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>
#include <strake/client/internal/track.hpp>

namespace strake::client {

std::optional<Course> Course::of(const MirroredEntity& entity) {
    const std::optional<Cell> cell = entity.get(maps::position);
    if (!cell) return std::nullopt;
    return Course{entity.get(critters::plan),
                  {*cell, entity.get(critters::offset), entity.get(critters::facing)},
                  entity.holder,
                  entity.get(critters::resets)};
}

void Track::follow(Course course, Millis now) {
    if (course == course_) return;
    const Point shown = at(now).point;
    const bool continues = course.continues(course_);
    course_ = std::move(course);
    const Pose pose = course_.pose_at(now);
    const Point due = point_of(geometry_, pose.cell, pose.offset);
    error_ = {shown.x - due.x, shown.y - due.y};
    if (!continues || std::hypot(error_.x, error_.y) > max_glide) error_ = {};
    corrected_ = now;
}

Placement Track::at(Millis now) const {
    const Pose pose = course_.pose_at(now);
    const Point due = point_of(geometry_, pose.cell, pose.offset);
    const Millis left = std::clamp(corrected_ + glide_time - now, Millis{0}, glide_time);
    const double share = static_cast<double>(left.count()) / glide_time.count();
    return {pose,
            {due.x + (error_.x * share), due.y + (error_.y * share)},
            course_.plan && now < course_.plan->end()};
}

}  // namespace strake::client
