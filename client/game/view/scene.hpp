// One visit to one map: its picture, figures, light and fog, and the order in which they are drawn.
#pragma once

#include <functional>
#include <string>

#include <strake/api/worldsim/calendar.hpp>

#include "game/view/camera.hpp"
#include "game/view/labels.hpp"
#include "game/view/map_picture.hpp"

namespace strake::game {

/// For one generation of the art. All references outlive it. The mirror has a map, and `movement`
/// its terrain, when it is made and in `update`; otherwise it reads neither.
class Scene {
public:
    struct Extras {
        Labels::Focus focus;
        std::optional<Cell> cursor;
        bool debug = false;
        std::function<void(DrawStage)> on_stage;
    };

    Scene(const client::Mirror& mirror, client::Movement& movement, Art& art, MapPicture picture,
          Fog& fog);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene() { fog_.leave(); }

    void note(const client::ViewEvent& event);
    void update(const Rect& window, bool with_fog, Millis now);
    /// Under the camera's transform, but for the stages, which get the canvas as it was.
    void draw(const Camera& camera, const Extras& extras, Millis now);

    const Projection& projection() const { return picture_.projection; }
    const CellRange& cells() const { return picture_.cells; }
    Figures& figures() { return figures_; }
    const Lighting& lighting() const { return lighting_; }
    const Fog& fog() const { return fog_; }
    /// The entity at one of the map's pixels, as `MapView::Hit` has it.
    std::optional<Id> entity_at(Vec pixels, float slack) const;

private:
    /// A static item whose prototype has a look.
    struct Fixture {
        const Look* look = nullptr;
        Cell cell;
        std::int64_t id = 0;
    };
    /// A tile, or else a figure, that is sorted by depth.
    struct Standing {
        float depth = 0;
        Stamp stamp{};
        const Figure* figure = nullptr;
    };

    void follow_map();
    void follow_walls();
    void follow_light(const Rect& window, bool with_fog, Millis now);
    Overlay overlay_with(std::uint8_t flags) const;
    void each_fixture(const Rect& window, const std::function<void(const Fixture&)>& visit) const;
    void each_piece(Depth depth, const Rect& window, Millis now,
                    const MapPicture::Visit& visit) const;

    void draw_ground(const Rect& window, Millis now);
    void draw_marks(const Extras& extras, Millis now);
    void draw_standing(const Rect& window, const Extras& extras, Millis now);
    void draw_figure(const Figure& figure, Color light);
    void draw_hidden_critters();
    void draw_overhead(const Rect& window, Millis now);
    void draw_debug(const Rect& window, Millis now);

    const client::Mirror& mirror_;
    client::Movement& movement_;
    Art& art_;
    MapPicture picture_;
    Fog& fog_;
    /// A copy, since the client may drop its terrain between two updates.
    std::string grid_bytes_;
    Grid grid_;
    Id map_;
    Id self_ = 0;
    Figures figures_;
    Lighting lighting_;
    /// Row by row.
    std::vector<Fixture> fixtures_;

    bool map_is_stale_ = true;
    /// The map's own blocks and removals, and those with the figures that block sight.
    Overlay changes_;
    Overlay walls_;
    std::uint64_t walls_version_ = 0;
    std::vector<std::pair<Cell, std::int32_t>> blockers_;
    MapPicture::Hidden removed_;
    /// Those, and the static items that are drawn as fixtures.
    MapPicture::Hidden hidden_;
    std::optional<worldsim::Clock> clock_;
    std::uint64_t fog_version_ = 0;

    std::vector<Lamp> lamps_;
    std::vector<Standing> standing_;
};

}  // namespace strake::game
