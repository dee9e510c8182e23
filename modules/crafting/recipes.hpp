// Recipes as content gives them.
#pragma once

#include <strake/api/crafting.hpp>
#include <strake/module.hpp>

namespace strake::crafting {

/// The greatest `count` at which its time and its outputs stay within what one action and one
/// `items.add` take, and at most `limit`.
std::int64_t largest_batch(const Job& job, const Prototype& recipe, std::int64_t limit);

void declare_recipes(Module& module);

}  // namespace strake::crafting
