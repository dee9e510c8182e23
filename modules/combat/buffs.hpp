// Timed effects on a critter.
#pragma once

#include "scene.hpp"

namespace strake::combat {

/// The sum over its buffs and their stacks. One whose prototype has gone does nothing.
template <class T>
T from_buffs(const Job& job, Entity critter, const Property<T>& effect) {
    T sum{};
    for (const auto& [name, buff] : critter.get(buffs)) {
        if (!content::has_prototype(job, buff_type, name)) continue;
        sum += job.prototype(buff_type, name).get(effect) * static_cast<T>(buff.stacks);
    }
    return sum;
}

/// Passes over each that is refused.
void give_buffs(const Job& job, Entity critter, const std::vector<content::Reference>& names,
                std::optional<Entity> source);
void clear_buffs(const Job& job, Entity critter);

void provide_buffs(Module& module);

}  // namespace strake::combat
