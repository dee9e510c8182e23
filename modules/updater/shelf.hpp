// The published files, kept by hash in the data folder. Clients are served from here alone, so
// editing the published folders never shows them half a release.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/internal/release_folder.hpp>

namespace strake::updater {

/// What is published. It is replaced in one step.
struct Catalogue {
    std::int64_t serial = 0;
    /// Of the folders as they were, to tell at a start whether they have changed.
    Bytes stamp;
    /// By platform; "" has the files that all share.
    std::map<std::string, release::Signed> releases;
    /// The hashes of its manifests, and of the different ones before, which a download may be on.
    std::vector<Bytes> manifests;
    std::vector<Bytes> earlier_manifests;
    static constexpr auto fields = std::tuple{
        Field{"serial", &Catalogue::serial}, Field{"stamp", &Catalogue::stamp},
        Field{"releases", &Catalogue::releases}, Field{"manifests", &Catalogue::manifests},
        Field{"earlier_manifests", &Catalogue::earlier_manifests}};
};

/// Any thread may read. A writer holds `lock`.
class Shelf {
public:
    /// Makes the folder if need be.
    explicit Shelf(const std::string& path);

    /// Empty before the first release, and if it is damaged.
    Catalogue catalogue() const;
    /// Empty if there is no such file.
    Descriptor open(const Bytes& hash) const;

    Descriptor lock() const { return folder_.lock(); }
    /// Copies the file in unless a sound copy is there, and gives its size and hash.
    release::File add(const Descriptor& source, const release::Progress& progress) const;
    Bytes add(std::string_view bytes) const;
    void replace(const Catalogue& catalogue) const;
    /// Deletes what the catalogue does not need. A failure only leaves files for the next time.
    void sweep() const;

private:
    std::string path_;
    release::Folder folder_;
};

}  // namespace strake::updater
