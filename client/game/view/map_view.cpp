#include "game/view/map_view.hpp"

#include <cmath>
#include <limits>
#include <list>

#include "game/view/map_files.hpp"
#include "game/view/scene.hpp"

namespace strake::game {
namespace {

/// Of all the maps whose exploration is remembered, besides the present one.
constexpr std::size_t max_explored_cells = std::size_t{16} << 20U;
constexpr std::size_t max_waiting_events = 256;
/// An event that has waited longer, as for a map to load, is not played.
constexpr Millis event_life{1000};
constexpr Millis arrival_fade{300};

/// The answer to `maps.source`, shared with the reply that is awaited.
struct SourceRequest {
    Resource grid;
    bool awaited = false;
    std::optional<maps::Source> answer{};
};

struct Explored {
    Id map = 0;
    Resource grid;
    Fog fog;
};

struct Happening {
    Id id = 0;
    std::string name;
    Value data;
    Millis at{0};
};

}  // namespace

struct MapView::Parts {
    Parts(client::Client& its_client, client::Movement& its_movement, Art& its_art,
          Frontend& frontend, MapViewOptions options)
        : client(its_client),
          movement(its_movement),
          art(its_art),
          files(its_art, frontend, std::move(options.data_folder)),
          labels(its_art),
          with_fog(options.fog) {}

    /// Null unless it may be drawn.
    Scene* shown() const { return generation == art.generation() ? scene.get() : nullptr; }
    const Figure* figure(Id id) const {
        const Figure* found = shown() != nullptr ? scene->figures().find(id) : nullptr;
        return found != nullptr && !found->vanished ? found : nullptr;
    }
    Vec pivot() const { return cursor.value_or(camera.area().centre()); }

    /// Null until it has come. A server that will not tell gives one with no name.
    const maps::Source* source_of(const Resource& grid) {
        if (!request || request->grid != grid)
            request = std::make_shared<SourceRequest>(SourceRequest{grid});
        if (request->answer) return &*request->answer;
        if (request->awaited || client.state() != client::State::online) return nullptr;
        request->awaited = true;
        client.call(maps::source.name, {}, [asked = request](const client::Reply& reply) {
            asked->awaited = false;
            if (reply.uncertain || (reply.failure && reply.failure->code == "not_sent")) return;
            try {
                auto told = decode<maps::Source>(reply.result);
                if (told.grid == asked->grid) asked->answer = std::move(told);
            } catch (const Refusal&) {
                asked->answer = maps::Source{asked->grid, {}};
            }
        });
        return nullptr;
    }

    /// Makes it the first of `explored`.
    Fog& fog_of(Id map, const Resource& grid, const Grid& cells) {
        if (std::exchange(explorer, self) != self) explored.clear();
        const auto known = std::ranges::find_if(
            explored, [&](const Explored& one) { return one.map == map && one.grid == grid; });
        if (known != explored.end()) {
            explored.splice(explored.begin(), explored, known);
        } else {
            std::size_t kept = 0;
            explored.remove_if([&](const Explored& one) {
                kept += one.fog.cells();
                return kept > max_explored_cells;
            });
            explored.push_front({map, grid, Fog{cells}});
        }
        return explored.front().fog;
    }

    /// Drops the scene of another map, and makes this one's once all that it needs has come.
    void follow_map(Millis now) {
        const client::MirroredEntity* map = client.mirror().map();
        const client::Terrain* terrain = movement.surroundings().terrain();
        if (map == nullptr || terrain == nullptr) {
            scene.reset();
            return;
        }
        self = client.mirror().self()->id;
        const Resource grid = map->get(maps::grid);
        const bool is_same_map = !explored.empty() && explorer == self &&
                                 explored.front().map == map->id && explored.front().grid == grid;
        if (is_same_map && shown() != nullptr) return;
        scene.reset();
        const maps::Source* source = source_of(grid);
        if (source == nullptr) return;
        if (!is_same_map && !explored.empty()) {
            arrived = now;
            labels.clear();
        }
        art.particles().clear();
        generation = art.generation();
        scene = std::make_unique<Scene>(client.mirror(), movement, art,
                                        files.load(*source, *terrain->grid()),
                                        fog_of(map->id, grid, *terrain->grid()));
        const Projection& projection = scene->projection();
        if (!is_same_map || projection.bounds(scene->cells()) != bounds) {
            bounds = projection.bounds(scene->cells());
            camera.enter(bounds, projection.step());
        }
    }

    void play(const Happening& event, Millis now) {
        scene->figures().play(event.id, event.name, event.data, now);
        if (event.name == "combat.missed") {
            labels.float_text(event.id, art.language().text("ui.missed", "Miss"),
                              Color::rgb(0xd0d8e0), now);
        }
        if (event.name != "combat.hurt" || event.data.kind() != Kind::map) return;
        if (const View damage = event.data["damage"]; damage.kind() == Kind::integer) {
            const Color color = Color::rgb(event.id == self ? 0xff6a58 : 0xffe070);
            labels.float_text(event.id, cat(damage.as_int()),
                              damage.as_int() > 0 ? color : Color::rgb(0xd0d8e0), now);
        }
    }

    client::Client& client;
    client::Movement& movement;
    Art& art;
    MapFiles files;
    Labels labels;
    Camera camera;
    std::shared_ptr<SourceRequest> request;
    /// The latest first. They outlive the scene.
    std::list<Explored> explored;
    Id explorer = 0;
    Id self = 0;
    std::unique_ptr<Scene> scene;
    std::uint64_t generation = 0;
    Rect bounds;
    Millis arrived = long_ago;
    std::deque<Happening> happenings;

    std::function<void(DrawStage)> on_stage;
    std::optional<Vec> cursor;
    std::optional<Id> target;
    bool target_is_foe = false;
    bool with_fog;
    bool debug = false;
    float label_scale = 1;
};

MapView::MapView(client::Client& client, client::Movement& movement, Art& art, Frontend& frontend,
                 MapViewOptions options)
    : parts_(std::make_unique<Parts>(client, movement, art, frontend, std::move(options))) {}

MapView::~MapView() = default;

void MapView::on_event(const client::ViewEvent& event, Millis now) {
    if (event.kind != client::ViewEvent::Kind::happened) {
        if (parts_->scene) parts_->scene->note(event);
        return;
    }
    if (parts_->happenings.size() == max_waiting_events) parts_->happenings.pop_front();
    parts_->happenings.push_back({event.id, event.name, event.value, now});
}

void MapView::say(Id speaker, std::string_view text, Millis now) {
    parts_->labels.say(speaker, text, now);
}

void MapView::float_text(Id over, const Text& text, Color color, Millis now) {
    parts_->labels.float_text(over, text, color, now);
}

void MapView::burst(std::string_view effect, Vec screen, Millis now) {
    if (ready())
        parts_->art.particles().burst(effect, parts_->camera.transform().undo(screen), now);
}

void MapView::update(const Rect& area, Millis now) {
    Parts& parts = *parts_;
    parts.follow_map(now);
    Scene* scene = parts.shown();
    if (scene == nullptr) return;
    const auto self = parts.movement.placement(parts.self, now);
    const Vec subject = self ? scene->projection().to_pixels(self->point) : parts.bounds.centre();
    parts.camera.update(area, subject, parts.art.canvas().renderer().density(), now);
    scene->update(parts.camera.window(), parts.with_fog, now);
    for (const Happening& event : std::exchange(parts.happenings, {})) {
        if (now - event.at < event_life) parts.play(event, now);
    }
    parts.labels.update(scene->figures(), now);
}

void MapView::draw(Millis now) {
    Parts& parts = *parts_;
    Scene* scene = parts.shown();
    if (scene == nullptr) return;
    Canvas& canvas = parts.art.canvas();
    const Rect& area = parts.camera.area();
    const auto clipped = canvas.clipped(area);
    const Hit under = parts.cursor ? hit(*parts.cursor) : Hit{};
    const std::optional<Id> hovered = under.entity != parts.self ? under.entity : std::nullopt;
    const Scene::Extras extras{{parts.self, hovered, parts.target, parts.target_is_foe},
                               under.cell,
                               parts.debug,
                               parts.on_stage};
    scene->draw(parts.camera, extras, now);
    {
        const float scale = parts.label_scale;
        const Transform& camera = parts.camera.transform();
        const auto enlarged = canvas.transformed({{}, scale});
        parts.labels.draw(scene->figures(), {camera.offset / scale, camera.scale / scale},
                          Transform{{}, 1 / scale}.apply(area), extras.focus, now);
    }
    if (extras.on_stage) extras.on_stage(DrawStage::labels);
    if (const float shown = progress_of(parts.arrived, arrival_fade, now); shown < 1) {
        canvas.rect(area, Color{0, 0, 0}.faded(1 - shown));
    }
}

void MapView::on_stage(std::function<void(DrawStage)> body) {
    parts_->on_stage = std::move(body);
}

bool MapView::ready() const {
    return parts_->shown() != nullptr;
}

MapView::Hit MapView::hit(Vec screen) const {
    constexpr float slack_points = 3;
    const Scene* scene = parts_->shown();
    if (scene == nullptr || !parts_->camera.area().contains(screen)) return {};
    const Vec pixels = parts_->camera.transform().undo(screen);
    const Cell cell = scene->projection().cell_under(pixels);
    return {scene->cells().contains(cell) ? std::optional{cell} : std::nullopt,
            scene->entity_at(pixels, slack_points / zoom())};
}

Vec MapView::to_screen(Cell cell) const {
    const Scene* scene = parts_->shown();
    if (scene == nullptr) return {};
    return parts_->camera.transform().apply(scene->projection().centre(cell));
}

std::optional<Vec> MapView::screen_of(Id entity) const {
    const Figure* figure = parts_->figure(entity);
    if (figure == nullptr) return {};
    return parts_->camera.transform().apply(figure->feet);
}

std::optional<Rect> MapView::bounds_of(Id entity) const {
    const Figure* figure = parts_->figure(entity);
    if (figure == nullptr) return {};
    return parts_->camera.transform().apply(figure->bounds());
}

Direction MapView::direction_towards(Vec screen_direction) const {
    const Projection plain;
    const Projection& projection = ready() ? parts_->scene->projection() : plain;
    const Geometry geometry = projection.geometry();
    const Cell from{2, 2};
    Direction best = 0;
    float nearest = -std::numeric_limits<float>::infinity();
    for (Direction way = 0; way < direction_count(geometry); ++way) {
        const Vec step =
            projection.centre(neighbour(geometry, from, way)) - projection.centre(from);
        const float along = ((step.x * screen_direction.x) + (step.y * screen_direction.y)) /
                            std::hypot(step.x, step.y);
        if (along > nearest) best = way;
        nearest = std::max(nearest, along);
    }
    return best;
}

Knowledge MapView::knowledge(Cell cell) const {
    return ready() ? parts_->scene->fog().knowledge(cell) : Knowledge::unseen;
}

Color MapView::light_at(Cell cell) const {
    return ready() ? parts_->scene->lighting().at(cell) : Color{0, 0, 0};
}

std::uint64_t MapView::light_passes() const {
    return ready() ? parts_->scene->lighting().passes() : 0;
}

void MapView::set_cursor(std::optional<Vec> screen) {
    parts_->cursor = screen;
}

void MapView::set_target(std::optional<Id> entity, bool is_foe) {
    parts_->target = entity;
    parts_->target_is_foe = is_foe;
}

void MapView::scroll(Vec by) {
    parts_->camera.scroll(by);
}

void MapView::follow() {
    parts_->camera.follow();
}

bool MapView::following() const {
    return parts_->camera.following();
}

float MapView::zoom() const {
    return parts_->camera.zoom();
}

void MapView::set_zoom(float zoom) {
    parts_->camera.set_zoom(zoom, parts_->camera.area().centre());
}

void MapView::zoom_by(float notches) {
    parts_->camera.zoom_by(notches, parts_->pivot());
}

void MapView::set_label_scale(float scale) {
    if (scale > 0) parts_->label_scale = scale;
}

void MapView::set_debug(bool on) {
    parts_->debug = on;
}

bool MapView::debug() const {
    return parts_->debug;
}

void MapView::set_fog(bool on) {
    parts_->with_fog = on;
}

}  // namespace strake::game
