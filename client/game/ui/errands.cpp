#include "game/ui/errands.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <strake/api/actions/hauling.hpp>
#include <strake/api/combat.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/items/tools.hpp>
#include <strake/route.hpp>
#include <strake/trace.hpp>

namespace strake::game::ui {
namespace {

constexpr Millis retry_time{200};
constexpr int max_approaches = 5;
/// How far from a cell that cannot be reached a click still leads.
constexpr std::int32_t max_miss = 3;
/// The cells within this radius are fewer than `max_goals`.
constexpr std::int32_t max_approach_radius = 15;
constexpr int stride_cells = 3;

std::int32_t weapon_range(const Play& play) {
    const MirroredEntity* weapon = play.worn(items::hand);
    if (weapon == nullptr || weapon->get(combat::damage) == 0) weapon = play.critter();
    return static_cast<std::int32_t>(weapon->get(combat::range));
}

}  // namespace

/// The critter's surroundings at this moment.
struct Errands::Spot {
    const Grid& grid;
    Overlay overlay;
    Cell here;
    bool walking = false;
    Body body;

    Ground ground() const { return {grid, overlay}; }
};

std::optional<Errands::Spot> Errands::spot() const {
    const client::Surroundings& around = play_.movement.surroundings();
    if (!play_.able() || around.terrain() == nullptr) return std::nullopt;
    const auto placed = play_.movement.placement(play_.critter()->id, play_.now);
    if (!placed) return std::nullopt;
    return Spot{*around.terrain()->grid(), around.overlay(play_.now), placed->pose.cell,
                placed->walking, Body{maps::body_of(*play_.critter()).radius}};
}

bool Errands::reaches_from(const Spot& spot, Cell from, Id target, std::int32_t reach) const {
    const MirroredEntity* thing = play_.mirror().find(target);
    const std::optional<Cell> there = thing != nullptr ? thing->cell_at(play_.now) : std::nullopt;
    if (!there) return false;
    const std::int32_t radius = maps::body_of(*thing).radius;
    if (spot.grid.distance(from, *there) > reach + radius + spot.body.radius) return false;
    const bool shoots = errand_ && !errand_->act && reach > 1;
    return trace(spot.ground(), from, *there,
                 {.flags = shoots ? closed_to_shots : closed_to_walking, .to_radius = radius})
        .reached;
}

bool Errands::reaches(Id target, std::int32_t reach) const {
    const std::optional<Spot> now = spot();
    return now && reaches_from(*now, now->here, target, reach);
}

void Errands::go(Cell to) {
    play_.view.follow();
    if (play_.critter()->get(critters::carrier)) {
        play_.act(actions::steer.name, {to_value(to)});
    } else {
        play_.movement.walk(to, play_.now);
    }
}

void Errands::stand() {
    if (play_.critter()->get(critters::carrier)) {
        play_.call(actions::steer.name, Value::list(), [](const Reply& /*reply*/) {});
    } else {
        play_.movement.stop(play_.now);
    }
}

bool Errands::walk(Cell to) {
    errand_.reset();
    const std::optional<Spot> now = spot();
    if (!now) return false;
    for (std::int32_t cut = 0; cut <= max_miss; ++cut) {
        const Route route =
            find_route(now->ground(), now->here, to, {.cut = cut, .body = now->body});
        if (route.cells.empty()) continue;
        go(route.cells.back());
        return true;
    }
    return false;
}

void Errands::take_up(Id target, const Offer& offer) {
    if (!offer.act) return;
    if (!offer.reach) {
        offer.act();
        return;
    }
    errand_ = Errand{.target = target, .reach = std::max(*offer.reach, 0), .act = offer.act};
}

void Errands::fight(Id target) {
    target_ = target;
    if (errand_ && !errand_->act && errand_->target == target) return;
    errand_ = Errand{.target = target};
}

bool Errands::halt() {
    const std::optional<Spot> now = spot();
    const bool walking = now && now->walking;
    if (walking) stand();
    stride_.reset();
    return std::exchange(errand_, std::nullopt).has_value() || walking;
}

void Errands::update() {
    if (target_ && play_.mirror().find(*target_) == nullptr) target_.reset();
    if (!errand_ && !stride_) return;
    const std::optional<Spot> now = spot();
    if (!now) {
        errand_.reset();
        stride_.reset();
    } else if (stride_) {
        stride(*now);
    } else {
        pursue(*now);
    }
}

void Errands::pursue(const Spot& spot) {
    Errand& errand = *errand_;
    const bool fights = !errand.act;
    const MirroredEntity* thing = play_.mirror().find(errand.target);
    const std::optional<Cell> there = thing != nullptr ? thing->cell_at(play_.now) : std::nullopt;
    if (!there || (fights && thing->get(critters::condition) == critters::Condition::dead)) {
        errand_.reset();
        return;
    }
    if (fights) errand.reach = errand.closes_in ? 1 : weapon_range(play_);
    const auto will_do = [&](std::optional<Cell> from) {
        return from && reaches_from(spot, *from, errand.target, errand.reach);
    };
    // The server judges by where it has the critter, which is behind the prediction.
    const bool has_arrived = will_do(play_.critter()->cell_at(play_.now));
    if (fights && has_arrived) strike();
    if (spot.walking && will_do(errand.goal)) return;
    if (!will_do(spot.here)) {
        approach(spot, *there);
    } else if (spot.walking) {
        if (play_.now < errand.next_try) return;
        errand.next_try = play_.now + retry_time;
        stand();
    } else if (!fights && has_arrived && !play_.critter()->get(critters::plan)) {
        std::exchange(errand_, std::nullopt)->act();
    }
}

void Errands::approach(const Spot& spot, Cell there) {
    Errand& errand = *errand_;
    if (play_.now < errand.next_try || !play_.movement.settled()) return;
    errand.next_try = play_.now + retry_time;
    if (std::exchange(errand.seen_at, there) != there) errand.tries = 0;

    const std::int32_t radius =
        errand.reach + spot.body.radius + maps::body_of(*play_.mirror().find(errand.target)).radius;
    std::vector<Cell> goals =
        cells_within(spot.grid.geometry(), there, std::min(radius, max_approach_radius));
    std::erase_if(
        goals, [&](Cell cell) { return !reaches_from(spot, cell, errand.target, errand.reach); });
    const Route route = find_route(spot.ground(), spot.here, goals, {.body = spot.body});
    if (route.cells.empty() || ++errand.tries > max_approaches) {
        errand_.reset();
        play_.notice(play_.text("ui.no_way"), theme::bad);
        return;
    }
    errand.goal = route.cells.back();
    go(*errand.goal);
}

void Errands::strike() {
    const Millis ready = std::max(errand_->next_blow, play_.critter()->get(combat::ready_at));
    if (striking_ || play_.now < ready) return;
    striking_ = true;
    const Id target = errand_->target;
    play_.call(combat::attack.name, Value::list({target}), [this, target](const Reply& reply) {
        striking_ = false;
        if (!errand_ || errand_->act || errand_->target != target) return;
        errand_->next_blow = play_.now + retry_time;
        if (reply.failure) take_blow(*reply.failure);
    });
}

void Errands::take_blow(const Failure& failure) {
    const std::string& code = failure.code;
    if (code == "too_soon" || code == "too_far") return;
    if (code == "no_line" && !std::exchange(errand_->closes_in, true)) return;
    if (code != "already_dead") play_.refused(failure);
    if (code != "too_tired") errand_.reset();
}

void Errands::steer(Vec towards) {
    if (stride_ ? stride_->towards == towards : towards == Vec{}) return;
    const std::optional<Spot> now = spot();
    if (!now) return;
    if (towards == Vec{}) {
        const Stride ended = *std::exchange(stride_, std::nullopt);
        // A tap is one whole step.
        if (ended.first && (now->here == ended.start || now->here == ended.first)) {
            go(*ended.first);
        } else if (now->walking) {
            stand();
        }
        return;
    }
    errand_.reset();
    stride_ = Stride{.towards = towards, .start = now->here, .origin = now->here};
    stride(*now);
}

Direction Errands::bearing(Geometry geometry, Cell from) const {
    const Vec towards = stride_->towards;
    if (!is_hex(geometry)) return play_.view.direction_towards(towards);
    // No neighbour may lie that way, so it zigzags along the line from where it set out.
    const auto dot = [](Vec a, Vec b) { return (a.x * b.x) + (a.y * b.y); };
    const Vec here = play_.view.to_screen(from);
    const Vec step = play_.view.to_screen(neighbour(geometry, from, 0)) - here;
    const Vec ahead = towards / std::sqrt(dot(towards, towards));
    const Vec back = play_.view.to_screen(stride_->origin) - here;
    const Vec to_line = back - ahead * dot(back, ahead);
    return play_.view.direction_towards(to_line + ahead * (2 * std::sqrt(dot(step, step))));
}

Cell Errands::stride_end(const Spot& spot) {
    const Geometry geometry = spot.grid.geometry();
    Cell end = spot.here;
    const auto step = [&](int direction) {
        const Cell next = neighbour(geometry, end, static_cast<Direction>(direction));
        if (!spot.ground().can_step(end, next, spot.body)) return false;
        if (!stride_->first) stride_->first = next;
        end = next;
        return true;
    };
    for (int taken = 0; taken < stride_cells; ++taken) {
        if (!step(bearing(geometry, end))) break;
    }
    // It slides along a wall that it meets at a slant.
    const Direction wanted = bearing(geometry, end);
    if (end == spot.here && (is_hex(geometry) || is_diagonal(geometry, wanted))) {
        if (!step(wanted + 1)) step(wanted + direction_count(geometry) - 1);
        stride_->origin = end;
    }
    return end;
}

void Errands::stride(const Spot& spot) {
    Stride& going = *stride_;
    const std::int64_t left = spot.grid.distance(spot.here, going.goal.value_or(spot.here));
    if ((spot.walking && left > 1) || play_.now < going.next_try) return;
    // As after a warp.
    if (left > stride_cells) going.origin = spot.here;
    if (const Cell end = stride_end(spot); end != spot.here) {
        if (spot.walking && going.goal == end) return;
        going.goal = end;
        going.next_try = play_.now + retry_time / 2;
        go(end);
        return;
    }
    // A walk in another direction is not what the keys ask for.
    if (!std::exchange(going.goal, spot.here) && spot.walking) stand();
}

}  // namespace strake::game::ui
