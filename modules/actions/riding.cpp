// Seats and reins on top of `critters.attach`, which does the carrying.
#include <algorithm>

#include <strake/api/actions/hauling.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/maps/blocking.hpp>
#include <strake/api/maps/paths.hpp>
#include <strake/api/maps/spot.hpp>

#include "parts.hpp"
#include "work.hpp"

namespace strake::actions {
namespace {

/// Of a rider: whose `seated` has it. It outlasts `critters::carrier` until that has been edited.
constexpr Property<std::optional<Entity>> seat_on{
    "actions.seat_on", Audience::server, Storage::durable, {}, content::forbidden};

std::optional<Entity> mount_of(Entity rider) {
    const std::optional<Entity> mount = rider.get(seat_on);
    return mount && rider.get(critters::carrier) == mount && mount->exists() ? mount : std::nullopt;
}

Entity expect_mount(Entity rider) {
    const std::optional<Entity> mount = mount_of(rider.expect(critters::type));
    if (!mount) refuse("not_riding", "critter ", rider.id(), " has not got on a mount");
    return *mount;
}

/// Without those who came off in a crash, or while the module was not loaded.
std::vector<Entity> riders_of(Entity mount) {
    std::vector<Entity> all = mount.get(seated);
    std::erase_if(all, [&](Entity rider) { return !rider.exists() || mount_of(rider) != mount; });
    return all;
}

bool holds_reins(Entity rider, Entity mount) {
    const std::vector<Entity> all = riders_of(mount);
    return mount.get(steerable) && !all.empty() && all.front() == rider;
}

void vacate_seat(Job& /*job*/, Entity rider) {
    const std::optional<Entity> mount = rider.get(seat_on);
    if (!mount) return;
    rider.reset(seat_on);
    if (mount->exists()) mount->set(seated, riders_of(*mount));
}

void get_on(Job& job, Actor rider, Entity mount) {
    expect_haulable(job, rider, mount);
    if (!mount.is(critters::type) || mount == rider) {
        refuse("no_seat", "entity ", mount.id(), " cannot be ridden");
    }
    std::vector<Entity> all = riders_of(critters::expect_able(mount));
    if (std::ssize(all) >= mount.get(seats)) {
        refuse("no_seat", "critter ", mount.id(), " has no free seat");
    }
    job.raise(may_ride, rider, mount);
    all.push_back(rider);
    rider.set(seat_on, mount);
    mount.set(seated, all);
    job.call(critters::attach, rider, mount);
}

bool steer_mount(Job& job, Actor rider, std::optional<Cell> to) {
    const Entity mount = expect_mount(critters::expect_able(rider));
    if (!holds_reins(rider, mount)) refuse("not_steering", "you do not steer critter ", mount.id());
    critters::expect_able(mount);
    return to ? job.call(critters::walk, mount, *to) : job.call(critters::stop, mount);
}

void step_aside(Job& job, Entity rider, Entity mount) {
    const std::optional<Entity> map = rider.holder();
    const std::optional<Cell> from = rider.get(maps::cell);
    if (!map || !from) return;
    const Geometry geometry = maps::geometry_of(job, *map);
    const std::int32_t gap = mount.get(maps::body) + rider.get(maps::body) + 1;
    for (const Cell to : cells_within(geometry, *from, gap)) {
        if (distance(geometry, *from, to) < gap || !job.call(maps::can_stand, *map, to, rider)) {
            continue;
        }
        if (job.call(maps::trace, *map, *from, to, closed_to_walking).stopped_at) continue;
        job.call(maps::place, rider, *map, to);
        return;
    }
}

}  // namespace

void get_off(Job& job, Entity critter) {
    const std::optional<Entity> mount = mount_of(critter);
    if (!mount) return;
    if (holds_reins(critter, *mount)) halt(job, *mount);
    // An overdue step may have met a trap.
    if (!critter.exists() || mount_of(critter) != mount) return;
    vacate_seat(job, critter);
    job.call(critters::detach, critter);
    step_aside(job, critter, *mount);
}

void throw_riders(Job& job, Entity mount) {
    for (const Entity rider : riders_of(mount)) {
        if (rider.exists()) get_off(job, rider);
    }
}

void provide_riding(Module& module) {
    module.declare(critters::type, seats, steerable, seated, seat_on);
    module.declare(may_ride);
    module.provide(ride, get_on);
    module.provide(steer, steer_mount);
    module.provide(dismount, [](Job& job, Actor rider) {
        expect_mount(rider);
        get_off(job, rider);
    });
    module.on(critters::finish, vacate_seat);
    module.on(critters::carried, [](Job& job, Entity rider, std::optional<Entity> /*carrier*/) {
        if (!mount_of(rider)) vacate_seat(job, rider);
    });
}

}  // namespace strake::actions
