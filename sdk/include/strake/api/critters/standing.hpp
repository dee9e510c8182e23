// What gameplay modules agree on about a critter, so that none of them needs another.
#pragma once

#include <string>

#include <strake/api/critters.hpp>

namespace strake::critters {

/// The side that it is on; empty for none. Any name will do.
inline constexpr Property<std::string> faction{.name = "critters.faction",
                                               .audience = Audience::public_,
                                               .storage = Storage::durable,
                                               .bounds = {0, 64}};

/// Refuses with `unable` unless it is alive and conscious.
inline Entity expect_able(Entity critter) {
    const Condition now = critter.expect(type).get(condition);
    if (now != Condition::alive) {
        refuse("unable", "critter ", critter.id(), " is ",
               now == Condition::dead ? "dead" : "knocked out");
    }
    return critter;
}

/// Whoever changes `condition` should do so here, so that what the critter was doing can end.
inline constexpr Operation<void(Entity, Condition)> set_condition{
    "critters.set_condition", {{"critter", "condition"}, "Make a critter alive, out or dead"}};
inline constexpr Notice<Entity, Condition> condition_changed{
    "critters.condition_changed", {{"critter", "was"}, "A critter's condition has changed"}};

}  // namespace strake::critters
