// All that is on the screen in the world besides the map, and the controls. Link game_ui.
//
//     for (const InputEvent& event : frontend.poll()) interface.handle(event, now);
//     movement.update(now);
//     view.update(window, now);
//     interface.update(now);
//     view.draw(now);
//     widgets.frame(steady_now, [&] { interface.draw(now); });
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <strake/client/chat.hpp>
#include <strake/client/movement.hpp>

#include "game/ui/widgets.hpp"
#include "game/view/map_view.hpp"

namespace strake::game {

/// Something that the player can do to an entity on the map.
struct Offer {
    /// Its entry in the menu is the widget `menu.NAME`.
    std::string name{};
    Text label{};
    /// The critter first walks to within so many steps. Without it, it acts from where it is.
    std::optional<std::int32_t> reach = 1;
    /// Whether a left click may choose it. The first that may is chosen.
    bool by_default = true;
    std::function<void()> act{};
};

/// For one login. All references outlive it, and `now` is game time. It sets none of the callbacks
/// of the client or the chat, but steers the view: cursor, target, zoom, scrolling and debugging.
class Interface {
public:
    Interface(client::Client& client, client::Movement& movement, client::Chat& chat, MapView& view,
              Widgets& widgets);
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    ~Interface();

    /// It passes the event to the widgets itself. True if it meant something.
    bool handle(const InputEvent& event, Millis now);
    /// Whether an event is for a widget, and so should be kept from scripts.
    bool claims(const InputEvent& event) const;
    /// Whether a text field has the keyboard.
    bool typing() const;
    Widgets& widgets();
    /// Each of the client's events.
    void on_event(const client::ViewEvent& event, Millis now);
    /// Each of the chat's messages. What is said aloud also gets a bubble in the view.
    void on_chat(const chat::Message& message, Millis now);
    /// Once a frame, after `MapView::update`.
    void update(Millis now);
    /// Within `Widgets::frame`.
    void draw(Millis now);

    /// Asked what else can be done to an entity, whenever one is pointed at. These come first.
    void on_offers(std::function<std::vector<Offer>(Id entity)> body);
    /// Called in `draw`, over the bars and under the panels, with the canvas in the widgets' units.
    /// `free` is the room that the interface leaves down the right of the screen.
    void on_draw(std::function<void(const Rect& free)> body);
    /// Called from `draw` when the player chooses to log out or to quit. It may not destroy this.
    void on_leave(std::function<void(bool quit)> body);

    /// A short message, which fades.
    void notice(Text text, Color color = theme::ink);
    /// As a notice, in the pack's words (`refusal.CODE`) or else the server's.
    void refused(const client::Failure& failure);
    /// Opens or closes `inventory`, `crafting`, `research`, `round`, `help` or `menu`. False if the
    /// game has no such panel.
    bool show(std::string_view panel, bool open = true);
    bool showing(std::string_view panel) const;
    /// A widget's place in the window's points, by the names in docs/playing.md.
    std::optional<Rect> find(std::string_view widget) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace strake::game
