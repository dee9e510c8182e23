// A server within the fuzz target, which plays the game in game/.
#pragma once

#include <string>
#include <string_view>

#include <strake/testing.hpp>

namespace strake::fuzz {

/// Has content, maps, critters and items, and then `more`: entries of the config's `modules`.
/// Its files and its data are in the scratch folder `name`.
testing::World::Options game_with(std::string_view name, std::string_view more);

/// Lets a little game time pass. Fails if a module has faulted.
void expect_no_fault(testing::World& world);

}  // namespace strake::fuzz
