#include "data_folder.hpp"

#include <chrono>
#include <filesystem>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>

#include <strake/failure.hpp>

namespace strake::kernel {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// A server that has just been stopped or killed may take a moment to let go.
bool lock_soon(int file) {
    const auto deadline = std::chrono::steady_clock::now() + 2s;
    while (::flock(file, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) throw std::system_error(errno, std::generic_category());
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(20ms);
    }
    return true;
}

}  // namespace

DataFolder::DataFolder(const std::string& path) : images_(path + "/images") {
    const std::string lock_path = path + "/strake.lock";
    try {
        fs::create_directories(path);
        // A folder with other people's files in it, such as /tmp, is not ours to close.
        if (fs::is_empty(path)) fs::permissions(path, fs::perms::owner_all);
        lock_ = Descriptor{::open(lock_path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)};
        if (!lock_) throw std::system_error(errno, std::generic_category());
        if (!lock_soon(lock_.get())) {
            refuse("data_in_use", "the data folder ", path,
                   " is in use by another server; stop that one, or choose another with --data");
        }
        if (fs::create_directory(images_)) fs::permissions(images_, fs::perms::owner_all);
        for (const auto& entry : fs::directory_iterator{images_}) {
            const fs::path extension = entry.path().extension();
            if (extension == ".so" || extension == ".trial") fs::remove(entry);
        }
    } catch (const std::system_error& error) {
        refuse("bad_data_folder", "cannot use ", path,
               " as the data folder: ", error.code().message());
    }
}

}  // namespace strake::kernel
