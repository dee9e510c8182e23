#include "traits.hpp"

#include <algorithm>

#include <strake/cell.hpp>

namespace strake::importer {

const Entry* Traits::find(std::string_view key) const {
    if (object_ != nullptr) {
        const auto own = object_->entries.find(key);
        if (own != object_->entries.end()) return &own->second;
    }
    const auto inherited = prototype_.resolved.find(key);
    return inherited != prototype_.resolved.end() ? inherited->second : nullptr;
}

std::string Traits::text(std::string_view key) const {
    const Entry* entry = find(key);
    return entry != nullptr ? unquoted(entry->text) : "";
}

bool Traits::flag(std::string_view key) const {
    const std::string given = text(key);
    const auto flag = flag_in(given);
    if (!flag && !given.empty()) reject(key, "True or False");
    return flag.value_or(false);
}

std::int64_t Traits::integer(std::string_view key, std::int64_t fallback) const {
    const std::string given = text(key);
    const auto number = integer_in(given);
    if (!number && !given.empty()) reject(key, "a whole number");
    return number.value_or(fallback);
}

std::vector<std::int32_t> Traits::integers(std::string_view key, std::size_t count,
                                           bool repeated) const {
    const Entry* entry = find(key);
    if (entry == nullptr) return {};
    constexpr std::int64_t largest = 1'000'000;
    const auto fits = [](std::int64_t number) { return number >= -largest && number <= largest; };
    const auto numbers = integers_in(entry->text);
    if (!numbers || (repeated ? numbers->size() % count != 0 : numbers->size() != count) ||
        !std::ranges::all_of(*numbers, fits)) {
        reject(key, cat(repeated ? "groups of " : "", count, " whole numbers up to ", largest));
        return {};
    }
    return {numbers->begin(), numbers->end()};
}

std::uint8_t Traits::closes() const {
    // FOnline traces looks as it does shots, and what stops a shot also stops a walker.
    if (!flag("ShootThru")) return closed_to_all;
    return flag("NoBlock") ? 0 : closed_to_walking;
}

Value Traits::item_behaviour() const {
    const std::uint8_t flags = closes();
    const bool is_door = flag("IsGag") || text("Type") == "Door";
    const bool is_portable = flag("CanPickUp") && !flag("Container_CannotPickUp");
    return Value::map({{"maps.blocks_walking", (flags & closed_to_walking) != 0},
                       {"maps.blocks_shots", (flags & closed_to_shots) != 0},
                       {"maps.blocks_sight", (flags & closed_to_sight) != 0},
                       {"maps.obstacle", is_door ? "door" : "solid"},
                       {"maps.on_walls", true},
                       {"maps.trigger", flag("IsTrigger")},
                       {"items.stackable", flag("Stackable")},
                       {"items.fixed", !is_portable},
                       {"items.container", text("Type") == "Container"}});
}

void Traits::reject(std::string_view key, std::string_view expected) const {
    constexpr std::size_t longest = 60;
    const Entry& entry = *find(key);
    report_.error(cat(entry.place, ": ", key, " is '", entry.text.substr(0, longest),
                      "'; expected ", expected));
}

}  // namespace strake::importer
