// What the files of this module ask of one another.
#pragma once

#include <optional>

#include <strake/api/actions.hpp>
#include <strake/cell.hpp>
#include <strake/module.hpp>

namespace strake::actions {

void provide_gathering(Module& module);
/// Starts the first action that the target offers for the item, or without one for the hand. False
/// if none has to do with it.
bool gather_by_use(Job& job, Entity actor, std::optional<Entity> item, Entity target);

void provide_regrowth(Module& module);
void provide_use(Module& module);

void provide_pushing(Module& module);
/// What pushing, pulling and riding ask first. Returns the map of both.
Entity expect_haulable(Job& job, Entity actor, Entity thing);

void provide_pulling(Module& module);
/// Brings along what the critter pulls, if anything.
void draw_along(Job& job, Entity critter, Cell from, Cell to);
/// If the critter's grip does not hold now, lets go after this job unless it holds again by then.
void review_grip(Job& job, Entity critter);
/// Likewise whether or not it holds now.
void review_grip_later(Job& job, Entity critter);
bool release_grip(Job& job, Entity critter);

void provide_riding(Module& module);
/// Takes a critter off the mount that it got on, if any.
void get_off(Job& job, Entity critter);
void throw_riders(Job& job, Entity mount);

void watch_disturbances(Module& module);
void watch_slips(Module& module);

}  // namespace strake::actions
