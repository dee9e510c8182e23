// For modules that give slots a meaning.
#pragma once

#include <optional>
#include <string_view>

#include <strake/entity.hpp>

namespace strake::entities {

/// `moving` with its last argument, which other subscribers leave out. No slot is an empty name.
inline constexpr Hook<Entity, std::optional<Entity>, std::string_view> moving_to_slot{
    moving.name, {{"entity", "holder", "slot"}, "An entity's holder or slot is about to change"}};

}  // namespace strake::entities
