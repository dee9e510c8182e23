#include <cerrno>

#include <fcntl.h>
#include <sodium.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <strake/internal/file_names.hpp>
#include <strake/internal/release_folder.hpp>

namespace strake::release {
namespace {
constexpr std::size_t hash_block_size = 65536;
constexpr int folder_flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;
}  // namespace

Folder::Folder(const std::string& path) : root_(::open(path.c_str(), folder_flags)) {
    if (!root_) {
        const std::string cause = error_text(errno);
        refuse("unreadable", "cannot open the folder ", path, ": ", cause, hint_on_absent(path));
    }
}

Folder Folder::make(const std::string& path) {
    require_written(::mkdir(path.c_str(), 0755) == 0 || errno == EEXIST, path);
    return Folder{path};
}

Descriptor Folder::lock() const {
    Descriptor held{::openat(root_.get(), ".", folder_flags)};
    if (!held || ::flock(held.get(), LOCK_EX | LOCK_NB) != 0) {
        refuse("busy", "another update of the folder is under way; try again when it has ended");
    }
    return held;
}

Descriptor Folder::open(std::string_view path) const {
    const Descriptor parent = open_parent(path, false);
    if (!parent) return {};
    // Non-blocking, so that a named pipe is not waited for.
    Descriptor file{::openat(parent.get(), file_name(path).c_str(),
                             O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)};
    struct stat status{};
    if (!file || ::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
    return file;
}

Descriptor Folder::make_parent(std::string_view path) const {
    Descriptor parent = open_parent(path, true);
    if (!parent) {
        refuse("unwritable", "cannot make the folder of '", path,
               "': a file or a link is in the way, or permission is lacking");
    }
    return parent;
}

Descriptor Folder::open_parent(std::string_view path, bool make) const {
    if (!is_valid_path(path)) {
        refuse("bad_path", "'", printable(path.substr(0, max_path_size)),
               "' is not a relative path of names that start with no dot");
    }
    // Name by name, since O_NOFOLLOW guards only the last one.
    Descriptor folder{::openat(root_.get(), ".", folder_flags)};
    while (folder && path.find('/') != std::string_view::npos) {
        const std::string name{path.substr(0, path.find('/'))};
        path.remove_prefix(name.size() + 1);
        if (make) ::mkdirat(folder.get(), name.c_str(), 0755);
        folder = Descriptor{::openat(folder.get(), name.c_str(), folder_flags | O_NOFOLLOW)};
    }
    return folder;
}

std::string file_name(std::string_view path) {
    return std::string{path.substr(path.rfind('/') + 1)};
}

void require_written(bool done, std::string_view what) {
    if (done) return;
    const std::string cause = error_text(errno);
    refuse("unwritable", "cannot write ", what, ": ", cause);
}

std::int64_t size_of(const Descriptor& file) {
    struct stat status{};
    return ::fstat(file.get(), &status) == 0 ? status.st_size : -1;
}

std::string read_at(const Descriptor& file, std::int64_t offset, std::size_t size) {
    std::string bytes(size, '\0');
    std::size_t done = 0;
    while (done < size) {
        const ssize_t got =
            ::pread(file.get(), &bytes[done], size - done, offset + static_cast<off_t>(done));
        if (got == 0) break;
        if (got > 0) done += static_cast<std::size_t>(got);
        if (got < 0 && errno != EINTR) refuse("unreadable", "a read failed: ", error_text(errno));
    }
    bytes.resize(done);
    return bytes;
}

void write_at(const Descriptor& file, std::int64_t offset, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::pwrite(file.get(), bytes.data(), bytes.size(), offset);
        if (written < 0 && errno == EINTR) continue;
        require_written(written > 0, "a file of the release");
        bytes.remove_prefix(static_cast<std::size_t>(written));
        offset += written;
    }
}

Bytes hash_of(const Descriptor& file, const Progress& progress, const Descriptor& copy) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    for (std::int64_t offset = 0;; offset += std::int64_t{hash_block_size}) {
        progress();
        const std::string block = read_at(file, offset, hash_block_size);
        if (copy) write_at(copy, offset, block);
        crypto_hash_sha256_update(&state, reinterpret_cast<const unsigned char*>(block.data()),
                                  block.size());
        if (block.size() < hash_block_size) break;
    }
    Bytes hash{std::string(hash_size, '\0')};
    crypto_hash_sha256_final(&state, reinterpret_cast<unsigned char*>(hash.data.data()));
    return hash;
}

bool matches(const Descriptor& file, const File& wanted, const Progress& progress) {
    return size_of(file) == wanted.size && hash_of(file, progress) == wanted.hash;
}

}  // namespace strake::release
