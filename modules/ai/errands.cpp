#include "errands.hpp"

#include <strake/api/players.hpp>

#include "footwork.hpp"
#include "perception.hpp"

namespace strake::ai {
namespace {

/// The reverse of `leader`. It may also have some that went while this one was not loaded.
constexpr SetProperty<Entity> followers{
    "ai.followers", Audience::server, Storage::durable, {}, content::forbidden};

/// How many of those around it a stray considers as its leader.
constexpr std::size_t max_considered = 24;

bool is_led_by(Entity follower, Entity critter) {
    return follower.exists() && follower.get(leader) == critter;
}

enum class Progress : std::uint8_t { under_way, there, stuck };

/// Next to the goal will do if that is taken. It tries for `patience` before it is stuck.
Progress head_for(Npc& npc, Cell goal) {
    if (npc.is_walking()) {
        npc.mind.until = npc.after(patience);
        return Progress::under_way;
    }
    const bool is_open = npc.job.call(maps::can_stand, npc.map, goal, npc.self);
    const std::int32_t cut = is_open ? 0 : 1 + npc.self.get(maps::body);
    if (npc.steps(npc.here, goal) <= cut) return Progress::there;
    const auto outcome = npc.job.call(critters::approach, npc.self, std::vector{goal}, cut);
    if (outcome == critters::Outcome::walking) npc.mind.until = npc.after(patience);
    return outcome == critters::Outcome::walking || npc.job.now() < npc.mind.until
               ? Progress::under_way
               : Progress::stuck;
}

void keep_up(Npc& npc) {
    const std::optional<Entity> followed = npc.self.get(leader);
    const std::optional<Cell> there = followed ? npc.place_of(*followed) : std::nullopt;
    if (followed && !there) {
        stroll(npc.job, npc.self);
        return;
    }
    npc.make_home_here();
    if (!followed) {
        npc.settle();
    } else {
        close_in(
            npc, *there,
            npc.self.get(follow_distance) + npc.self.get(maps::body) + followed->get(maps::body));
    }
}

void travel_on(Npc& npc) {
    // The leash travels with it.
    npc.make_home_here();
    const Progress progress = head_for(npc, npc.mind.destination.value_or(npc.here));
    if (progress == Progress::under_way) return;
    end_journey(npc, progress == Progress::there);
    npc.settle();
}

void rest(Npc& npc) {
    if (npc.job.now() >= npc.mind.until) {
        npc.settle();
    } else if (const auto at = npc.self.get(home); at && npc.kind != Behaviour::none) {
        close_in(npc, *at, 0);
    }
}

void start_afresh(Npc& npc, Loss why) {
    npc.mind.map = npc.map.id();
    npc.make_home_here();
    npc.let_go(why);
    end_journey(npc, false);
    npc.settle();
    npc.save();
}

/// Also from a grave or a traveller's record, which is no transfer.
void on_entered(Job& job, Entity entity, Entity /*map*/) {
    if (!entity.exists() || !entity.is(critters::type)) return;
    if (entity.get(stored_mind.name).is_nil()) return;
    if (std::optional<Npc> npc = Npc::of(job, entity)) get_bearings(*npc);
}

void on_transferred(Job& job, Entity critter, Entity from) {
    const std::optional<Entity> map = critter.holder();
    const std::optional<Cell> at = critter.get(maps::cell);
    if (!map || !at || map == from) return;
    if (critter.get(home)) critter.set(home, at);
    for (const Entity follower : followers_on(critter, from)) {
        if (!is_its_own_master(follower)) continue;
        // One that is kept out waits for its leader, and holds up no other.
        attempt([&] { job.call(maps::place_near, follower, *map, *at); });
    }
}

/// What it was doing as an NPC must not pull against its player.
void on_switched(Job& job, Entity /*player*/, std::optional<Entity> /*from*/,
                 std::optional<Entity> to) {
    if (!to || !to->is(critters::type) || to->get(behaviour) == Behaviour::none) return;
    std::optional<Npc> npc = Npc::of(job, *to);
    if (!npc) return;
    set_leader(*to, std::nullopt);
    npc->halt();
    start_afresh(*npc, Loss::unable);
}

void on_finish(Job& /*job*/, Entity critter) {
    set_leader(critter, std::nullopt);
    for (const Entity follower : critter.keys(followers)) {
        if (is_led_by(follower, critter)) follower.reset(leader);
    }
}

}  // namespace

std::vector<Entity> followers_on(Entity critter, Entity map) {
    std::vector<Entity> found = critter.keys(followers);
    std::erase_if(found,
                  [&](Entity one) { return !is_led_by(one, critter) || one.holder() != map; });
    return found;
}

void set_leader(Entity critter, std::optional<Entity> next) {
    const std::optional<Entity> before = critter.get(leader);
    if (before == next) return;
    if (next) {
        for (const Entity one : next->keys(followers)) {
            if (!is_led_by(one, *next)) next->erase(followers, one);
        }
        if (next->get(followers.name).size() >= max_followers) {
            refuse("too_many_followers", "a critter may have ", max_followers, " followers");
        }
        next->insert(followers, critter);
    }
    if (before && before->exists()) before->erase(followers, critter);
    critter.set(leader, next);
}

bool pick_leader(Npc& npc) {
    if (npc.kind != Behaviour::follow || npc.mind.dismissed) return false;
    const Outlook outlook{npc.self};
    std::size_t considered = 0;
    for (const Neighbour& one : neighbours(npc, npc.self.get(maps::sight))) {
        if (one.critter.get(behaviour) == Behaviour::follow) continue;
        if (++considered > max_considered) break;
        if (one.critter.get(followers.name).size() < max_followers &&
            outlook.is_friend(npc.job, one.critter) && can_see(npc, one.critter)) {
            set_leader(npc.self, one.critter);
            npc.settle();
            return true;
        }
    }
    return false;
}

void get_bearings(Npc& npc) {
    if (npc.mind.map != 0 && npc.mind.map != npc.map.id()) start_afresh(npc, Loss::gone);
}

void end_journey(Npc& npc, bool reached) {
    if (!npc.mind.destination) return;
    npc.mind.destination.reset();
    npc.job.raise(arrived, npc.self, reached);
}

void run_errand(Npc& npc) {
    switch (npc.doing) {
        case Activity::following:
            keep_up(npc);
            break;
        case Activity::travelling:
            travel_on(npc);
            break;
        case Activity::resting:
            rest(npc);
            break;
        case Activity::returning:
            if (head_for(npc, npc.self.get(home).value_or(npc.here)) != Progress::under_way) {
                npc.doing = Activity::none;
            }
            break;
        default:
            npc.settle();
    }
}

void provide_errands(Module& module) {
    module.declare(critters::type, followers);
    module.declare(arrived);
    module.on(maps::entered, on_entered);
    module.on(critters::transferred, on_transferred);
    module.on(critters::finish, on_finish);
    module.on(players::switched, on_switched);
}

}  // namespace strake::ai
