// Traits are the values that say what an item is, as opposed to how many there are or where.
#pragma once

#include <strake/job.hpp>

namespace strake::items {

bool are_alike(const Job& job, Entity a, Entity b);
/// Whether it has the traits of its prototype and no others.
bool is_as_new(const Job& job, Entity item);
void copy_traits(const Job& job, Entity from, Entity to);

}  // namespace strake::items
