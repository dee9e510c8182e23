// A walk is a plan, written once for clients to follow, and a timer that keeps `maps::cell` in
// step with it.
#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>
#include <strake/module.hpp>

namespace strake::critters {
namespace {

constexpr Operation<void(Entity)> advance{"critters.advance"};

/// After the game's own subscribers, in case one of them starts a walk.
constexpr int end_walk_priority = 900'000;
constexpr Millis resume_period{2000};

void end_walk(Job& job, Entity entity) {
    if (!entity.is(type) || entity.get(plan.name).is_nil()) return;
    entity.reset(plan);
    job.cancel(entity, advance.name);
}

/// Ends the walk where the critter is, and tells clients where that is. It cannot fail.
void halt(Job& job, Entity critter) {
    const std::optional<Entity> map = critter.holder();
    const std::optional<Cell> at = critter.get(maps::cell);
    if (map && at) {
        try {
            job.call(maps::place, critter, *map, at);
            return;
        } catch (const std::runtime_error& cause) {
            job.host().warn("critter ", critter.id(),
                            " stops without being placed: ", cause.what());
            critter.set(maps::position, at);
        }
    }
    end_walk(job, critter);
}

/// A step that is refused or faults counts as blocked: failing the timer's job would use the timer
/// up and leave the plan.
bool try_step(Job& job, Entity critter, Cell to) {
    try {
        return job.call(maps::step, critter, to);
    } catch (const std::runtime_error& cause) {
        job.host().warn("critter ", critter.id(), " cannot step to ", to_text(to), ": ",
                        cause.what());
        return false;
    }
}

/// Takes the steps that are due; a timer may run late. Empty if the walk is over or cannot go on.
std::optional<WalkCursor> catch_up(Job& job, Entity critter, const WalkPlan& route) {
    // A cheapest path visits no cell twice, so the cell says how far the walk has come.
    const std::optional<Cell> here = critter.get(maps::cell);
    WalkCursor at{route};
    while (at.cell() != here && !at.at_end()) at = at.next();
    for (; !at.at_end(); at = at.next()) {
        if (at.next().time() > job.now()) return at;
        if (!try_step(job, critter, at.next().cell())) break;
    }
    return std::nullopt;
}

void wait_for_step(Job& job, Entity critter, const WalkCursor& at) {
    job.schedule({.delay = at.next().time() - job.now(), .storage = Storage::lazy}, advance,
                 critter);
}

void advance_walk(Job& job, Entity critter) {
    const std::optional<WalkPlan> route = critter.get(plan);
    if (!route) return;
    if (const std::optional<WalkCursor> at = catch_up(job, critter, *route)) {
        wait_for_step(job, critter, *at);
    } else {
        halt(job, critter);
    }
}

/// A timer is lost if its job fails all the same: under a faulty build, or past its deadline.
void resume_if_stalled(Job& job, Entity critter) {
    if (critter.get(plan.name).is_nil() || job.due(critter, advance.name)) return;
    advance_walk(job, critter);
}

/// Empty if the critter cannot go there, or is there.
std::optional<WalkPlan> plan_walk(Job& job, Entity critter, Entity map, Cell from, Cell to) {
    const double pace = critter.get(speed);
    if (from == to || std::isnan(pace) || pace <= 0) return std::nullopt;
    const double step_ms = std::clamp(std::ceil(1000 / pace), 1.0, double{max_step_time.count()});
    try {
        const maps::Path path = job.call(maps::find_path, map, from, to);
        if (path.cells.size() > max_walk_steps + 1) return std::nullopt;
        return WalkPlan::along(path.cells, job.now(), Millis{static_cast<std::int64_t>(step_ms)});
    } catch (const Refusal& cause) {
        if (cause.code() != "no_path") throw;
        return std::nullopt;
    }
}

bool start_walk(Job& job, Actor critter, Cell to, std::optional<Offset> /*offset*/,
                std::optional<std::int64_t> /*resets*/) {
    const std::optional<WalkPlan> old = critter.expect(type).get(plan);
    const std::optional<WalkCursor> under_way = old ? catch_up(job, critter, *old) : std::nullopt;
    const std::optional<Entity> map = critter.holder();
    const std::optional<Cell> from = critter.get(maps::cell);
    if (!map || !from) refuse("not_on_map", "critter ", critter.id(), " does not stand on a map");

    std::optional<WalkPlan> route = plan_walk(job, critter, *map, *from, to);
    if (!route) {
        if (old) halt(job, critter);
        return *from == to;
    }
    // A step under way keeps its timing, so asking again neither gains nor loses speed.
    if (old && under_way && old->step_time == route->step_time &&
        under_way->next().cell() == WalkCursor{*route}.next().cell()) {
        route->start = under_way->time();
    }
    critter.set(plan, route);
    wait_for_step(job, critter, WalkCursor{*route});
    return true;
}

bool stop_walk(Job& job, Actor critter, std::optional<Cell> /*at*/,
               std::optional<Offset> /*offset*/, std::optional<std::int32_t> /*facing*/) {
    const std::optional<WalkPlan> route = critter.expect(type).get(plan);
    if (!route) return false;
    catch_up(job, critter, *route);
    halt(job, critter);
    return false;
}

Entity create_critter(Job& job, std::string_view proto, Entity map, std::optional<Cell> at) {
    job.prototype(type, proto);
    const Entity critter = job.create(type, proto, map.expect(maps::type));
    job.call(maps::place, critter, map, at);
    return critter;
}

Cell transfer_critter(Job& job, Entity critter, Entity map, std::optional<Cell> at) {
    return job.call(maps::place, critter.expect(type), map, at);
}

void spawn(Job& job, Entity map, std::string_view proto, Cell at,
           std::optional<std::int64_t> amount) {
    if (!content::has_prototype(job, type, proto)) return;
    if (amount) refuse("bad_spawn", "critters do not stack; give 'count' instead of 'amount'");
    job.call(create, proto, map, at);
}

void end_walk_on_leaving(Job& job, Entity entity, std::optional<Entity> destination) {
    if (destination != entity.holder()) end_walk(job, entity);
}

}  // namespace
}  // namespace strake::critters

STRAKE_MODULE(critters, module) {
    using namespace strake;
    using namespace strake::critters;
    module.offers(api);
    module.needs(maps::api);
    module.define(type);
    module.define(group);
    module.declare(type, name, condition, speed, plan, offset, facing, resets, round_trip, carrier,
                   riders);
    module.declare(group, leader);
    module.declare(init);
    module.declare(finish);
    module.declare(may_walk);
    module.declare(pace);
    module.declare(may_face);
    module.declare(started);
    module.declare(stepped);
    module.declare(stopped);
    module.declare(transferred);
    module.declare(carried);
    module.declare(joined);
    module.declare(leaving);
    module.provide(create, create_critter);
    module.provide(transfer, transfer_critter);
    module.provide(walk, start_walk);
    module.provide(stop, stop_walk);
    module.provide(advance, advance_walk);
    module.run({.name = "critters.resume", .period = resume_period}, type, resume_if_stalled);
    module.on(maps::spawning, spawn);
    // Before the game's own subscribers, so that they may start the next walk.
    module.on(maps::placed, end_walk, -end_walk_priority);
    module.on(entities::moving, end_walk_on_leaving, end_walk_priority);
}
