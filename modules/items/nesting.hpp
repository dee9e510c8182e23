// Which items may hold which.
#pragma once

#include <cstdint>
#include <optional>

#include <strake/entity.hpp>

namespace strake::items {

/// Refuses with `bad_holder`, `holds_itself` or `too_deep`. Without `item`, for a new one. What a
/// critter or a map holds directly has depth 1.
void check_nesting(Entity holder, std::optional<Entity> item, std::int64_t max_depth);

}  // namespace strake::items
