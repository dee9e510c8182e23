// What the rest of the module may do with the database while the writer has it: read a snapshot
// from a task, and add keys of its own to the writer's batches.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <strake/module.hpp>

#include "database.hpp"

namespace leveldb {
class Snapshot;
}

namespace strake::persistence {

/// The database as it was after one record, whatever is written meanwhile. For one thread. It holds
/// the database up for one short read at most: once that is closed, by a swap or after a failed
/// write, every read refuses with `interrupted`. See `provide_reading`.
class Snapshot {
public:
    /// Gets the whole key and its value, and says whether to go on. It may block, and read too.
    using Visit = std::function<bool(std::string_view key, std::string_view value)>;

    explicit Snapshot(std::shared_ptr<OpenStore> open);
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;
    ~Snapshot();

    Position position() const;
    std::string world_id() const;
    std::optional<std::string> get(std::string_view key) const;
    /// In key order, from the first key that is not below `from`.
    void scan(std::string_view prefix, const Visit& visit, std::string_view from = {}) const;
    /// Roughly what share of the bytes on disk precedes `key`, for progress reports.
    double share_before(std::string_view key) const;

private:
    std::unique_lock<std::mutex> hold() const;

    std::shared_ptr<OpenStore> open_;
    const leveldb::Snapshot* snapshot_ = nullptr;
};

/// Lives as long as this version of the module.
class Store {
public:
    /// Only while the module is being declared.
    void add(Scribe scribe) { scribes_.push_back(std::move(scribe)); }

    /// To be told of each database that is opened for writing.
    void attach(Database& database);

    /// Flushes the journal first, so it shows all that has been committed. Refuses with `stalled`,
    /// `cancelled` or `interrupted`.
    Snapshot snapshot(const Task& task) const;
    /// Shows what is on disk now.
    Snapshot snapshot() const;

private:
    std::vector<Scribe> scribes_;
    mutable std::mutex mutex_;
    std::shared_ptr<OpenStore> open_;
};

/// Runs `attempt` until it is not `interrupted`. After five seconds of waiting in all, it refuses
/// with `busy`.
void outlast_interruptions(const Task& task, const std::function<void()>& attempt);

/// Provides a task that reads snapshots. If it is interrupted, `body(Task&, params...)` starts
/// again in whichever version of the module has the database, so it must take its snapshot itself,
/// and change nothing until it has done reading.
template <class R, class... Params, class Body>
void provide_reading(Module& module, const TaskOperation<R(Params...)>& operation, Body body) {
    const auto& name = module.keep<std::string>(cat(operation.name.view(), "_once"));
    TaskOperation<R(Params...)> once{Name{name}, {operation.about.params, "", Callers::modules}};
    module.provide(once, std::move(body));
    module.provide(operation, [once](Task& task, const Params&... args) -> R {
        if constexpr (std::is_void_v<R>) {
            outlast_interruptions(task, [&] { task.call(once, args...); });
        } else {
            R result{};
            outlast_interruptions(task, [&] { result = task.call(once, args...); });
            return result;
        }
    });
}

}  // namespace strake::persistence
