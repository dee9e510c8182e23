// Where something on a map is at one moment.
#pragma once

#include <strake/walk_plan.hpp>

namespace strake::client {

struct Placement {
    /// As the rules have it.
    Pose pose;
    /// Where to draw it: the pose's place, and what is left of a correction.
    Point point;
    bool walking = false;
};

}  // namespace strake::client
