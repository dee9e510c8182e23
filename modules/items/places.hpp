// Where an item is or goes.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <strake/api/items.hpp>

namespace strake::items {

struct Place {
    Entity holder;
    /// On a map; any free cell if empty.
    std::optional<Cell> at{};
    /// Empty for none.
    std::string_view slot{};
};

inline Slot slot_or_none(std::string_view slot) {
    return slot.empty() ? Slot{} : Slot{slot};
}

/// Refuses with `no_holder`.
Place place_of(Entity item);
bool is_at(Entity item, const Place& place);
/// The items in that slot, on that cell or loose in that holder. None for "any free cell".
std::vector<Entity> items_at(Job& job, const Place& place);
/// Those of one prototype. It needs the right to write.
std::vector<Entity> items_at(Job& job, const Place& place, const Name& proto);

/// Whether the holder has the item, directly or in bags.
bool carries(Entity holder, Entity item);
/// Whether an item with this `fits` may go into the slot.
bool suits(const std::optional<std::vector<std::string>>& allowed, std::string_view slot);
/// Refuses unless the holder has that slot or cell, and is not about to be destroyed.
void check_place(const Place& place);

}  // namespace strake::items
