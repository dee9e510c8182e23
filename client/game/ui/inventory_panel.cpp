#include "game/ui/inventory_panel.hpp"

#include <algorithm>
#include <map>

#include <strake/api/items.hpp>

#include "game/ui/offers.hpp"

namespace strake::game::ui {
namespace {

constexpr float tile_side = 48;
constexpr float tile_step = 52;
constexpr std::size_t tile_columns = 5;
constexpr float inventory_height = 420;
constexpr int spare_rows = 2;
constexpr float room_above = 140;
constexpr float container_height = 262;
constexpr float offer_height = 24;

Value after_last_item(View page) {
    return page.size() < items::max_listed ? Value{} : Value{page.at(page.size() - 1)["item"]};
}

/// Calls `each` for the tiles that show: `count` of them, and empty ones to fill the box.
void draw_tiles(Widgets& widgets, std::string_view name, const Rect& box, std::size_t count,
                const std::function<void(std::size_t, const Rect&)>& each) {
    const auto fitting = static_cast<std::size_t>(std::max(box.height / tile_step, 1.0F));
    const std::size_t rows = std::max((count + tile_columns - 1) / tile_columns, fitting);
    widgets.list(name, box, rows, tile_step, [&](std::size_t row, Rect line) {
        line.height = tile_side;
        const float gap = (line.width - (tile_columns * tile_side)) / (tile_columns - 1);
        for (std::size_t column = 0; column < tile_columns; ++column) {
            each((row * tile_columns) + column, cut_left(line, tile_side, gap));
        }
    });
}

/// `PREFIX.PROTO`, and `PREFIX.PROTO.2` for the second stack of a prototype.
template <class Stacks, class ProtoOf>
std::vector<std::string> tile_names(std::string_view prefix, const Stacks& stacks,
                                    ProtoOf proto_of) {
    std::map<std::string, int> seen;
    std::vector<std::string> names;
    names.reserve(stacks.size());
    for (const auto& stack : stacks) {
        const std::string name = cat(prefix, ".", std::invoke(proto_of, stack));
        const int number = ++seen[name];
        names.push_back(number > 1 ? cat(name, ".", number) : name);
    }
    return names;
}

}  // namespace

InventoryPanel::InventoryPanel(Play& play, Errands& errands)
    : play_(play),
      errands_(errands),
      feed_(play, items::look.name, [this](auto pages) { take_pages(pages); }, after_last_item) {}

void InventoryPanel::take_pages(std::span<const Value> pages) {
    stored_.clear();
    for (const Value& page : pages) {
        for (const items::Listed& one : decode<std::vector<items::Listed>>(page)) {
            stored_.push_back({one.item.id(), std::string{one.proto}, one.count});
        }
    }
    if (feed_.failure() && play_.desk.container == listed_) {
        play_.refused(*feed_.failure());
        play_.desk.container.reset();
    }
}

void InventoryPanel::update() {
    Desk& desk = play_.desk;
    if (!desk.inventory) hovered_.clear();
    if (desk.using_item && play_.mirror().find(*desk.using_item) == nullptr)
        desk.using_item.reset();
    if (desk.container) {
        const MirroredEntity* box = play_.mirror().find(*desk.container);
        const bool is_at_hand =
            box != nullptr && (!box->cell_at(play_.now) || errands_.reaches(box->id));
        if (!is_at_hand || desk.panel != Panel::none) desk.container.reset();
    }
    if (listed_ != desk.container.value_or(0)) {
        listed_ = desk.container.value_or(0);
        stored_.clear();
        feed_.forget();
    }
    if (desk.container) feed_.poll(Value::list({*desk.container}));
}

std::optional<float> InventoryPanel::top_in(const Rect& area) const {
    if (!play_.desk.inventory || play_.critter() == nullptr) return std::nullopt;
    float height = inventory_height;
    for (int row = 0; row < spare_rows && area.height - height < room_above; ++row) {
        height -= tile_step;
    }
    return area.bottom() - std::min(height, area.height);
}

void InventoryPanel::draw(const Rect& area) {
    const std::optional<float> top = top_in(area);
    if (!top) return;
    hovered_.clear();
    Rect rest = area;
    cut_top(rest, *top - area.y);
    draw_inventory(cut_right(rest, width, theme::gap));
    Rect beside = cut_right(rest, width);
    if (play_.desk.container) draw_container(cut_bottom(beside, container_height));
}

void InventoryPanel::draw_inventory(const Rect& box) {
    std::optional<Rect> rest = play_.widgets.window("inventory", box, play_.text("ui.inventory"));
    if (!rest) {
        play_.desk.inventory = false;
        play_.desk.container.reset();
        return;
    }
    draw_slots(*rest);
    draw_selected(cut_bottom(*rest, 20 + (2 * offer_height) + 4, 2));
    std::vector<const MirroredEntity*> loose = play_.carried();
    const auto slots = play_.critter()->get(items::slots);
    std::erase_if(loose, [&](const MirroredEntity* item) { return slots.contains(item->slot); });
    const std::vector<std::string> names = tile_names("item", loose, &MirroredEntity::proto);
    draw_tiles(play_.widgets, "inventory.items", *rest, loose.size(),
               [&](std::size_t index, const Rect& tile) {
                   if (index < loose.size()) {
                       draw_item(names[index], loose[index], tile);
                   } else {
                       draw_item(cat("inventory.empty.", index), nullptr, tile);
                   }
               });
}

void InventoryPanel::draw_slots(Rect& rest) {
    const auto slots = play_.critter()->get(items::slots);
    if (slots.empty()) return;
    Rect line{};
    for (const auto& [slot, audience] : slots) {
        if (line.width < tile_side) {
            line = cut_top(rest, tile_side, 18);
            const auto across = static_cast<float>(std::min(slots.size(), tile_columns));
            line = centred(line, {(across * (tile_side + 6)) - 6, tile_side});
        }
        const Rect tile = cut_left(line, tile_side, 6);
        draw_item(cat("slot.", slot), play_.worn(slot), tile);
        play_.widgets.label({tile.x - 3, tile.bottom() + 1, tile.width + 6, 15},
                            play_.term("ui.slot", slot),
                            {.size = 11, .color = theme::muted, .align = Align::centre});
    }
    play_.canvas().rect(cut_top(rest, 1, 5), theme::edge.faded(0.6F));
}

void InventoryPanel::draw_item(std::string_view name, const MirroredEntity* item, const Rect& box) {
    const Touch touched = play_.widgets.slot(name, box, item != nullptr && item->id == selected_);
    if (item == nullptr) return;
    play_.icon(item->proto, box, item->get(items::stack));
    if (touched.hovered) {
        hovered_ = item->proto;
        play_.widgets.tooltip(play_.name_of(*item), describe_item(play_, *item));
    }
    if (touched.clicked && play_.desk.using_item) {
        errands_.take_up(item->id, use_on(play_, item->id));
        play_.desk.using_item.reset();
        return;
    }
    if (!touched.clicked && !touched.right_clicked) return;
    selected_ = item->id;
    std::vector<Offer> offers = item_offers(play_, *item);
    if (touched.right_clicked) {
        offer_choices(play_, play_.name_of(*item), item->id, std::move(offers));
    } else if (const Offer* offer = default_of(offers);
               offer != nullptr && touched.double_clicked) {
        offer->act();
    }
}

void InventoryPanel::draw_selected(Rect rest) {
    const MirroredEntity* item = play_.mirror().find(selected_);
    if (item == nullptr || item->holder != play_.critter()->id) {
        cut_top(rest, 22);
        play_.widgets.paragraph(rest, play_.text("ui.inventory.hint"),
                                theme::aligned(theme::small, Align::centre));
        return;
    }
    Text name = play_.name_of(*item);
    if (item->get(items::stack) > 1) name.append(cat("  ×", item->get(items::stack)), theme::muted);
    play_.widgets.label(cut_top(rest, 17, 3), name, theme::strong);
    const std::vector<Offer> offers = item_offers(play_, *item);
    const float across = offers.size() > 6 ? 4 : 3;
    const float button_width = ((rest.width + 4) / across) - 4;
    Rect line{};
    for (const Offer& offer : offers) {
        if (line.width < button_width - 1) line = cut_top(rest, offer_height, 4);
        if (play_.widgets.button(cat("inventory.", offer.name), cut_left(line, button_width, 4),
                                 offer.label, {.primary = &offer == default_of(offers)})) {
            offer.act();
        }
    }
}

void InventoryPanel::draw_container(const Rect& box) {
    const MirroredEntity* container = play_.mirror().find(*play_.desk.container);
    std::optional<Rect> rest =
        container != nullptr ? play_.widgets.window("container", box, play_.name_of(*container))
                             : std::nullopt;
    if (!rest) {
        play_.desk.container.reset();
        return;
    }
    const bool is_empty = stored_.empty() && feed_.answered();
    if (play_.widgets.button("container.take_all", cut_bottom(*rest, theme::control, theme::gap),
                             play_.text(is_empty ? "ui.container.empty" : "ui.do.take_all"),
                             {.primary = true, .enabled = !stored_.empty()})) {
        for (const Stored& stack : stored_) play_.act(items::pick_up.name, {stack.item}, "pick_up");
    }
    const std::vector<std::string> names = tile_names("stored", stored_, &Stored::proto);
    draw_tiles(play_.widgets, "container.items", *rest, stored_.size(),
               [&](std::size_t index, const Rect& tile) {
                   if (index < stored_.size()) {
                       draw_stored(stored_[index], names[index], tile);
                   } else {
                       draw_item(cat("container.empty.", index), nullptr, tile);
                   }
               });
}

void InventoryPanel::draw_stored(const Stored& stack, std::string_view name, const Rect& box) {
    const Touch touched = play_.widgets.slot(name, box);
    play_.icon(stack.proto, box, stack.count);
    if (touched.hovered) {
        Text detail = play_.about(stack.proto);
        add_line(detail,
                 play_.text(stack.count > 1 ? "ui.container.take_some" : "ui.container.take"));
        play_.widgets.tooltip(play_.name_of(stack.proto), detail);
    }
    if (touched.clicked && !touched.double_clicked)
        play_.act(items::pick_up.name, {stack.item}, "pick_up");
    if (touched.right_clicked) play_.act(items::pick_up.name, {stack.item, 1}, "pick_up");
}

}  // namespace strake::game::ui
