#include "backups.hpp"

#include <limits>

#include "replacement.hpp"
#include "rotation.hpp"

namespace strake::persistence {
namespace {

constexpr std::int64_t max_backup_seconds = std::int64_t{366} * 24 * 3600;
constexpr std::int64_t default_backups_kept = 7;
constexpr std::int64_t max_backups_kept = 10'000;
constexpr std::size_t max_rows_named = 10;

constexpr TaskOperation<Value(std::string_view)> back_up_world{
    "persistence.backup", {{"path"}, "Write a folder that `strake run --data` opens"}};
constexpr TaskOperation<Value(std::string_view)> verify_path{
    "persistence.verify", {{"path"}, "Check a backup, and change nothing in it"}};
constexpr TaskOperation<Value(std::string_view)> restore_path{
    "persistence.restore",
    {{"path"}, "Check a backup and stop the server; its next start restores it"}};
constexpr TaskOperation<void()> stop_server{"shutdown"};

constexpr Operation<void()> plan_backup{"persistence.plan_backup"};
constexpr Operation<void(Entity)> backup_due{"persistence.backup_due"};
constexpr Operation<void()> start_backup{"persistence.start_backup"};
constexpr TaskOperation<void()> scheduled_backup{"persistence.scheduled_backup"};
constexpr TaskOperation<std::string()> next_backup{"persistence.next_backup"};

/// Scheduled backups that have failed since the last that succeeded.
constexpr Gauge backup_failures{"backup_failures"};
constexpr Operation<void()> count_backup_failure{"persistence.count_backup_failure"};

Progress progress_of(const Task& task) {
    return [task](double done) {
        if (task.cancelled()) refuse("cancelled", "it was cancelled, and has left nothing behind");
        task.progress(done);
    };
}

template <class Body>
auto refusing_disk_errors(Body body) {
    try {
        return body();
    } catch (const fs::filesystem_error& cause) {
        refuse("disk_error", "cannot use ", cause.path1().string(), ": ", cause.code().message());
    }
}

Value describe_backup(const fs::path& path, const Manifest& manifest) {
    return Value::map({{"path", path.string()},
                       {"made", manifest.made},
                       {"world", manifest.world},
                       {"record", manifest.record},
                       {"keys", manifest.keys},
                       {"digest", manifest.digest}});
}

Value back_up(const Task& task, const Store& store, const fs::path& data, std::string_view path) {
    const fs::path target = resolve_backup_path(path, data);
    require_vacant(target);
    const Manifest made = write_backup(store.snapshot(task), data, target, 0, progress_of(task));
    task.host().info("wrote a backup to ", target.string());
    return describe_backup(target, made);
}

Value check_backup(const Task& task, const fs::path& data, std::string_view path) {
    const fs::path backup = resolve_backup_path(path, data);
    const Verified verified = verify_backup(backup, data, progress_of(task));
    if (std::vector<Id> named = verified.damaged_rows; !named.empty()) {
        named.resize(std::min(named.size(), max_rows_named));
        refuse("damaged_record", backup.string(), " is a true copy and can be restored, but its ",
               "world had ", verified.damaged_rows.size(), " damaged rows, among them ",
               to_json(to_value(named)));
    }
    Value result = describe_backup(backup, verified.manifest);
    result.set("entities", verified.entities);
    return result;
}

/// The server stops at once, so that no order is forgotten until some later restart.
Value stop_to_restore(const Task& task, const fs::path& data, std::string_view path) {
    const fs::path backup = resolve_backup_path(path, data);
    const Verified verified = verify_backup(backup, data, progress_of(task));
    order_restore(data, backup);
    task.host().info("stopping; the next start restores ", backup.string());
    task.call(stop_server);
    Value result = describe_backup(backup, verified.manifest);
    result.set("next", "start the server again to finish the restore");
    return result;
}

/// The timer is stored, so a server that restarts often is backed up all the same.
void provide_backup_timer(Module& module, Millis period) {
    const Timer timer{.delay = period, .storage = Storage::durable};
    module.provide(plan_backup, [timer](Job& job) {
        const auto due = job.due(job.world(), backup_due.name);
        if (!due || *due > job.now() + timer.delay) job.schedule(timer, backup_due, job.world());
    });
    module.provide(backup_due, [timer](Job& job, Entity world) {
        if (timer.delay == Millis{0}) return;
        job.schedule(timer, backup_due, world);
        job.post({}, start_backup);
    });
    // A job of its own that takes no lock, and so is never run twice.
    module.provide(start_backup,
                   [](Job& job) { job.host().submit({}, scheduled_backup.name, 0, {}); });
    if (period == Millis{0}) return;
    // Not awaited: a swap must also work while the world is stalled.
    module.on_activate([](Task& task) { task.host().submit({}, plan_backup); });
}

void provide_schedule(Module& module, const Store& store) {
    const auto folder = module.setting<std::string>("backup_folder", "");
    const auto keep = module.setting("backups_kept", default_backups_kept, 1, max_backups_kept);
    const std::string data = module.data_folder();
    const Rotation rotation{data, folder.empty() ? data + "/backups" : module.resolve_path(folder),
                            static_cast<std::size_t>(keep)};
    provide_backup_timer(
        module, std::chrono::seconds{module.setting("backup_seconds", 0, 0, max_backup_seconds)});
    provide_reading(module, next_backup, [&store, rotation](Task& task) {
        return refusing_disk_errors([&] {
            return rotate_backups(rotation, store.snapshot(task), progress_of(task)).string();
        });
    });
    module.declare(backup_failures);
    module.provide(count_backup_failure, [](Job& job) { job.add(backup_failures, 1); });
    module.provide(scheduled_backup, [](Task& task) {
        try {
            const std::string path = task.call(next_backup);
            task.host().set(backup_failures, 0);
            task.host().info("wrote a scheduled backup to ", path);
        } catch (const Refusal& cause) {
            if (task.cancelled()) return;
            task.host().error("a scheduled backup failed: ", cause.what());
            task.host().submit({}, count_backup_failure);
        }
    });
}

}  // namespace

std::function<void(const Task&)> provide_backups(Module& module, Store& store) {
    const fs::path data = module.data_folder();
    provide_reading(module, back_up_world, [&store, data](Task& task, std::string_view path) {
        return refusing_disk_errors([&] { return back_up(task, store, data, path); });
    });
    module.provide(verify_path, [data](Task& task, std::string_view path) {
        return refusing_disk_errors([&] { return check_backup(task, data, path); });
    });
    module.provide(restore_path, [data](Task& task, std::string_view path) {
        return refusing_disk_errors([&] { return stop_to_restore(task, data, path); });
    });
    provide_schedule(module, store);

    store.add(id_boundary_keeper(data));
    const Replacement wanted{
        module.setting<std::string>("restore", ""),
        module.setting("restore_again", 0, 0, std::numeric_limits<std::int32_t>::max()),
        !module.setting("dry_run", false)};
    if (!wanted.backup.empty() && !wanted.takes_orders) {
        module.reject_setting(
            "restore", "a dry run restores nothing; run it with --data on a copy of the backup");
    }
    return [data, wanted](const Task& task) {
        refusing_disk_errors([&] { replace_world(task.host(), data, wanted, progress_of(task)); });
    };
}

}  // namespace strake::persistence
