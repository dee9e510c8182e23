#include "groups.hpp"

#include <algorithm>

#include <strake/api/maps.hpp>
#include <strake/api/storage.hpp>

#include "riders.hpp"

namespace strake::critters {
namespace {

/// A member is still in its group when it is known to be going, so the group ends afterwards.
constexpr Notice<Entity> deserted{"critters.deserted",
                                  {{"group"}, "The last member of a group has left it"}};

void check_room(Entity party, std::size_t newcomers) {
    if (party.children(type).size() + newcomers > max_group_size) {
        refuse("group_full", "a group has at most ", max_group_size, " members");
    }
}

void end_if_empty(Job& /*job*/, Entity party) {
    if (party.exists() && party.children(type).empty()) party.destroy();
}

Entity travel_with(Job& job, Entity critter, std::optional<Entity> wanted) {
    const std::optional<Entity> old = critter.expect(type).holder();
    if (wanted && wanted->expect(group) == old) return *wanted;
    const Entity party = wanted ? *wanted : job.create(group);
    check_room(party, party_size(critter));
    critter.move_to(party);
    transfer_riders(job, critter);
    if (old && old->exists() && old->is(group)) end_if_empty(job, *old);
    return party;
}

void take_lead(Job& /*job*/, Entity critter) {
    const std::optional<Entity> party = critter.expect(type).holder();
    if (!party || !party->is(group)) {
        refuse("not_in_group", "critter ", critter.id(), " is in no group");
    }
    party->set(leader, critter);
}

void enter_map(Job& job, Entity party, Entity map, std::optional<Cell> at) {
    std::vector<Entity> members = party.expect(group).children(type);
    std::optional<Entity> first = party.get(leader);
    while (first && is_rider(*first)) first = first->get(carrier);
    std::ranges::stable_partition(members, [&](Entity member) { return member == first; });

    std::optional<Cell> landing;
    const auto land = [&](Entity member) {
        if (!member.exists() || member.holder() != party) return;
        if (landing) {
            job.call(maps::place_near, member, map, *landing);
        } else {
            landing = job.call(maps::place, member, map, at);
        }
    };
    for (const Entity member : members) {
        if (member.exists() && !is_rider(member)) land(member);
    }
    // Riders that were set down on the way.
    for (const Entity member : members) land(member);
    end_if_empty(job, party);
}

/// Like a map, a group that is destroyed does not take players' characters with it.
void rescue_members(Job& job, Entity party) {
    if (!party.is(group)) return;
    for (const Entity member : party.children(type)) {
        if (member.exists() && member.holder() == party && member.get(maps::kept) &&
            !member.destroying()) {
            job.call(travel, member);
        }
    }
}

/// Nor is it unloaded with them.
void check_disbanded(Job& /*job*/, Entity party) {
    if (!party.exists() || !party.is(group)) return;
    for (const Entity member : party.children(type)) {
        if (!member.get(maps::kept)) continue;
        refuse("in_use", "group ", party.id(), " cannot be unloaded while critter ", member.id(),
               " is in it; move that first");
    }
}

}  // namespace

void admit_member(Job& job, Entity critter, Entity party) {
    check_room(party, 1);
    if (critter.stored() && !party.stored()) party.set_storage_root();
    if (!party.get(leader)) party.set(leader, critter);
    job.raise(joined, critter, party);
}

void release_member(Job& job, Entity critter, Entity party) {
    job.raise(leaving, critter, party);
    if (!party.exists() || party.get(leader) != critter) return;
    const std::vector<Entity> members = party.children(type);
    const auto heir = std::ranges::find_if(
        members, [&](Entity member) { return member != critter && !member.destroying(); });
    if (heir != members.end()) {
        party.set(leader, *heir);
    } else {
        party.reset(leader);
        job.raise(deserted, party);
    }
}

void provide_groups(Module& module) {
    module.define(group);
    module.declare(group, leader);
    module.declare(joined);
    module.declare(leaving);
    module.declare(deserted);
    module.provide(travel, travel_with);
    module.provide(lead, take_lead);
    module.provide(enter, enter_map);
    module.on(deserted, end_if_empty);
    module.on(entities::finish, rescue_members);
    module.on(storage::unloading, check_disbanded);
}

}  // namespace strake::critters
