#include "places.hpp"

#include <algorithm>

#include <strake/api/maps.hpp>

namespace strake::items {
namespace {

/// Of a slot's name that a player may have sent, how much a message repeats.
constexpr std::size_t max_quoted_slot = 60;

}  // namespace

Place place_of(Entity item) {
    const std::optional<Entity> holder = item.holder();
    if (!holder) refuse("no_holder", "item ", item.id(), " has no holder");
    return {*holder, item.get(maps::cell), item.slot().view()};
}

bool is_at(Entity item, const Place& place) {
    return item.holder() == place.holder && item.slot().view() == place.slot &&
           (!place.at || item.get(maps::cell) == place.at);
}

std::vector<Entity> items_at(Job& job, const Place& place) {
    if (!place.at && place.holder.is(maps::type)) return {};
    std::vector<Entity> found =
        place.at ? job.call(maps::near, place.holder, *place.at, 0) : place.holder.children(type);
    std::erase_if(found, [&](Entity each) {
        const strake_entity about = each.describe();
        return Name{*about.type} != type.name || about.destroying ||
               view_of(about.slot->text) != place.slot ||
               (place.at && each.get(maps::cell) != place.at);
    });
    return found;
}

bool carries(Entity holder, Entity item) {
    std::optional<Entity> outer = item.holder();
    while (outer && outer != holder && outer->is(type)) outer = outer->holder();
    return outer == holder;
}

bool suits(const std::optional<std::vector<std::string>>& allowed, std::string_view slot) {
    return slot.empty() || !allowed || std::ranges::find(*allowed, slot) != allowed->end();
}

void check_place(const Place& place) {
    const Entity holder = place.holder;
    // The kernel would let items join a stack there, or enter a bag that it has not reached yet.
    for (std::optional<Entity> outer = holder; outer; outer = outer->holder()) {
        if (outer->destroying())
            refuse("destroying", "entity ", outer->id(), " is being destroyed");
        if (!outer->is(type)) break;
    }
    const bool is_map = holder.is(maps::type);
    if (place.at && !is_map) refuse("bad_holder", "only a map has cells");
    if (place.slot.empty()) return;
    if (is_map) refuse("unknown_slot", "a map has no slots");
    if (holder.contains(slots, std::string{place.slot})) return;
    const std::vector<std::string> known = holder.keys(slots);
    refuse("unknown_slot", "entity ", holder.id(), " has no slot '",
           printable(place.slot.substr(0, max_quoted_slot)), "'",
           known.empty() ? "; give it items.slots" : "; it has " + join(known, ", "));
}

}  // namespace strake::items
