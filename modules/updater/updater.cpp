// Publishes a folder: a manifest of its files, and their bytes.
#include <algorithm>
#include <array>
#include <ctime>
#include <map>
#include <memory>
#include <mutex>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <strake/api/updater.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr std::size_t max_files = 100'000;
constexpr std::int64_t max_offset = std::int64_t{1} << 53U;
/// File times are coarse, so a file this fresh could change again and keep its stamp.
constexpr std::time_t settling_seconds = 2;

struct CloseListing {
    void operator()(DIR* listing) const { ::closedir(listing); }
};

/// Adds the regular files under `parent/name`, following no link.
/// The limit on a path's length bounds the depth.
void list_files(int parent, const char* name, const std::string& prefix,
                std::vector<std::string>& out) {
    Descriptor folder{::openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)};
    const std::unique_ptr<DIR, CloseListing> listing{::fdopendir(folder.get())};
    if (!listing) refuse("unreadable", "cannot list the published folder '", prefix, "'");
    const int here = folder.release();
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this listing.
    while (const dirent* entry = ::readdir(listing.get())) {
        const std::string path = prefix + entry->d_name;
        struct stat status{};
        if (!release::is_valid_path(path) ||
            ::fstatat(here, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            continue;
        }
        if (S_ISDIR(status.st_mode)) list_files(here, entry->d_name, path + "/", out);
        if (S_ISREG(status.st_mode)) out.push_back(path);
        if (out.size() > max_files) {
            refuse("too_many_files", "the published folder has over ", max_files, " files");
        }
    }
}

/// Thread-safe. The folder is opened anew for each request, so it may be replaced at any time.
class Publisher {
public:
    explicit Publisher(std::string path) : path_(std::move(path)) {}

    std::vector<release::File> manifest(const Task& task) {
        const release::Folder folder = open(task);
        std::vector<std::string> paths;
        list_files(folder.descriptor(), ".", "", paths);
        std::ranges::sort(paths);

        const std::scoped_lock lock{mutex_};
        std::vector<release::File> files;
        std::map<Stamp, Bytes> still_there;
        for (const std::string& path : paths) {
            if (task.cancelled()) refuse("cancelled", "the manifest was cancelled");
            const Descriptor file = folder.open(path);
            struct stat status{};
            if (!file || ::fstat(file.get(), &status) != 0) continue;
            const bool settled = status.st_ctim.tv_sec + settling_seconds < std::time(nullptr);
            const Stamp stamp = stamp_of(status);
            const auto known = hashes_.find(stamp);
            const Bytes hash = known != hashes_.end() ? known->second : release::hash_of(file);
            if (settled) still_there.emplace(stamp, hash);
            files.push_back({path, status.st_size, hash});
        }
        hashes_ = std::move(still_there);
        return files;
    }

    Bytes read(const Task& task, std::string_view path, std::int64_t offset) const {
        if (offset < 0 || offset > max_offset)
            refuse("out_of_range", "there is no offset ", offset);
        const Descriptor file = open(task).open(path);
        if (!file) refuse("unknown_file", "no file '", path, "' is published");
        return {release::read_at(file, offset, updater::chunk_size)};
    }

private:
    /// Changes whenever a file's bytes do.
    using Stamp = std::array<std::int64_t, 5>;

    static Stamp stamp_of(const struct stat& status) {
        return {static_cast<std::int64_t>(status.st_dev), static_cast<std::int64_t>(status.st_ino),
                status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    }

    /// The server's own paths go to the log, not to the client.
    release::Folder open(const Task& task) const {
        try {
            return release::Folder{path_};
        } catch (const Refusal& cause) {
            task.host().warn(cause.what());
            refuse("unavailable", "the published files cannot be read now; try again later");
        }
    }

    std::string path_;
    std::mutex mutex_;
    std::map<Stamp, Bytes> hashes_;
};

}  // namespace

STRAKE_MODULE(updater, module) {
    module.offers(updater::api);
    module.needs(networking::api);

    const auto setting = module.setting<std::string>("folder", "");
    if (setting.empty()) module.reject_setting("folder", "name the folder to publish to clients");
    const std::string path = module.resolve_path(setting);
    try {
        const release::Folder readable{path};
    } catch (const Refusal& cause) {
        module.reject_setting("folder", cause.what());
    }

    auto& publisher = module.keep<Publisher>(path);
    module.provide(updater::manifest, [&publisher](Task& task, networking::Connection) {
        return publisher.manifest(task);
    });
    module.provide(updater::read, [&publisher](Task& task, networking::Connection,
                                               std::string_view file, std::int64_t offset) {
        return publisher.read(task, file, offset);
    });
}
