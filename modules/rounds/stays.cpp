#include "stays.hpp"

#include <algorithm>
#include <set>

#include <strake/api/combat.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps/placement.hpp>
#include <strake/api/maps/spot.hpp>
#include <strake/api/research.hpp>
#include <strake/attempt.hpp>

#include "parts.hpp"

namespace strake::rounds {
namespace {

/// Its critter holds it, so the two go to disk and end together. No operation on items, and no
/// client, looks into what is not an item.
constexpr EntityType locker_type{"rounds.locker"};
/// Of a locker: the slots that its items were in.
constexpr MapProperty<Entity, std::string> worn{
    "rounds.worn", Audience::server, Storage::durable, {}, content::forbidden};

/// Operations for the sake of their savepoints.
constexpr Operation<void(Entity)> begin_stay{"rounds.begin_stay"};
constexpr Operation<void(Entity)> end_stay{"rounds.end_stay"};

void move_alone(const Job& job, Entity critter, const maps::Place& to) {
    for (const Entity rider : critter.keys(critters::riders)) job.call(critters::detach, rider);
    try {
        job.call(critters::transfer, critter, to.map, to.at);
    } catch (const Refusal&) {
        if (!to.at) throw;
        job.call(maps::place_near, critter, to.map, *to.at);
    }
}

void revive(const Job& job, Entity critter) {
    if (job.host().has(combat::restore.name)) {
        job.call(combat::restore, critter);
    } else {
        job.call(critters::set_condition, critter, critters::Condition::alive);
    }
}

void lock_away(const Job& job, Entity critter) {
    const Entity locker = job.create(locker_type, {}, critter);
    for (const Entity item : critter.children(items::type)) {
        const std::string slot{item.slot().view()};
        if (!slot.empty()) locker.set(worn, item, slot);
        item.move_to(locker);
    }
}

void hand_back(Entity locker, Entity critter) {
    for (const Entity item : locker.children(items::type)) {
        const std::string slot = locker.get(worn, item).value_or("");
        // Content may have taken the slot away meanwhile.
        const bool has_slot = critter.contains(items::slots, slot);
        item.move_to(critter, has_slot ? std::string_view{slot} : "");
    }
    locker.destroy();
}

/// Each loose item that names its slots goes into the first of them that is free.
void put_on_loose(const Job& job, Entity critter) {
    std::vector<Entity> held = critter.children(items::type);
    // The bow before its arrows.
    std::ranges::stable_partition(held, [](Entity item) { return !item.get(items::stackable); });
    std::set<std::string> taken;
    for (const Entity item : held) taken.emplace(item.slot().view());
    for (const Entity item : held) {
        if (!item.exists() || !item.slot().view().empty()) continue;
        for (const std::string& slot : item.get(items::fits).value_or(std::vector<std::string>{})) {
            if (!critter.contains(items::slots, slot) || !taken.insert(slot).second) continue;
            job.call(items::set_slot, item, slot);
            break;
        }
    }
}

std::size_t size_of(const Members& all, const std::string& team) {
    return static_cast<std::size_t>(
        std::ranges::count_if(all, [&](const auto& one) { return one.second.team == team; }));
}

std::string team_for(const Match& match, const Members& all, Entity critter) {
    const std::vector<std::string> named = match.rule(teams);
    const auto smallest = std::ranges::min_element(
        named, {}, [&](const std::string& team) { return size_of(all, team); });
    const std::string usual = named.empty() ? cat("#", critter.id()) : *smallest;
    const std::optional<std::string> team = consult(match.job(), choosing_team, critter, usual);
    if (!team) refuse("vetoed", "rounds.choosing_team has a veto");
    if (team->empty() || static_cast<double>(team->size()) > critters::faction.bounds.high) {
        refuse("unknown_team", "a team's name has 1 to 64 bytes");
    }
    return *team;
}

void bring_in(const Match& match, Entity critter) {
    const Job& job = match.job();
    const std::optional<Entity> arena = match.arena();
    std::optional<Member> entry = match.member(critter);
    if (!arena || !entry) return;
    job.call(end_stay, critter);
    const Members all = match.members();
    const std::string team = team_for(match, all, critter);
    const std::size_t turn =
        match.rule(teams).empty() ? arena->keys(scores).size() : size_of(all, team);

    Stay begun{.faction = critter.get(critters::faction), .team = team};
    if (const auto spot = maps::spot_of(critter)) begun.home = maps::Place{spot->map, spot->cell};
    lock_away(job, critter);
    critter.set(stay, begun);
    critter.set(critters::faction, team);
    entry->team = team;
    match.save(critter, *entry);
    if (!arena->contains(scores, team)) arena->set(scores, team, 0);
    move_alone(job, critter, spawn_of(*arena, team, turn));
    revive(job, critter);
    supply(match, critter);
    job.raise(deployed, critter, team);
}

void bring_out(Job& job, Entity critter) {
    const std::optional<Stay> ended = critter.get(stay);
    if (!ended) return;
    critter.reset(stay);
    for (const Entity item : critter.children(items::type)) {
        if (item.exists()) item.destroy();
    }
    for (const Entity locker : critter.children(locker_type)) hand_back(locker, critter);
    critter.reset(critters::faction);
    if (critter.get(critters::faction) != ended->faction) {
        critter.set(critters::faction, ended->faction);
    }
    // Without a home it goes where `maps` takes those whose map ends.
    if (ended->home && ended->home->map.exists()) move_alone(job, critter, *ended->home);
    revive(job, critter);
    job.raise(returned, critter, ended->team);
}

}  // namespace

void deploy_ready(const Match& match) {
    for (auto [critter, entry] : match.members()) {
        if (!entry.ready || entry.team || entry.out) continue;
        try {
            match.job().call(begin_stay, critter);
        } catch (const std::runtime_error& cause) {
            match.job().host().info("critter ", critter.id(),
                                    " sits the round out: ", cause.what());
            entry.out = true;
            match.save(critter, entry);
        }
    }
}

void send_home(const Job& job, Entity critter) {
    if (critter.get(stay.name).is_nil()) return;
    try {
        job.call(end_stay, critter);
    } catch (const std::runtime_error& cause) {
        job.host().warn("critter ", critter.id(), " cannot return from its round: ", cause.what());
    }
}

void clear_arena(const Job& job, Entity roster, std::optional<Entity> arena) {
    for (const auto& [critter, entry] : members_of(roster)) {
        if (critter.exists() && critter.holder()) send_home(job, critter);
    }
    if (arena && arena->exists()) job.call(maps::destroy, *arena);
}

void forget_research(const Match& match) {
    const Job& job = match.job();
    const std::optional<Entity> arena = match.arena();
    if (!arena || match.rule(keeps_research) || !job.host().has(research::reset.name)) return;
    for (const std::string& team : arena->keys(scores)) job.call(research::reset, team);
}

maps::Place spawn_of(Entity arena, const std::string& team, std::size_t turn) {
    const std::vector<Entity> all = maps_of(arena);
    if (all.empty()) refuse("unknown_map", "the arena has no map");
    for (const std::string& key : {team, std::string{"any"}}) {
        for (const Entity map : all) {
            const std::vector<Cell> cells = map.get(spawns, key).value_or(std::vector<Cell>{});
            if (!cells.empty()) return {map, cells[turn % cells.size()]};
        }
    }
    return {all.front()};
}

void supply(const Match& match, Entity critter) {
    for (const auto& [proto, count] : match.rule(kit)) {
        const std::int64_t lacking = count - match.job().call(items::count, critter, proto, true);
        if (lacking > 0) match.job().call(items::add, critter, proto, lacking);
    }
    put_on_loose(match.job(), critter);
}

void provide_stays(Module& module, const Settings& settings) {
    module.define(locker_type);
    module.declare(locker_type, worn);
    module.declare(critters::type, stay);
    module.declare(choosing_team);
    module.declare(deployed);
    module.declare(returned);
    module.provide(begin_stay, [&settings](Job& job, Entity critter) {
        bring_in(Match::expect(job, settings), critter);
    });
    module.provide(end_stay, bring_out);
}

}  // namespace strake::rounds
