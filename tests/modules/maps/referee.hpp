// A game module that writes down the events of `maps` and reacts to them as a test tells it to.
#pragma once

#include <strake/api/maps.hpp>

namespace strake::referee {

/// Of the world, while `recording`: a line for each event, with entities named by prototype.
inline constexpr Property<std::vector<std::string>> record{"referee.record"};
inline constexpr Property<bool> recording{"referee.recording"};
/// Of the world: how many maps there were each time that `maps::generating` was raised.
inline constexpr Property<std::vector<std::int64_t>> generations{
    "referee.generations", Audience::server, Storage::durable};

/// What is done to an event's first entity, but for `destroy_second` and `remove_statics`.
enum class Reaction : std::uint8_t {
    refuse,
    fault,
    destroy,
    destroy_holder,
    destroy_second,
    /// To [1, 1].
    teleport,
    remove_statics
};
constexpr std::array<std::string_view, 7> names_of(Reaction /*tag*/) {
    return {"refuse",         "fault",    "destroy",       "destroy_holder",
            "destroy_second", "teleport", "remove_statics"};
}
/// Of the world, by line.
inline constexpr MapProperty<std::string, Reaction> reactions{"referee.reactions"};

/// If positive, `looking` finds it in full from 1 step and in outline from this many. If negative,
/// the check faults. Each such check is logged as "looked".
inline constexpr Property<std::int32_t> stealth{"referee.stealth"};
/// Replaces its refuge and the end of its warps.
inline constexpr Property<std::optional<maps::Place>> home{"referee.home"};

}  // namespace strake::referee
