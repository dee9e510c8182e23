#include "listing.hpp"

#include <cerrno>
#include <memory>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <strake/internal/file_names.hpp>

namespace strake::updater {
namespace {
struct CloseEntries {
    void operator()(DIR* entries) const { ::closedir(entries); }
};
}  // namespace

Listing::Listing(const std::string& path) : place(path), folder(path) {
    add(folder.descriptor(), ".", "");
}

// The limit on a path's length bounds the depth.
void Listing::add(int parent, const char* name, const std::string& prefix) {
    Descriptor opened{::openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)};
    const std::unique_ptr<DIR, CloseEntries> entries{opened ? ::fdopendir(opened.get()) : nullptr};
    if (!entries) {
        const std::string cause = error_text(errno);
        refuse("unreadable", "cannot list ", place, "/", prefix, ": ", cause);
    }
    const int here = opened.release();
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has these entries.
    while (const dirent* entry = ::readdir(entries.get())) {
        const std::string path = prefix + entry->d_name;
        struct stat status{};
        if (is_clutter(entry->d_name) ||
            ::fstatat(here, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            continue;
        }
        if (!release::is_valid_path(path)) {
            refuse("bad_manifest", "rename ", place, "/", printable(path), ": a published path is ",
                   "UTF-8 of up to ", release::max_path_size,
                   " bytes, with no backslash or control character");
        }
        if (S_ISDIR(status.st_mode)) {
            add(here, entry->d_name, path + "/");
        } else if (S_ISREG(status.st_mode)) {
            stamps[path] = cat(status.st_ino, " ", status.st_size, " ", status.st_ctim.tv_sec, " ",
                               status.st_ctim.tv_nsec);
        } else {
            left_out.push_back(path);
        }
        if (stamps.size() + left_out.size() > release::max_files) {
            refuse("bad_manifest", place, " has over ", release::max_files, " files");
        }
    }
}

}  // namespace strake::updater
