// Losing and gaining health.
#pragma once

#include "scene.hpp"

namespace strake::combat {

/// The victim has health and is not dead. Returns the health lost; a hook may have destroyed it.
std::int64_t inflict(const Job& job, Entity victim, std::int64_t amount, const Harm& harm,
                     bool stunning = false);
/// For hunger and buffs: it does nothing to whom they cannot hurt.
void wear_down(const Job& job, Entity victim, std::int64_t amount, const Harm& harm);

void provide_hurts(Module& module);

}  // namespace strake::combat
