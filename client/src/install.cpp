#include "install.hpp"

#include <charconv>
#include <cstdio>
#include <filesystem>
#include <set>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace strake::client {
namespace {

namespace fs = std::filesystem;
using release::require_written;

constexpr std::string_view release_prefix = "release-";

bool is_executable(const Descriptor& file) {
    struct stat status{};
    return ::fstat(file.get(), &status) == 0 && (status.st_mode & S_IXUSR) != 0;
}

/// A link in its place would lead writes out of the install.
release::Folder make_own_folder(const std::string& path) {
    std::error_code ignored;
    if (!fs::is_directory(fs::symlink_status(path, ignored))) fs::remove(path, ignored);
    return release::Folder::make(path);
}

/// Links `source` to its place, or where that cannot be done or would share a wrong mode, copies.
void put_file(const Descriptor& source, const release::Folder& into, const release::File& file,
              const release::Progress& progress) {
    const Descriptor parent = into.make_parent(file.path);
    const std::string name = release::file_name(file.path);
    if (source && is_executable(source) == file.executable &&
        ::linkat(AT_FDCWD, cat("/proc/self/fd/", source.get()).c_str(), parent.get(), name.c_str(),
                 AT_SYMLINK_FOLLOW) == 0) {
        return;
    }
    const Descriptor copy{::openat(parent.get(), name.c_str(),
                                   O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                   file.executable ? 0755 : 0644)};
    require_written(static_cast<bool>(copy), file.path);
    if (release::hash_of(source, progress, copy) != file.hash) {
        refuse("bad_hash", "'", file.path, "' changed while it was being installed");
    }
}

}  // namespace

Install::Install(const std::string& folder)
    : path_(fs::absolute(folder)),
      folder_(release::Folder::make(path_)),
      lock_(folder_.lock()),
      downloads_(make_own_folder(path_ + "/downloads")) {}

std::string Install::current() const {
    std::error_code ignored;
    std::string name = fs::read_symlink(path_ + "/current", ignored);
    const bool ours = name.starts_with(release_prefix) && name.find('/') == std::string::npos;
    return ours ? name : "";
}

std::int64_t Install::serial() const {
    const std::string name = current();
    std::int64_t serial = 0;
    if (!name.empty()) std::from_chars(&name[release_prefix.size()], &name[name.size()], serial);
    return serial;
}

std::vector<release::File> Install::check(release::Manifest manifest,
                                          const release::Progress& progress) {
    manifest_ = std::move(manifest);
    at_hand_.clear();
    differing_.clear();
    // Every installed file, so that one which the release has only moved is not fetched again.
    std::map<std::string, release::File> present;
    const std::string name = current();
    const fs::path root = cat(path_, "/", name);
    std::error_code ignored;
    has_extras_ = false;
    if (!name.empty() && fs::is_directory(fs::symlink_status(root, ignored))) {
        const release::Folder installed{root};
        for (const auto& entry : fs::recursive_directory_iterator{root}) {
            if (fs::is_directory(entry.symlink_status())) continue;
            const std::string path = entry.path().lexically_relative(root);
            const Descriptor file =
                release::is_valid_path(path) ? installed.open(path) : Descriptor{};
            has_extras_ = has_extras_ || !file;
            if (!file) continue;
            present[path] = {path, 0, release::hash_of(file, progress), is_executable(file)};
            at_hand_[present[path].hash.data] = path;
        }
    }

    std::vector<release::File> missing;
    std::set<std::string> listed;
    for (const release::File& file : manifest_) {
        const auto found = present.extract(file.path);
        if (!found || found.mapped().hash != file.hash ||
            found.mapped().executable != file.executable) {
            differing_.push_back(file.path);
        }
        if (!at_hand_.contains(file.hash.data) && listed.insert(file.hash.data).second) {
            missing.push_back(file);
        }
    }
    has_extras_ = has_extras_ || !present.empty();
    return missing;
}

std::int64_t Install::downloaded(const release::File& file) const {
    const std::string name = to_hex(file.hash.data);
    const std::int64_t size = release::size_of(downloads_.open(name));
    if (size >= 0 && size <= file.size) return size;
    ::unlinkat(downloads_.descriptor(), name.c_str(), 0);
    write(file, 0, "");
    return 0;
}

void Install::write(const release::File& file, std::int64_t offset, std::string_view chunk) const {
    const Descriptor part{::openat(downloads_.descriptor(), to_hex(file.hash.data).c_str(),
                                   O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC,
                                   file.executable ? 0755 : 0644)};
    require_written(static_cast<bool>(part), cat(path_, "/downloads"));
    release::write_at(part, offset, chunk);
}

void Install::verify(const std::vector<release::File>& files,
                     const release::Progress& progress) const {
    const release::File* damaged = nullptr;
    for (const release::File& file : files) {
        const std::string name = to_hex(file.hash.data);
        if (release::matches(downloads_.open(name), file, progress)) continue;
        ::unlinkat(downloads_.descriptor(), name.c_str(), 0);
        damaged = &file;
    }
    if (damaged != nullptr) {
        refuse("bad_hash", "what came for '", damaged->path, "' is not what the publisher signed");
    }
}

std::string Install::read(const release::File& file) const {
    return release::read_at(downloads_.open(to_hex(file.hash.data)), 0,
                            static_cast<std::size_t>(file.size));
}

void Install::assemble(const std::string& name, const release::Progress& progress) const {
    const release::Folder into = release::Folder::make(cat(path_, "/", name));
    // With nothing at hand, the folder that `current` names may be gone.
    const release::Folder installed{cat(path_, "/", at_hand_.empty() ? "" : current())};
    for (const release::File& file : manifest_) {
        progress();
        const auto found = at_hand_.find(file.hash.data);
        put_file(found != at_hand_.end() ? installed.open(found->second)
                                         : downloads_.open(to_hex(file.hash.data)),
                 into, file, progress);
    }
    // All of it reaches the disk before anything refers to it.
    for (const auto& entry : fs::recursive_directory_iterator{cat(path_, "/", name)}) {
        progress();
        const Descriptor part{::open(entry.path().c_str(), O_RDONLY | O_CLOEXEC)};
        require_written(::fsync(part.get()) == 0, entry.path().string());
    }
    require_written(::fsync(into.descriptor()) == 0 && ::fsync(folder_.descriptor()) == 0, path_);
}

void Install::switch_to(std::int64_t serial, const release::Progress& progress) const {
    const std::string old = current();
    if (serial == this->serial() && differing_.empty() && !has_extras_) return;
    // Mending makes a second folder of one serial.
    std::string name = cat(release_prefix, serial);
    if (name == old) name += "b";
    const std::string link = path_ + "/current";
    const std::string draft = link + ".new";
    fs::remove_all(cat(path_, "/", name));
    assemble(name, progress);
    ::unlink(draft.c_str());
    require_written(::symlink(name.c_str(), draft.c_str()) == 0, draft);
    require_written(std::rename(draft.c_str(), link.c_str()) == 0, link);
    // The old release may go only when no crash can bring back the link to it.
    if (::fsync(folder_.descriptor()) == 0) tidy(name, old);
}

void Install::tidy(const std::string& kept, const std::string& also_kept) const {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator{path_, ignored}) {
        const std::string name = entry.path().filename();
        if (!name.starts_with(release_prefix) || name == kept || name == also_kept) continue;
        // Not a user's `release-notes`.
        if (std::isdigit(static_cast<unsigned char>(name[release_prefix.size()])) != 0) {
            fs::remove_all(entry.path(), ignored);
        }
    }
    for (const auto& entry : fs::directory_iterator{path_ + "/downloads", ignored}) {
        fs::remove_all(entry.path(), ignored);
    }
}

}  // namespace strake::client
