#include "rotation.hpp"

#include <algorithm>

namespace strake::persistence {
namespace {

/// Its serial, if this schedule made it and nobody has since renamed it, run it or added to it.
std::optional<std::int64_t> own_serial(const fs::directory_entry& entry, const fs::path& data,
                                       const std::string& world) {
    try {
        if (entry.is_symlink() || !entry.is_directory()) return std::nullopt;
        const Manifest manifest = Manifest::read(entry);
        const auto is_listed = [&](const fs::directory_entry& file) {
            const std::string name = file.path().filename();
            return name == "world" || name == manifest_file || manifest.files.contains(name);
        };
        const bool is_own =
            manifest.scheduled_by == data.string() && manifest.world == world &&
            manifest.name == entry.path().filename().string() &&
            std::all_of(fs::directory_iterator{entry}, fs::directory_iterator{}, is_listed);
        return is_own ? std::optional{manifest.serial} : std::nullopt;
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

/// It loses its name first, so that a kill leaves no half of a backup under that.
void remove_backup(const fs::path& backup) {
    const Draft bin{backup};
    fs::rename(backup, bin.path() / "removed");
}

}  // namespace

fs::path rotate_backups(const Rotation& rotation, const Snapshot& snapshot,
                        const Progress& progress) {
    const fs::path data = fs::weakly_canonical(rotation.data);
    // A lock that the system keeps, since the one before may be running in an earlier version.
    const Descriptor turn = try_lock_folder(data / "world");
    if (!turn) refuse("busy", "the one before is still being written");
    const fs::path folder =
        resolve_backup_path((rotation.folder / "backup").string(), data).parent_path();
    Draft::sweep(folder);

    const std::string world = snapshot.world_id();
    std::multimap<std::int64_t, fs::path> own;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator{folder, absent}) {
        if (const auto serial = own_serial(entry, data, world)) own.emplace(*serial, entry.path());
    }
    std::int64_t serial = own.empty() ? 0 : own.rbegin()->first;
    fs::path target;
    while (target.empty() || fs::exists(fs::symlink_status(target)))
        target = folder / cat(utc_stamp(), "-", ++serial);
    write_backup(snapshot, data, target, serial, progress);

    for (; own.size() >= rotation.keep; own.erase(own.begin())) {
        const fs::directory_entry oldest{own.begin()->second};
        // Someone may have taken it over meanwhile.
        if (own_serial(oldest, data, world)) remove_backup(oldest);
    }
    return target;
}

}  // namespace strake::persistence
