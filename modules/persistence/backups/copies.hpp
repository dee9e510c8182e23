// Databases other than the live one: one that is being filled, and one that is only read.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include <leveldb/db.h>
#include <leveldb/write_batch.h>

#include "draft.hpp"

namespace strake::persistence {

/// Makes a database. Refuses with `unwritable`.
class NewDatabase {
public:
    explicit NewDatabase(const fs::path& folder);
    void put(std::string_view key, std::string_view value);
    /// Its files are then complete, but not yet synced.
    void close();

private:
    void write_batch();

    std::unique_ptr<leveldb::DB> db_;
    leveldb::WriteBatch batch_;
};

using VisitKey = std::function<void(std::string_view key, std::string_view value)>;

/// Visits every key of a closed database, and changes no byte of it: what LevelDB writes on opening
/// goes to a draft in `scratch`.
leveldb::Status read_untouched(const fs::path& folder, const fs::path& scratch,
                               const VisitKey& visit);

/// Copies a small file with its mode, and returns its digest.
std::string copy_small_file(const fs::path& from, const fs::path& to);

}  // namespace strake::persistence
