// Keeps a scene in step with the mirror. scene_drawing.cpp draws it.
#include "game/view/scene.hpp"

#include <utility>

namespace strake::game {
namespace {

/// Enough to find one's way by, with no lamp at all.
constexpr Glow night_eyes{3, Color::rgb(0xb8c0e0, 70)};
/// How bright the open air is where nobody has looked yet.
constexpr float unexplored_outdoors = 0.46F;

/// In blocks, so that the light is not worked out anew for each cell that the view scrolls by.
CellRange in_blocks(const CellRange& cells) {
    constexpr std::int32_t below = 3;
    return {{cells.first.x & ~below, cells.first.y & ~below},
            {cells.last.x | below, cells.last.y | below}};
}

}  // namespace

Scene::Scene(const client::Mirror& mirror, client::Movement& movement, Art& art, MapPicture picture,
             Fog& fog)
    : mirror_(mirror),
      movement_(movement),
      art_(art),
      picture_(std::move(picture)),
      fog_(fog),
      grid_bytes_(movement.surroundings().terrain()->grid()->bytes()),
      grid_(Grid::trusted(grid_bytes_)),
      map_(mirror.map()->id),
      figures_(mirror, movement, art, picture_.projection),
      lighting_(picture_.projection) {
    for (const maps::Scenery& item : movement.surroundings().terrain()->scenery()) {
        if (item.cells.empty() || !art.looks().has(item.proto)) continue;
        fixtures_.push_back({&art.looks().find(item.proto), item.cells.front(), -item.id});
    }
    std::ranges::stable_sort(fixtures_, {}, [](const Fixture& one) { return one.cell.y; });
}

void Scene::note(const client::ViewEvent& event) {
    map_is_stale_ = map_is_stale_ || event.kind == client::ViewEvent::Kind::reset ||
                    event.changes(worldsim::clock) ||
                    (event.id == map_ && (event.name == maps::blocks.name.view() ||
                                          event.name == maps::removed.name.view()));
    figures_.note(event);
}

void Scene::update(const Rect& window, bool with_fog, Millis now) {
    self_ = mirror_.self()->id;
    figures_.update(window, now);
    follow_walls();
    follow_light(window, with_fog, now);
}

void Scene::follow_map() {
    const client::MirroredEntity& map = *mirror_.map();
    const auto removed = map.get(maps::removed);
    changes_ = movement_.surroundings().terrain()->overlay(map.get(maps::blocks), removed);
    removed_.clear();
    for (const auto& entry : removed) removed_.insert(-entry.first);
    hidden_ = removed_;
    for (const Fixture& fixture : fixtures_) hidden_.insert(fixture.id);
    const client::MirroredEntity* world = mirror_.world();
    clock_ = world != nullptr ? get_or_default(*world, worldsim::clock) : std::nullopt;
    if (clock_ && (clock_->phases.empty() || clock_->day_length <= Millis{0})) clock_.reset();
}

void Scene::follow_walls() {
    std::vector<std::pair<Cell, std::int32_t>> blockers;
    for (const auto& [id, figure] : figures_.all()) {
        const Body& body = figure.traits.body;
        if ((body.own.flags & closed_to_sight) == 0 || figure.vanished || id == self_) continue;
        blockers.emplace_back(figure.placement.pose.cell, body.radius);
    }
    if (!map_is_stale_ && blockers == blockers_) return;
    if (std::exchange(map_is_stale_, false)) follow_map();
    blockers_ = std::move(blockers);
    walls_ = overlay_with(closed_to_sight);
    ++walls_version_;
}

/// With the other figures that close their cells to any of `flags`.
Overlay Scene::overlay_with(std::uint8_t flags) const {
    Overlay made = changes_;
    for (const auto& [id, figure] : figures_.all()) {
        const Body& body = figure.traits.body;
        if ((body.own.flags & flags) == 0 || figure.vanished || id == self_) continue;
        made.add(grid_.geometry(), figure.placement.pose.cell, body.radius, body.own);
    }
    return made;
}

void Scene::follow_light(const Rect& window, bool with_fog, Millis now) {
    const Ground ground{grid_, walls_};
    lamps_.clear();
    if (const auto eye = movement_.placement(self_, now)) {
        const client::MirroredEntity& self = *mirror_.self();
        const Reach::Origin origin{eye->pose.cell,
                                   std::clamp(self.get(maps::sight), 0, maps::max_sight),
                                   walls_version_, self.get(maps::sees_through)};
        if (fog_.update(ground, origin, eye->point, now) && with_fog) ++fog_version_;
        lamps_.push_back({0, eye->point, night_eyes});
    }
    figures_.add_lamps(lamps_);
    picture_.add_lamps(window, hidden_, lamps_);
    each_fixture(window.inset(-max_light_radius * projection().step()), [&](const Fixture& one) {
        if (!one.look->light) return;
        // Apart from the keys of the picture's lamps.
        const std::int64_t key = INT64_MIN + one.id;
        lamps_.push_back({key, centre_of(grid_.geometry(), one.cell), *one.look->light, 0});
    });
    const Color sky = sky_color(clock_ ? worldsim::time_at(*clock_, now).light : 1);
    lighting_.update(ground,
                     {.cells = in_blocks(projection().cells_in(window)).within(cells().grown(2)),
                      .ambient = picture_.ambient.value_or(sky),
                      .walls = walls_version_,
                      .fog = with_fog ? &fog_ : nullptr,
                      .fog_version = fog_version_,
                      .unexplored = picture_.ambient ? 0 : unexplored_outdoors},
                     lamps_, now);
}

void Scene::each_fixture(const Rect& window,
                         const std::function<void(const Fixture&)>& visit) const {
    constexpr std::int32_t overhang = 8;
    if (fixtures_.empty()) return;
    const CellRange range = projection().cells_in(window).grown(overhang);
    auto one = std::ranges::lower_bound(fixtures_, range.first.y, {},
                                        [](const Fixture& other) { return other.cell.y; });
    for (; one != fixtures_.end() && one->cell.y <= range.last.y; ++one) {
        if (range.contains(one->cell) && !removed_.contains(one->id)) visit(*one);
    }
}

std::optional<Id> Scene::entity_at(Vec pixels, float slack) const {
    const Cell cell = projection().cell_under(pixels);
    const auto covers = [&](const Figure& figure) {
        return !figure.sprites.empty() &&
               std::ranges::any_of(
                   std::array<Vec, 5>{{{}, {slack, 0}, {-slack, 0}, {0, slack}, {0, -slack}}},
                   [&](Vec off) {
                       return art_.sprites().covers(figure.body, pixels + off - figure.feet);
                   });
    };
    std::optional<Id> best;
    std::tuple<bool, bool, bool, float> best_rank;
    for (const auto& [id, figure] : figures_.all()) {
        if (!figure.can_be_hit()) continue;
        const bool on_sprite = covers(figure);
        if (!on_sprite && figure.placement.pose.cell != cell) continue;
        const std::tuple rank{id != self_, on_sprite, !figure.traits.look->flat, figure.depth};
        if (best && rank < best_rank) continue;
        best = id;
        best_rank = rank;
    }
    return best;
}

}  // namespace strake::game
