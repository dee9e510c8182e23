// Where the critter is going, and what it will do there.
#pragma once

#include <optional>

#include "game/ui/play.hpp"

namespace strake::game::ui {

/// Each request ends the one before. A rider steers its mount instead of walking.
class Errands {
public:
    explicit Errands(Play& play) : play_(play) {}

    /// Or to a cell close by, if that one cannot be reached. False if neither can.
    bool walk(Cell to);
    /// Walks to within the offer's reach, following the target, and then acts once.
    void take_up(Id target, const Offer& offer);
    /// Pursues and strikes until the target is down or out of sight.
    void fight(Id target);
    /// Walks in a direction on the screen until it is given none.
    void steer(Vec towards);
    /// False if the critter had no errand and stood still.
    bool halt();
    void update();
    /// Whether the critter could handle it from where it is.
    bool reaches(Id target, std::int32_t reach = 1) const;

    /// Whom the player last attacked or picked out.
    std::optional<Id> target() const { return target_; }
    void set_target(std::optional<Id> target) { target_ = target; }

private:
    struct Errand {
        Id target = 0;
        std::int32_t reach = 1;
        /// Empty for a fight.
        std::function<void()> act{};
        std::optional<Cell> goal{};
        /// The walks that have been asked for since it last saw the target elsewhere.
        int tries = 0;
        Cell seen_at{};
        Millis next_try{0};
        Millis next_blow{0};
        /// A shot had no line, so it goes right up.
        bool closes_in = false;
    };
    struct Stride {
        Vec towards;
        /// Where the keys were first pressed.
        Cell start;
        /// Of the line that it keeps to.
        Cell origin;
        /// The first step.
        std::optional<Cell> first{};
        std::optional<Cell> goal{};
        Millis next_try{0};
    };
    struct Spot;

    std::optional<Spot> spot() const;
    bool reaches_from(const Spot& spot, Cell from, Id target, std::int32_t reach) const;
    void go(Cell to);
    void stand();
    void pursue(const Spot& spot);
    void approach(const Spot& spot, Cell there);
    void strike();
    void take_blow(const Failure& failure);
    Direction bearing(Geometry geometry, Cell from) const;
    /// A few steps on, or where it stands if the way is closed.
    Cell stride_end(const Spot& spot);
    void stride(const Spot& spot);

    Play& play_;
    std::optional<Errand> errand_;
    std::optional<Stride> stride_;
    std::optional<Id> target_;
    bool striking_ = false;
};

}  // namespace strake::game::ui
