// The ground is drawn in full colour and then darkened as a whole. What stands on it is tinted
// piece by piece, so that a tree is lit by where it stands and not by what lies behind it.
#include <cmath>
#include <limits>

#include "game/view/cell_drawing.hpp"
#include "game/view/scene.hpp"

namespace strake::game {
namespace {

void draw_shadow(Canvas& canvas, const Figure& figure) {
    const float radius = figure.traits.look->shadow;
    if (radius <= 0 || figure.traits.carrier != 0 || figure.traits.flight) return;
    canvas.ellipse(figure.feet, {radius, radius * 0.42F},
                   Color{0, 0, 0, figure.tint.a}.faded(0.26F));
}

}  // namespace

void Scene::draw(const Camera& camera, const Extras& extras, Millis now) {
    Canvas& canvas = art_.canvas();
    const Rect window = camera.window();
    const auto stage = [&](DrawStage name, const auto& body) {
        {
            const auto on_map = canvas.transformed(camera.transform());
            body();
        }
        if (extras.on_stage) extras.on_stage(name);
    };
    if (window.intersection(projection().bounds(cells())) != window) {
        canvas.rect(camera.area(), {0, 0, 0});
    }
    stage(DrawStage::ground, [&] { draw_ground(window, now); });
    stage(DrawStage::light, [&] {
        lighting_.draw(canvas);
        draw_marks(extras, now);
    });
    stage(DrawStage::sprites, [&] {
        draw_standing(window, extras, now);
        draw_overhead(window, now);
        if (extras.debug) draw_debug(window, now);
    });
}

void Scene::each_piece(Depth depth, const Rect& window, Millis now,
                       const MapPicture::Visit& visit) const {
    picture_.each(depth, window, hidden_, now, visit);
    each_fixture(window, [&](const Fixture& one) {
        if (depth != (one.look->flat ? Depth::ground : Depth::standing)) return;
        const Sprite sprite = art_.looks().sprite(*one.look, {.elapsed = now});
        const Vec at = projection().centre(one.cell);
        if (window.overlaps(sprite.bounds(at)))
            visit(Stamp::upright(sprite, sprite.bounds(at)), at.y);
    });
}

void Scene::draw_ground(const Rect& window, Millis now) {
    Canvas& canvas = art_.canvas();
    canvas.rect(window.inset(-1).intersection(projection().bounds(cells())), picture_.background);
    if (picture_.layers.empty()) {
        draw_plain_cells(canvas, projection(), {grid_, changes_},
                         projection().cells_in(window).within(cells()));
    }
    each_piece(Depth::ground, window, now,
               [&](const Stamp& stamp, float /*foot*/) { stamp.draw(canvas); });
    for (const auto& entry : figures_.all()) {
        if (entry.second.traits.look->flat) draw_figure(entry.second, {});
    }
    for (const auto& entry : figures_.all()) draw_shadow(canvas, entry.second);
}

/// The cell under the cursor, the end of the own walk, and a ring round the target.
void Scene::draw_marks(const Extras& extras, Millis now) {
    Canvas& canvas = art_.canvas();
    const float point = 1 / canvas.transform().scale;
    const float step = projection().step();
    if (extras.cursor && !extras.focus.hovered) {
        const bool is_open = Ground{grid_, changes_}.is_open(*extras.cursor);
        draw_cell_outline(canvas, projection(), *extras.cursor,
                          is_open ? Color::rgb(0xfff6dc, 130) : Color::rgb(0xff6050, 130), 1.5F);
    }
    const Figure* self = figures_.find(self_);
    if (self != nullptr && self->placement.walking && self->traits.plan) {
        const WalkPlan& plan = *self->traits.plan;
        const Cell goal = plan.destination();
        const float pulse = static_cast<float>(now.count() % 700) / 700;
        // Walking by keys keeps a goal just ahead, which needs no mark.
        if (plan.steps.size() > 3) {
            canvas.ring(projection().to_pixels(point_of(grid_.geometry(), goal, plan.to)),
                        Vec{1, 0.55F} * (step * (0.14F + (0.2F * pulse))),
                        Color::rgb(0xfff0b0).faded(1 - (pulse * pulse)), 2 * point);
        }
    }
    if (const Figure* target = figures_.find(extras.focus.target.value_or(0))) {
        const float radius = step * (0.46F + static_cast<float>(target->traits.body.radius));
        canvas.ring(projection().to_pixels(target->placement.point), Vec{1, 0.55F} * radius,
                    Color::rgb(extras.focus.target_is_foe ? 0xff5a48 : 0xffe08a, 220),
                    2.5F * point);
    }
}

void Scene::draw_figure(const Figure& figure, Color light) {
    Canvas& canvas = art_.canvas();
    for (const Sprite& sprite : figure.sprites) {
        if (figure.turn == 0) {
            canvas.sprite(sprite, figure.feet, tinted(figure.tint, light));
            continue;
        }
        Stamp stamp = Stamp::upright(sprite, sprite.bounds(figure.feet));
        stamp.turn(figure.feet, figure.turn);
        stamp.tint = tinted(figure.tint, light);
        stamp.draw(canvas);
    }
}

void Scene::draw_standing(const Rect& window, const Extras& extras, Millis now) {
    Canvas& canvas = art_.canvas();
    standing_.clear();
    each_piece(Depth::standing, window, now,
               [&](const Stamp& stamp, float foot) { standing_.push_back({foot, stamp}); });
    for (const auto& [id, figure] : figures_.all()) {
        if (figure.traits.look->flat || figure.sprites.empty()) continue;
        standing_.push_back({.depth = figure.depth, .figure = &figure});
    }
    std::ranges::stable_sort(standing_, {}, &Standing::depth);
    const float step = projection().step();
    for (const Standing& one : standing_) {
        if (one.figure == nullptr) {
            one.stamp.draw_lit(canvas, lighting_, one.depth - (step * 0.4F),
                               one.depth + (step * 0.4F), step);
            continue;
        }
        // A little brighter than its ground, so that it can be made out at night.
        const Color light = lighting_.near(projection().to_pixels(one.figure->placement.point));
        draw_figure(*one.figure, light.mixed({}, 0.1F));
        if (one.figure->id != extras.focus.hovered) continue;
        const auto added = canvas.blended(Blend::add);
        draw_figure(*one.figure, Color{}.faded(0.3F));
    }
}

/// Shows a critter faintly through the tiles in front of it.
void Scene::draw_hidden_critters() {
    for (auto one = standing_.begin(); one != standing_.end(); ++one) {
        const Figure* figure = one->figure;
        if (figure == nullptr || !figure->traits.is_critter) continue;
        const Vec chest = (figure->feet + figure->head()) / 2;
        const bool is_hidden = std::any_of(one + 1, standing_.end(), [&](const Standing& other) {
            return other.figure == nullptr && other.stamp.bounds().contains(chest);
        });
        if (!is_hidden && figure->id != self_) continue;
        if (!is_hidden && std::ranges::none_of(picture_.layers, [](const auto& layer) {
                return layer.depth == Depth::above;
            })) {
            continue;
        }
        draw_figure(*figure, lighting_.near(figure->feet).mixed({}, 0.1F).faded(0.45F));
    }
}

void Scene::draw_overhead(const Rect& window, Millis now) {
    constexpr float far = std::numeric_limits<float>::max();
    Canvas& canvas = art_.canvas();
    each_piece(Depth::above, window, now, [&](const Stamp& stamp, float /*foot*/) {
        stamp.draw_lit(canvas, lighting_, -far, far, projection().step());
    });
    draw_hidden_critters();
    lighting_.draw_halos(canvas, art_.sprites().glow());
    for (const auto& [id, figure] : figures_.all()) {
        if (figure.sprites.empty() || figure.vanished) continue;
        art_.particles().stream(canvas, figure.traits.look->particles, figure.feet, now, id);
    }
    each_fixture(window, [&](const Fixture& one) {
        if (one.look->particles.empty() || fog_.knowledge(one.cell) == Knowledge::unseen) return;
        art_.particles().stream(canvas, one.look->particles, projection().centre(one.cell), now,
                                static_cast<std::uint64_t>(one.id));
    });
    art_.particles().draw(canvas, now);
}

void Scene::draw_debug(const Rect& window, Millis now) {
    Canvas& canvas = art_.canvas();
    const Overlay everything = overlay_with(closed_to_all);
    draw_debug_cells(canvas, projection(), {grid_, everything},
                     projection().cells_in(window).within(cells()));
    for (const auto& [id, figure] : figures_.all()) {
        if (!figure.traits.is_critter || figure.vanished) continue;
        const Color color = Color::rgb(id == self_ ? 0x50ff70 : 0x50e0ff);
        const std::optional<WalkPlan>& plan = figure.traits.plan;
        if (plan) draw_debug_walk(canvas, projection(), *plan, color, now);
        // Where the server has it, which for the own critter is behind the prediction.
        draw_cell_outline(canvas, projection(),
                          plan ? plan->cell_at(now) : figure.placement.pose.cell, color, 1.5F);
    }
}

}  // namespace strake::game
