#include <algorithm>

#include <strake/api/maps/paths.hpp>
#include <strake/api/maps/placement.hpp>
#include <strake/api/maps/reach.hpp>
#include <strake/api/maps/sight.hpp>

namespace strake::maps {

bool is_within_reach(const Job& job, Entity actor, Entity thing, std::int64_t cells) {
    const std::optional<Entity> map = actor.holder();
    if (!map || thing.holder() != map) return false;
    const std::optional<Cell> from = actor.get(cell);
    const std::optional<Cell> to = thing.get(cell);
    if (!from || !to) return false;
    const std::int64_t gap = job.call(maps::distance, actor, thing);
    if (gap > cells) return false;
    if (gap == 0) return true;
    const Line line = job.call(trace, *map, *from, *to, std::uint8_t{closed_to_walking});
    if (!line.stopped_at || line.stopped_at == to) return true;
    // It may be the edge of a large body that stopped the line.
    return std::ranges::find(line.entities, thing) != line.entities.end();
}

bool notices(Entity actor, Entity thing) {
    if (actor == thing || actor.contains(sees, thing)) return true;
    const std::optional<Entity> map = actor.holder();
    if (!map || !map->is(type) || map->contains(watchers, actor)) return false;
    return thing.exists() && thing.holder() == map && !thing.get(concealed);
}

Entity expect_noticed(Entity actor, Entity thing) {
    if (!notices(actor, thing)) refuse("unseen", "you see no entity ", thing.id());
    return thing;
}

Entity expect_within_reach(const Job& job, Entity actor, Entity thing, std::int64_t cells) {
    if (!is_within_reach(job, actor, expect_noticed(actor, thing), cells)) {
        refuse("too_far", "entity ", thing.id(), " is out of reach");
    }
    return thing;
}

}  // namespace strake::maps
