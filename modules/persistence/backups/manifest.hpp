// The file BACKUP, which says what a backup holds. docs/backups.md describes it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include <sodium.h>

#include <strake/codec.hpp>

#include "draft.hpp"

namespace strake::persistence {

inline constexpr const char* manifest_file = "BACKUP";
/// Of a file that is copied beside the database, such as a key.
inline constexpr std::size_t max_copied_size = std::size_t{1} << 20U;

struct Manifest {
    std::int64_t format = 0;
    /// The name of its folder when it was made.
    std::string name;
    std::string made;
    std::string world;
    std::int64_t record = 0;
    std::int64_t keys = 0;
    std::string digest;
    /// The digest of each copied file, by its path in the backup.
    std::map<std::string, std::string> files;
    /// Of a scheduled backup: the data folder whose schedule made it, and its place in that.
    std::string scheduled_by;
    std::int64_t serial = 0;

    static constexpr auto fields = std::tuple{Field{"format", &Manifest::format},
                                              Field{"name", &Manifest::name},
                                              Field{"made", &Manifest::made},
                                              Field{"world", &Manifest::world},
                                              Field{"record", &Manifest::record},
                                              Field{"keys", &Manifest::keys},
                                              Field{"digest", &Manifest::digest},
                                              Field{"files", &Manifest::files},
                                              Field{"scheduled_by", &Manifest::scheduled_by},
                                              Field{"serial", &Manifest::serial}};

    /// Refuses with `bad_backup` or `newer_format`.
    static Manifest read(const fs::path& backup);
    void write(const fs::path& backup) const;
};

/// SHA-256 of a series of strings, each after its size as 8 big-endian bytes.
class Digest {
public:
    Digest() { crypto_hash_sha256_init(&state_); }
    void add(std::string_view bytes);
    std::string hex() const;

    static std::string of(std::string_view bytes);

private:
    crypto_hash_sha256_state state_{};
};

/// Whether a file of the data folder with this name goes into backups.
bool is_key_file(const fs::path& name);
/// Whether a server has been started on the folder.
bool has_been_run(const fs::path& backup);

[[noreturn]] void refuse_backup(const fs::path& backup, std::string_view what);

}  // namespace strake::persistence
