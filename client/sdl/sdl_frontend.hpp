// The frontend of a real machine, on SDL2. Link game_sdl.
#pragma once

#include <chrono>
#include <memory>

#include "game/frontend/frontend.hpp"

namespace strake::game {

struct WindowOptions {
    /// In points.
    int width = 1280;
    int height = 720;
    /// Pixels to a point, on top of what the display itself asks for.
    float scale = 1;
    /// Draws without the graphics card, as happens anyway where there is none.
    bool software = false;
    bool silent = false;
    /// Draws into memory, and needs no display. It is silent.
    bool offscreen = false;
};

/// One at a time. SIGINT and SIGTERM arrive as `quit`.
class SdlFrontend : public Frontend {
public:
    /// Refuses with `no_display`.
    static std::unique_ptr<SdlFrontend> open(const WindowOptions& options);

    /// Frames a second that are worth drawing now: fewer without a graphics card or the focus.
    virtual int frame_rate() const = 0;
    /// Sleeps until there is something to `poll`, or for so long.
    virtual void await_input(std::chrono::milliseconds time) = 0;
};

}  // namespace strake::game
