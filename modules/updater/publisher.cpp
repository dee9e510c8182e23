#include "publisher.hpp"

#include <algorithm>
#include <cerrno>
#include <ctime>

#include <sys/stat.h>
#include <unistd.h>

#include "listing.hpp"
#include "shelf.hpp"

namespace strake::updater {
namespace {

/// By platform.
using Listings = std::multimap<std::string, Listing>;
using FilesByPath = std::map<std::string, release::File>;

Listings list_all(const Publisher& publisher) {
    Listings all;
    for (const auto& [platform, path] : publisher.folders) all.emplace(platform, path);
    for (const auto& [name, path] : publisher.included) {
        all.emplace("", path)->second.published_under = name + "/";
    }
    return all;
}

Bytes stamp_of(const Listings& listings, std::string_view public_key) {
    std::string all{public_key};
    for (const auto& [platform, listing] : listings) {
        all += cat("\n\n", platform, listing.published_under);
        for (const auto& [path, stamp] : listing.stamps) all += cat("\n", path, "\n", stamp);
    }
    return release::hash_of(all);
}

std::string read_seed(const std::string& path) {
    if (::access(path.c_str(), F_OK) != 0 && errno == ENOENT) {
        write_file(path, release::make_seed(), 0600);
    }
    try {
        std::string seed = read_file(path, release::key_size);
        release::public_key_of(seed);
        return seed;
    } catch (const Refusal& cause) {
        refuse("bad_key", path, " is not a usable release key (", cause.what(),
               "); restore it, or delete it and give clients the new public key");
    }
}

/// One making of a release, under the shelf's lock.
class Edition {
public:
    Edition(const Task& task, const Shelf& shelf, const Listings& listings)
        : task_(task), shelf_(shelf) {
        for (const auto& entry : listings) total_ += entry.second.stamps.size();
        for (const auto& [platform, listing] : listings) files_[platform].merge(copy_in(listing));
    }

    /// Signs a release for each platform.
    Catalogue catalogue(const Catalogue& before, std::string_view seed) const {
        Catalogue next;
        // By the clock, so that it also exceeds releases that a restored data folder has forgotten.
        next.serial = std::max<std::int64_t>(before.serial + 1, std::time(nullptr));
        for (const auto& entry : files_) {
            const std::string manifest = release::pack_manifest(manifest_of(entry.first));
            const Bytes hash = shelf_.add(manifest);
            next.manifests.push_back(hash);
            next.releases[entry.first] =
                release::sign({entry.first, next.serial, hash, std::ssize(manifest)}, seed);
        }
        const bool same = next.manifests == before.manifests;
        next.earlier_manifests = same ? before.earlier_manifests : before.manifests;
        return next;
    }

    void count(Publication& out) const {
        out.files = std::ssize(sizes_);
        for (const auto& entry : sizes_) out.bytes += entry.second;
    }

private:
    FilesByPath copy_in(const Listing& listing) {
        for (const std::string& path : listing.left_out) {
            task_.host().warn(listing.place, "/", path, " is no regular file, and is left out");
        }
        FilesByPath files;
        for (const auto& entry : listing.stamps) {
            const Descriptor source = listing.folder.open(entry.first);
            struct stat status{};
            if (::fstat(source.get(), &status) != 0) {
                refuse("unreadable", "cannot read ", listing.place, "/", entry.first);
            }
            release::File file = shelf_.add(source, [this] {
                if (task_.cancelled()) refuse("cancelled", "publishing was cancelled");
            });
            const std::string path = listing.published_under + entry.first;
            file.path = path;
            file.executable = (status.st_mode & S_IXUSR) != 0;
            sizes_[file.hash.data] = file.size;
            files[path] = std::move(file);
            task_.progress(static_cast<double>(++done_) / static_cast<double>(total_));
        }
        return files;
    }

    release::Manifest manifest_of(const std::string& platform) const {
        FilesByPath all = files_.at(platform);
        all.insert(files_.at("").begin(), files_.at("").end());
        release::Manifest manifest;
        manifest.reserve(all.size());
        for (auto& entry : all) manifest.push_back(std::move(entry.second));
        return manifest;
    }

    const Task& task_;
    const Shelf& shelf_;
    std::map<std::string, FilesByPath> files_;
    /// By hash.
    std::map<std::string, std::int64_t> sizes_;
    std::size_t done_ = 0;
    std::size_t total_ = 0;
};

}  // namespace

void Publisher::boot(const Task& task) const {
    const std::string public_key = release::public_key_of(read_seed(key_file));
    write_file(public_key_file, cat(to_hex(public_key), "\n"));
    if (Shelf{shelf}.catalogue().stamp != stamp_of(list_all(*this), public_key)) publish(task);
}

Publication Publisher::publish(const Task& task) const {
    const Shelf place{shelf};
    const Descriptor lock = place.lock();
    const std::string seed = read_seed(key_file);
    const std::string public_key = release::public_key_of(seed);
    Publication result{.key = to_hex(public_key)};
    try {
        const Listings listings = list_all(*this);
        const Edition edition{task, place, listings};
        Catalogue next = edition.catalogue(place.catalogue(), seed);
        next.stamp = stamp_of(listings, public_key);
        if (next.stamp != stamp_of(list_all(*this), public_key)) {
            refuse("changed", "the folders changed while they were being published; try again");
        }
        write_file(public_key_file, cat(result.key, "\n"));
        place.replace(next);
        result.serial = next.serial;
        edition.count(result);
    } catch (const Refusal&) {
        place.sweep();
        throw;
    }
    place.sweep();
    task.host().info("published release ", result.serial, ": ", result.files, " files, ",
                     result.bytes, " bytes, key ", result.key);
    return result;
}

}  // namespace strake::updater
