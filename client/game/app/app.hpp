// The whole graphical client, on any frontend. Link game_app.
//
//     App app{frontend, {.locate = [] { return wire::Endpoint::read("data/demo"); }, .home =
//     home}}; while (app.frame()) app.wait(Millis{16});
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "game/app/app_options.hpp"
#include "game/ui/interface.hpp"

namespace strake::game {

/// For one thread. The frontend outlives it. Destroying it logs the player out.
class App {
public:
    App(Frontend& frontend, AppOptions options);
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App();

    /// Takes what has come from the server and the player, and draws. False once the player quits.
    bool frame();
    /// Between frames: sleeps for so long, but keeps up with the server meanwhile.
    void wait(Millis time);
    /// Draws a frame and saves it as a PNG. Refuses with `unwritable`.
    void screenshot(const std::string& path);

    /// The next frame handles it as the player's, after what the frontend reports.
    void simulate(InputEvent event);
    /// These simulate all the events of one gesture.
    void click(Vec at, Button button = Button::left);
    void press(std::string_view key);
    void type(std::string_view text);

    Screen screen() const;
    /// Until there is input, a further frame would change nothing but a blinking caret.
    bool is_idle() const;
    /// What the screen `trouble` explains, or why the screen `login` has come back.
    const std::optional<client::Failure>& problem() const;
    Art& art();
    Widgets& widgets();
    /// These three are null while there is no login, and change with each.
    client::Client* client();
    MapView* view();
    Interface* interface();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace strake::game
