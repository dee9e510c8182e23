// The dispatch of "use X on Y".
#include <strake/api/actions/use.hpp>

#include "parts.hpp"
#include "work.hpp"

namespace strake::actions {
namespace {

/// Empty if neither the thing's key nor a subscriber names one.
std::string handler_at(Job& job, const Claim& stage, std::optional<Entity> thing,
                       const Use& asked) {
    if (!thing) return {};
    std::string keyed = thing->get(on_use);
    if (!keyed.empty() && !job.host().has(keyed)) keyed.clear();
    return job.raise(stage, asked.actor, asked.item, asked.target, keyed);
}

bool is_handled(Job& job, const Use& asked) {
    std::string handler = handler_at(job, using_target, asked.target, asked);
    if (handler.empty()) handler = handler_at(job, using_item, asked.item, asked);
    if (!handler.empty()) {
        job.call(UseHandler{handler}, asked.actor, asked.item, asked.target);
        return true;
    }
    if (asked.target) return gather_by_use(job, asked.actor, asked.item, *asked.target);
    return asked.item && gather_by_use(job, asked.actor, std::nullopt, *asked.item);
}

void dispatch_use(Job& job, Actor actor, std::optional<Entity> item, Target target) {
    expect_idle(actor);
    if (!item && !target) refuse("nothing_happens", "name an item, a target or both");
    if (item) items::expect_held(actor, *item);
    if (target) expect_at_hand(job, actor, *target);
    job.raise(may_use, actor, item, target);
    if (!is_handled(job, {actor, item, target})) refuse("nothing_happens", "nothing happens");
    job.raise(used, actor, item, target);
}

}  // namespace

void provide_use(Module& module) {
    module.declare(on_use);
    module.declare(may_use);
    module.declare(using_target);
    module.declare(using_item);
    module.declare(used);
    module.provide(use, dispatch_use);
}

}  // namespace strake::actions
