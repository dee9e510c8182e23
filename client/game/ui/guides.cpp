#include "game/ui/guides.hpp"

#include <array>
#include <cmath>

namespace strake::game::ui {
namespace {

struct HelpLine {
    /// Its keys are the text `ui.keys.NAME`, and what they do is `ui.help.NAME`.
    std::string_view name;
    std::optional<Feature> needs{};
};
constexpr std::array<HelpLine, 18> help_lines{{
    {"click"},
    {"right_click"},
    {"walk"},
    {"interact"},
    {"attack", Feature::combat},
    {"pick_up", Feature::items},
    {"stop"},
    {"quick", Feature::items},
    {"inventory", Feature::items},
    {"crafting", Feature::crafting},
    {"research", Feature::research},
    {"chat", Feature::chat},
    {"zoom"},
    {"scroll"},
    {"follow"},
    {"help"},
    {"debug"},
    {"escape"},
}};

void draw_volume(Play& play, Rect line) {
    Sounds& sounds = play.widgets.art().sounds();
    const auto tenths = static_cast<int>(std::lround(sounds.volume() * 10));
    int step = 0;
    if (play.widgets.button("menu.quieter", cut_left(line, line.height, 4), "−",
                            {.enabled = tenths > 0}))
        step = -1;
    if (play.widgets.button("menu.louder", cut_right(line, line.height, 4), "+",
                            {.enabled = tenths < 10}))
        step = 1;
    play.widgets.bar(line, sounds.volume(), Color::rgb(0x4f8fcf),
                     play.text("ui.menu.volume", {{"percent", cat(tenths * 10)}}));
    if (step == 0) return;
    sounds.set_volume(static_cast<float>(tenths + step) / 10);
    play.sound("click");
}

}  // namespace

void draw_help(Play& play, const Rect& area) {
    constexpr float line_height = 25;
    std::vector<std::string_view> shown;
    for (const HelpLine& line : help_lines) {
        if (!line.needs || play.has(*line.needs)) shown.push_back(line.name);
    }
    const float height =
        std::min((static_cast<float>(shown.size()) * line_height) + 68, area.height);
    const std::optional<Rect> rest =
        play.widgets.window("help", centred(area, {480, height}), play.text("ui.help.title"));
    if (!rest) {
        play.desk.panel = Panel::none;
        return;
    }
    play.widgets.list(
        "help.keys", *rest, shown.size(), line_height, [&](std::size_t index, Rect line) {
            constexpr TextStyle cap_style{
                .size = 12, .color = theme::accent, .align = Align::centre};
            const Text keys = play.text(cat("ui.keys.", shown[index]));
            Rect column = cut_left(line, 136, 12).inset(2);
            const Rect cap = cut_right(
                column, std::clamp(play.canvas().measure(keys, cap_style).x + 14, 24.0F, 132.0F));
            play.canvas().panel(cap, {.fill = theme::well, .radius = 4, .border = theme::edge});
            play.widgets.label(cap, keys, cap_style);
            play.widgets.label(line, play.text(cat("ui.help.", shown[index])),
                               {.size = 13, .color = theme::ink});
        });
}

void draw_menu(Play& play, const Rect& area, const std::function<void(bool)>& leave) {
    const float lines = leave ? 5 : 3;
    const Vec size{260, 58 + (lines * (theme::control + theme::gap))};
    std::optional<Rect> rest =
        play.widgets.window("menu", centred(area, size), play.text("ui.menu"));
    const auto choose = [&](std::string_view name, bool primary = false) {
        return play.widgets.button(name, cut_top(*rest, theme::control, theme::gap),
                                   play.text(cat("ui.", name)), {.primary = primary});
    };
    if (!rest || choose("menu.resume", true)) {
        play.desk.panel = Panel::none;
        return;
    }
    if (choose("menu.help")) play.desk.panel = Panel::help;
    draw_volume(play, cut_top(*rest, theme::control, theme::gap));
    if (!leave) return;
    if (choose("menu.log_out")) leave(false);
    if (choose("menu.quit")) leave(true);
}

void DebugOverlay::draw(Vec corner) {
    const Millis now = play_.widgets.now();
    frames_.push_back(now);
    while (now - frames_.front() >= Millis{1000} || frames_.size() > max_frames)
        frames_.pop_front();
    if (!play_.view.debug()) return;
    const auto place = [](std::optional<Cell> cell) { return cell ? to_text(*cell) : "–"; };
    const std::optional<Vec> pointer = play_.widgets.pointer();
    const MapView::Hit hit =
        pointer ? play_.view.hit(*pointer * play_.widgets.scale()) : MapView::Hit{};
    const MirroredEntity* self = play_.mirror().self();
    const Canvas::Counts counts = play_.canvas().counts();
    const std::array<std::pair<std::string_view, std::string>, 8> figures{{
        {"latency",
         cat(std::chrono::ceil<Millis>(play_.client.clock().round_trip()).count(), " ms")},
        {"transport", std::string{name_of(play_.client.transport())}},
        {"frames", cat(frames_.size())},
        {"batches", cat(counts.batches, " / ", counts.triangles)},
        {"entities", cat(play_.mirror().entities().size())},
        {"predicted", place(self != nullptr ? play_.cell_of(self->id) : std::nullopt)},
        {"server", place(self != nullptr ? self->cell_at(play_.now) : std::nullopt)},
        {"pointer", cat(place(hit.cell), hit.entity ? cat("  #", *hit.entity) : "")},
    }};
    const Rect box = Rect::at(corner, {236, (figures.size() * 17) + 16});
    play_.canvas().panel(box, {.fill = theme::well.faded(0.85F), .border = theme::edge});
    Rect rest = box.inset(8);
    for (const auto& [name, figure] : figures) {
        const Rect line = cut_top(rest, 17);
        play_.widgets.label(line, play_.text(cat("ui.debug.", name)), theme::small);
        play_.widgets.label(line, figure, {.size = 12, .color = theme::ink, .align = Align::right});
    }
}

}  // namespace strake::game::ui
