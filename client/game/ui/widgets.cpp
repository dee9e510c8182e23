// Frames, regions and input. The looks are in widget_kinds.cpp, and typing in widget_field.cpp.
#include "game/ui/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace strake::game {
namespace {

constexpr Vec least_screen{800, 600};
/// Widgets grow, in quarters, once the window is larger than this.
constexpr Vec roomy_screen{1280, 760};
constexpr Millis double_click_time{400};
constexpr float wheel_step = 48;

}  // namespace

float Widgets::scale() const {
    const Vec size = art_.canvas().size();
    const float tight = std::min(size.x / least_screen.x, size.y / least_screen.y);
    if (tight < 1) return std::max(tight, 0.1F);
    const float roomy = std::min(size.x / roomy_screen.x, size.y / roomy_screen.y);
    return std::max(std::floor(roomy * 4) / 4, 1.0F);
}

Rect Widgets::screen() const {
    return Rect::at({}, art_.canvas().size() / scale());
}

std::optional<Vec> Widgets::pointer() const {
    return pointer_ ? std::optional{*pointer_ / scale()} : std::nullopt;
}

bool Widgets::handle(const InputEvent& event) {
    using Kind = InputEvent::Kind;
    switch (event.kind) {
        case Kind::mouse_move:
            pointer_ = event.at;
            return pressed_.has_value() || covers(event.at);
        case Kind::mouse_down:
            return press(event);
        case Kind::mouse_up:
            return release(event);
        case Kind::wheel:
            return turn_wheel(event);
        case Kind::key_down:
        case Kind::text:
            return type(event);
        case Kind::focus_lost:
            pressed_.reset();
            return false;
        default:
            return false;
    }
}

bool Widgets::press(const InputEvent& event) {
    pointer_ = event.at;
    const Region* region = region_at(event.at);
    if (region == nullptr) {
        focus("");
        return false;
    }
    if (region->role == Role::field) focus(region->name);
    pressed_ = Click{region->name, event.button};
    return true;
}

bool Widgets::release(const InputEvent& event) {
    pointer_ = event.at;
    if (!pressed_ || pressed_->button != event.button) return false;
    Click click = *std::exchange(pressed_, std::nullopt);
    const Region* region = region_at(event.at);
    if (region == nullptr || region->name != click.name) return true;
    if (click.button == Button::left) {
        click.twice = click.name == last_clicked_ && now_ - last_click_ <= double_click_time;
        last_clicked_ = click.twice ? "" : click.name;
        last_click_ = now_;
    }
    clicks_.push_back(std::move(click));
    return true;
}

bool Widgets::turn_wheel(const InputEvent& event) {
    pointer_ = event.at;
    for (const Region& region : std::views::reverse(regions_)) {
        if (!region.box.contains(event.at)) continue;
        if (region.role == Role::scroller) scrolls_[region.name].offset -= event.wheel * wheel_step;
        // A panel hides the lists under it.
        if (region.role == Role::scroller || region.name.empty()) break;
    }
    return covers(event.at);
}

void Widgets::frame(Millis now, const std::function<void()>& body) {
    now_ = now;
    const Region* under = pointer_ ? region_at(*pointer_) : nullptr;
    if (const std::string name = under != nullptr ? under->name : ""; name != hovered_) {
        hovered_ = name;
        hovered_since_ = now;
    }
    coming_.clear();
    coming_transcript_.clear();
    clip_.reset();
    tip_title_ = {};

    const auto units = canvas().transformed({.scale = scale()});
    body();
    draw_tooltip();

    regions_.swap(coming_);
    transcript_.swap(coming_transcript_);
    clicks_.clear();
    keystrokes_.clear();
    if (!std::exchange(focus_seen_, false)) focus_.clear();
    std::erase_if(scrolls_, [&](const auto& entry) { return !find(entry.first); });
}

const Widgets::Region* Widgets::region_at(Vec point) const {
    for (const Region& region : std::views::reverse(regions_)) {
        if (region.box.contains(point)) return &region;
    }
    return nullptr;
}

void Widgets::add_region(std::string_view name, const Rect& box, Role role) {
    Rect shown = canvas().transform().apply(box);
    if (clip_) shown = shown.intersection(*clip_);
    if (!shown.empty()) coming_.push_back({std::string{name}, shown, role});
}

Touch Widgets::touch(std::string_view name, const Rect& box) {
    add_region(name, box, Role::plain);
    if (name.empty()) return {};
    const bool held = pressed_ && pressed_->name == name;
    Touch made{.hovered = hovered_ == name && (held || !pressed_),
               .held = held && pressed_->button == Button::left};
    for (const Click& click : clicks_) {
        if (click.name != name) continue;
        made.clicked |= click.button == Button::left;
        made.double_clicked |= click.twice;
        made.right_clicked |= click.button == Button::right;
    }
    return made;
}

void Widgets::tooltip(Text title, Text detail) {
    tip_title_ = std::move(title);
    tip_detail_ = std::move(detail);
}

std::optional<Rect> Widgets::find(std::string_view name) const {
    const auto found = std::ranges::find(regions_, name, &Region::name);
    return found != regions_.end() && !name.empty() ? std::optional{found->box} : std::nullopt;
}

std::vector<std::string> Widgets::names() const {
    std::vector<std::string> all;
    for (const Region& region : regions_) {
        if (!region.name.empty()) all.push_back(region.name);
    }
    return all;
}

void Widgets::record(const Text& text) {
    for (const Text::Run& run : text.runs()) coming_transcript_ += run.text;
    if (!text.empty()) coming_transcript_ += '\n';
}

}  // namespace strake::game
