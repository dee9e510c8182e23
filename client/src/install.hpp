// The folder that an Update keeps:
//
//     current -> release-SERIAL     the installed release
//     release-*                     also the one before, which a running program may have open
//     downloads/HASH                files on their way, whole or in part
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <strake/internal/release_folder.hpp>

namespace strake::client {

/// Holds the folder's lock while it lives. For one thread at a time. Refuses with `busy`,
/// `unreadable` or `unwritable`.
class Install {
public:
    explicit Install(const std::string& folder);

    /// Of the installed release; 0 if there is none.
    std::int64_t serial() const;

    /// Compares the installed files with the manifest, and returns one file for each hash that
    /// none of them has.
    std::vector<release::File> check(release::Manifest manifest, const release::Progress& progress);
    /// After `check`: the paths that are not as the manifest has them.
    const std::vector<std::string>& differing() const { return differing_; }

    /// How much of the file has been downloaded.
    std::int64_t downloaded(const release::File& file) const;
    void write(const release::File& file, std::int64_t offset, std::string_view chunk) const;
    /// Refuses with `bad_hash`, having dropped each download that is not what it should be.
    void verify(const std::vector<release::File>& files, const release::Progress& progress) const;
    std::string read(const release::File& file) const;

    /// After `check`, once all that it returned is verified: makes the release the current one.
    void switch_to(std::int64_t serial, const release::Progress& progress) const;

private:
    /// The name that `current` points to, or "".
    std::string current() const;
    void assemble(const std::string& name, const release::Progress& progress) const;
    void tidy(const std::string& kept, const std::string& also_kept) const;

    std::string path_;
    release::Folder folder_;
    Descriptor lock_;
    release::Folder downloads_;
    release::Manifest manifest_;
    /// Installed files by their hash.
    std::map<std::string, std::string> at_hand_;
    std::vector<std::string> differing_;
    bool has_extras_ = false;
};

}  // namespace strake::client
