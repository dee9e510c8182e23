#include "draft.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <ctime>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <strake/text.hpp>

namespace strake::persistence {
namespace {

constexpr std::string_view draft_prefix = ".strake-draft-";

[[noreturn]] void throw_errno(const char* what, const fs::path& path) {
    const std::error_code cause{errno, std::generic_category()};
    throw fs::filesystem_error(what, path, cause);
}

}  // namespace

void sync_path(const fs::path& path) {
    const Descriptor opened{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    if (!opened || ::fsync(opened.get()) != 0) throw_errno("cannot sync", path);
}

Descriptor try_lock_folder(const fs::path& folder) {
    Descriptor opened{::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (!opened || ::flock(opened.get(), LOCK_EX | LOCK_NB) != 0) return {};
    return opened;
}

std::string utc_stamp() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    ::gmtime_r(&now, &parts);
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y%m%dT%H%M%SZ", &parts)};
}

Draft::Draft(fs::path target) : target_(std::move(target)) {
    const fs::path parent = target_.parent_path();
    for (fs::path each = parent; !fs::exists(fs::symlink_status(each)); each = each.parent_path())
        made_parents_.push_back(each);
    try {
        fs::create_directories(parent);
        std::string name = parent / cat(draft_prefix, "XXXXXX");
        if (::mkdtemp(name.data()) == nullptr) throw_errno("cannot make a folder in", parent);
        path_ = name;
    } catch (...) {
        discard();
        throw;
    }
    lock_ = try_lock_folder(path_);
}

void Draft::discard() const {
    std::error_code ignored;
    if (!path_.empty()) fs::remove_all(path_, ignored);
    for (const fs::path& parent : made_parents_) ::rmdir(parent.c_str());
}

void Draft::publish() {
    for (const auto& entry : fs::recursive_directory_iterator{path_}) sync_path(entry);
    sync_path(path_);
    for (const fs::path& parent : made_parents_) sync_path(parent.parent_path());
    fs::rename(path_, target_);
    try {
        sync_path(target_.parent_path());
    } catch (...) {
        fs::rename(target_, path_);
        throw;
    }
    path_.clear();
    made_parents_.clear();
}

void Draft::sweep(const fs::path& folder) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator{folder, ignored}) {
        if (!entry.path().filename().string().starts_with(draft_prefix)) continue;
        // An empty one may be about to be locked.
        if (fs::is_empty(entry, ignored)) continue;
        if (const Descriptor lock = try_lock_folder(entry)) fs::remove_all(entry, ignored);
    }
}

}  // namespace strake::persistence
