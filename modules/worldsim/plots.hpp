// A plot is the state of one story: an entity with a lock of its own, found by the story's name.
#pragma once

#include "parts.hpp"

namespace strake::worldsim {

inline constexpr EntityType plot_type{"worldsim.plot"};
/// A name and not the plot's prototype, so that content may drop the story.
inline constexpr auto plot_story = state<std::string>("worldsim.plot_story", Storage::durable);

/// A plot's one timer. It may run at any time.
inline constexpr Operation<void(Entity)> direct{"worldsim.direct"};

// conditions.cpp

bool hold(Job& job, Entity plot, const Conditions& conditions);
/// Whether they can come to hold without anything that has the story look.
bool need_polling(const Conditions& conditions);

// effects.cpp

void take_effect(Job& job, Entity plot, const std::vector<Effect>& effects);
std::vector<Entity> living_cast(Entity plot);
void clear_cast(Entity plot);
void provide_effects(Module& module);

}  // namespace strake::worldsim
