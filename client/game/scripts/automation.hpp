// `input`: what the player does, made up by a script.
#pragma once

#include <utility>
#include <vector>

#include <duktape.h>

#include "game/frontend/input.hpp"

namespace strake::game::scripts {

class Automation {
public:
    static void add_globals(duk_context* context);
    /// As subscribers of `client.input` get it. `scale` is the widgets'.
    static void push_event(duk_context* context, const InputEvent& event, float scale);

    /// All of them, or none if it throws Mistake: for a paste, or if too many are waiting.
    void simulate(const std::vector<InputEvent>& events);
    std::vector<InputEvent> take() { return std::exchange(waiting_, {}); }

private:
    std::vector<InputEvent> waiting_;
};

}  // namespace strake::game::scripts
