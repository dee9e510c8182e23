// Writes a backup, and reads one back.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "../store.hpp"
#include "copies.hpp"
#include "manifest.hpp"

namespace strake::persistence {

/// Is told what fraction of the work is done. It may throw to end the work.
using Progress = std::function<void(double)>;

/// Absolute, and without links. Refuses with `bad_path` if it is among the server's own files.
fs::path resolve_backup_path(std::string_view given, const fs::path& data);
/// Refuses with `exists` unless there is nothing at `target`, or an empty folder.
void require_vacant(const fs::path& target);

/// `serial` is 0 unless the schedule asks.
Manifest write_backup(const Snapshot& snapshot, const fs::path& data, const fs::path& target,
                      std::int64_t serial, const Progress& progress);

struct Verified {
    Manifest manifest;
    Position position;
    std::int64_t entities = 0;
    /// Rows that were already unsound in the world that was backed up.
    std::vector<Id> damaged_rows;
};

/// Refuses with `bad_backup`, `backup_was_run` or `newer_format`. `visit`, if any, gets each key
/// before the verdict.
Verified verify_backup(const fs::path& backup, const fs::path& scratch, const Progress& progress,
                       const VisitKey& visit = {});

}  // namespace strake::persistence
