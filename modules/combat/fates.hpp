// What follows when a critter is knocked out, dies or gets up, whoever brought that about.
#pragma once

#include "scene.hpp"

namespace strake::combat {

/// Changes its condition. A hook may have destroyed it afterwards.
void befall(const Job& job, Entity critter, Condition next, std::optional<Entity> by = {});

/// Catches up with a change of condition that combat has missed, and sets the timer that brings it
/// back if that was lost. With `is_new`, a condition that content gave it is left as it is.
void resume_fate(const Job& job, Entity critter, bool is_new);

void provide_fates(Module& module);

}  // namespace strake::combat
