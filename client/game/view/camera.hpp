// Which of a map's pixels are on the screen.
#pragma once

#include "game/art/canvas.hpp"
#include "game/view/progress.hpp"

namespace strake::game {

class Camera {
public:
    /// Starts on a map that covers `bounds`, with cells `step` pixels apart.
    void enter(const Rect& bounds, float step);
    /// `subject` is where the viewpoint is.
    void update(const Rect& area, Vec subject, float density, Millis now);

    /// From the map's pixels to the window's points. It moves by whole pixels of the display.
    const Transform& transform() const { return transform_; }
    const Rect& area() const { return area_; }
    /// The map's pixels that fill the area.
    Rect window() const;

    void scroll(Vec points);
    void follow();
    bool following() const { return following_; }
    float zoom() const { return transform_.scale; }
    /// In a free view, what is at `pivot` on the screen stays there.
    void set_zoom(float zoom, Vec pivot);
    /// Parts of a notch add up.
    void zoom_by(float notches, Vec pivot);

private:
    float fitting_zoom() const;
    float bounded(float zoom) const;
    Vec framing() const;
    void place();

    Rect bounds_;
    float step_ = 32;
    Rect area_;
    float density_ = 1;
    Vec subject_;
    Vec centre_;
    Transform transform_;
    bool following_ = true;
    /// Until then the zoom follows the size of the area.
    bool has_zoomed_ = false;
    /// How far from its framing the view was when it began to follow again, and when.
    Vec strayed_;
    Millis recalled_ = long_ago;
    Millis now_{0};
    float notches_ = 0;
};

}  // namespace strake::game
