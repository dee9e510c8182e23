#include "places.hpp"

#include <algorithm>

#include <strake/api/maps.hpp>

#include "parts.hpp"

namespace strake::items {
namespace {

/// Of a slot's name that a player may have sent, how much a message repeats.
constexpr std::size_t max_quoted_slot = 60;

/// A holder's items by prototype, so that filling it does not search all that it has each time.
class Kinds {
public:
    explicit Kinds(Entity /*holder*/) {}

    void update(Id id, std::optional<Entity> held) {
        const auto known = std::ranges::lower_bound(by_id_, id, {}, &Entry::id);
        const bool is_known = known != by_id_.end() && known->id == id;
        if (is_known && !held) {
            by_proto_.erase(std::ranges::lower_bound(by_proto_, *known));
            by_id_.erase(known);
        } else if (!is_known && held && held->is(type)) {
            const Entry entry{held->proto().hash, id};
            by_id_.insert(known, entry);
            by_proto_.insert(std::ranges::lower_bound(by_proto_, entry), entry);
        }
    }

    std::vector<Entity> of(Job& job, const Name& proto) const {
        std::vector<Entity> found;
        for (const Entry& entry :
             std::ranges::equal_range(by_proto_, proto.hash, {}, &Entry::proto))
            found.push_back(job.entity(entry.id));
        return found;
    }

private:
    struct Entry {
        std::uint64_t proto;
        Id id;
        auto operator<=>(const Entry&) const = default;
    };

    std::vector<Entry> by_id_;
    std::vector<Entry> by_proto_;
};

constexpr Index<Kinds> kinds{"items.kinds"};

std::vector<Entity> those_at(const Place& place, std::vector<Entity> found) {
    std::erase_if(found, [&](Entity each) {
        const strake_entity about = each.describe();
        return Name{*about.type} != type.name || about.destroying ||
               view_of(about.slot->text) != place.slot ||
               (place.at && each.get(maps::cell) != place.at);
    });
    return found;
}

}  // namespace

void provide_places(Module& module) {
    module.declare(kinds);
}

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
    return those_at(place, place.at ? job.call(maps::near, place.holder, *place.at, 0)
                                    : place.holder.children(type));
}

std::vector<Entity> items_at(Job& job, const Place& place, const Name& proto) {
    if (!place.holder.is(maps::type))
        return those_at(place, place.holder.index(kinds).of(job, proto));
    std::vector<Entity> found = items_at(job, place);
    std::erase_if(found, [&](Entity each) { return each.proto() != proto; });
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
