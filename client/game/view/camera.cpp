#include "game/view/camera.hpp"

#include <array>
#include <cmath>

#include "game/view/map_view.hpp"

namespace strake::game {
namespace {

constexpr std::array<float, 11> zoom_stops{
    MapView::min_zoom, 0.375F, 0.5F, 0.75F, 1, 1.5F, 2, 3, 4, 6, MapView::max_zoom};
/// Bounds the cells on the screen, and so the cost of a frame.
constexpr float least_cell_points = 6;
constexpr Millis recall_time{300};

/// The view shows nothing beyond the map, unless that would push its subject under the panels at
/// the edge of the screen.
float framed(float subject, float low, float high, float extent) {
    constexpr float freedom = 0.26F;
    const float inside = high - low <= extent
                             ? (low + high) / 2
                             : std::clamp(subject, low + (extent / 2), high - (extent / 2));
    return std::clamp(inside, subject - (extent * freedom), subject + (extent * freedom));
}

}  // namespace

void Camera::enter(const Rect& bounds, float step) {
    bounds_ = bounds;
    step_ = step;
    following_ = true;
    has_zoomed_ = false;
    recalled_ = long_ago;
}

float Camera::fitting_zoom() const {
    constexpr float least_rows = 11;
    // Pixel art is only even at a whole zoom.
    const float most = area_.height / (step_ * least_rows);
    const auto* stop = std::ranges::upper_bound(zoom_stops, most);
    return bounded(most >= 1 || stop == zoom_stops.begin() ? std::floor(most) : *(stop - 1));
}

float Camera::bounded(float zoom) const {
    const float least = std::clamp(least_cell_points / step_, MapView::min_zoom, MapView::max_zoom);
    return std::clamp(zoom, least, MapView::max_zoom);
}

void Camera::update(const Rect& area, Vec subject, float density, Millis now) {
    area_ = area;
    subject_ = subject;
    density_ = density;
    now_ = now;
    if (!has_zoomed_) transform_.scale = fitting_zoom();
    place();
}

Vec Camera::framing() const {
    return {framed(subject_.x, bounds_.x, bounds_.right(), area_.width / zoom()),
            framed(subject_.y, bounds_.y, bounds_.bottom(), area_.height / zoom())};
}

void Camera::place() {
    if (following_) {
        const float left = 1 - progress_of(recalled_, recall_time, now_);
        centre_ = framing() + strayed_ * (left * left);
    } else {
        centre_ = {std::clamp(centre_.x, bounds_.x, bounds_.right()),
                   std::clamp(centre_.y, bounds_.y, bounds_.bottom())};
    }
    // Rounded as the canvas rounds a sprite, so that the subject does not tremble.
    const auto whole = [&](float at) { return std::floor((at * density_) + 0.513F) / density_; };
    transform_.offset = {whole(area_.centre().x) - whole(centre_.x * zoom()),
                         whole(area_.centre().y) - whole(centre_.y * zoom())};
}

Rect Camera::window() const {
    return Rect::at(transform_.undo(area_.corner()), area_.size() / zoom());
}

void Camera::scroll(Vec points) {
    if (!std::isfinite(points.x + points.y)) return;
    following_ = false;
    centre_ = centre_ + points / zoom();
    place();
}

void Camera::follow() {
    if (following_) return;
    following_ = true;
    strayed_ = centre_ - framing();
    recalled_ = now_;
}

void Camera::set_zoom(float zoom, Vec pivot) {
    if (std::isnan(zoom)) return;
    has_zoomed_ = true;
    const Vec pinned = transform_.undo(pivot);
    transform_.scale = bounded(zoom);
    if (!following_) centre_ = pinned - (pivot - area_.centre()) / transform_.scale;
    place();
}

void Camera::zoom_by(float notches, Vec pivot) {
    if (std::isnan(notches)) return;
    constexpr auto all = static_cast<float>(zoom_stops.size());
    notches_ = std::clamp(notches_ + notches, -all, all);
    while (notches_ >= 1) {
        notches_ -= 1;
        const auto* next = std::ranges::upper_bound(zoom_stops, zoom());
        if (next != zoom_stops.end()) set_zoom(*next, pivot);
    }
    while (notches_ <= -1) {
        notches_ += 1;
        const auto* next = std::ranges::lower_bound(zoom_stops, zoom());
        if (next != zoom_stops.begin()) set_zoom(*(next - 1), pivot);
    }
}

}  // namespace strake::game
