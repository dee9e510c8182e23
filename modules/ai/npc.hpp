// One critter's mind and whereabouts, for the length of one thought.
#pragma once

#include <optional>
#include <tuple>

#include <strake/api/critters/activity.hpp>
#include <strake/api/maps.hpp>
#include <strake/attempt.hpp>

#include "parts.hpp"

namespace strake::ai {

using critters::is_able;

struct Mind {
    /// Whose cells these are, and `home` too; 0 until the first `save`.
    Id map = 0;
    std::optional<Entity> target{};
    Cause cause = Cause::seen;
    Cell last_known{};
    /// When the activity runs out.
    Millis until{0};
    /// When a chase has been in vain for too long.
    Millis tires{0};
    /// Before this it looks for no enemy and answers no call.
    Millis calm_until{0};
    /// While it hides: the cell from which it shot.
    Cell post{};
    std::optional<Cell> destination{};
    std::optional<Loss> lost{};
    /// It was told to stop following, and so picks no leader by itself.
    bool dismissed = false;

    bool operator==(const Mind&) const = default;
    static constexpr auto fields = std::tuple{Field{"map", &Mind::map},
                                              Field{"target", &Mind::target},
                                              Field{"cause", &Mind::cause},
                                              Field{"last_known", &Mind::last_known},
                                              Field{"until", &Mind::until},
                                              Field{"tires", &Mind::tires},
                                              Field{"calm_until", &Mind::calm_until},
                                              Field{"post", &Mind::post},
                                              Field{"destination", &Mind::destination},
                                              Field{"lost", &Mind::lost},
                                              Field{"dismissed", &Mind::dismissed}};
};

inline constexpr Property<Mind> stored_mind{
    "ai.mind", Audience::server, Storage::lazy, {}, content::forbidden};

Stance stance_of(Activity doing);
/// `none` while a player controls it.
Behaviour behaviour_of(const Job& job, Entity critter);
/// Able, and neither carried nor steered by a rider.
bool is_its_own_master(Entity critter);

/// Changes to `mind` and `doing` take effect at `save`.
class Npc {
public:
    /// Nothing unless the critter stands on a map.
    static std::optional<Npc> of(Job& job, Entity critter);

    /// Also shows the stance, and makes it think faster if it is in a fight.
    void save();

    /// The time that one of its keys gives, from now.
    Millis after(const Property<std::int32_t>& key) const;
    Geometry geometry() const;
    std::int64_t steps(Cell from, Cell to) const { return distance(geometry(), from, to); }
    /// Nothing unless the other exists and is on the same map.
    std::optional<Cell> place_of(Entity other) const;
    bool is_walking() const { return critters::is_walking(self); }
    bool is_calm() const { return job.now() < mind.calm_until; }
    /// Whether the cell is near enough to its leader, or else to its home.
    bool leash_allows(Cell at) const;
    void make_home_here() const;

    /// Forgets its target, if it has one, and stops.
    void let_go(Loss why);
    /// Takes up what it does when it has no target.
    void settle();
    void halt() const { critters::halt(job, self); }
    void face(Cell towards) const;

    Job& job;
    Entity self;
    Entity map;
    Cell here;
    Behaviour kind;
    Activity doing;
    Mind mind;

private:
    Npc(Job& within, Entity critter, Entity on, Cell at);

    Activity saved_doing_;
    Mind saved_mind_;
    mutable std::optional<Geometry> geometry_;
};

}  // namespace strake::ai
