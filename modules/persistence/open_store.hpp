// What a database shares with its snapshots, which may outlive it.
#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <string>

#include <leveldb/db.h>

#include "database.hpp"

namespace strake::persistence {

struct OpenStore {
    OpenStore(leveldb::DB& opened, std::string path) : db(&opened), folder(std::move(path)) {}

    /// Waits for the read in progress. After it, `db` may be destroyed.
    void close() {
        closed = true;
        const std::lock_guard lock{mutex};
        for (const leveldb::Snapshot* snapshot : snapshots) db->ReleaseSnapshot(snapshot);
        snapshots.clear();
    }

    /// Usable under `mutex`, unless `closed`.
    leveldb::DB* db;
    std::string folder;
    /// Set without the mutex, so that a busy reader cannot keep taking that first.
    std::atomic<bool> closed = false;
    std::mutex mutex;
    std::set<const leveldb::Snapshot*> snapshots;
};

/// Refuses with `disk_error` or `damaged_world` unless it is OK.
void check_status(const leveldb::Status& status, std::string_view folder);

/// Refuses with `damaged_world` if it is missing or unreadable.
Position unpack_position(const std::optional<std::string>& bytes, std::string_view folder);
std::string pack_position(const Position& position);

}  // namespace strake::persistence
