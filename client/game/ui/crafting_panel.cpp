#include "game/ui/crafting_panel.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "game/ui/catalogue.hpp"

namespace strake::game::ui {
namespace {

Value after_last_recipe(View page) {
    return page.size() < crafting::max_listed ? Value{} : Value{page.at(page.size() - 1)["recipe"]};
}

/// Whether the panel shows it by itself, from the recipe's inputs, tools and stations.
bool is_everyday(const crafting::Obstacle& obstacle) {
    return obstacle.code == "not_enough" || obstacle.code == "needs_tool" ||
           obstacle.code == "needs_station";
}

bool is_barred(const crafting::Listed& recipe) {
    return std::ranges::any_of(recipe.obstacles, [](const crafting::Obstacle& one) {
        return one.code == "not_researched" || one.code == "too_early" ||
               one.code == "wrong_faction";
    });
}

std::string_view product_of(const crafting::Listed& recipe) {
    return recipe.outputs.empty() ? recipe.recipe : recipe.outputs.begin()->first;
}

bool lacks(const crafting::Listed& recipe, std::string_view code, std::string_view tag) {
    return std::ranges::any_of(recipe.obstacles, [&](const crafting::Obstacle& one) {
        return one.code == code && one.subject == tag;
    });
}

Text obstacle_text(const Play& play, const crafting::Obstacle& obstacle) {
    if (obstacle.subject && obstacle.code == "not_researched") {
        return play.text("ui.crafting.research", {{"node", play.name_of(*obstacle.subject)}});
    }
    if (obstacle.subject && obstacle.code == "too_early") {
        return play.text("ui.research.era", {{"era", *obstacle.subject}});
    }
    return play.explain({obstacle.code, obstacle.message});
}

Text recipe_state(const Play& play, const crafting::Listed& recipe) {
    if (recipe.obstacles.empty()) {
        return Text{}.append(play.text("ui.crafting.possible", {{"count", cat(recipe.possible)}}),
                             theme::good);
    }
    const crafting::Obstacle& first = recipe.obstacles.front();
    return is_everyday(first) || is_barred(recipe) ? play.term("ui.crafting", first.code)
                                                   : play.explain({first.code, first.message});
}

}  // namespace

CraftingPanel::CraftingPanel(Play& play)
    : play_(play),
      feed_(
          play, crafting::recipes.name, [this](auto pages) { take_pages(pages); },
          after_last_recipe) {}

void CraftingPanel::take_pages(std::span<const Value> pages) {
    recipes_.clear();
    for (const Value& page : pages) {
        for (crafting::Listed& recipe : decode<std::vector<crafting::Listed>>(page)) {
            play_.station_tags.insert(recipe.stations.begin(), recipe.stations.end());
            recipes_.push_back(std::move(recipe));
        }
    }
    // Not by what is possible just now, or rows would move under the pointer.
    std::ranges::sort(recipes_, {}, [](const crafting::Listed& one) {
        return std::tuple<bool, const std::vector<std::string>&, const std::string&>{
            is_barred(one), one.stations, one.recipe};
    });
    if (!std::exchange(is_settled_, true)) select_what_is_possible();
}

void CraftingPanel::select_what_is_possible() {
    const auto is_possible = [](const crafting::Listed& one) { return one.possible > 0; };
    const auto chosen = std::ranges::find(recipes_, selected_, &crafting::Listed::recipe);
    if (chosen != recipes_.end() && is_possible(*chosen)) return;
    const auto first = std::ranges::find_if(recipes_, is_possible);
    if (first != recipes_.end()) selected_ = first->recipe;
}

void CraftingPanel::update() {
    if (!play_.has(Feature::crafting) || play_.critter() == nullptr) return;
    if (play_.desk.panel != Panel::crafting) is_settled_ = false;
    if (play_.desk.panel == Panel::crafting || !feed_.answered() || feed_.failure()) feed_.poll();
}

void CraftingPanel::draw(const Rect& box) {
    std::optional<Rect> rest = play_.widgets.window("crafting", box, play_.text("ui.crafting"));
    if (!rest) {
        play_.desk.panel = Panel::none;
        return;
    }
    if (recipes_.empty()) {
        play_.widgets.label(
            *rest,
            feed_.failure() ? play_.explain(*feed_.failure()) : play_.text("ui.crafting.none"),
            theme::aligned(theme::small, Align::centre));
        return;
    }
    auto chosen = std::ranges::find(recipes_, selected_, &crafting::Listed::recipe);
    if (chosen == recipes_.end()) {
        chosen = std::ranges::max_element(recipes_, {},
                                          [](const auto& one) { return one.possible > 0; });
        selected_ = chosen->recipe;
    }
    play_.widgets.list("crafting.recipes", cut_list(play_, *rest), recipes_.size(), entry_height,
                       [&](std::size_t index, const Rect& row) {
                           const crafting::Listed& recipe = recipes_[index];
                           const auto dimmed = play_.canvas().faded(is_barred(recipe) ? 0.55F : 1);
                           if (draw_entry(play_, cat("recipe.", recipe.recipe), row,
                                          recipe.recipe == selected_, product_of(recipe),
                                          play_.name_of(recipe.recipe), recipe_state(play_, recipe))
                                   .clicked) {
                               selected_ = recipe.recipe;
                               is_settled_ = true;
                               count_ = 1;
                           }
                       });
    draw_recipe(*chosen, *rest);
}

void CraftingPanel::draw_recipe(const crafting::Listed& recipe, Rect rest) {
    count_ = std::clamp<std::int64_t>(count_, 1, std::max<std::int64_t>(recipe.possible, 1));
    Text products;
    for (const auto& [proto, count] : recipe.outputs) {
        add_line(products,
                 play_.name_of(proto) + (count * count_ > 1 ? cat(" ×", count * count_) : ""),
                 ", ");
    }
    draw_entry_heading(play_, rest, product_of(recipe), products,
                       play_.text("ui.takes", {{"time", play_.duration(recipe.time * count_)}}));
    draw_order(recipe, cut_bottom(rest, theme::control, theme::gap));
    play_.widgets.scrolled("crafting.details", rest, [&](Rect room) {
        if (const Text about = play_.about(product_of(recipe)); !about.empty()) {
            play_.widgets.paragraph(room, about, theme::small, 4);
        }
        draw_inputs(recipe, room);
        draw_needs(recipe, room);
        return room.y;
    });
}

void CraftingPanel::draw_inputs(const crafting::Listed& recipe, Rect& rest) {
    if (!recipe.inputs.empty()) draw_section(play_, rest, "ui.crafting.materials");
    for (const auto& [proto, count] : recipe.inputs) {
        const std::int64_t held = recipe.held.contains(proto) ? recipe.held.at(proto) : 0;
        Rect line = cut_top(rest, 28, 2);
        play_.canvas().panel(line, {.fill = theme::well.faded(0.6F), .radius = 5});
        play_.icon(proto, cut_left(line, 32, 4));
        cut_right(line, theme::gap);
        const Rect figures = cut_right(line, 70);
        play_.widgets.label(line, play_.name_of(proto), {.size = 13, .color = theme::ink});
        play_.widgets.label(figures, cat(held, " / ", count * count_),
                            {.size = 13,
                             .color = held >= count * count_ ? theme::good : theme::bad,
                             .align = Align::right});
    }
}

void CraftingPanel::draw_needs(const crafting::Listed& recipe, Rect& rest) {
    if (recipe.tools.empty() && recipe.stations.empty() &&
        std::ranges::all_of(recipe.obstacles, is_everyday))
        return;
    draw_section(play_, rest, "ui.requires");
    for (const std::string& tag : recipe.tools) {
        draw_need(play_, rest, !lacks(recipe, "needs_tool", tag),
                  play_.text("ui.crafting.tool", {{"tag", play_.term("ui.tag", tag)}}));
    }
    for (const std::string& tag : recipe.stations) {
        draw_need(play_, rest, !lacks(recipe, "needs_station", tag),
                  play_.text("ui.crafting.station", {{"tag", play_.term("ui.tag", tag)}}));
    }
    for (const crafting::Obstacle& obstacle : recipe.obstacles) {
        if (!is_everyday(obstacle)) draw_need(play_, rest, false, obstacle_text(play_, obstacle));
    }
}

void CraftingPanel::draw_order(const crafting::Listed& recipe, Rect line) {
    Widgets& widgets = play_.widgets;
    if (widgets.button("crafting.fewer", cut_left(line, 28), "−", {.enabled = count_ > 1}))
        --count_;
    widgets.label(cut_left(line, 34), cat(count_), theme::aligned(theme::strong, Align::centre));
    if (widgets.button("crafting.more", cut_left(line, 28, 4), "+",
                       {.enabled = count_ < recipe.possible}))
        ++count_;
    if (widgets.button("crafting.most", cut_left(line, 42, theme::gap),
                       play_.text("ui.crafting.most"), {.enabled = count_ < recipe.possible})) {
        count_ = recipe.possible;
    }
    if (widgets.button("crafting.craft", line, play_.text("ui.do.craft"),
                       {.primary = true, .enabled = recipe.possible > 0})) {
        play_.act(crafting::craft.name, {recipe.recipe, count_});
    }
}

}  // namespace strake::game::ui
