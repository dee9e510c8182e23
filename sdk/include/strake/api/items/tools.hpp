// What items are good for, and which one a critter wields.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <strake/api/items.hpp>

namespace strake::items {

/// Words of the game's own, such as `axe` or `forge`, by which rules ask for a kind of item.
inline constexpr Property<std::vector<std::string>> tags{"items.tags", Audience::public_,
                                                         Storage::durable};

/// The slot of the tool or weapon in use.
inline constexpr std::string_view hand = "hand";

/// False for what is no item.
inline bool has_tag(Entity thing, std::string_view tag) {
    if (!thing.is(type)) return false;
    const std::vector<std::string> own = thing.get(tags);
    return std::ranges::find(own, tag) != own.end();
}

inline std::optional<Entity> in_slot(Entity holder, std::string_view slot) {
    for (const Entity item : holder.children(type)) {
        if (item.slot().view() == slot) return item;
    }
    return std::nullopt;
}

}  // namespace strake::items
