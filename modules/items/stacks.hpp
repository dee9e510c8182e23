// Making, splitting and merging stacks without gaining or losing an item. Hooks may do anything, so
// each step ends by checking that its result is where it should be, and refuses if not.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <strake/job.hpp>

#include "places.hpp"

namespace strake::items {

/// The functions return the stack that now holds the items, and those with a Count take the whole
/// stack without one.
class Stacks {
public:
    explicit Stacks(std::int64_t max_depth) : max_depth_(max_depth) {}

    Entity make(Job& job, std::string_view proto, const Place& to, std::int64_t amount) const;
    Entity move(Job& job, Entity item, const Place& to, Count amount) const;
    /// Moves the whole stack to a slot, and what is there out of the way.
    Entity swap_in(Job& job, Entity item, const Place& to) const;
    /// What `swap_in` would move out of the way.
    static std::optional<Entity> displaced_by(Job& job, Entity item, const Place& to);
    /// Where it would move that.
    static Place place_for(Entity displaced, Entity item, const Place& to);
    static Entity split(Job& job, Entity item, std::int64_t amount);
    static void remove(Job& job, Entity item, Count amount);

    /// For the last subscriber of the kernel's hook: any module's move of an item.
    void admit(Job& job, Entity item, std::optional<Entity> holder, std::string_view slot) const;

private:
    /// Leaves it to the caller to see that the slot ends up with one stack.
    Entity deliver(Job& job, Entity item, const Place& to, Count amount) const;

    std::int64_t max_depth_;
};

/// Refuses with `bad_count` unless it is positive.
void check_amount(std::int64_t amount);
/// What an operation on this item means by `amount`. Refuses unless it has so many to give.
std::int64_t amount_of(Entity item, Count amount);
/// Refuses with `too_many` rather than overflow.
std::int64_t checked_sum(std::int64_t a, std::int64_t b);
/// Refuses with `interrupted` unless the item exists and is there.
Entity confirm(Entity item, const Place& place);

}  // namespace strake::items
