#include "market.hpp"

#include "support/paths.hpp"

namespace strake::testing {

void Market::SetUp() {
    folder.write("content/market.yaml", R"(
content.types: {blessing: }
trader: {inherits: walker, items.slots: {hand: public, belt: owner, head: public}}
ash: {inherits: coin}
trap: {inherits: coin, maps.concealed: true}
pack: {type: item, items.container: true}
chest: {inherits: pack, items.fixed: true}
locker: {inherits: chest, maps.on_walls: true, maps.blocks_walking: true}
wagon: {inherits: locker, maps.body: 2}
torch: {type: item, maps.on_walls: true}
door: {type: item, maps.blocks_walking: true}
sword: {type: item, items.fits: [hand, belt]}
pike: {type: item, items.fits: [hand]}
curse: {type: item, items.fixed: true}
)");
    open();
    ann = call(critters::create, "trader", map, Cell{20, 20});
    bob = call(critters::create, "trader", map, Cell{21, 21});
}

void Market::open(std::string_view more) {
    start(cat("  meddler: {file: '", support::build_path("tests/modules/items/meddler.so"), "'}\n",
              more));
}

Entity Market::make(std::string_view proto, Entity holder, items::Count count) {
    return call(items::create, proto, holder, count);
}

Entity Market::make_at(std::string_view proto, Cell at, items::Count count) {
    return call(items::create, proto, map, count, at);
}

Entity Market::move(Entity item, Entity holder, items::Count count) {
    return call(items::move, item, holder, count);
}

Entity Market::set_slot(Entity item, items::Slot slot) {
    return call(items::set_slot, item, slot);
}

std::int64_t Market::coins(Entity holder, bool deep) {
    return call(items::count, holder, "coin", deep);
}

std::string Market::place_of(Entity item) {
    return world->run([&](Job& job) {
        const Entity found = job.entity(item.id());
        return place(found.holder().value_or(Entity{0}), found.slot().view());
    });
}

std::string Market::place(Entity holder, std::string_view slot) {
    return cat(holder.id(), slot.empty() ? "" : ":", slot);
}

void Market::meddle(std::string_view event, std::string_view deed, std::optional<Entity> target,
                    std::optional<Entity> destination) {
    world->run([&](Job& job) {
        job.world().set(meddler::event, std::string{event});
        job.world().set(meddler::deed, std::string{deed});
        job.world().set(meddler::target, target);
        job.world().set(meddler::destination, destination);
    });
}

std::vector<std::string> Market::heard() {
    return world->run([](Job& job) {
        std::vector<std::string> all = job.world().get(meddler::heard);
        job.world().reset(meddler::heard);
        return all;
    });
}

}  // namespace strake::testing
