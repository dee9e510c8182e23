// The player's map and all that is on it. Link game_view.
//
//     client.on_event([&](const client::ViewEvent& event) { view.on_event(event, now); });
//     movement.update(now);                        // each frame
//     view.update(area, now);
//     view.draw(now);
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <strake/client/movement.hpp>

#include "game/art/art.hpp"

namespace strake::game {

/// In the order in which they come; each follows what it is named for. What is drawn at `ground`
/// is darkened by night and fog, and what is drawn at `light` still lies under all that stands.
enum class DrawStage : std::uint8_t { ground, light, sprites, labels };
constexpr std::array<std::string_view, 4> names_of(DrawStage /*tag*/) {
    return {"ground", "light", "sprites", "labels"};
}

enum class Knowledge : std::uint8_t { unseen, remembered, in_sight };

struct MapViewOptions {
    /// The data folder of a server on this machine, or empty. With it, a map is drawn from the
    /// file that the server read, whether or not that is among the game's files.
    std::string data_folder{};
    /// Without fog every cell is drawn as if in sight.
    bool fog = true;
};

/// Positions on the screen are in the window's points, and `now` is game time. All four references
/// outlive it. Until `ready` it draws nothing and hits nothing.
class MapView {
public:
    static constexpr float min_zoom = 0.25F;
    static constexpr float max_zoom = 8;

    struct Hit {
        /// Absent outside the map.
        std::optional<Cell> cell{};
        /// The foremost entity whose sprite is there, or else one that stands on the cell. The own
        /// critter only if there is no other.
        std::optional<Id> entity{};
    };

    MapView(client::Client& client, client::Movement& movement, Art& art, Frontend& frontend,
            MapViewOptions options = {});
    MapView(const MapView&) = delete;
    MapView& operator=(const MapView&) = delete;
    ~MapView();

    /// Each of the client's events: they bring animations, numbers, particles and sounds.
    void on_event(const client::ViewEvent& event, Millis now);
    /// A speech bubble. The text is shown as it stands.
    void say(Id speaker, std::string_view text, Millis now);
    /// Text that rises from an entity and fades.
    void float_text(Id over, const Text& text, Color color, Millis now);
    /// Particles at a point of the screen. They stay at that place on the map.
    void burst(std::string_view effect, Vec screen, Millis now);

    /// Once a frame, after `Movement::update`. The map fills `area`.
    void update(const Rect& area, Millis now);
    /// On the art's canvas, within a frame.
    void draw(Millis now);
    /// Called in `draw`, with the canvas clipped to the area. It may not call `update`.
    void on_stage(std::function<void(DrawStage)> body);
    /// Whether the viewpoint's map is shown.
    bool ready() const;

    /// These go by the latest `update`.
    Hit hit(Vec screen) const;
    Vec to_screen(Cell cell) const;
    /// The feet of an entity on the map.
    std::optional<Vec> screen_of(Id entity) const;
    /// What its sprite covers.
    std::optional<Rect> bounds_of(Id entity) const;
    /// The step that looks most like a direction on the screen, for walking by keys.
    Direction direction_towards(Vec screen_direction) const;
    Knowledge knowledge(Cell cell) const;
    /// What the cell's colours are multiplied by: daylight, lamps and fog. Black off the screen.
    Color light_at(Cell cell) const;
    /// How often this map's light has been worked out. It stands still while nothing changes.
    std::uint64_t light_passes() const;

    /// What is there is highlighted. Nothing while the pointer is over a panel.
    void set_cursor(std::optional<Vec> screen);
    /// Marks an entity, in red if it is a foe.
    void set_target(std::optional<Id> entity, bool is_foe = false);
    /// Moves the view by so many points, and stops following.
    void scroll(Vec by);
    /// Glides back to the viewpoint and stays with it, as on entering a map.
    void follow();
    bool following() const;
    /// Points to a pixel of the map. Until it is set, a map has one that suits its cells and the
    /// area.
    float zoom() const;
    void set_zoom(float zoom);
    /// By notches of a wheel. In a free view, what is under the cursor stays there.
    void zoom_by(float notches);
    /// Enlarges names, bars and speech, as on a large display.
    void set_label_scale(float scale);
    /// Cells, walls and walks.
    void set_debug(bool on);
    bool debug() const;
    void set_fog(bool on);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace strake::game
