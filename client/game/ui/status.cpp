#include "game/ui/status.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <strake/api/actions/hauling.hpp>
#include <strake/api/combat.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/items/tools.hpp>
#include <strake/api/research.hpp>
#include <strake/api/worldsim/calendar.hpp>

#include "game/view/get_or_default.hpp"

namespace strake::game::ui {
namespace {

struct Gauge {
    std::string_view name;
    const Property<std::optional<combat::Meter>>* meter;
    const Property<std::int64_t>* most;
    Color color;
    float height;
};
constexpr std::array<Gauge, 3> gauges{{
    {"health", &combat::health, &combat::max_health, Color::rgb(0xc9483f), 16},
    {"stamina", &combat::stamina, &combat::max_stamina, Color::rgb(0x63b356), 9},
    {"food", &combat::food, &combat::max_food, Color::rgb(0xd9963b), 9},
}};

void draw_gauge(Play& play, const MirroredEntity& critter, const Gauge& gauge, Rect& rest) {
    const std::int64_t most = play.has(Feature::combat) ? critter.get(*gauge.most) : 0;
    if (most <= 0) return;
    const double level = combat::level_of(critter.get(*gauge.meter), most, play.now);
    const Text figures = cat(static_cast<std::int64_t>(level), " / ", most);
    const Rect box = cut_top(rest, gauge.height, 3);
    play.widgets.bar(box, share_of(level, static_cast<double>(most)), gauge.color,
                     gauge.height > 12 ? figures : Text{});
    const std::string name = cat(&critter == play.critter() ? "bar." : "target.", gauge.name);
    if (play.widgets.touch(name, box).hovered) {
        play.widgets.tooltip(play.text(cat("ui.", gauge.name)), figures);
    }
}

/// Head and shoulders, with what it wears.
void draw_portrait(Play& play, const MirroredEntity& critter, const Rect& box) {
    play.widgets.slot("portrait", box);
    Looks& looks = play.widgets.art().looks();
    const Pose pose{.seed = static_cast<std::uint64_t>(critter.id)};
    const Look& look =
        looks.find(critter.proto, [&](std::string_view name) { return critter.get(Name{name}); });
    const Sprite body = looks.sprite(look, pose);
    const float whole = box.height / std::max(body.size.y, 1.0F);
    const float scale = std::max(std::round(whole * 1.4F), std::min(whole, 1.0F));
    const Vec feet{box.centre().x, box.y + 7 + (body.anchor.y * scale)};
    const auto scope = play.canvas().clipped(box.inset(2));
    play.canvas().sprite(body, feet, {}, scale);
    for (const MirroredEntity* item : play.carried()) {
        if (item->slot.empty() || item->slot == items::hand) continue;
        if (const auto held = looks.held(looks.find(item->proto), pose)) {
            play.canvas().sprite(held->sprite, feet, {}, scale);
        }
    }
}

/// Under `card`. Returns the y at which they end.
float draw_buffs(Play& play, const Rect& card) {
    constexpr Vec size{34, 34};
    const Vec corner{card.x, card.bottom() + 6};
    Vec at = corner;
    for (const auto& [proto, buff] : get_or_default(*play.critter(), combat::buffs)) {
        if (at.x + size.x > corner.x + card_width) at = {corner.x, at.y + size.y + 18};
        const Rect box = Rect::at(at, size);
        const Text left = play.duration(buff.until - play.now);
        const Text name = play.name_of(proto);
        if (play.widgets.slot(cat("buff.", proto), box).hovered) {
            Text detail = play.about(proto);
            add_line(detail, play.text("ui.time_left", {{"time", left}}));
            play.widgets.tooltip(buff.stacks > 1 ? name + cat(" ×", buff.stacks) : name, detail);
        }
        if (play.widgets.art().looks().has(proto)) {
            play.icon(proto, box, buff.stacks);
        } else {
            play.widgets.label(box.inset(2), name,
                               {.size = 10, .color = theme::ink, .align = Align::centre});
        }
        play.widgets.label(
            {box.x - 3, box.bottom() + 1, box.width + 6, 14}, left,
            theme::rimmed({.size = 10, .color = theme::ink, .align = Align::centre}));
        at.x += size.x + 6;
    }
    return at == corner ? card.bottom() : at.y + size.y + 12;
}

void draw_sky(Canvas& canvas, const Rect& box, float light) {
    const Vec middle = box.centre();
    const Color sky = Color::rgb(0x141a33).mixed(Color::rgb(0x4f8fcf), light);
    canvas.ellipse(middle, box.size() / 2, sky);
    canvas.ring(middle, box.size() / 2, theme::edge);
    if (light < 0.4F) {
        canvas.ellipse(middle, {8, 8}, Color::rgb(0xdfe5f5));
        canvas.ellipse(middle + Vec{4, -3}, {6.5F, 6.5F}, sky);
        return;
    }
    const Color sun = Color::rgb(0xf08a3c).mixed(Color::rgb(0xffe28a), light);
    canvas.ellipse(middle, {5.5F, 5.5F}, sun);
    for (int ray = 0; ray < 8; ++ray) {
        const float angle = static_cast<float>(ray) * 0.7854F;
        const Vec out{std::cos(angle), std::sin(angle)};
        canvas.line(middle + out * 8, middle + out * 11.5F, sun, 1.5F);
    }
}

std::optional<worldsim::Time> time_of_day(const Play& play) {
    const MirroredEntity* world = play.mirror().world();
    const auto clock = world != nullptr ? get_or_default(*world, worldsim::clock) : std::nullopt;
    if (!clock || clock->phases.empty() || clock->day_length <= Millis{0}) return std::nullopt;
    return worldsim::time_at(*clock, play.now);
}

/// True if its button was clicked.
bool draw_task(Play& play, Rect& column, std::string_view name, float share, const Text& what) {
    Rect line = centred(cut_bottom(column, 24, theme::gap), {290, 24});
    const Rect cross = cut_right(line, 24, 4);
    play.widgets.touch(name, line);
    play.widgets.bar(line, share, Color::rgb(0x4f8fcf), what);
    return play.widgets.button(cat(name, ".stop"), cross, "×",
                               {.tooltip = play.text("ui.do.stop")});
}

}  // namespace

float draw_vitals(Play& play) {
    const MirroredEntity* self = play.critter();
    const Rect card{screen_margin, screen_margin, card_width, self != nullptr ? 80.0F : 36.0F};
    play.widgets.panel(card);
    Rect rest = card.inset(9);
    if (self == nullptr) {
        play.widgets.label(rest, play.text("ui.spectating"),
                           theme::aligned(theme::body, Align::centre));
        return card.bottom();
    }
    const Rect portrait = cut_left(rest, 56, 9);
    draw_portrait(play, *self, portrait);
    play.widgets.label(cut_top(rest, 17, 4), play.name_of(*self), theme::strong);
    for (const Gauge& gauge : gauges) draw_gauge(play, *self, gauge, rest);
    return draw_buffs(play, card);
}

float draw_place(Play& play) {
    const MirroredEntity* map = play.mirror().map();
    const std::optional<worldsim::Time> time = time_of_day(play);
    if (map == nullptr && !time) return 0;
    const Rect card{play.widgets.screen().right() - screen_margin - card_width, screen_margin,
                    card_width, time ? 52.0F : 36.0F};
    play.widgets.panel(card);
    Rect rest = card.inset(9);
    if (time) draw_sky(play.canvas(), cut_left(rest, 34, 9), static_cast<float>(time->light));
    play.widgets.label(cut_top(rest, 18),
                       map != nullptr ? play.name_of(*map) : play.text("ui.travelling"),
                       theme::tinted(theme::strong, theme::accent));
    if (time) {
        const auto minutes = static_cast<int>(time->hour * 60);
        const std::string hour = cat(minutes / 60, minutes % 60 < 10 ? ":0" : ":", minutes % 60);
        play.widgets.label(
            rest,
            play.text("ui.clock", {{"day", cat(time->day)},
                                   {"time", hour},
                                   {"phase", play.term("ui.day_phase", time->phase)}}),
            theme::small);
    }
    return card.bottom();
}

void draw_target(Play& play, Id target, Rect& column) {
    const MirroredEntity* other = play.mirror().find(target);
    if (other == nullptr) return;
    const bool has_health = play.has(Feature::combat) && other->get(combat::max_health) > 0;
    const Rect line = cut_top(column, has_health ? 56 : 36, theme::gap);
    const Rect card = centred(line, {220, line.height});
    play.widgets.panel(card);
    play.widgets.touch("target", card);
    Rect rest = card.inset(9);
    Text name = play.name_of(*other);
    if (const auto condition = other->get(critters::condition);
        condition != critters::Condition::alive) {
        name.append(" · " + play.term("ui.condition", to_value(condition).as_text()), theme::muted);
    }
    play.widgets.label(cut_top(rest, 17, 4), name, theme::aligned(theme::strong, Align::centre));
    draw_gauge(play, *other, gauges[0], rest);
}

void draw_activity(Play& play, Rect column) {
    if (!play.able()) return;
    const MirroredEntity& self = *play.critter();
    const auto release = [&](std::string_view name, const Name& operation) {
        const Rect box = centred(cut_bottom(column, 26, theme::gap), {150, 26});
        if (play.widgets.button(name, box,
                                play.text(cat("ui.do.", name)) + Text{"  X", theme::accent})) {
            play.act(operation);
        }
    };
    if (play.has(Feature::actions)) {
        if (self.get(critters::carrier)) release("dismount", actions::dismount.name);
        if (self.get(actions::pulling)) release("let_go", actions::let_go.name);
    }
    if (const auto work = get_or_default(self, research::work)) {
        const float share = share_of(Millis{work->studied_time}, Millis{work->study_time});
        const Text what = play.text("ui.studying", {{"node", play.name_of(work->node)}});
        if (draw_task(play, column, "bar.study", share, what)) play.act(research::stop.name);
    }
    if (const auto action = get_or_default(self, actions::progress)) {
        const float share = share_of(play.now - action->start, action->end - action->start);
        if (draw_task(play, column, "bar.action", share, play.name_of(action->name))) {
            play.act(actions::cancel.name);
        }
    }
}

void draw_downfall(Play& play) {
    if (play.critter() == nullptr || play.able()) return;
    const bool dead = play.critter()->get(critters::condition) == critters::Condition::dead;
    const Rect screen = play.widgets.screen();
    play.canvas().rect(screen, Color::rgb(dead ? 0x2a0606 : 0x05070f, 150));
    Rect rest{0, screen.height * 0.28F, screen.width, 96};
    play.canvas().rect(rest, Color::rgb(0x000000, 130));
    cut_top(rest, 12);
    play.widgets.label(cut_top(rest, 44), play.text(dead ? "ui.dead" : "ui.knocked_out"),
                       {.size = 30,
                        .color = dead ? theme::bad : theme::ink,
                        .bold = true,
                        .align = Align::centre});
    if (const std::optional<Millis> back = get_or_default(*play.critter(), combat::back_at)) {
        play.widgets.label(cut_top(rest, 24),
                           play.text(dead ? "ui.respawn_in" : "ui.wake_in",
                                     {{"time", play.duration(*back - play.now)}}),
                           theme::aligned(theme::body, Align::centre));
    }
}

}  // namespace strake::game::ui
