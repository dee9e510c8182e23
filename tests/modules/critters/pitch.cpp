#include "pitch.hpp"

#include "support/paths.hpp"

namespace strake {

void PrintTo(Offset offset, std::ostream* out) {
    *out << to_json(to_value(offset));
}

void PrintTo(const Pose& pose, std::ostream* out) {
    *out << to_json(to_value(pose));
}

}  // namespace strake

namespace strake::testing {

void Pitch::open(std::string_view more_modules) {
    start(cat("  referee: {file: '", support::build_path("tests/critters/referee.so"), "'}\n",
              more_modules));
}

Entity Pitch::named(const std::string& label, Cell at) {
    const Entity critter = walker(at);
    set(critter, referee::label, label);
    return critter;
}

Entity Pitch::start_walking(std::string_view more_modules) {
    open(more_modules);
    const Entity critter = named("a", {0, 10});
    EXPECT_TRUE(walk(critter, {20, 10}));
    world->advance(320ms);
    diary();
    return critter;
}

void Pitch::lay_trap(const std::string& kind, Cell at) {
    const Entity trap = walker(at);
    set(trap, maps::trigger, true);
    set(trap, referee::trap, kind);
}

Millis Pitch::now() {
    return world->run([](Job& job) { return job.now(); });
}

Pose Pitch::pose_of(Entity critter) {
    return call(critters::pose, critter);
}

WalkPlan Pitch::plan_of(Entity critter) {
    const std::optional<WalkPlan> plan = get(critter, critters::plan);
    EXPECT_TRUE(plan);
    return plan.value_or(WalkPlan{0ms, 1ms, {}, ""});
}

Lines Pitch::diary() {
    return world->run([](Job& job) {
        Lines lines = job.world().get(referee::diary);
        job.world().reset(referee::diary);
        return lines;
    });
}

void Pitch::expect_resting(Entity critter, Cell at, Offset offset) {
    EXPECT_FALSE(get(critter, critters::plan));
    EXPECT_EQ(get(critter, maps::position), at);
    EXPECT_EQ(get(critter, critters::offset), offset);
    world->advance(5s);
    EXPECT_EQ(cell_of(critter), at);
}

bool Pitch::walk(Entity critter, Cell to, std::optional<Offset> offset) {
    return call(critters::walk, critter, to, offset);
}

void Pitch::log_out(Entity critter) {
    world->run([&](Job& job) { job.entity(critter.id()).move_to(std::nullopt); });
}

void Pitch::fall_behind(Entity critter, Millis time) {
    constexpr Operation<void(Entity)> advance{"critters.advance"};
    world->run([&](Job& job) { job.schedule({.delay = time}, advance, critter); });
    world->advance(time);
}

}  // namespace strake::testing
