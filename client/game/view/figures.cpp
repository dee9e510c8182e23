#include "game/view/figures.hpp"

#include <cmath>
#include <numbers>

#include <strake/api/items.hpp>

namespace strake::game {
namespace {

constexpr Millis figure_fade{200};
constexpr Millis lunge_time{220};
constexpr Millis flash_time{260};
/// How far beyond the screen a figure may stand and still reach into it, in pixels.
constexpr float figure_margin = 256;

std::string_view animation_for(const Figure& figure) {
    const Traits& traits = figure.traits;
    if (traits.is_lying())
        return names_of(traits.condition).at(static_cast<std::size_t>(traits.condition));
    if (traits.flight) return "flight";
    if (figure.placement.walking && traits.carrier == 0) return "walk";
    if (traits.action) return traits.action->name;
    return traits.carrier != 0 && traits.look->animations.contains("ride") ? "ride" : "idle";
}

Color tint_of(const Figure& figure, Millis now) {
    const Traits& traits = figure.traits;
    Color tint = Color::rgb(0xff7868).mixed({}, progress_of(figure.struck, flash_time, now));
    const auto& animations = traits.look->animations;
    if (traits.is_lying() && !animations.contains("dead") && !animations.contains("knocked_out")) {
        tint = Color::rgb(0x707078);
    }
    if (traits.visibility == maps::Visibility::outline) tint = Color::rgb(0x181820, 210);
    if (traits.visibility == maps::Visibility::sensed) tint = Color::rgb(0x181820, 80);
    return tint.faded(figure.vanished ? 1 - progress_of(*figure.vanished, figure_fade, now)
                                      : progress_of(figure.appeared, figure_fade, now));
}

}  // namespace

Figures::Figures(const client::Mirror& mirror, client::Movement& movement, Art& art,
                 const Projection& projection)
    : mirror_(mirror), movement_(movement), art_(art), projection_(projection) {}

void Figures::note(const client::ViewEvent& event) {
    if (event.kind == client::ViewEvent::Kind::reset) {
        for (auto& entry : figures_) entry.second.is_stale = true;
    }
    for (const Id id : {event.id, event.old_holder, event.entity ? event.entity->holder : 0}) {
        if (const auto found = figures_.find(id); found != figures_.end()) {
            found->second.is_stale = true;
        }
    }
}

const Figure* Figures::find(Id id) const {
    const auto found = figures_.find(id);
    return found != figures_.end() ? &found->second : nullptr;
}

Traits Figures::traits_of(const client::MirroredEntity& entity) {
    const auto look_of = [&](const client::MirroredEntity& one) {
        return &art_.looks().find(one.proto,
                                  [&](std::string_view name) { return one.get(Name{name}); });
    };
    Traits made{.proto = entity.proto,
                .name = entity.get(critters::name),
                .is_critter = entity.is(critters::type),
                .condition = entity.get(critters::condition),
                .visibility = mirror_.visibility(entity.id),
                .body = maps::body_of(entity),
                .stack = get_or_default(entity, items::stack),
                .health = get_or_default(entity, combat::health),
                .max_health = get_or_default(entity, combat::max_health),
                .action = get_or_default(entity, actions::progress),
                .plan = entity.get(critters::plan),
                .carrier = entity.get(critters::carrier).value_or(Entity{}).id()};
    // One that is only called after its kind has no name of its own to show.
    if (made.name == art_.language().name_of(made.proto).plain()) made.name.clear();
    if (entity.is(combat::projectile_type)) made.flight = get_or_default(entity, combat::flight);
    made.look = made.flight ? &art_.looks().find(made.flight->look) : look_of(entity);
    made.height = art_.looks().height(*made.look);
    std::vector<const client::MirroredEntity*> carried = mirror_.children(entity.id);
    // What is worn lies under what is held.
    std::ranges::stable_sort(carried, {}, [](const client::MirroredEntity* item) {
        return std::pair{item->slot.find("hand") != std::string::npos, item->slot};
    });
    for (const client::MirroredEntity* item : carried) {
        // Of another's slots only the public ones are known to be filled at all.
        const auto audience = entity.get(items::slots, item->slot);
        if (!item->slot.empty() && audience.value_or(Audience::public_) == Audience::public_ &&
            art_.looks().has(item->proto)) {
            made.held.push_back(look_of(*item));
        }
    }
    return made;
}

void Figures::update(const Rect& window, Millis now) {
    const Id map = mirror_.map()->id;
    for (const client::MirroredEntity* entity : mirror_.children(map)) {
        if (entity->is(maps::spectator_type)) continue;
        const Figure* known = find(entity->id);
        const bool is_new = known == nullptr;
        if (is_new || known->is_stale) {
            Traits traits = traits_of(*entity);
            figures_[entity->id].traits = std::move(traits);
        }
        Figure& figure = figures_.at(entity->id);
        figure.id = entity->id;
        figure.is_stale = false;
        if (is_new && has_begun_ && !figure.traits.flight) figure.appeared = now;
        figure.vanished.reset();
        if (!place(figure, now)) figures_.erase(entity->id);
    }
    for (auto& [id, figure] : figures_) {
        const client::MirroredEntity* entity = mirror_.find(id);
        if (!figure.vanished && (entity == nullptr || entity->holder != map)) {
            figure.vanished = figure.traits.flight ? long_ago : now;
        }
        figure.tint = tint_of(figure, now).faded(clearness_of(figure));
        if (figure.vanished) continue;
        seat(figure);
        animate(figure, now);
        keep_beat(figure, now);
        figure.sprites.clear();
        if (figure.body.texture == TextureId::none || figure.id == mirror_.self()->id ||
            window.inset(-figure_margin).contains(figure.feet)) {
            dress(figure, now);
        }
    }
    std::erase_if(figures_, [&](const auto& entry) {
        const std::optional<Millis>& vanished = entry.second.vanished;
        return vanished && progress_of(*vanished, figure_fade, now) >= 1;
    });
    has_begun_ = true;
}

/// It dwindles towards the limit of sight, so that it does not come and go there all at once.
float Figures::clearness_of(const Figure& figure) const {
    constexpr double faintest = 0.3;
    constexpr double fade_cells = 2;
    const Figure* self = find(mirror_.self()->id);
    if (self == nullptr || self == &figure) return 1;
    const double across = std::abs(figure.placement.point.x - self->placement.point.x);
    const double down = std::abs(figure.placement.point.y - self->placement.point.y);
    const double far =
        is_hex(projection_.geometry()) ? std::hypot(across, down) : std::max(across, down);
    const double left = (mirror_.self()->get(maps::sight) - far) / fade_cells;
    return static_cast<float>(std::lerp(faintest, 1.0, std::clamp(left, 0.0, 1.0)));
}

bool Figures::place(Figure& figure, Millis now) {
    if (figure.traits.flight) {
        place_in_flight(figure, now);
        return true;
    }
    const std::optional<client::Placement> placement = movement_.placement(figure.id, now);
    if (!placement) return false;
    const bool stepped = figure.placement.walking && figure.traits.carrier == 0 &&
                         placement->pose.cell != figure.placement.pose.cell;
    if (placement->pose.facing != figure.placement.pose.facing || figure.animation.empty()) {
        figure.facing = projection_.facing_on_screen(placement->pose.facing);
    }
    figure.placement = *placement;
    figure.feet = projection_.to_pixels(placement->point);
    // On one cell, a tile is at the back, then what lies there, then items, then critters, and
    // of those the ones with a name.
    figure.depth = figure.feet.y + (figure.traits.is_critter ? 0.75F : 0.5F);
    if (figure.traits.is_lying()) figure.depth -= 0.5F;
    if (!figure.traits.name.empty()) figure.depth += 0.1F;
    if (const float lunge = progress_of(figure.lunged, lunge_time, now); lunge < 1) {
        const float angle = static_cast<float>(figure.facing) * std::numbers::pi_v<float> / 180;
        const float way = std::sin(lunge * std::numbers::pi_v<float>) * projection_.step() / 7;
        figure.feet = figure.feet + Vec{std::sin(angle), -std::cos(angle)} * way;
    }
    if (stepped) play(figure.id, "step", {}, now);
    return true;
}

void Figures::place_in_flight(Figure& figure, Millis now) {
    const combat::Flight& flight = *figure.traits.flight;
    const float share =
        progress_of(flight.start, flight.end - flight.start, std::max(now, flight.start));
    const Vec from = projection_.centre(flight.from);
    const Vec way = projection_.centre(flight.to) - from;
    const Vec below = from + way * share;
    figure.placement.point = projection_.to_plane(below);
    figure.placement.pose.cell = projection_.cell_under(below);
    figure.depth = below.y + 1;
    const float arc = std::sin(share * std::numbers::pi_v<float>) * std::hypot(way.x, way.y) / 24;
    figure.feet = below - Vec{0, (projection_.step() / 2) + arc};
    const float course = std::atan2(way.x, -way.y) * 180 / std::numbers::pi_v<float>;
    figure.facing = static_cast<int>(std::lround(course) + 360) % 360;
    const bool spins = figure.traits.look->facings.empty();
    figure.turn = spins ? static_cast<float>((now - flight.start).count() % 360) : 0;
}

void Figures::seat(Figure& figure) const {
    const Figure* below = find(figure.traits.carrier);
    for (std::size_t level = 0; below != nullptr && level < critters::max_rider_depth; ++level) {
        figure.feet.y -= below->traits.look->seat;
        figure.depth += 0.25F;
        below = find(below->traits.carrier);
    }
}

void Figures::animate(Figure& figure, Millis now) {
    std::string_view wanted = animation_for(figure);
    if (figure.traits.action && wanted == figure.traits.action->name) {
        const Cue* cue = art_.looks().action(wanted, figure.traits.look);
        if (cue != nullptr && !cue->animation.empty()) wanted = cue->animation;
    }
    if (wanted == figure.animation) return;
    // Each that is met in the middle of something is at another point of it.
    const Millis met = now - Millis{60'000 + static_cast<int>(figure.id % 1000 * 137)};
    figure.animation_began = figure.animation.empty() ? met : now;
    figure.animation = wanted;
}

void Figures::dress(Figure& figure, Millis now) {
    Looks& looks = art_.looks();
    const Look& look = *figure.traits.look;
    game::Pose pose{figure.animation, figure.facing, now - figure.animation_began, figure.id};
    if (!figure.traits.is_lying() &&
        progress_of(figure.cue_began, Looks::length(look, figure.cued), now) < 1) {
        pose.animation = figure.cued;
        pose.elapsed = now - figure.cue_began;
    }
    figure.body = looks.sprite(look, pose);
    if (figure.turn != 0) figure.body.anchor = figure.body.size / 2;
    figure.sprites.push_back(figure.body);
    for (const Look* item : figure.traits.held) {
        const auto held = looks.held(*item, pose);
        if (!held) continue;
        figure.sprites.insert(held->behind ? figure.sprites.begin() : figure.sprites.end(),
                              held->sprite);
    }
}

void Figures::keep_beat(Figure& figure, Millis now) {
    const std::optional<actions::Progress>& action = figure.traits.action;
    if (!action || now >= action->end) return;
    const Cue* cue = art_.looks().action(action->name, figure.traits.look);
    if (cue == nullptr) return;
    const Millis age = std::max(now - action->start, Millis{0});
    const std::pair beat{action->start, cue->every > Millis{0} ? age / cue->every : 0};
    if (std::exchange(figure.beat, beat) == beat) return;
    const Figure* target = cue->at_target && action->target ? find(action->target->id()) : nullptr;
    emit(*cue, target != nullptr ? *target : figure, now);
}

void Figures::play(Id id, std::string_view event, View data, Millis now) {
    const auto found = figures_.find(id);
    if (found == figures_.end()) {
        if (const Cue* cue = art_.looks().event(event)) art_.sounds().play(cue->sound);
        return;
    }
    Figure& figure = found->second;
    const Cue* cue = art_.looks().event(event, figure.traits.look);
    std::string_view animation;
    if (event == "combat.attack") {
        animation = "attack";
        figure.lunged = now;
        const View weapon = data.kind() == Kind::map ? data["weapon"] : View{};
        if (weapon.kind() == Kind::text && art_.looks().has(weapon.as_text())) {
            const ByName<Cue>& own = art_.looks().find(weapon.as_text()).events;
            if (const auto its = own.find(event); its != own.end()) cue = &its->second;
        }
    } else if (event == "combat.hurt") {
        animation = "hurt";
        figure.struck = now;
    }
    if (cue != nullptr && !cue->animation.empty()) animation = cue->animation;
    if (Looks::length(*figure.traits.look, animation) > Millis{0}) {
        figure.cued = animation;
        figure.cue_began = now;
    }
    if (cue != nullptr) emit(*cue, figure, now);
}

void Figures::emit(const Cue& cue, const Figure& at, Millis now) {
    art_.particles().burst(cue.particles, at.feet, now);
    const std::optional<client::Placement> listener = movement_.placement(mirror_.self()->id, now);
    const Vec away = listener ? at.feet - projection_.to_pixels(listener->point) : Vec{};
    art_.sounds().play(cue.sound, away / projection_.step());
}

void Figures::add_lamps(std::vector<Lamp>& lamps) const {
    for (const auto& [id, figure] : figures_) {
        std::optional<Glow> best = figure.traits.look->light;
        for (const Look* item : figure.traits.held) {
            if (item->light && (!best || item->light->radius > best->radius)) best = item->light;
        }
        if (!best) continue;
        best->color = best->color.faded(static_cast<float>(figure.tint.a) / 255);
        lamps.push_back({static_cast<std::int64_t>(id), figure.placement.point, *best,
                         figure.traits.height * 0.6F});
    }
}

}  // namespace strake::game
