#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <system_error>

#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <strake/failure.hpp>
#include <strake/files.hpp>
#include <strake/internal/file_names.hpp>
#include <strake/internal/socket_path.hpp>

namespace strake {
namespace {

[[noreturn]] void refuse_read(const std::string& path, std::string_view why) {
    refuse("unreadable", "cannot read ", path, ": ", why);
}

bool write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) ::close(number_);
}

Signal::Signal() : event_(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
    if (!event_) throw std::system_error(errno, std::generic_category(), "eventfd");
}

void Signal::raise() const {
    ::eventfd_write(event_.get(), 1);
}

void Signal::clear() const {
    eventfd_t count = 0;
    ::eventfd_read(event_.get(), &count);
}

std::string read_file(const std::string& path, std::size_t max_size) {
    if (path.find('\0') != std::string::npos) refuse_read(printable(path), "it is not a path");
    // Non-blocking, so that a named pipe is refused instead of waited for.
    const Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    if (!file && errno == ENOENT) refuse_read(path, error_text(ENOENT) + hint_on_absent(path));
    struct stat status{};
    if (!file || ::fstat(file.get(), &status) != 0) refuse_read(path, error_text(errno));
    if (S_ISDIR(status.st_mode)) refuse_read(path, "it is a folder");
    if (!S_ISREG(status.st_mode)) refuse_read(path, "it is not a regular file");
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size > max_size) {
        refuse_read(path, cat("it has ", size, " bytes, and the limit is ", max_size));
    }
    std::string bytes(size, '\0');
    std::size_t done = 0;
    while (done < size) {
        const ssize_t got = ::read(file.get(), &bytes[done], size - done);
        if (got == 0) break;
        if (got < 0 && errno != EINTR) refuse_read(path, error_text(errno));
        if (got > 0) done += static_cast<std::size_t>(got);
    }
    bytes.resize(done);
    return bytes;
}

void write_file(const std::string& path, std::string_view bytes, unsigned mode) {
    const std::string draft = cat(path, ".", ::gettid(), ".tmp");
    const Descriptor file{::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode)};
    if (!file || !write_all(file.get(), bytes) || ::fsync(file.get()) != 0 ||
        std::rename(draft.c_str(), path.c_str()) != 0) {
        const int cause = errno;
        ::unlink(draft.c_str());
        refuse("unwritable", "cannot write ", path, ": ", error_text(cause));
    }
    const std::string folder = path.substr(0, path.rfind('/') + 1) + ".";
    const Descriptor parent{::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (!parent || ::fsync(parent.get()) != 0) {
        refuse("unwritable", "cannot sync the folder of ", path, ": ", error_text(errno));
    }
}

SocketPath::SocketPath(const std::string& folder, std::string_view name)
    : folder_(::open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)),
      path_(cat(folder, "/", name)) {
    if (!folder_) refuse_read(folder, error_text(errno));
    if (path_.size() >= sizeof(sockaddr_un::sun_path)) {
        path_ = cat("/proc/self/fd/", folder_.get(), "/", name);
    }
}

}  // namespace strake
