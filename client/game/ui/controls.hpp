// What the mouse does on the map, and the keys.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "game/ui/errands.hpp"

namespace strake::game::ui {

class Controls {
public:
    Controls(Play& play, Errands& errands) : play_(play), errands_(errands) {}

    /// Asked for the offers that come before the modules'.
    std::function<std::vector<Offer>(Id)> more_offers;

    /// An event that no widget took. True if it meant something.
    bool handle(const InputEvent& event);
    /// Every event, whoever takes it: notes what has been let go of.
    void watch(const InputEvent& event);
    void update();
    /// What a click would do, beside the pointer.
    void draw_pointer();
    /// Ends whatever the critter is doing, or else gets off or lets go.
    void stop();

private:
    /// The left button is down after a click on the ground, and the critter follows the pointer.
    struct Lead {
        Cell to;
        Millis next;
    };

    /// The pointer in points, while it is on the map.
    std::optional<Vec> on_map() const;
    const MirroredEntity* thing_at(Vec point) const;
    std::vector<Offer> offers_of(const MirroredEntity& thing);
    /// The default offer of each other thing on its cell, which a click cannot get at.
    void add_hidden(const MirroredEntity& front, std::vector<Offer>& offers);
    void click(Vec at);
    void right_click(Vec at);
    void walk(Cell to);
    bool press(const InputEvent& event);
    /// Takes up the default offer of the nearest thing for which that is `wanted`.
    void act_on_nearest(const std::function<bool(const Offer&)>& wanted, std::int64_t radius,
                        std::string_view otherwise);
    void attack();
    Vec heading() const;

    Play& play_;
    Errands& errands_;
    std::set<std::string, std::less<>> held_;
    std::optional<Lead> lead_;
    /// Where the pointer last was with the middle button down.
    std::optional<Vec> drag_;
    Millis scrolled_at_{0};
};

}  // namespace strake::game::ui
