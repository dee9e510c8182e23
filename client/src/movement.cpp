// The server starts a walk one trip later than the player saw it start. So its plan is shown early,
// from the place that the player has reached, and is ignored while it answers an older request.
#include <algorithm>

#include <strake/api/critters.hpp>
#include <strake/client/movement.hpp>

namespace strake::client {
namespace {
/// A route that passes this close, in steps, is the one that the player is on.
constexpr double same_way = 0.75;
}  // namespace

void Movement::update(Millis now) {
    surroundings_.update();
    // The terrain that is on its way may have another geometry, also on the same map.
    if (surroundings_.terrain() == nullptr) tracks_.clear();
    std::erase_if(tracks_, [&](const auto& entry) {
        const MirroredEntity* entity = client_->mirror().find(entry.first);
        return entity == nullptr || entity->holder != entry.second.course().map;
    });
    const Track* own = steered_track(now);
    if (own == nullptr || !owes_arrival_) return;
    const std::optional<WalkPlan>& plan = own->course().plan;
    if (plan && now >= plan->end()) {
        owes_arrival_ = false;
        client_->call(critters::arrive.name, {to_value(plan->destination())});
    }
}

bool Movement::walk(Cell to, Millis now, std::optional<Offset> offset) {
    Track* own = steered_track(now);
    const MirroredEntity* self = client_->mirror().self();
    if (self == nullptr) return false;
    if (offset) offset = goal_offset(*offset);
    ask(critters::walk.name, {to_value(to), to_value(offset), self->get(critters::resets)});
    owes_arrival_ = true;
    if (own == nullptr) return false;

    Course course = own->course();
    const bool under_way = own->at(now).walking;
    if (under_way && course.plan && course.plan->destination() == to && !course.plan->facing &&
        course.plan->to == offset.value_or(Offset{})) {
        return true;
    }
    const Pose here = course.pose_at(now);
    // The present walk knows what the game's `pace` makes of the speed.
    const std::optional<Millis> step_time = under_way && course.plan
                                                ? course.plan->step_time
                                                : step_time_at(self->get(critters::speed));
    const std::vector<Cell> cells = surroundings_.route(here.cell, to, now);
    course.standing = here;
    course.plan.reset();
    if (step_time && (cells.size() > 1 || (cells.size() == 1 && offset))) {
        course.plan =
            WalkPlan::along(cells, now, *step_time, surroundings_.terrain()->grid()->geometry(),
                            here.offset, offset.value_or(Offset{}));
    }
    own->follow(std::move(course), now);
    return step_time && !cells.empty();
}

void Movement::stop(Millis now) {
    Track* own = steered_track(now);
    owes_arrival_ = false;
    if (own == nullptr) {
        ask(critters::stop.name, {});
        return;
    }
    Course course = own->course();
    course.standing = course.pose_at(now);
    course.plan.reset();
    const Pose& here = course.standing;
    ask(critters::stop.name, {to_value(here.cell), to_value(here.offset), here.facing});
    own->follow(std::move(course), now);
}

void Movement::face(std::int32_t degrees, Millis now) {
    degrees = ((degrees % 360) + 360) % 360;
    Track* own = own_track(now);
    ask(critters::face.name, {degrees});
    if (own == nullptr) return;
    Course course = own->course();
    course.standing.facing = degrees;
    if (course.plan) course.plan->facing = degrees;
    own->follow(std::move(course), now);
}

std::optional<Placement> Movement::placement(Id id, Millis now) {
    const Mirror& mirror = client_->mirror();
    const MirroredEntity* entity = mirror.find(id);
    const Terrain* terrain = surroundings_.terrain();
    if (entity == nullptr || terrain == nullptr) return std::nullopt;
    // What the own critter carries is as far ahead of the server as that is.
    const MirroredEntity* bottom = entity;
    for (std::size_t depth = 0; bottom != nullptr && depth <= critters::max_rider_depth; ++depth) {
        if (bottom == mirror.self()) {
            const Track* own = own_track(now);
            return own != nullptr ? std::optional{own->at(now)} : std::nullopt;
        }
        bottom = mirror.find(bottom->get(critters::carrier).value_or(Entity{}).id());
    }
    const std::optional<Course> course = Course::of(*entity);
    if (!course) return std::nullopt;
    Track& track = tracks_.try_emplace(id, terrain->grid()->geometry(), *course).first->second;
    if (track.course().map != course->map) track = {terrain->grid()->geometry(), *course};
    track.follow(*course, now);
    return track.at(now);
}

Track* Movement::own_track(Millis now) {
    const MirroredEntity* self = client_->mirror().self();
    const Terrain* terrain = surroundings_.terrain();
    const std::optional<Course> told = self != nullptr ? Course::of(*self) : std::nullopt;
    if (!told || terrain == nullptr) return nullptr;

    auto own = tracks_.find(self->id);
    if (own == tracks_.end() || self->id != self_ || !told_ || !told->continues(*told_)) {
        // What is still unanswered was about another place, and the server will ignore it.
        unanswered_ = std::make_shared<int>(0);
        owes_arrival_ = false;
        self_ = self->id;
        own = tracks_.insert_or_assign(self_, Track{terrain->grid()->geometry(), *told}).first;
    } else if (!settled() || (!predicted_ && told == told_)) {
        return &own->second;
    } else if (self->get(critters::carrier)) {
        own->second.follow(*told, now);
    } else {
        own->second.follow(reconciled(*told, own->second, now), now);
    }
    told_ = told;
    predicted_ = false;
    return &own->second;
}

Track* Movement::steered_track(Millis now) {
    Track* own = own_track(now);
    const MirroredEntity* self = client_->mirror().self();
    return own != nullptr && self->is(critters::type) && !self->get(critters::carrier) ? own
                                                                                       : nullptr;
}

Course Movement::reconciled(Course told, const Track& own, Millis now) {
    if (!told.plan) return told;
    WalkPlan& plan = *told.plan;
    const Pose here = own.course().pose_at(now);
    const WalkPlan::Passing passing = plan.nearest(point_of(plan.geometry, here.cell, here.offset));
    if (passing.distance <= same_way) {
        plan.start -= std::max(passing.time - now, Millis{0});
        return told;
    }
    // After a delay the server may set out from far behind. Both routes end in one place.
    const Pose goal = own.course().pose_at(Millis::max());
    return goal.cell == plan.destination() && goal.offset == plan.to ? own.course() : told;
}

void Movement::ask(const Name& operation, std::initializer_list<View> args) {
    predicted_ = true;
    ++*unanswered_;
    client_->call(operation, args, [count = unanswered_](const Reply& /*reply*/) { --*count; });
}

}  // namespace strake::client
