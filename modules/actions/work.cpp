#include "work.hpp"

#include <algorithm>

#include <strake/api/items/tools.hpp>
#include <strake/api/maps/placement.hpp>
#include <strake/api/maps/reach.hpp>
#include <strake/api/maps/sight.hpp>

#include "ties.hpp"

namespace strake::actions {
namespace {

/// The timer of an action.
constexpr Operation<void(Entity)> time_up{"actions.time_up", {{"actor"}, "", Callers::modules}};
/// An operation of its own, so that its failure is undone and the action still ends.
constexpr Operation<void(Entity, Work)> complete{"actions.complete",
                                                 {{"actor", "work"}, "", Callers::modules}};

/// It looks at how things are, and not at what happened, for a notice may come after the start of
/// an action that its event preceded.
std::optional<Ending> disturbance_of(Job& job, Entity actor, const Work& doing) {
    if (!is_able(actor)) return Ending::unable;
    if (actor.holder() != doing.place || actor.get(maps::cell) != doing.at || is_walking(actor)) {
        return Ending::moved;
    }
    if (doing.target && doing.target != actor && !holds(actor, *doing.target)) {
        if (!doing.target->exists() ||
            !maps::is_within_reach(job, actor, *doing.target, doing.reach)) {
            return Ending::target_lost;
        }
    }
    if (items::in_slot(actor, items::hand) != doing.in_hand) return Ending::hand_changed;
    return std::nullopt;
}

void clear_work(Job& job, Entity actor) {
    actor.reset(work);
    actor.reset(progress);
    job.cancel(actor, time_up.name);
}

void announce_end(Job& job, Entity actor, const Work& doing, Ending why,
                  const std::optional<Refusal>& cause = {}) {
    Outcome result{doing.name, why, job.now()};
    if (cause) {
        result.code = cause->code();
        result.message = cause->what();
    }
    actor.set(outcome, result);
    job.raise(ended, actor, doing.name, doing.target, why);
}

void expect_handler(Job& job, const std::string& name) {
    if (!name.empty() && !job.host().has(name)) {
        refuse("bad_action", "there is no operation '", printable(name), "' to end the action");
    }
}

void check_request(Job& job, std::string_view name, Millis duration, const Options& options) {
    if (name.empty() || name.size() > max_name_bytes) {
        refuse("bad_action", "an action's name has from 1 to ", max_name_bytes, " bytes");
    }
    if (duration < Millis{0} || duration > max_time) {
        refuse("bad_action", "an action takes from 0 to ", max_time.count(), " ms");
    }
    if (options.reach && (*options.reach < 0 || *options.reach > max_reach)) {
        refuse("bad_action", "an action reaches from 0 to ", max_reach, " cells");
    }
    if (options.reserve == true && !options.target) {
        refuse("bad_action", "an action without a target has nothing to reserve");
    }
    if (options.context && flat_size(*options.context) > max_context_bytes) {
        refuse("bad_action", "an action's context has at most ", max_context_bytes, " bytes");
    }
    expect_handler(job, options.handler.value_or(""));
}

Millis start_work(Job& job, Entity actor, std::string_view name, Millis duration,
                  const std::optional<Options>& given) {
    const Options options = given.value_or(Options{});
    check_request(job, name, duration, options);
    // Overdue steps are taken first, and their triggers may do anything.
    halt(job, actor.expect(critters::type));
    expect_idle(actor);
    if (is_walking(actor)) refuse("moving", "critter ", actor.id(), " is on the move");

    Work doing{.name = std::string{name},
               .target = options.target,
               .reserves = options.reserve.value_or(false),
               .handler = options.handler.value_or(""),
               .context = options.context.value_or(Value{}),
               .place = actor.holder(),
               .at = actor.get(maps::cell),
               .in_hand = items::in_slot(actor, items::hand)};
    Target shown;
    if (const Target target = options.target) {
        expect_unreserved(actor, expect_at_hand(job, actor, *target, options.reach));
        doing.reach = options.reach.value_or(target->get(reach));
        if (!holds(actor, *target) && !target->get(maps::concealed)) shown = target;
    }
    job.raise(may_act, actor, name, doing.target);
    duration = std::clamp(job.raise(timing, actor, name, doing.target, duration), {}, max_time);

    actor.set(work, doing);
    actor.set(progress, Progress{doing.name, job.now(), job.now() + duration, shown});
    job.schedule({.delay = duration}, time_up, actor);
    job.raise(started, actor, name, doing.target);
    return job.now() + duration;
}

void complete_work(Job& job, Entity actor, const Work& doing) {
    expect_handler(job, doing.handler);
    job.raise(may_act, actor, doing.name, doing.target);
    // First, so that it is heard before the start of an action that follows from this one.
    announce_end(job, actor, doing, Ending::done);
    job.raise(finishing, actor, doing.name, doing.target, doing.context);
    if (doing.handler.empty()) return;
    job.call(Handler{doing.handler}, actor, doing.target, doing.context);
}

void end_work(Job& job, Entity actor) {
    const std::optional<Work> doing = actor.get(work);
    if (!doing) return;
    clear_work(job, actor);
    if (const std::optional<Ending> why = disturbance_of(job, actor, *doing)) {
        announce_end(job, actor, *doing, *why);
        return;
    }
    try {
        job.call(complete, actor, *doing);
    } catch (const Refusal& cause) {
        announce_end(job, actor, *doing, Ending::failed, cause);
    } catch (const Fault&) {
        announce_end(job, actor, *doing, Ending::failed, Refusal{"fault", "something went wrong"});
    }
}

}  // namespace

void expect_idle(Entity actor) {
    if (is_working(critters::expect_able(actor))) {
        refuse("busy", "critter ", actor.id(), " is busy; wait, or cancel what it is doing");
    }
}

Entity expect_known(Entity actor, Entity thing) {
    return holds(actor, thing) ? thing : maps::expect_noticed(actor, thing);
}

Entity expect_at_hand(Job& job, Entity actor, Entity thing, std::optional<std::int32_t> cells) {
    if (expect_known(actor, thing) == actor || holds(actor, thing)) return thing;
    return maps::expect_within_reach(job, actor, thing, cells.value_or(thing.get(reach)));
}

void expect_unreserved(Entity actor, Entity target) {
    if (reserver_of(target).value_or(actor) != actor) {
        refuse("reserved", "somebody else is at work on entity ", target.id());
    }
}

bool interrupt(Job& job, Entity actor, Ending why) {
    const std::optional<Work> doing = actor.get(work);
    if (!doing) return false;
    clear_work(job, actor);
    announce_end(job, actor, *doing, why);
    return true;
}

void review_work(Job& job, Entity actor) {
    const std::optional<Work> doing = actor.get(work);
    if (!doing) return;
    if (const std::optional<Ending> why = disturbance_of(job, actor, *doing)) {
        interrupt(job, actor, *why);
    }
}

void provide_work(Module& module) {
    module.declare(work, reach);
    module.declare(critters::type, progress, outcome);
    module.declare(may_act);
    module.declare(timing);
    module.declare(finishing);
    module.declare(started);
    module.declare(ended);
    module.provide(start, start_work);
    module.provide(time_up, end_work);
    module.provide(complete, complete_work);
    module.provide(cancel,
                   [](Job& job, Actor actor) { return interrupt(job, actor, Ending::cancelled); });
}

}  // namespace strake::actions
