// The server starts a walk one trip later than the player saw it start. So its plan is shown early,
// from the place that the player has reached, and is ignored while it answers an older request.
#include <algorithm>
#include <cmath>
#include <utility>

#include <strake/api/critters.hpp>
#include <strake/client/movement.hpp>

namespace strake::client {
namespace {
/// A route that passes this close, in steps, is the one that the player is on.
constexpr double same_way = 0.75;
/// A clock that goes back by more belongs to a server that has restarted.
constexpr Millis max_setback{2000};
/// A stop that the server has this close, in steps, is not worth a walk.
constexpr double same_place = 0.06;

/// Whether the player is still on the way to where the server has already brought it.
bool is_about_to_agree(const Course& told, const Track& own, Millis now) {
    const std::optional<WalkPlan>& plan = own.course().plan;
    return !told.plan && plan && now < plan->end() && plan->destination() == told.standing.cell &&
           plan->to == told.standing.offset;
}
}  // namespace

Millis Movement::steadied(Millis now) const {
    return now < latest_ && latest_ - now <= max_setback ? latest_ : now;
}

void Movement::update(Millis now) {
    latest_ = now = steadied(now);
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
    now = steadied(now);
    Track* own = steered_track(now);
    const MirroredEntity* self = client_->mirror().self();
    if (self == nullptr) return false;
    if (offset) offset = goal_offset(*offset);
    ask(critters::walk.name, {to_value(to), to_value(offset), self->get(critters::resets)});
    owes_arrival_ = true;
    stopping_ = false;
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
    now = steadied(now);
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
    stopping_ = true;
    own->follow(std::move(course), now);
}

void Movement::face(std::int32_t degrees, Millis now) {
    now = steadied(now);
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
    now = steadied(now);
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
        stopping_ = false;
        self_ = self->id;
        own = tracks_.insert_or_assign(self_, Track{terrain->grid()->geometry(), *told}).first;
    } else if (!settled() || (!predicted_ && told == told_) ||
               is_about_to_agree(*told, own->second, now) ||
               insists_on_stop(*told, own->second, now)) {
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

/// After a delay the place where the player stopped may lie off the server's route, so that the
/// stop is turned down. It is then asked for as a walk, once, unless something is in the way.
bool Movement::insists_on_stop(const Course& told, const Track& own, Millis now) {
    const MirroredEntity& self = *client_->mirror().self();
    if (!std::exchange(stopping_, false) || self.get(critters::carrier)) return false;
    const Geometry geometry = surroundings_.terrain()->grid()->geometry();
    const Pose there = told.pose_at(Millis::max());
    const Pose& here = own.course().standing;
    const Point from = point_of(geometry, there.cell, there.offset);
    const Point to = point_of(geometry, here.cell, here.offset);
    if (std::hypot(to.x - from.x, to.y - from.y) <= same_place) return false;
    const std::vector<Cell> cells = surroundings_.route(there.cell, here.cell, now);
    if (std::ssize(cells) != distance(geometry, there.cell, here.cell) + 1) return false;
    ask(critters::walk.name,
        {to_value(here.cell), to_value(goal_offset(here.offset)), self.get(critters::resets)});
    ask(critters::face.name, {here.facing});
    return true;
}

void Movement::ask(const Name& operation, std::initializer_list<View> args) {
    predicted_ = true;
    ++*unanswered_;
    client_->call(operation, args, [count = unanswered_](const Reply& /*reply*/) { --*count; });
}

}  // namespace strake::client
