// How scripts find and make entities, and their time, chance and log.
#pragma once

namespace strake::scripting {

class Engine;

/// To the object on top of the stack.
void add_world(Engine& engine);
/// `console` and `Math.random`.
void add_globals(Engine& engine);

}  // namespace strake::scripting
