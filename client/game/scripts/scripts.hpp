// The game's client scripts; see docs/client_scripts.md. Link game_scripts.
//
//     scripts.load();                              // after each `Art::open`
//     for (const InputEvent& event : scripts.take_input()) handle(event);     // each frame
//     scripts.update(now);
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "game/frontend/input.hpp"
#include "game/view/map_view.hpp"

namespace strake::game {

class Interface;
class Widgets;

namespace scripts {
class Runtime;
}

/// What scripts reach. All of it outlives them.
struct ScriptHost {
    client::Client& client;
    client::Movement& movement;
    Art& art;
    MapView& view;
    Widgets& widgets;
    Interface& interface;
};

struct ScriptOptions {
    /// Of the processor, for one callback. Loading a file gets ten times as much.
    Millis time_limit{1000};
    std::size_t memory_limit = std::size_t{64} << 20U;
    /// Gets each line of `console`. Without it they go to the standard error.
    std::function<void(const std::string&)> log{};
};

/// For one thread. No member throws for what a script does: errors go to the art's warnings. Until
/// `load` there are no scripts, and the members do nothing.
class Scripts {
public:
    /// Takes the view's `on_stage`, and hooks itself into the interface for panels and offers.
    explicit Scripts(const ScriptHost& host, ScriptOptions options = {});
    Scripts(const Scripts&) = delete;
    Scripts& operator=(const Scripts&) = delete;
    ~Scripts();

    /// Between frames: ends the running scripts, and starts those in `scripts/` of the art's files.
    void load();

    /// Once a frame, after `MapView::update` and before drawing. `now` is game time.
    void update(Millis now);
    /// From `Client::on_progress`.
    void on_progress();
    /// From `Client::on_event`.
    void on_event(const client::ViewEvent& event);
    /// Before the interface sees it. True if a script has consumed it.
    bool on_input(const InputEvent& event);
    /// Within `Widgets::frame`, after the interface has been drawn.
    void draw_overlay();

    /// What scripts have simulated. Handle it as the player's input, `on_input` included.
    std::vector<InputEvent> take_input();

private:
    ScriptHost host_;
    ScriptOptions options_;
    /// The client's callbacks watch it, since they may outlive it.
    std::shared_ptr<scripts::Runtime> runtime_;
};

}  // namespace strake::game
