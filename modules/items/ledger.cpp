#include "ledger.hpp"

#include "history.hpp"
#include "parts.hpp"

namespace strake::items {

void note(Job& job, Cause cause, Entity item, std::int64_t count, const std::optional<Place>& to,
          std::optional<Entity> into) {
    Change change{.cause = cause, .item = item.id(), .proto = item.proto().view(), .count = count};
    const std::optional<Entity> from = cause == Cause::created ? std::nullopt : item.holder();
    if (into) change.into = into->id();
    if (from) {
        change.from = from->id();
        change.from_slot = slot_or_none(item.slot().view());
    }
    if (to) {
        change.to = to->holder.id();
        change.to_slot = slot_or_none(to->slot);
    }
    record(job, change);
    job.raise(changed, change);
    if (from && !from->destroying()) job.raise(moved, *from, change);
    if (to && to->holder != from) job.raise(moved, to->holder, change);
}

void provide_ledger(Module& module) {
    module.declare(finish);
    module.declare(changed);
    module.declare(moved);
    module.on(entities::finish, [](Job& job, Entity entity) {
        if (!entity.is(type)) return;
        if (const std::int64_t lost = entity.get(stack); lost > 0) {
            note(job, Cause::destroyed, entity, lost);
        }
        job.raise(finish, entity);
    });
}

}  // namespace strake::items
