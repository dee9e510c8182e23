// Someone in front of the graphical client, who has only its screen, mouse and keys.
#pragma once

#include <functional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "game/app/app.hpp"
#include "game/frontend/null_frontend.hpp"

namespace seat {
using namespace strake;
using namespace strake::game;

/// For the server that listens for `data`.
AppOptions options_for(const std::string& data, const std::string& home);

/// Every wait throws after a minute, with what is on the screen.
class Seat {
public:
    explicit Seat(AppOptions options);

    App* operator->() { return &app_; }
    NullFrontend& frontend() { return frontend_; }
    const std::vector<std::string>& warnings() const { return warnings_; }
    /// Each that has been drawn, without repeats in a row.
    const std::vector<Screen>& screens() const { return screens_; }
    const std::string& shown() { return app_.widgets().transcript(); }
    Id self() { return app_.client()->mirror().self()->id; }

    /// From now on nothing happens between frames, so that no state of the screen is missed.
    void stare() { pause_ = Millis{0}; }
    void frame();
    void until(const std::function<bool()>& condition,
               std::source_location where = std::source_location::current());
    void until(Screen screen);
    void until_shown(std::string_view text);
    /// Waits for the widget first.
    void click(std::string_view widget, Button button = Button::left);
    void click(Vec at, Button button = Button::left);
    void press(std::string_view key);
    /// Replaces the text of a field.
    void fill(std::string_view field, std::string_view text);
    /// Fills the form in and sends it.
    void log_in(std::string_view name, std::string_view password);

private:
    AppOptions listening(AppOptions options);

    NullFrontend frontend_;
    std::vector<std::string> warnings_;
    std::vector<Screen> screens_;
    Millis pause_{10};
    App app_;
};

}  // namespace seat
