// What a traveller's record consists of, and what the files that deal with it share.
//
// Only the holder of a critter says whether its traveller is embodied, and that is durable. So a
// crash may set a journey back, which is lazy, but can neither double nor lose a critter.
#pragma once

#include "sites.hpp"

namespace strake::worldsim {

struct TravelSettings {
    /// A traveller appears within so many cells of a player.
    std::int32_t near = 0;
    /// On one map.
    std::size_t max_embodied = 0;
};

/// Between two looks at an awake map, or at an embodied traveller.
inline constexpr Millis look_period{1000};
/// After a veto or a failure.
inline constexpr Millis retry_period{5000};

struct Journey {
    /// Never `dead`, which `died_at` says.
    Stage stage = Stage::resting;
    std::string site{};
    /// Of one that is not resting.
    std::optional<std::string> to{};
    Millis since{0};
    Millis until{0};
    /// The place in its itinerary that it is at or bound for.
    std::size_t stop = 0;
    /// It has come to this site from another map.
    bool by_gate = false;
    static constexpr auto fields =
        std::tuple{Field{"stage", &Journey::stage},    Field{"site", &Journey::site},
                   Field{"to", &Journey::to},          Field{"since", &Journey::since},
                   Field{"until", &Journey::until},    Field{"stop", &Journey::stop},
                   Field{"by_gate", &Journey::by_gate}};
};

/// A name and not the record's prototype, so that content may drop the kind.
inline constexpr auto kind_name = state<std::string>("worldsim.kind", Storage::durable);
inline constexpr auto journey = state<Journey>("worldsim.journey", Storage::lazy);
inline constexpr auto errand = state<std::string>("worldsim.errand", Storage::durable);
inline constexpr auto body_link = state<std::optional<Entity>>("worldsim.body", Storage::durable);
inline constexpr auto died_at = state<std::optional<Millis>>("worldsim.died_at", Storage::durable);

/// A record's one timer. It brings all about the record up to date, and may run at any time.
inline constexpr Operation<void(Entity)> stir{"worldsim.stir"};

inline void stir_after(Job& job, Entity record, Millis delay) {
    job.schedule({.delay = delay, .priority = Priority::low}, stir, record);
}

// journeys.cpp

/// At rest at that place in its itinerary.
Journey journey_from(const Job& job, const Prototype& kind, std::size_t stop, Millis rest);
void provide_journeys(Module& module, const TravelSettings& settings);

// bodies.cpp

std::optional<Entity> body_of(Entity record);
/// Its critter, if that is anywhere but in the record.
std::optional<Entity> body_abroad(Entity record);
/// Whether it must not walk off or vanish now, as in a fight.
bool is_busy(const Job& job, Entity body);
bool is_watched(Entity body, const TravelSettings& settings);
bool has_reached(Entity body, Cell goal);
/// Sends it there if it is on that map. With `insist`, again whenever it stands idle elsewhere.
void guide(Job& job, Entity record, Entity body, std::string_view map, Cell goal, bool insist);
void withdraw(Job& job, Entity record, Entity body);
/// Notes a death, or a revival by other means than `returns_after`.
void note_condition(Job& job, Entity record);
/// (record, map, cell)
inline constexpr Operation<void(Entity, Entity, Cell)> embody{"worldsim.embody"};
void provide_bodies(Module& module);

// regions.cpp

/// Where on a map a record is: at `from` until `since`, and then on a straight line to `to`.
struct Track {
    Cell from;
    Cell to;
    Millis since{0};
    Millis until{0};
    bool operator==(const Track&) const = default;
    static constexpr auto fields =
        std::tuple{Field{"from", &Track::from}, Field{"to", &Track::to},
                   Field{"since", &Track::since}, Field{"until", &Track::until}};
};

/// Lists it with that map alone: as one who can be met there, or without `track` as embodied.
void file_record(Job& job, Entity record, std::string_view map, const std::optional<Track>& track);
void unfile_record(Entity record);
/// The cells of those who keep the map awake.
std::vector<Cell> onlookers_of(Entity map);
/// In columns or rows, whichever is more.
std::int32_t gap_between(Cell first, Cell second);
void provide_regions(Module& module, const TravelSettings& settings);

}  // namespace strake::worldsim
