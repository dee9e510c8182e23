// The yard with a referee. A walker takes 100 ms for a straight step, so it enters the next cell
// after 50.
#pragma once

#include "modules/maps/yard.hpp"
#include "referee.hpp"

namespace strake {
// NOLINTBEGIN(readability-identifier-naming): GoogleTest looks for this name.
void PrintTo(Offset offset, std::ostream* out);
void PrintTo(const Pose& pose, std::ostream* out);
// NOLINTEND(readability-identifier-naming)
}  // namespace strake

namespace strake::testing {

using Lines = std::vector<std::string>;

class Pitch : public Yard {
public:
    void open(std::string_view more_modules = "");
    /// One whose events the diary has from now on.
    Entity named(const std::string& label, Cell at);
    /// `a`, at [3, 10] and 0.2 beyond on its way from [0, 10] to [20, 10], with an empty diary.
    Entity start_walking(std::string_view more_modules = "");
    void lay_trap(const std::string& kind, Cell at);

    Millis now();
    Pose pose_of(Entity critter);
    /// Fails the test if it has none.
    WalkPlan plan_of(Entity critter);
    /// What has happened since it was last read.
    Lines diary();
    /// Clients are told so, and it is still there five seconds later.
    void expect_resting(Entity critter, Cell at, Offset offset = {});

    bool walk(Entity critter, Cell to, std::optional<Offset> offset = std::nullopt);
    void log_out(Entity critter);
    /// Lets `time` pass before its next step is taken, as on an overloaded server.
    void fall_behind(Entity critter, Millis time);
};

}  // namespace strake::testing
