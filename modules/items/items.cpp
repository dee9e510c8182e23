// The operations on single stacks, and what a new map asks of this module.
#include <strake/api/items/events.hpp>
#include <strake/api/items/loading.hpp>
#include <strake/api/items/tools.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/storage.hpp>

#include "parts.hpp"
#include "stacks.hpp"

namespace strake::items {
namespace {

constexpr std::int64_t usual_max_depth = 8;
constexpr std::int64_t highest_max_depth = 64;
/// After every other subscriber, `maps` included, so that it sees the move as it will be made.
constexpr int admit_priority = 2'000'000;

using MaybeCell = std::optional<Cell>;

void provide_stacks(Module& module, const Stacks& stacks) {
    module.declare(may_create);
    module.declare(may_move);
    module.declare(may_destroy);
    module.declare(init);
    module.declare(restored);
    module.on(storage::restored, [](Job& job, Entity entity) {
        if (entity.exists() && entity.is(type)) job.raise(restored, entity);
    });
    module.provide(create, [&](Job& job, std::string_view proto, Entity holder, Count amount,
                               MaybeCell at, Slot slot) {
        return stacks.make(job, proto, {holder, at, slot.value_or("")}, amount.value_or(1));
    });
    module.provide(
        move, [&](Job& job, Entity item, Entity holder, Count amount, MaybeCell at, Slot slot) {
            return stacks.move(job, item, {holder, at, slot.value_or("")}, amount);
        });
    module.provide(set_slot, [&](Job& job, Entity item, Slot slot) {
        return stacks.swap_in(job, item,
                              {place_of(item.expect(type)).holder, {}, slot.value_or("")});
    });
    module.provide(split, Stacks::split);
    module.provide(destroy, Stacks::remove);
    module.on(
        entities::moving_to_slot,
        [&](Job& job, Entity entity, std::optional<Entity> holder, std::string_view slot) {
            stacks.admit(job, entity, holder, slot);
        },
        admit_priority);
}

void serve_maps(Module& module, const Stacks& stacks) {
    module.on(maps::spawning,
              [&](Job& job, Entity map, std::string_view proto, Cell at, Count amount) {
                  if (!content::has_prototype(job, type, proto)) return;
                  stacks.make(job, proto, {map, at}, amount.value_or(1));
              });
    module.on(maps::stocking, [&](Job& job, Entity holder, std::string_view proto,
                                  std::int64_t amount, std::string_view slot) {
        if (!content::has_prototype(job, type, proto)) return;
        if (slot.empty()) {
            job.call(add, holder, proto, amount);
        } else {
            stacks.make(job, proto, {holder, {}, slot}, amount);
        }
    });
}

}  // namespace
}  // namespace strake::items

STRAKE_MODULE(items, module) {
    using namespace strake;
    using namespace strake::items;
    module.offers(api);
    module.needs(maps::api);
    module.define(type);
    module.declare(type, stack, stackable, container, fixed, fits, tags);
    module.declare(slots);
    const auto& stacks =
        module.keep<Stacks>(module.setting("max_depth", usual_max_depth, 1, highest_max_depth));
    provide_stacks(module, stacks);
    provide_places(module);
    provide_ledger(module);
    provide_history(module);
    provide_imports(module);
    provide_counts(module, stacks);
    provide_trade(module, stacks);
    provide_handling(module, stacks);
    serve_maps(module, stacks);
}
