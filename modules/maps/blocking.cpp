// Manual blocks and doors, and asking what is closed.
#include "parts.hpp"
#include "placement.hpp"
#include "visibility.hpp"

namespace strake::maps {
namespace {

void block_cell(Job& job, Entity map, Cell at, std::uint8_t flags) {
    if (flags > closed_to_all) {
        refuse("bad_flags", "flags are a sum of 1 (walking), 2 (shots) and 4 (sight), not ",
               int{flags});
    }
    Instance& instance = Instance::of(job, map);
    if (!instance.grid().contains(at)) {
        refuse("bad_cell", "cell ", to_text(at), " is outside the map, which is ",
               instance.grid().width(), " by ", instance.grid().height());
    }
    const std::uint8_t old = map.get(blocks, block_key(at)).value_or(0);
    if (old == flags) return;
    instance.set_block(map, at, flags);
    if (((old ^ flags) & closed_to_sight) != 0) look_again(job, map, at, 0);
}

void check_doorway(Job& job, Entity door, Spot spot) {
    const Instance& instance = Instance::of(job, spot.map);
    const Occupant& shut = *instance.find(door.id());
    if (!shut.closes(closed_to_walking)) return;
    for (const Occupant* other : instance.covering(spot.cell, shut.body.radius)) {
        if (other != &shut && other->closes(closed_to_walking) && !other->is_door()) {
            refuse("blocked", "something stands in the way");
        }
    }
}

void open_or_close(Job& job, Entity door, bool opened) {
    if (door.get(open) == opened) return;
    door.set(open, opened);
    const std::optional<Spot> spot = spot_of(door);
    if (!spot) return;
    if (!opened) check_doorway(job, door, *spot);
    review(job, door, spot->map);
    job.call(show_change, door);
}

bool has_footing(Job& job, Entity map, Cell at, std::optional<Entity> entity) {
    const Traits traits = entity ? Traits::of(*entity) : Traits{};
    return fits_at(Instance::of(job, map), entity ? entity->id() : 0, traits, at);
}

}  // namespace

void provide_blocking(Module& module) {
    module.declare(blocks_walking, blocks_shots, blocks_sight, open, body, obstacle, carried);
    module.declare(type, blocks);
    module.provide(block, block_cell);
    module.provide(set_open, open_or_close);
    module.provide(can_stand, has_footing);
    module.provide(flags_at, [](Job& job, Entity map, Cell at) {
        return Instance::of(job, map).ground().flags(at);
    });
}

}  // namespace strake::maps
