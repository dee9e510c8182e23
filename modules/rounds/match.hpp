// A job's handle on the round. It caches nothing that changes, for subscribers may call back in.
#pragma once

#include <strake/api/rounds.hpp>
#include <strake/job.hpp>

namespace strake::rounds {

struct Settings {
    /// Empty for a persistent round with no arena.
    std::string mode;
    /// Whether the setting is there, be it empty.
    bool is_mode_given = false;
    /// How often play is judged.
    Millis period{0};
};

/// The roster's timer, which takes the round to its next phase when that is due.
inline constexpr Operation<void(Entity)> tick{"rounds.tick"};

using Members = std::map<Entity, Member>;

/// Takes no lock.
bool is_persistent(const Job& job, const Settings& settings);

/// The entity that lists the members. A world that has only been persistent has none.
std::optional<Entity> find_roster(const Job& job);
void make_roster(const Job& job);
Members members_of(Entity roster);

class Match {
public:
    /// Empty in a persistent mode.
    static std::optional<Match> find(Job& job, const Settings& settings);
    /// Refuses with `persistent`.
    static Match expect(Job& job, const Settings& settings);

    Job& job() const { return *job_; }
    Entity roster() const { return roster_; }
    template <class T>
    T rule(const Property<T>& key) const {
        return mode_.get(key);
    }

    Round round() const;
    void save(const Round& changed) const;
    /// Game time, except that it stands while the round is paused.
    Millis clock() const;
    /// Begins a phase, which lasts that long if a length is given.
    void enter(Phase phase, std::optional<Millis> length) const;
    /// Empty outside play and its result, and if somebody has destroyed it.
    std::optional<Entity> arena() const;
    /// Has `tick` run after this job.
    void nudge() const;

    Members members() const { return members_of(roster_); }
    std::optional<Member> member(Entity critter) const;
    void save(Entity critter, const Member& changed) const;
    void strike(Entity critter) const;
    /// By arena, of the members who are ready.
    std::map<std::string, std::int64_t> tally() const;

private:
    Match(Job& job, Prototype mode, Entity roster) : job_(&job), mode_(mode), roster_(roster) {}

    Job* job_;
    Prototype mode_;
    Entity roster_;
};

/// A stored map or location. It warns of spawns and goals that are off their maps.
Entity make_arena(const Job& job, std::string_view proto);
/// The arena itself, or the maps of a location.
std::vector<Entity> maps_of(Entity arena);

}  // namespace strake::rounds
