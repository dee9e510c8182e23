// Systems that work only where something is going on.
#pragma once

#include <functional>

#include <strake/module.hpp>

namespace strake {

/// Holders that are awake at some times and asleep at others, as `maps::awake_maps` are.
struct Scope {
    EntityType type;
    Property<bool> awake;
    /// Its owner raises it whenever one becomes awake, or comes into the world so.
    Notice<Entity> woke;
};

/// Like `Module::run`, but only for entities that an awake holder holds directly. One that sleeps
/// costs no job. A pass goes by what each held a period before, so an entity may be visited once
/// after it has left or its holder has fallen asleep.
void run_within(Module& module, const Scope& scope, const System& system, const EntityType& type,
                std::function<void(Job&, Entity)> body);

}  // namespace strake
