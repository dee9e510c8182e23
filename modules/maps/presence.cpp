#include "presence.hpp"

#include <strake/api/maps/presence.hpp>

namespace strake::maps {
namespace {

/// Of a map: those of its watchers that keep it awake.
constexpr SetProperty<Entity> wakers{.name = "maps.wakers", .loader = content::forbidden};

}  // namespace

void note_presence(Job& job, Entity map, Entity entity, bool is_watching) {
    const bool is_waker = is_watching && entity.get(keeps_awake);
    if (is_waker == map.contains(wakers, entity)) return;
    const bool was_awake = map.get(awake);
    if (is_waker) {
        map.insert(wakers, entity);
        map.set(awake, true);
    } else {
        map.erase(wakers, entity);
        if (map.get(wakers.name).size() == 0) map.reset(awake);
    }
    if (map.get(awake) != was_awake) job.raise(was_awake ? fell_asleep : woke, map);
}

void announce_if_awake(Job& job, Entity map) {
    // A hook may have brought a waker already, whose mark hides what the prototype says.
    const bool has_wakers = map.get(wakers.name).size() > 0;
    if (has_wakers) map.reset(awake);
    const bool never_sleeps = map.get(awake);
    if (has_wakers) map.set(awake, true);
    if (never_sleeps) job.raise(woke, map);
}

void provide_presence(Module& module) {
    module.declare(type, awake, wakers);
    module.declare(keeps_awake);
    module.declare(woke);
    module.declare(fell_asleep);
}

}  // namespace strake::maps
