// How factions regard each other, from -100, hostile, to 100.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/content.hpp>

namespace strake::worldsim {

inline constexpr std::int64_t max_regard = 100;
inline constexpr std::size_t max_factions = 128;

/// The prototype's name is the one in `critters.faction`.
inline constexpr EntityType faction_type{"worldsim.faction"};
/// How it regards others at rest. One that it does not list is regarded as that one regards it, or
/// else with 0.
inline constexpr MapProperty<std::string, std::int64_t> relations{"worldsim.relations"};
/// Milliseconds in which its changed regard for another drifts back by one point. 0 is never.
inline constexpr Property<std::int64_t> drift{
    .name = "worldsim.drift", .fallback = 60'000, .bounds = {0, 1e10}};

/// This and `shift` refuse with `unknown_faction`.
inline constexpr Operation<std::int64_t(std::string_view, std::string_view)> relation{
    "worldsim.relation",
    {{"faction", "other"}, "How one faction regards another now", Callers::viewers}};

/// Both ways unless `one_way`. Returns how `faction` now regards `other`.
inline constexpr Operation<std::int64_t(std::string_view, std::string_view, std::int64_t,
                                        std::optional<bool>)>
    shift{"worldsim.shift",
          {{"faction", "other", "by", "one_way"}, "Change the relation of two factions"}};

using Regards = std::map<std::string, std::int64_t>;
inline constexpr Operation<std::map<std::string, Regards>()> factions{
    "worldsim.factions",
    {{}, "Each faction with those of its relations that are not 0", Callers::viewers}};

/// This and `shifted` are raised for each direction, and not for drift.
inline constexpr Check<std::int64_t(std::string_view, std::string_view, std::int64_t)> shifting{
    "worldsim.shifting", {{"faction", "other", "by"}, "Whether and how far a relation changes"}};
inline constexpr Notice<std::string_view, std::string_view, std::int64_t> shifted{
    "worldsim.shifted", {{"faction", "other", "relation"}, "A relation has been changed"}};

}  // namespace strake::worldsim
