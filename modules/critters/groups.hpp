// Travelling groups. Membership is being held, so these rules hold whatever moves a critter.
#pragma once

#include <strake/module.hpp>

namespace strake::critters {

/// Just before the critter moves into `party`.
void admit_member(Job& job, Entity critter, Entity party);
/// Just before it moves out or is destroyed.
void release_member(Job& job, Entity critter, Entity party);

void provide_groups(Module& module);

}  // namespace strake::critters
