// The entities on the map as they are drawn: where, in which pose, and with which effects.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <strake/api/actions.hpp>
#include <strake/api/combat/weapons.hpp>
#include <strake/api/critters.hpp>
#include <strake/client/movement.hpp>

#include "game/art/art.hpp"
#include "game/view/get_or_default.hpp"
#include "game/view/lighting.hpp"

namespace strake::game {

/// What the mirror says of an entity. It is read again only after an event about it.
struct Traits {
    const Look* look = nullptr;
    /// Of what it holds in slots that others see.
    std::vector<const Look*> held{};
    std::string proto{};
    std::string name{};
    bool is_critter = false;
    critters::Condition condition = critters::Condition::alive;
    maps::Visibility visibility = maps::Visibility::full;
    Body body{};
    std::int64_t stack = 1;
    std::optional<combat::Meter> health{};
    std::int64_t max_health = 0;
    std::optional<actions::Progress> action{};
    std::optional<combat::Flight> flight{};
    std::optional<WalkPlan> plan{};
    Id carrier = 0;
    /// From its feet to the top of its head, in pixels.
    float height = 0;

    bool is_lying() const { return condition != critters::Condition::alive; }
};

struct Figure {
    Id id = 0;
    Traits traits;
    bool is_stale = true;

    client::Placement placement;
    /// In the map's pixels. A rider's feet are on its seat.
    Vec feet;
    /// What it is sorted by: the greater is in front.
    float depth = 0;
    int facing = 180;
    /// What is drawn at `feet`, from the back to the front, and which of those is its body.
    std::vector<Sprite> sprites;
    Sprite body;
    /// Of a projectile, in degrees.
    float turn = 0;
    Color tint;

    /// The animation that its state calls for, and the one that a cue has laid over that.
    std::string animation;
    Millis animation_began = long_ago;
    std::string cued;
    Millis cue_began = long_ago;
    Millis lunged = long_ago;
    Millis struck = long_ago;
    /// The start of the action whose cue was played last, and how many times that has been.
    std::pair<Millis, std::int64_t> beat{long_ago, 0};
    Millis appeared = long_ago;
    /// Set while it fades away.
    std::optional<Millis> vanished;

    Rect bounds() const { return body.bounds(feet); }
    Vec head() const { return feet - Vec{0, traits.height * (traits.is_lying() ? 0.5F : 1)}; }
    bool can_be_hit() const { return !vanished && !traits.flight; }
};

/// For one visit to one map, and one generation of the art. All four references outlive it.
class Figures {
public:
    Figures(const client::Mirror& mirror, client::Movement& movement, Art& art,
            const Projection& projection);

    /// For every event but `happened`.
    void note(const client::ViewEvent& event);
    /// Only those near `window` get sprites.
    void update(const Rect& window, Millis now);
    /// Plays an event's cue at an entity, or at the viewpoint for what is no figure.
    void play(Id id, std::string_view event, View data, Millis now);

    const std::map<Id, Figure>& all() const { return figures_; }
    /// Null if absent.
    const Figure* find(Id id) const;
    void add_lamps(std::vector<Lamp>& lamps) const;

private:
    Traits traits_of(const client::MirroredEntity& entity);
    float clearness_of(const Figure& figure) const;
    bool place(Figure& figure, Millis now);
    void place_in_flight(Figure& figure, Millis now);
    void seat(Figure& figure) const;
    void animate(Figure& figure, Millis now);
    void dress(Figure& figure, Millis now);
    void keep_beat(Figure& figure, Millis now);
    void emit(const Cue& cue, const Figure& at, Millis now);

    const client::Mirror& mirror_;
    client::Movement& movement_;
    Art& art_;
    const Projection& projection_;
    std::map<Id, Figure> figures_;
    /// Those who are there at the first update do not fade in.
    bool has_begun_ = false;
};

}  // namespace strake::game
