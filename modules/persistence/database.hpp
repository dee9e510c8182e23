// The stored world: its folder, its format and its keys. docs/storage.md describes them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <strake/arena.hpp>

namespace leveldb {
class DB;
class Env;
}  // namespace leveldb

namespace strake::persistence {

inline constexpr std::int64_t format_version = 1;

/// Where the stored history ends. All zero for a new world.
struct Position {
    std::uint64_t record = 0;
    std::int64_t clock_ms = 0;
    Id next_id = 0;
    Value random{};
};

inline constexpr const char* position_key = "position";
inline constexpr const char* world_id_key = "world";
inline constexpr char row_prefix = 'e';
inline constexpr char resource_prefix = 'r';

/// `prefix`, then the id in big-endian, so that keys are in id order.
std::string id_key(char prefix, Id id);
inline std::string row_key(Id id) {
    return id_key(row_prefix, id);
}
/// The id that follows a key's first byte.
Id id_in_key(std::string_view key);

/// Like `unpack_trusted`, but it refuses what is nested too deep to be copied: bytes from the disk
/// may not be those that were written.
View unpack_stored(std::string_view bytes, Scratch scratch);

class Database;
struct OpenStore;

/// Keys that are written together with a run of records, all or none.
class Batch {
public:
    /// Nothing stands for a deletion.
    using Changes = std::map<std::string, std::optional<std::string>, std::less<>>;

    explicit Batch(const Database& database) : database_(&database) {}

    /// Sees this batch's own changes, but not the rows of its records.
    std::optional<std::string> get(std::string_view key) const;
    void put(std::string key, std::string value) { changes_[std::move(key)] = std::move(value); }
    void erase(std::string key) { changes_[std::move(key)] = std::nullopt; }
    const Changes& changes() const { return changes_; }

private:
    const Database* database_;
    Changes changes_;
};

/// Journal records that are stored together, in order.
struct Run {
    View last;
    /// Of all the records.
    std::vector<View> notes;
};

/// Turns a run's notes into keys of its own. The writer's thread calls it for each run, and again
/// after a failed write, so it keeps no state outside the batch. If it throws, the write fails and
/// is tried again: it must skip what it cannot understand.
using Scribe = std::function<void(const Run& run, Batch& batch)>;

/// The real disk.
leveldb::Env& system_disk();

/// An open database. Only one may be open on a folder, and the kernel's lock on the data folder
/// keeps other processes out. Failures are refusals: `newer_format`, `damaged_world`, or
/// `disk_error`, which may pass.
class Database {
public:
    /// Makes an empty world if there is none, unless one is known to exist.
    enum class IfAbsent : std::uint8_t { create, refuse };

    Database(leveldb::Env& disk, std::string folder, IfAbsent if_absent);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    const std::string& folder() const { return folder_; }
    const Position& position() const { return position_; }

    /// For snapshots; see store.hpp.
    const std::shared_ptr<OpenStore>& shared() const { return shared_; }
    /// They must outlive this object.
    void set_scribes(std::span<const Scribe> scribes) { scribes_ = scribes; }

    std::optional<std::string> get(std::string_view key) const;
    /// 32 hex digits, drawn when the world was made. Its backups have the same.
    std::string world_id() const { return get(world_id_key).value_or(""); }

    /// A row's MessagePack, or nothing if there is no such row.
    std::optional<std::string> read_row(Id id) const;
    void read_resources(const std::function<void(std::string_view)>& visit) const;

    /// Stores the journal records that follow `position()`, all or none, and syncs them.
    /// After a failure this object must be destroyed: LevelDB would report later writes as done,
    /// and then lose them.
    void write(std::span<const strake_value> records);

    /// Likewise for changes that no record holds. Only before the writer starts.
    void amend(const Batch& changes);

    [[noreturn]] void refuse_damaged(std::string_view what) const;

private:
    void scan(char prefix,
              const std::function<void(std::string_view, std::string_view)>& visit) const;

    std::string folder_;
    std::unique_ptr<leveldb::DB> store_;
    Position position_;
    std::shared_ptr<OpenStore> shared_;
    std::span<const Scribe> scribes_;
};

}  // namespace strake::persistence
