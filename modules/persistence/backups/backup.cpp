#include "backup.hpp"

#include <algorithm>
#include <set>

#include "../damage.hpp"
#include "../open_store.hpp"

namespace strake::persistence {
namespace {

constexpr std::int64_t keys_per_report = 256;
constexpr const char* copied_format_file = "world/FORMAT";

/// Finds the rows that a start could not make sense of.
class RowCheck {
public:
    void add(std::string_view key, std::string_view bytes) {
        const Id id = id_in_key(key);
        ids_.push_back(id);
        try {
            const View row = check_shape(id, bytes, arena_);
            const Id holder = decode<std::optional<Id>>(row["holder"]).value_or(0);
            if (!stands_alone(row) && holder > STRAKE_WORLD_ID) holders_.emplace_back(id, holder);
        } catch (const Refusal&) {
            unsound_.push_back(id);
        }
        arena_.reset();
    }

    void report(Verified& verified) const {
        std::set<Id> all{unsound_.begin(), unsound_.end()};
        for (const auto& [id, holder] : holders_) {
            if (!std::ranges::binary_search(ids_, holder)) all.insert(id);
        }
        all.insert(std::ranges::lower_bound(ids_, verified.position.next_id), ids_.end());
        verified.entities = std::ssize(ids_);
        verified.damaged_rows.assign(all.begin(), all.end());
    }

private:
    Arena arena_;
    /// In order.
    std::vector<Id> ids_;
    std::vector<Id> unsound_;
    std::vector<std::pair<Id, Id>> holders_;
};

/// How the backup's copied files differ from its manifest; empty if they do not.
std::string compare_files(const fs::path& backup, const Manifest& manifest) {
    for (const auto& [name, digest] : manifest.files) {
        if (name != copied_format_file && !is_key_file(name))
            return cat("its BACKUP file lists '", printable(name), "'");
        try {
            if (Digest::of(read_file(backup / name, max_copied_size)) != digest)
                return cat(name, " has changed");
        } catch (const Refusal& cause) {
            return cause.what();
        }
    }
    return "";
}

/// Likewise for its database.
std::string compare_keys(const fs::path& backup, const Manifest& manifest, const fs::path& scratch,
                         const Progress& progress, const VisitKey& visit) {
    Digest digest;
    std::int64_t keys = 0;
    const auto status = read_untouched(backup / "world", scratch, [&](auto key, auto value) {
        if (keys++ % keys_per_report == 0)
            progress(static_cast<double>(keys) / static_cast<double>(manifest.keys + 1));
        digest.add(key);
        digest.add(value);
        if (visit) visit(key, value);
    });
    if (!status.ok()) return cat("its database cannot be read: ", status.ToString());
    if (keys != manifest.keys) return cat("it has ", keys, " keys instead of ", manifest.keys);
    return digest.hex() == manifest.digest ? "" : "its keys do not match their digest";
}

void copy_keys(const Snapshot& snapshot, const fs::path& folder, Manifest& manifest,
               const Progress& progress) {
    NewDatabase copy{folder};
    Digest digest;
    snapshot.scan("", [&](std::string_view key, std::string_view value) {
        if (manifest.keys++ % keys_per_report == 0) progress(snapshot.share_before(key));
        digest.add(key);
        digest.add(value);
        copy.put(key, value);
        return true;
    });
    copy.close();
    manifest.digest = digest.hex();
}

}  // namespace

fs::path resolve_backup_path(std::string_view given, const fs::path& data) {
    if (given.empty() || given.find('\0') != std::string_view::npos)
        refuse("bad_path", "name a folder for the backup");
    // Twice, since a `..` after an absent folder may lead back to a link.
    fs::path path = fs::weakly_canonical(fs::weakly_canonical(fs::absolute(given)));
    if (!path.has_filename()) path = path.parent_path();
    const std::string top = *path.lexically_relative(fs::weakly_canonical(data)).begin();
    const fs::path in_world = path.lexically_relative(fs::weakly_canonical(data / "world"));
    if (*in_world.begin() != ".." || top == "." || top == "images" || top.starts_with("world.")) {
        refuse("bad_path", path.string(), " is among the files of the live world; choose a folder ",
               "such as ", (data / "backups/NAME").string());
    }
    return path;
}

void require_vacant(const fs::path& target) {
    const fs::file_status status = fs::symlink_status(target);
    if (!fs::exists(status) || (fs::is_directory(status) && fs::is_empty(target))) return;
    refuse("exists", target.string(),
           " exists, and a backup overwrites nothing; name a new folder");
}

Manifest write_backup(const Snapshot& snapshot, const fs::path& data, const fs::path& target,
                      std::int64_t serial, const Progress& progress) {
    Manifest manifest;
    manifest.format = format_version;
    manifest.name = target.filename();
    manifest.made = utc_stamp();
    manifest.world = snapshot.world_id();
    manifest.record = static_cast<std::int64_t>(snapshot.position().record);
    manifest.serial = serial;
    if (serial != 0) manifest.scheduled_by = fs::weakly_canonical(data);

    Draft draft{target};
    copy_keys(snapshot, draft.path() / "world", manifest, [&](double done) { progress(done / 2); });
    const auto copy = [&](const std::string& name) {
        manifest.files[name] = copy_small_file(data / name, draft.path() / name);
    };
    copy(copied_format_file);
    for (const auto& entry : fs::directory_iterator{data}) {
        const fs::path name = entry.path().filename();
        if (is_key_file(name) && entry.is_regular_file()) copy(name);
    }
    manifest.write(draft.path());
    const std::string difference = compare_keys(draft.path(), manifest, draft.path(),
                                                [&](double done) { progress((1 + done) / 2); }, {});
    if (!difference.empty()) refuse("unwritable", "the copy does not read back: ", difference);
    progress(1);
    require_vacant(target);
    draft.publish();
    return manifest;
}

Verified verify_backup(const fs::path& backup, const fs::path& scratch, const Progress& progress,
                       const VisitKey& visit) {
    Verified verified;
    verified.manifest = Manifest::read(backup);
    RowCheck rows;
    std::optional<std::string> position;
    std::string difference = compare_files(backup, verified.manifest);
    if (difference.empty()) {
        difference =
            compare_keys(backup, verified.manifest, scratch, progress, [&](auto key, auto value) {
                if (key == position_key) position = value;
                if (key.starts_with(row_prefix)) rows.add(key, value);
                if (visit) visit(key, value);
            });
    }
    if (!difference.empty() && has_been_run(backup)) {
        refuse("backup_was_run", backup.string(), " has been run as a world since it was made at ",
               verified.manifest.made, ", so it is a backup no longer (", difference,
               "). `strake run --data` still opens it, and can make a new backup of it");
    }
    if (!difference.empty()) refuse_backup(backup, difference);
    verified.position = unpack_position(position, backup.string());
    rows.report(verified);
    return verified;
}

}  // namespace strake::persistence
