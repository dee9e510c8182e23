// Trails: what has happened to an entity, kept on disk only, also once the entity is gone.
#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include <strake/task.hpp>

namespace strake::storage {

/// Adds `entry` to the trails of the list of ids `subjects`, if and when the job commits. It is the
/// first entry of `begun`, if that is one of them, and outlives pruning while that entity exists.
inline void add_to_trails(const Job& job, View subjects, Id begun, View entry) {
    job.note(job.scratch().map({{"begins", begun}, {"entry", entry}, {"trails", subjects}}));
}

struct TrailEntry {
    /// It grows with each entry of the world, and is the same in every trail that has the entry.
    std::int64_t number = 0;
    Value entry{};
    static constexpr auto fields =
        std::tuple{Field{"number", &TrailEntry::number}, Field{"entry", &TrailEntry::entry}};
};

struct Trail {
    /// Whether the entity is stored, loaded or not.
    bool exists = false;
    /// Oldest first.
    std::vector<TrailEntry> entries{};
    /// Whether `max_trail_entries` left some out.
    bool cut = false;
    static constexpr auto fields =
        std::tuple{Field{"exists", &Trail::exists}, Field{"entries", &Trail::entries},
                   Field{"cut", &Trail::cut}};
};

inline constexpr std::size_t max_trail_entries = 200;

/// Of the entries numbered below `before`, the oldest and the latest `max_trail_entries`. It reads
/// what is on disk: call `flush_journal` first to see every commit.
inline constexpr TaskOperation<Trail(Id, std::optional<std::int64_t>)> trail{
    "storage.trail", {{"id", "before"}, "The stored trail of an entity", Callers::modules}};

}  // namespace strake::storage
