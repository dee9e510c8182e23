// What scripts and the console tell an NPC, and ask about it.
#include <strake/api/maps/presence.hpp>

#include "alarm.hpp"
#include "errands.hpp"
#include "perception.hpp"
#include "targets.hpp"

namespace strake::ai {
namespace {

Npc standing(Job& job, Entity critter) {
    std::optional<Npc> npc = Npc::of(job, critter.expect(critters::type));
    if (!npc) refuse("not_on_map", "critter ", critter.id(), " does not stand on a map");
    return *npc;
}

Npc listening(Job& job, Entity critter) {
    Npc npc = standing(job, critters::expect_able(critter));
    // The notice of a move that the caller has just made is yet to come.
    get_bearings(npc);
    return npc;
}

void expect_other(const Npc& npc, Entity other) {
    if (other == npc.self || !npc.place_of(other) || !other.is(critters::type)) {
        refuse("bad_target", "entity ", other.id(), " is not another critter on the same map");
    }
}

void order_follow(Job& job, Entity critter, std::optional<Entity> next) {
    Npc npc = listening(job, critter);
    if (next) expect_other(npc, *next);
    set_leader(critter, next);
    npc.mind.dismissed = !next;
    npc.let_go(Loss::ordered);
    end_journey(npc, false);
    npc.halt();
    npc.make_home_here();
    npc.settle();
    npc.save();
}

void order_against(Activity first, Job& job, Entity critter, Entity target) {
    Npc npc = listening(job, critter);
    expect_other(npc, target);
    take_on(npc, target, Cause::ordered, first);
    npc.save();
}

void order_go(Job& job, Entity critter, Cell to) {
    Npc npc = listening(job, critter);
    const maps::Info size = job.call(maps::info, npc.map);
    if (to.x < 0 || to.y < 0 || to.x >= size.width || to.y >= size.height) {
        refuse("bad_cell", "cell ", to_text(to), " is outside the map");
    }
    if (critter.get(leader)) npc.mind.dismissed = true;
    set_leader(critter, std::nullopt);
    npc.let_go(Loss::ordered);
    npc.halt();
    npc.mind.destination = to;
    npc.settle();
    if (npc.map.get(maps::awake)) run_errand(npc);
    npc.save();
}

void order_calm(Job& job, Entity critter, std::optional<Millis> time) {
    if (time && (*time < Millis{0} || *time > std::chrono::days{1})) {
        refuse("out_of_range", "an NPC can be calmed for 0 to 86400000 ms");
    }
    Npc npc = listening(job, critter);
    npc.let_go(Loss::ordered);
    npc.mind.calm_until = time ? job.now() + *time : npc.after(rest_time);
    npc.settle();
    npc.save();
}

std::string_view grounds(Cause cause) {
    switch (cause) {
        case Cause::seen:
            return "it saw an enemy";
        case Cause::hurt:
            return "it was hurt";
        case Cause::called:
            return "an ally called";
        default:
            return "it was ordered to";
    }
}

std::string occupation(const Npc& npc) {
    const std::string whom = cat("critter ", npc.mind.target.value_or(Entity{}).id());
    switch (npc.doing) {
        case Activity::following: {
            const Entity followed = npc.self.get(leader).value_or(npc.self);
            return cat(npc.place_of(followed) ? "follows" : "waits for", " critter ",
                       followed.id());
        }
        case Activity::travelling:
            return "was sent to " + to_text(npc.mind.destination.value_or(npc.here));
        case Activity::returning:
            return "is on its way home";
        case Activity::watching:
            return "watches " + whom;
        case Activity::searching:
            return cat("looks for ", whom, " at ", to_text(npc.mind.last_known));
        case Activity::fleeing:
            return "runs from " + whom;
        case Activity::fighting:
            return "attacks " + whom;
        case Activity::hiding:
            return "takes cover from " + whom;
        case Activity::sidestepping:
            return "moves for a better place to attack " + whom;
        case Activity::resting:
            return npc.mind.target ? "lacks the stamina to attack " + whom : "has given up a chase";
        default:
            return npc.kind == Behaviour::none ? "waits for orders" : "has nothing to do";
    }
}

std::string sentence_about(const Npc& npc) {
    if (!is_able(npc.self)) return "It is knocked out or dead.";
    if (!is_its_own_master(npc.self)) return "It is ridden or carried.";
    std::string text = "It " + occupation(npc);
    if (npc.mind.target) text += cat(", because ", grounds(npc.mind.cause));
    if (npc.is_calm()) text += "; it has been calmed";
    if (!npc.map.get(maps::awake)) text += "; its map sleeps, and so it does not think";
    return text + ".";
}

Explanation explanation_of(Job& job, Entity critter) {
    const Npc npc = standing(job, critter);
    Explanation told{.why = sentence_about(npc),
                     .behaviour = npc.kind,
                     .stance = stance_of(npc.doing),
                     .activity = npc.doing,
                     .lost = npc.mind.lost,
                     .home = critter.get(home),
                     .destination = npc.mind.destination};
    if (const std::optional<Entity> followed = critter.get(leader)) told.leader = followed->id();
    if (npc.mind.target) {
        told.target = npc.mind.target->id();
        told.cause = npc.mind.cause;
        told.last_known = npc.mind.last_known;
    }
    return told;
}

}  // namespace

void provide_orders(Module& module) {
    module.provide(follow, order_follow);
    module.provide(attack, std::bind_front(order_against, Activity::fighting));
    module.provide(flee, std::bind_front(order_against, Activity::fleeing));
    module.provide(go, order_go);
    module.provide(calm, order_calm);
    module.provide(provoke, [](Job& job, Entity critter, Entity by) {
        expect_other(listening(job, critter), by);
        raise_alarm(job, critter, by);
    });
    module.provide(perceives, [](Job& job, Entity critter, Entity other) {
        return can_see(standing(job, critter), other);
    });
    module.provide(explain, explanation_of);
}

}  // namespace strake::ai
