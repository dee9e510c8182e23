#include "replacement.hpp"

#include <algorithm>
#include <charconv>

#include "../open_store.hpp"

namespace strake::persistence {
namespace {

constexpr const char* id_boundary_file = "id_boundary";
/// So that the file is seldom written.
constexpr Id id_boundary_margin = Id{1} << 20U;
/// Skipped when the file is lost too.
constexpr Id blind_id_jump = Id{1} << 36U;

/// A line for each restore: the backup's digest, a space, and a digest of its path as given.
constexpr const char* restores_file = "world/RESTORES";

/// Holds the path of the backup that the next start restores.
constexpr const char* order_file = "restore_order";

/// Once a folder of this name exists, the restore is decided, and any start finishes it.
constexpr std::string_view incoming_prefix = "world.incoming-";
constexpr std::string_view replaced_prefix = "replaced-";

/// Empty if it is absent or unreadable.
std::string read_if_readable(const fs::path& path) {
    try {
        return read_file(path, max_copied_size);
    } catch (const Refusal&) {
        return "";
    }
}

/// 0 if it is unknown.
Id read_id_boundary(const fs::path& data) {
    const std::string text = read_if_readable(data / id_boundary_file);
    Id boundary = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), boundary).ptr;
    return std::string_view{end} == "\n" ? boundary : 0;
}

Id first_unused_id(Host host, const fs::path& data, Id of_backup) {
    const Id boundary = read_id_boundary(data);
    if (boundary != 0 || !fs::exists(data / "world")) return std::max(boundary, of_backup);
    host.warn((data / id_boundary_file).string(), " is unreadable, so ", blind_id_jump,
              " ids are skipped");
    return of_backup + blind_id_jump;
}

std::vector<fs::path> names_in(const fs::path& folder) {
    std::vector<fs::path> names;
    for (const auto& entry : fs::directory_iterator{folder})
        names.emplace_back(entry.path().filename());
    return names;
}

/// Each step is a rename, and what is left in `incoming` says which remain.
void move_in(Host host, const fs::path& data, const fs::path& incoming, const fs::path& aside) {
    for (const fs::path& name : names_in(incoming)) {
        if (fs::exists(fs::symlink_status(data / name))) {
            fs::create_directory(aside);
            fs::permissions(aside, fs::perms::owner_all);
            sync_path(data);
            if (is_key_file(name) &&
                read_if_readable(data / name) != read_if_readable(incoming / name)) {
                host.warn("the backup's ", name.string(), " replaces a different one");
            }
            fs::rename(data / name, aside / name);
            sync_path(aside);
        }
        fs::rename(incoming / name, data / name);
        sync_path(data);
    }
    fs::remove(incoming);
    sync_path(data);
    if (fs::exists(aside)) host.info("the replaced world is kept in ", aside.string());
}

void finish_replacing(Host host, const fs::path& data) {
    for (const fs::path& each : names_in(data)) {
        const std::string name = each;
        if (!name.starts_with(incoming_prefix)) continue;
        move_in(host, data, data / name,
                data / cat(replaced_prefix, name.substr(incoming_prefix.size())));
    }
}

fs::path name_incoming(const fs::path& data) {
    const std::string now = utc_stamp();
    std::string stamp = now;
    for (int count = 2; fs::exists(data / cat(replaced_prefix, stamp)); ++count)
        stamp = cat(now, "-", count);
    return data / cat(incoming_prefix, stamp);
}

void stage_backup(Host host, const fs::path& data, const fs::path& backup,
                  const std::string& restores, const Progress& progress) {
    Draft draft{name_incoming(data)};
    NewDatabase copy{draft.path() / "world"};
    Verified verified = verify_backup(backup, draft.path(), progress,
                                      [&](auto key, auto value) { copy.put(key, value); });
    verified.position.next_id = first_unused_id(host, data, verified.position.next_id);
    copy.put(position_key, pack_position(verified.position));
    copy.close();
    for (const auto& file : verified.manifest.files)
        copy_small_file(backup / file.first, draft.path() / file.first);
    write_file(draft.path() / restores_file, restores);
    draft.publish();
    host.info("restoring the backup made at ", verified.manifest.made, " from ", backup.string());
}

void restore_as_ordered(Host host, const fs::path& data, const Progress& progress) {
    const fs::path order = data / order_file;
    if (!fs::exists(order)) return;
    try {
        std::string backup = read_file(order, max_copied_size);
        // An operator may have written it with `echo` or an editor.
        if (backup.ends_with('\n')) backup.pop_back();
        const std::string restores =
            cat(read_if_readable(data / restores_file), Manifest::read(backup).digest, " ",
                Digest::of(backup), "\n");
        stage_backup(host, data, backup, restores, progress);
    } catch (const Refusal& cause) {
        refuse(cause.code(), "cannot restore as persistence.restore ordered: ", cause.what(),
               "; to go on with the present world, delete ", order.string());
    }
    fs::remove(order);
    sync_path(data);
    finish_replacing(host, data);
}

}  // namespace

void order_restore(const fs::path& data, const fs::path& backup) {
    write_file(data / order_file, backup.string());
}

void replace_world(Host host, const fs::path& data, const Replacement& wanted,
                   const Progress& progress) {
    Draft::sweep(data);
    finish_replacing(host, data);
    if (wanted.takes_orders) restore_as_ordered(host, data, progress);
    if (wanted.backup.empty()) return;

    const fs::path backup = resolve_backup_path(wanted.backup, data);
    const std::string content = Manifest::read(backup).digest;
    const std::string place = Digest::of(wanted.backup);
    const std::string restores = read_if_readable(data / restores_file);
    const std::int64_t number = std::ranges::count(restores, '\n') + 1;
    const std::string advice = cat("Remove the setting persistence.restore, or to go back to it ",
                                   "now, add --set persistence.restore_again=", number);
    // It would come due at a later start.
    if (wanted.again > number) {
        refuse("bad_config", "persistence.restore_again is ", wanted.again,
               ", but this would be restore number ", number, " of this world");
    }
    if (wanted.again != number && restores.find(content) != std::string::npos) {
        host.warn(backup.string(), " has been restored already, so the world goes on. ", advice);
        return;
    }
    if (wanted.again != number && restores.find(place) != std::string::npos) {
        refuse("restored_before", "the world was once restored from ", wanted.backup,
               ", which now holds another backup. ", advice);
    }
    stage_backup(host, data, backup, cat(restores, content, " ", place, "\n"), progress);
    finish_replacing(host, data);
}

Scribe id_boundary_keeper(const fs::path& data) {
    return [data, known = Id{0}](const Run& run, Batch& /*batch*/) mutable {
        const auto next_id = static_cast<Id>(run.last["next_id"].as_int());
        if (next_id > known) known = read_id_boundary(data);
        if (next_id <= known) return;
        write_file(data / id_boundary_file, cat(next_id + id_boundary_margin, "\n"));
        known = next_id + id_boundary_margin;
    };
}

}  // namespace strake::persistence
