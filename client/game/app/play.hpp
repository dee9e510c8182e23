// All that lasts as long as one login: prediction, the map, the interface and the scripts.
#pragma once

#include <cstdint>
#include <vector>

#include "game/app/app_options.hpp"
#include "game/scripts/scripts.hpp"
#include "game/ui/interface.hpp"

namespace strake::game {

/// All references outlive it.
class Play {
public:
    Play(client::Client& client, Widgets& widgets, Frontend& frontend, const AppOptions& options);

    void on_event(const client::ViewEvent& event);
    void on_progress();
    /// Scripts see it first, unless it is for a widget.
    void handle(const InputEvent& event);
    std::vector<InputEvent> take_input() { return scripts_.take_input(); }

    /// Once a frame. While the server takes no calls, the world stands still.
    void update();
    /// Whether there is something to show: the map, or a journey that has none.
    bool shows_world() const;
    /// The map's terrain is on its way.
    bool awaits_terrain() const;
    /// After each servicing. Terrain comes in many pieces, which need not wait for a frame each.
    void fetch_terrain();
    void draw_world() { view_.draw(now_); }
    /// Within `Widgets::frame`.
    void draw_interface();

    MapView& view() { return view_; }
    Interface& interface() { return interface_; }

private:
    bool is_live() const { return client_.gate() == players::Gate::ready; }
    void read_clock();

    client::Client& client_;
    Art& art_;
    client::Chat chat_;
    client::Movement movement_;
    MapView view_;
    Interface interface_;
    Scripts scripts_;
    /// Of the art, when the scripts were loaded.
    std::uint64_t generation_;
    Millis now_;
};

}  // namespace strake::game
