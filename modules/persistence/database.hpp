// The stored world: its folder, its format and its keys. docs/storage.md describes them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <strake/value.hpp>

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

    /// `visit` gets a row's id and its MessagePack, in id order.
    void read_rows(const std::function<void(Id, std::string_view)>& visit) const;
    /// A row's MessagePack, or nothing if there is no such row.
    std::optional<std::string> read_row(Id id) const;
    void read_resources(const std::function<void(std::string_view)>& visit) const;

    /// Stores the journal records that follow `position()`, all or none, and syncs them.
    /// After a failure this object must be destroyed: LevelDB would report later writes as done,
    /// and then lose them.
    void write(std::span<const strake_value> records);

    [[noreturn]] void refuse_damaged(std::string_view what) const;

private:
    void scan(char prefix,
              const std::function<void(std::string_view, std::string_view)>& visit) const;
    Position read_position() const;

    std::string folder_;
    std::unique_ptr<leveldb::DB> store_;
    Position position_;
};

}  // namespace strake::persistence
