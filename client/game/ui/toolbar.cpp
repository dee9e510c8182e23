#include "game/ui/toolbar.hpp"

#include <algorithm>

#include <strake/api/combat.hpp>
#include <strake/api/items/tools.hpp>

#include "game/ui/offers.hpp"
#include "game/ui/round_panel.hpp"
#include "game/ui/status.hpp"
#include "game/view/get_or_default.hpp"

namespace strake::game::ui {
namespace {

constexpr float quick_side = 48;
constexpr float tool_width = 60;
constexpr float tool_gap = 4;
constexpr float toolbar_padding = 7;
constexpr float divider_width = 9;

/// A line drawing in a square of 20 units about `middle`.
void draw_emblem(Canvas& canvas, Panel panel, Vec middle, Color color) {
    const auto path = [&](std::initializer_list<Vec> points, float width = 1.7F) {
        for (const Vec* to = points.begin() + 1; to != points.end(); ++to) {
            canvas.line(middle + to[-1], middle + *to, color, width);
        }
    };
    switch (panel) {
        case Panel::none:
            canvas.panel(
                Rect::at(middle + Vec{-8, -4}, {16, 13}),
                {.fill = color.faded(0.2F), .radius = 3, .border = color, .border_width = 1.7F});
            path({{-4, -4}, {-3, -8}, {3, -8}, {4, -4}});
            path({{-7, 1}, {7, 1}}, 1.2F);
            path({{0, -1}, {0, 4}}, 3);
            break;
        case Panel::crafting:
            path({{-7, 8}, {3, -3}}, 2.6F);
            path({{-2, -8}, {8, 1}}, 6);
            break;
        case Panel::research:
            path({{0, -5}, {-4, -7}, {-9, -7}, {-9, 6}, {-4, 6}, {0, 8}, {0, -5}});
            path({{0, -5}, {4, -7}, {9, -7}, {9, 6}, {4, 6}, {0, 8}});
            break;
        case Panel::round:
            path({{-6, 9}, {-6, -8}, {8, -3}, {-6, 2}});
            break;
        case Panel::help:
            canvas.ring(middle, {8.5F, 8.5F}, color, 1.7F);
            canvas.text_in("?", Rect::at(middle, {}),
                           {.size = 12, .color = color, .bold = true, .align = Align::centre});
            break;
        case Panel::menu:
            for (const float y : {-5.5F, 0.5F, 6.5F}) path({{-7, y}, {7, y}}, 2);
            break;
    }
}

void draw_key_cap(Play& play, const Rect& box, std::string_view cap) {
    play.canvas().text(cap, box.corner() + Vec{4, 2},
                       theme::rimmed({.size = 9, .color = theme::accent, .bold = true}));
}

bool has_quick_slots(const Play& play) {
    return is_offered(play, panel_keys[0]);
}

}  // namespace

bool is_offered(const Play& play, const PanelKey& panel) {
    const bool plays = play.critter() != nullptr;
    switch (panel.panel) {
        case Panel::none:
            return plays && play.has(Feature::items);
        case Panel::crafting:
            return plays && play.has(Feature::crafting);
        case Panel::research:
            return plays && play.has(Feature::research);
        case Panel::round:
            return plays && current_round(play).has_value();
        default:
            return true;
    }
}

bool is_open(const Play& play, const PanelKey& panel) {
    return panel.panel == Panel::none ? play.desk.inventory : play.desk.panel == panel.panel;
}

void set_open(Play& play, const PanelKey& panel, bool open) {
    if (open == is_open(play, panel)) return;
    play.sound(open ? "open" : "close");
    play.desk.container.reset();
    if (panel.panel == Panel::none) {
        play.desk.inventory = open;
        // These two lie in the middle, over it.
        const bool is_in_the_way = play.desk.panel == Panel::help || play.desk.panel == Panel::menu;
        if (open && is_in_the_way) play.desk.panel = Panel::none;
    } else {
        play.desk.panel = open ? panel.panel : Panel::none;
    }
}

const MirroredEntity* Toolbar::item_in(std::size_t slot) const {
    const MirroredEntity* found = nullptr;
    for (const MirroredEntity* item : play_.carried()) {
        if (item->proto != slots_.at(slot)) continue;
        if (found == nullptr || !item->slot.empty()) found = item;
    }
    return found;
}

void Toolbar::update() {
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        if (item_in(slot) == nullptr) slots_.at(slot).clear();
    }
    for (const MirroredEntity* item : play_.carried()) {
        const bool is_handy =
            is_consumable(*item) || (is_gear(*item) && get_or_default(*item, combat::armour) == 0);
        if (!is_handy || std::ranges::count(slots_, item->proto) > 0) continue;
        if (auto* free = std::ranges::find(slots_, ""); free != slots_.end()) *free = item->proto;
    }
}

void Toolbar::use(std::size_t slot) {
    const MirroredEntity* item = item_in(slot);
    if (item == nullptr) return;
    std::vector<Offer> offers = item_offers(play_, *item);
    std::erase_if(offers, [](const Offer& offer) { return offer.name == "put"; });
    if (const Offer* offer = default_of(offers)) offer->act();
}

void Toolbar::assign(std::size_t slot, const std::string& prototype) {
    std::ranges::replace(slots_, prototype, std::string{slots_.at(slot)});
    slots_.at(slot) = prototype;
}

Rect Toolbar::bounds() const {
    float width = (2 * toolbar_padding) - tool_gap;
    if (has_quick_slots(play_)) width += (slot_count * (quick_side + tool_gap)) + divider_width;
    for (const PanelKey& panel : panel_keys) {
        if (is_offered(play_, panel)) width += tool_width + tool_gap;
    }
    Rect screen = play_.widgets.screen().inset(screen_margin);
    const Rect strip = cut_bottom(screen, quick_side + (2 * toolbar_padding));
    return centred(strip, {width, strip.height});
}

void Toolbar::draw() {
    play_.widgets.panel(bounds());
    Rect rest = bounds().inset(toolbar_padding);
    if (has_quick_slots(play_)) {
        for (std::size_t slot = 0; slot < slot_count; ++slot) {
            draw_slot(slot, cut_left(rest, quick_side, tool_gap));
        }
        const Rect divider = cut_left(rest, divider_width);
        play_.canvas().rect({divider.x + 2, divider.y + 4, 1, divider.height - 8}, theme::edge);
    }
    for (const PanelKey& panel : panel_keys) {
        if (is_offered(play_, panel)) draw_button(panel, cut_left(rest, tool_width, tool_gap));
    }
}

void Toolbar::draw_slot(std::size_t slot, const Rect& box) {
    const MirroredEntity* item = item_in(slot);
    const Touch touched =
        play_.widgets.slot(cat("quick.", slot + 1), box, item != nullptr && !item->slot.empty());
    if (item != nullptr) {
        play_.icon(item->proto, box, item->get(items::stack));
        if (item->slot == items::hand && play_.has(Feature::combat)) {
            const float waiting = share_of(play_.critter()->get(combat::ready_at) - play_.now,
                                           Millis{item->get(combat::cooldown)});
            Rect shade = box.inset(1);
            play_.canvas().rect(cut_bottom(shade, shade.height * waiting), Color::rgb(0, 140));
        }
        if (touched.hovered)
            play_.widgets.tooltip(play_.name_of(*item), describe_item(play_, *item));
        if (touched.right_clicked) {
            offer_choices(play_, play_.name_of(*item), item->id, item_offers(play_, *item));
        }
    } else if (touched.hovered) {
        play_.widgets.tooltip(play_.text("ui.quick_slot"), play_.text("ui.quick_slot.about"));
    }
    draw_key_cap(play_, box, cat(slot + 1));
    if (touched.clicked) use(slot);
}

void Toolbar::draw_button(const PanelKey& panel, const Rect& box) {
    const bool open = is_open(play_, panel);
    if (play_.widgets.button(cat("toolbar.", panel.name), box, {}, {.selected = open})) {
        set_open(play_, panel, !open);
    }
    draw_emblem(play_.canvas(), panel.panel,
                {box.centre().x + (panel.cap.size() > 1 ? 4 : 0), box.y + 19},
                open ? theme::accent : theme::ink);
    play_.widgets.label({box.x + 1, box.bottom() - 17, box.width - 2, 14},
                        play_.text(cat("ui.", panel.name)),
                        {.size = 10, .color = theme::ink, .align = Align::centre});
    draw_key_cap(play_, box, panel.cap);
}

}  // namespace strake::game::ui
