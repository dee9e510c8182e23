// The content keys of research: nodes, benches, writings and roles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <strake/api/content.hpp>

namespace strake::research {

inline constexpr std::size_t max_nodes = 4096;
inline constexpr std::size_t max_prerequisites = 16;
inline constexpr std::size_t max_queue = 32;
inline constexpr std::int64_t max_tier = 100;
inline constexpr std::int64_t max_era = 1000;
/// A year.
inline constexpr std::int64_t max_study_time = 31'536'000'000;

// Nodes.

/// Something that a faction can discover. Only its prototypes exist.
inline constexpr EntityType node_type{"research.node"};

/// For players to read; the prototype's name if empty.
inline constexpr Property<std::string> title{.name = "research.name", .bounds = {0, 100}};
inline constexpr Property<std::vector<content::Reference>> prerequisites{
    .name = "research.requires", .bounds = {0, max_prerequisites}};
/// For one researcher at a bench of speed 100.
inline constexpr Property<std::int64_t> study_time{
    .name = "research.study_time", .fallback = 60'000, .bounds = {0, max_study_time}};
/// The lowest tier of bench that will do.
inline constexpr Property<std::int64_t> tier{
    .name = "research.tier", .fallback = 1, .bounds = {1, max_tier}};
/// An item of which one must be submitted, besides the study.
inline constexpr Property<std::optional<content::Reference>> prototype{"research.prototype"};
/// The era that a faction must have reached. Eras count from 0.
inline constexpr Property<std::int64_t> from_era{.name = "research.from_era",
                                                 .bounds = {0, max_era}};
/// Above 0 it is a capstone, which takes its faction to that era.
inline constexpr Property<std::int64_t> opens_era{.name = "research.opens_era",
                                                  .bounds = {0, max_era}};
/// A faction in this era or a later one knows the node without having researched it.
inline constexpr Property<std::optional<std::int64_t>> common_from{.name = "research.common_from",
                                                                   .bounds = {0, max_era}};

// Benches, which are items that stand on a map.

/// Its tier; 0 for an item that is no bench. An upgrade raises it.
inline constexpr Property<std::int64_t> bench_tier{
    "research.bench", Audience::public_, Storage::durable, 0, {}, {0, max_tier}};
/// The faction that may use it. If empty, the first to queue, submit or upgrade there takes it.
inline constexpr Property<std::string> owner{
    "research.owner", Audience::public_, Storage::durable, {}, {}, {0, 64}};
/// Counts by item prototype.
using Price = std::map<std::string, std::int64_t>;
/// What each tier costs to reach from the one below.
inline constexpr MapProperty<std::int64_t, Price> upgrades{
    "research.upgrades", Audience::public_, Storage::durable, {}, {}, {0, max_tier}};
inline constexpr Property<std::int64_t> queue_size{
    "research.queue_size", Audience::public_, Storage::durable, 4, {}, {1, max_queue}};
/// Study per time at work, in percent.
inline constexpr Property<std::int64_t> speed{
    "research.speed", Audience::public_, Storage::durable, 100, {}, {1, 10'000}};

// Writings, which are items that reading uses up.

/// A book completes its subject, and notes add `worth_time` of study to it.
enum class Writing : std::uint8_t { none, book, notes };
constexpr std::array<std::string_view, 3> names_of(Writing /*tag*/) {
    return {"none", "book", "notes"};
}

inline constexpr Property<Writing> writing{"research.writing", Audience::public_, Storage::durable};
/// A node. Content gives it, or `write` does.
inline constexpr Property<std::optional<content::Reference>> subject{
    "research.subject", Audience::public_, Storage::durable};
inline constexpr Property<std::int64_t> worth_time{
    "research.worth_time", Audience::public_, Storage::durable, 10'000, {}, {1, max_study_time}};
/// Of a blank: the writing that `write` makes of it, which must not stack.
inline constexpr Property<std::optional<content::Reference>> becomes{
    "research.becomes", Audience::public_, Storage::durable};

// Roles.

/// Each may do all that those before it may. A researcher studies, submits and reads; a director
/// queues, upgrades and writes; a leader appoints.
enum class Role : std::uint8_t { none, researcher, director, leader };
constexpr std::array<std::string_view, 4> names_of(Role /*tag*/) {
    return {"none", "researcher", "director", "leader"};
}

/// Of a critter: its role in whichever faction it is in, unless that has appointed it otherwise.
inline constexpr Property<Role> default_role{"research.role", Audience::owner, Storage::durable};

}  // namespace strake::research
