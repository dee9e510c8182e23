// Folders that appear whole or not at all. Failures of the disk are fs::filesystem_error.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <strake/files.hpp>

namespace strake::persistence {

namespace fs = std::filesystem;

/// A hidden folder with mode 0700 beside `target`. Unless it is published, destruction removes it,
/// and the parents that were made for it.
class Draft {
public:
    explicit Draft(fs::path target);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() { discard(); }

    const fs::path& path() const { return path_; }
    /// Syncs all that it holds and renames it. Only an empty folder is ever replaced.
    void publish();

    /// Removes the drafts in `folder` whose process has died.
    static void sweep(const fs::path& folder);

private:
    void discard() const;

    fs::path target_;
    fs::path path_;
    /// Innermost first.
    std::vector<fs::path> made_parents_;
    Descriptor lock_;
};

/// Syncs a file or a folder.
void sync_path(const fs::path& path);
/// Holds an exclusive lock on the folder; empty if someone else does.
Descriptor try_lock_folder(const fs::path& folder);
/// The present, as in 20261225T151151Z.
std::string utc_stamp();

}  // namespace strake::persistence
