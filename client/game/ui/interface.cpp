// Where each part goes on the screen, and which of them an event is for.
#include "game/ui/interface.hpp"

#include <algorithm>
#include <utility>

#include "game/ui/chat_box.hpp"
#include "game/ui/controls.hpp"
#include "game/ui/crafting_panel.hpp"
#include "game/ui/guides.hpp"
#include "game/ui/inventory_panel.hpp"
#include "game/ui/news.hpp"
#include "game/ui/offers.hpp"
#include "game/ui/research_panel.hpp"
#include "game/ui/round_panel.hpp"
#include "game/ui/status.hpp"
#include "game/ui/toolbar.hpp"

namespace strake::game {
namespace {

constexpr Vec catalogue_size{474, 420};
constexpr float least_catalogue_height = 360;
constexpr float chat_height = 190;
constexpr float least_chat_width = 280;
constexpr float wide_chat = 400;
/// Panels stay below the cards at the top.
constexpr float panels_top = 98;

const ui::PanelKey* panel_named(std::string_view name) {
    const auto* found = std::ranges::find(ui::panel_keys, name, &ui::PanelKey::name);
    return found != ui::panel_keys.end() ? found : nullptr;
}

}  // namespace

struct Interface::Parts {
    Parts(ui::Play shared, client::Chat& messages)
        : play(std::move(shared)), chat(play, messages) {}

    /// A value of an unexpected type costs the rest of one step, and a warning.
    template <class Body>
    void guarded(Millis now, Body body) {
        play.now = now;
        try {
            body();
        } catch (const Refusal& refusal) {
            play.widgets.art().warnings().warn(cat("the interface: ", refusal.what()));
        }
    }

    bool handle(const InputEvent& event);
    bool press(const InputEvent& event);
    bool close_topmost();
    void update();
    void draw();
    void draw_panel(const Rect& area);

    ui::Play play;
    ui::ChatBox chat;
    ui::Errands errands{play};
    ui::Controls controls{play, errands};
    ui::News news{play};
    ui::Toolbar toolbar{play};
    ui::InventoryPanel inventory{play, errands};
    ui::CraftingPanel crafting{play};
    ui::ResearchPanel research{play, errands};
    ui::RoundPanel round{play};
    ui::DebugOverlay debug{play};
    std::function<void(const Rect&)> on_draw;
    std::function<void(bool)> on_leave;
    /// At the last `reset`.
    Id map = 0;
};

bool Interface::Parts::handle(const InputEvent& event) {
    controls.watch(event);
    if (event.kind == InputEvent::Kind::mouse_down && play.desk.choices &&
        !play.widgets.find("choices").value_or(Rect{}).contains(event.at)) {
        play.desk.choices.reset();
        if (event.button == Button::left) return true;
    }
    return chat.handle(event) || play.widgets.handle(event) || press(event) ||
           controls.handle(event);
}

bool Interface::Parts::press(const InputEvent& event) {
    if (event.kind != InputEvent::Kind::key_down || event.repeat || event.ctrl || event.alt)
        return false;
    const std::string_view key = event.key == "f1" ? std::string_view{"h"} : event.key;
    if (key == "escape" && close_topmost()) return true;
    if (key.size() == 1 && key[0] >= '1' && key[0] < '1' + int{ui::Toolbar::slot_count}) {
        const auto slot = static_cast<std::size_t>(key[0] - '1');
        if (inventory.hovered().empty()) {
            toolbar.use(slot);
        } else {
            toolbar.assign(slot, inventory.hovered());
        }
        return true;
    }
    const auto* panel = std::ranges::find(ui::panel_keys, key, &ui::PanelKey::key);
    if (panel == ui::panel_keys.end() || !is_offered(play, *panel)) return false;
    set_open(play, *panel, !is_open(play, *panel));
    return true;
}

bool Interface::Parts::close_topmost() {
    ui::Desk& desk = play.desk;
    if (desk.choices || desk.using_item) {
        desk.choices.reset();
        desk.using_item.reset();
    } else if (desk.panel != ui::Panel::none) {
        desk.panel = ui::Panel::none;
    } else if (desk.inventory) {
        set_open(play, ui::panel_keys[0], false);
    } else if (errands.target()) {
        errands.set_target(std::nullopt);
        errands.halt();
    } else {
        return false;
    }
    return true;
}

void Interface::Parts::update() {
    if (play.desk.choices && play.mirror().find(play.desk.choices->subject) == nullptr)
        play.desk.choices.reset();
    play.review_features();
    controls.update();
    errands.update();
    news.update();
    toolbar.update();
    inventory.update();
    crafting.update();
    research.update();
    round.update();
}

void Interface::Parts::draw() {
    for (const ui::PanelKey& panel : ui::panel_keys) {
        if (!is_offered(play, panel)) set_open(play, panel, false);
    }
    const Rect screen = play.widgets.screen().inset(ui::screen_margin);
    const Rect bar = toolbar.bounds();
    const Rect above{screen.x, screen.y, screen.width, bar.y - theme::gap - screen.y};

    draw_downfall(play);
    const float vitals_bottom = draw_vitals(play) + 6;
    const float place_bottom = draw_place(play) + theme::gap;
    Rect column = above;
    round.draw_banner(column);
    if (const std::optional<Id> target = errands.target()) draw_target(play, *target, column);
    toolbar.draw();
    debug.draw({screen.x, 156});

    // Beside the toolbar if there is room. Above it, it is narrow until it is opened.
    const bool is_typing = play.widgets.focused() == ui::ChatBox::field;
    Rect chat_room{screen.x, screen.y, std::min(bar.x - theme::gap - screen.x, wide_chat),
                   screen.height};
    if (chat_room.width < least_chat_width) {
        chat_room = {above.x, above.y, is_typing ? wide_chat : ui::card_width, above.height};
    }
    const Rect chat_box = cut_bottom(chat_room, chat_height);
    if (!is_typing) chat.draw(chat_box);
    Rect right = above;
    cut_top(right, place_bottom - screen.y);
    if (on_draw) {
        const float end =
            inventory.top_in(right).value_or(right.bottom() + theme::gap) - theme::gap;
        on_draw({right.right() - ui::card_width, right.y, ui::card_width, end - right.y});
    }

    inventory.draw(right);
    Rect left = above;
    cut_top(left, std::max(panels_top, vitals_bottom) - screen.y);
    draw_panel(left);
    draw_activity(play, above);
    if (is_typing) chat.draw(chat_box);
    column.x += ui::card_width + theme::gap;
    column.width -= 2 * (ui::card_width + theme::gap);
    draw_notices(play, column);
    controls.draw_pointer();
    draw_choices(play, errands);
}

void Interface::Parts::draw_panel(const Rect& area) {
    // Its buttons stay where they are when a buff pushes its top down.
    const float height = std::max(panels_top + catalogue_size.y - area.y, least_catalogue_height);
    const Rect box = Rect::at(area.corner(), {catalogue_size.x, std::min(height, area.height)});
    const Rect whole{area.x, ui::screen_margin, area.width, area.bottom() - ui::screen_margin};
    switch (play.desk.panel) {
        case ui::Panel::crafting:
            crafting.draw(box);
            break;
        case ui::Panel::research:
            research.draw(box);
            break;
        case ui::Panel::round:
            round.draw({box.x, box.y, box.width, 340});
            break;
        case ui::Panel::help:
            draw_help(play, whole);
            break;
        case ui::Panel::menu:
            draw_menu(play, whole, on_leave);
            break;
        case ui::Panel::none:
            break;
    }
}

Interface::Interface(client::Client& client, client::Movement& movement, client::Chat& chat,
                     MapView& view, Widgets& widgets)
    : parts_(std::make_unique<Parts>(ui::Play{client, movement, view, widgets}, chat)) {
    parts_->play.find_features();
}

Interface::~Interface() = default;

bool Interface::handle(const InputEvent& event, Millis now) {
    bool meant = false;
    parts_->guarded(now, [&] { meant = parts_->handle(event); });
    return meant;
}

bool Interface::claims(const InputEvent& event) const {
    switch (event.kind) {
        case InputEvent::Kind::key_down:
        case InputEvent::Kind::text:
            return typing();
        case InputEvent::Kind::mouse_down:
        case InputEvent::Kind::mouse_up:
        case InputEvent::Kind::wheel:
            return parts_->play.desk.choices || parts_->play.widgets.covers(event.at);
        default:
            return false;
    }
}

bool Interface::typing() const {
    return !parts_->play.widgets.focused().empty();
}

Widgets& Interface::widgets() {
    return parts_->play.widgets;
}

void Interface::on_event(const client::ViewEvent& event, Millis now) {
    parts_->guarded(now, [&] { parts_->news.on_event(event); });
    if (event.kind != client::ViewEvent::Kind::reset) return;
    const client::MirroredEntity* map = parts_->play.mirror().map();
    const Id id = map != nullptr ? map->id : 0;
    const Id before = std::exchange(parts_->map, id);
    // A fresh view of the same map follows a swap or a restart, which may change the modules.
    if (before == id || before == 0) parts_->play.find_features();
    ++parts_->play.revision;
}

void Interface::on_chat(const chat::Message& message, Millis now) {
    parts_->guarded(now, [&] { parts_->chat.add(message); });
}

void Interface::update(Millis now) {
    parts_->guarded(now, [&] { parts_->update(); });
}

void Interface::draw(Millis now) {
    parts_->guarded(now, [&] { parts_->draw(); });
}

void Interface::on_offers(std::function<std::vector<Offer>(Id)> body) {
    parts_->controls.more_offers = std::move(body);
}

void Interface::on_draw(std::function<void(const Rect&)> body) {
    parts_->on_draw = std::move(body);
}

void Interface::on_leave(std::function<void(bool)> body) {
    parts_->on_leave = std::move(body);
}

void Interface::notice(Text text, Color color) {
    parts_->play.notice(std::move(text), color);
}

void Interface::refused(const client::Failure& failure) {
    parts_->play.refused(failure);
}

bool Interface::show(std::string_view panel, bool open) {
    const ui::PanelKey* known = panel_named(panel);
    if (known == nullptr || !is_offered(parts_->play, *known)) return false;
    set_open(parts_->play, *known, open);
    return true;
}

bool Interface::showing(std::string_view panel) const {
    const ui::PanelKey* known = panel_named(panel);
    return known != nullptr && is_open(parts_->play, *known);
}

std::optional<Rect> Interface::find(std::string_view widget) const {
    return parts_->play.widgets.find(widget);
}

}  // namespace strake::game
