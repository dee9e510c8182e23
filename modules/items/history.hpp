// The stored trail of each stack.
#pragma once

#include <strake/api/items/events.hpp>

namespace strake::items {

/// Adds the change to the trails of the stacks that it concerns, if it touches what is stored.
/// `former_id` is that of the item in the file that it was imported from.
void record(Job& job, const Change& change, std::optional<Id> former_id = {});

}  // namespace strake::items
