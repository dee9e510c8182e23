#include "game/ui/controls.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <strake/api/actions/hauling.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/research.hpp>

#include "game/ui/offers.hpp"

namespace strake::game::ui {
namespace {

using Kind = InputEvent::Kind;

struct WalkKey {
    std::string_view letter;
    std::string_view arrow;
    Vec towards;
};
constexpr std::array<WalkKey, 4> walk_keys{
    {{"w", "up", {0, -1}}, {"a", "left", {-1, 0}}, {"s", "down", {0, 1}}, {"d", "right", {1, 0}}}};

constexpr Millis lead_delay{300};
constexpr Millis lead_period{150};
/// In cells: how far the keys look for something to handle, and to attack.
constexpr std::int64_t handling_radius = 4;
constexpr std::int64_t fighting_radius = 12;
constexpr std::size_t max_hidden = 8;
/// Points a millisecond at which a spectator's keys move the view.
constexpr float scroll_speed = 0.6F;

}  // namespace

std::optional<Vec> Controls::on_map() const {
    const std::optional<Vec> pointer = play_.widgets.pointer();
    if (!pointer || play_.desk.choices) return std::nullopt;
    const Vec point = *pointer * play_.widgets.scale();
    return play_.widgets.covers(point) ? std::nullopt : std::optional{point};
}

const MirroredEntity* Controls::thing_at(Vec point) const {
    const MirroredEntity* thing = play_.mirror().find(play_.view.hit(point).entity.value_or(0));
    return thing != play_.mirror().self() ? thing : nullptr;
}

std::vector<Offer> Controls::offers_of(const MirroredEntity& thing) {
    if (!play_.able()) return {};
    std::vector<Offer> offers = more_offers ? more_offers(thing.id) : std::vector<Offer>{};
    for (Offer& offer : map_offers(play_, errands_, thing)) {
        // A script's offer takes the place of the one of its name.
        if (std::ranges::count(offers, offer.name, &Offer::name) == 0) {
            offers.push_back(std::move(offer));
        }
    }
    return offers;
}

void Controls::watch(const InputEvent& event) {
    if (event.kind == Kind::key_up) held_.erase(event.key);
    if (event.kind == Kind::focus_lost) held_.clear();
    const auto ends = [&](Button button) {
        return event.kind == Kind::focus_lost ||
               (event.kind == Kind::mouse_up && event.button == button);
    };
    if (ends(Button::left)) lead_.reset();
    if (ends(Button::middle)) drag_.reset();
    if (drag_ && event.kind == Kind::mouse_move)
        play_.view.scroll(*std::exchange(drag_, event.at) - event.at);
}

bool Controls::handle(const InputEvent& event) {
    if (event.kind == Kind::key_down) return !event.ctrl && !event.alt && press(event);
    if (event.kind == Kind::wheel) {
        play_.view.zoom_by(event.wheel);
        return true;
    }
    if (event.kind != Kind::mouse_down) return false;
    if (event.button == Button::middle) {
        drag_ = event.at;
    } else if (event.button == Button::left) {
        click(event.at);
    } else {
        right_click(event.at);
    }
    return true;
}

void Controls::walk(Cell to) {
    if (play_.able() && !errands_.walk(to)) play_.notice(play_.text("ui.no_way"), theme::bad);
}

void Controls::click(Vec at) {
    const MirroredEntity* thing = thing_at(at);
    if (play_.desk.using_item) {
        if (thing != nullptr) errands_.take_up(thing->id, use_on(play_, thing->id));
        play_.desk.using_item.reset();
        return;
    }
    if (thing != nullptr) {
        const std::vector<Offer> offers = offers_of(*thing);
        const Offer* offer = default_of(offers);
        // A fight sets its own target.
        const bool only_looks = offer == nullptr && thing->is(critters::type);
        errands_.set_target(only_looks ? std::optional{thing->id} : std::nullopt);
        errands_.take_up(thing->id, offer != nullptr ? *offer : Offer{.act = [] {}});
    } else if (const std::optional<Cell> cell = play_.view.hit(at).cell) {
        walk(*cell);
        lead_ = Lead{*cell, play_.now + lead_delay};
    }
}

void Controls::add_hidden(const MirroredEntity& front, std::vector<Offer>& offers) {
    std::size_t added = 0;
    for (const MirroredEntity* other : play_.nearby()) {
        if (other == &front || other->cell_at(play_.now) != front.cell_at(play_.now)) continue;
        const std::vector<Offer> own = offers_of(*other);
        const Offer* offer = default_of(own);
        if (offer == nullptr || ++added > max_hidden) continue;
        offers.push_back(
            {.name = cat(offer->name, ".", other->id),
             .label = offer->label + Text{"  "}.append(play_.name_of(*other), theme::muted),
             .reach = std::nullopt,
             .by_default = false,
             .act = [this, id = other->id, chosen = *offer] { errands_.take_up(id, chosen); }});
    }
}

void Controls::right_click(Vec at) {
    if (std::exchange(play_.desk.using_item, std::nullopt)) return;
    const MirroredEntity* thing = thing_at(at);
    const std::optional<Cell> cell = play_.view.hit(at).cell;
    if (thing == nullptr || !play_.able()) return;
    std::vector<Offer> offers = offers_of(*thing);
    add_hidden(*thing, offers);
    if (const std::optional<Cell> to = cell ? cell : thing->cell_at(play_.now)) {
        offers.push_back(
            {"walk", play_.text("ui.do.walk"), std::nullopt, false, [this, to] { walk(*to); }});
    }
    offer_choices(play_, play_.name_of(*thing), thing->id, std::move(offers));
}

bool Controls::press(const InputEvent& event) {
    const std::string& key = event.key;
    const auto is_it = [&](const WalkKey& one) { return key == one.letter || key == one.arrow; };
    if (std::ranges::any_of(walk_keys, is_it)) {
        // At once, or a tap within one frame would be lost.
        if (held_.insert(key).second) errands_.steer(heading());
        return true;
    }
    if (key == "+" || key == "=" || key == "-") {
        play_.view.zoom_by(key == "-" ? -1 : 1);
        return true;
    }
    if (event.repeat) return false;
    if (key == "space") {
        attack();
    } else if (key == "e") {
        act_on_nearest([](const Offer& offer) { return offer.name != "attack"; }, handling_radius,
                       "ui.nothing_near");
    } else if (key == "g") {
        act_on_nearest(
            [](const Offer& offer) { return offer.name == "pick_up" || offer.name == "loot"; },
            handling_radius, "ui.nothing_to_take");
    } else if (key == "x") {
        stop();
    } else if (key == "home") {
        play_.view.follow();
    } else if (key == "f3") {
        play_.view.set_debug(!play_.view.debug());
    } else {
        return false;
    }
    return true;
}

void Controls::act_on_nearest(const std::function<bool(const Offer&)>& wanted, std::int64_t radius,
                              std::string_view otherwise) {
    const client::Terrain* terrain = play_.movement.surroundings().terrain();
    if (!play_.able() || terrain == nullptr) return;
    const Cell here = play_.cell_of(play_.critter()->id).value_or(Cell{});
    for (const MirroredEntity* thing : play_.nearby()) {
        if (terrain->grid()->distance(here, *thing->cell_at(play_.now)) > radius) continue;
        const std::vector<Offer> offers = offers_of(*thing);
        const Offer* offer = default_of(offers);
        if (offer == nullptr || !wanted(*offer)) continue;
        errands_.take_up(thing->id, *offer);
        return;
    }
    play_.notice(play_.text(otherwise), theme::muted);
}

void Controls::attack() {
    if (!play_.has(Feature::combat)) return;
    const auto is_attack = [](const Offer& offer) {
        return offer.name == "attack" && offer.by_default;
    };
    const MirroredEntity* target = play_.mirror().find(errands_.target().value_or(0));
    if (target != nullptr && std::ranges::any_of(offers_of(*target), is_attack)) {
        errands_.fight(target->id);
    } else {
        act_on_nearest(is_attack, fighting_radius, "ui.no_enemy");
    }
}

void Controls::stop() {
    if (!play_.able() || errands_.halt()) return;
    const MirroredEntity& self = *play_.critter();
    if (self.get(actions::progress)) {
        play_.act(actions::cancel.name);
    } else if (self.get(research::work)) {
        play_.act(research::stop.name);
    } else if (self.get(actions::pulling)) {
        play_.act(actions::let_go.name);
    } else if (self.get(critters::carrier) && play_.has(Feature::actions)) {
        play_.act(actions::dismount.name);
    }
}

Vec Controls::heading() const {
    Vec sum;
    for (const WalkKey& key : walk_keys) {
        if (held_.contains(key.letter) || held_.contains(key.arrow)) sum = sum + key.towards;
    }
    return sum;
}

void Controls::update() {
    if (!play_.widgets.focused().empty()) held_.clear();
    const Millis passed =
        std::clamp(play_.now - std::exchange(scrolled_at_, play_.now), Millis{0}, Millis{100});
    if (play_.critter() == nullptr && heading() != Vec{}) {
        play_.view.scroll(heading() * (scroll_speed * static_cast<float>(passed.count())));
    }
    errands_.steer(heading());

    const std::optional<Vec> pointer = on_map();
    play_.view.set_cursor(pointer);
    play_.view.set_label_scale(play_.widgets.scale());
    const MirroredEntity* target = play_.mirror().find(errands_.target().value_or(0));
    play_.view.set_target(errands_.target(), target != nullptr && is_foe(play_, *target));
    if (!lead_ || !pointer || play_.now < lead_->next) return;
    const std::optional<Cell> cell = play_.view.hit(*pointer).cell;
    if (!cell || cell == lead_->to) return;
    lead_ = Lead{*cell, play_.now + lead_period};
    errands_.walk(*cell);
}

void Controls::draw_pointer() {
    const MirroredEntity* used = play_.mirror().find(play_.desk.using_item.value_or(0));
    if (const std::optional<Vec> pointer = play_.widgets.pointer(); pointer && used != nullptr) {
        play_.icon(used->proto, Rect::at(*pointer + Vec{10, -14}, {28, 28}));
    }
    const std::optional<Vec> point = on_map();
    if (!point || lead_ || drag_) return;
    const MirroredEntity* thing = thing_at(*point);
    if (thing == nullptr) {
        if (used != nullptr)
            play_.widgets.tooltip(play_.name_of(*used), play_.text("ui.choose_target"));
        return;
    }
    // The view shows its name.
    const std::vector<Offer> offers =
        used != nullptr ? std::vector{use_on(play_, thing->id)} : offers_of(*thing);
    if (const Offer* offer = default_of(offers)) {
        play_.widgets.tooltip(offer->label,
                              offers.size() > 1 ? play_.text("ui.more_offers") : Text{});
    }
}

}  // namespace strake::game::ui
