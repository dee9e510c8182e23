// Where an item came from. It takes a storage module.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <strake/task.hpp>

namespace strake::items {

/// How many stacks one answer follows, and how many events it lists.
inline constexpr std::size_t max_traced_stacks = 64;
inline constexpr std::size_t max_history_events = 1000;

/// `{item, exists, events, origins, cut}`. `events` are those of the stack, and of every stack that
/// fed it up to when it did, oldest first and numbered below `before`. `origins` are the creations
/// among them. `cut` says that a limit left some out. docs/history.md describes an event.
inline constexpr TaskOperation<Value(Id, std::optional<std::int64_t>)> history{
    "items.history",
    {{"item", "before"}, "Where an item came from, and what happened to it", Callers::viewers}};

}  // namespace strake::items
