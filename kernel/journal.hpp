// Committed changes to stored state, kept in order until the storage module has them on disk.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <unordered_set>
#include <vector>

#include "channel.hpp"
#include "clock.hpp"
#include "record_memory.hpp"
#include "registry.hpp"

namespace strake::kernel {

/// Where jobs' random streams come from. Each record has it, so that a restored world goes on with
/// the same streams.
struct Chance {
    std::atomic<std::uint64_t> seed;
    /// How many jobs have come from outside the world.
    std::atomic<std::uint64_t> jobs{0};
};

/// Thread-safe. It stays off, and takes nothing, until a storage module resumes it.
class Journal {
public:
    Journal(const Clock& clock, const Registry& registry, const Chance& chance,
            std::size_t high_water, Pressure pressure);

    void resume(std::uint64_t last_record);
    /// Turns it off again, when the storage module has failed to start and so nobody will read it.
    void abandon();
    bool is_on() const { return on_.load(std::memory_order_relaxed); }

    /// Whether the storage module says that the disk refuses writes.
    bool is_failing() const { return failing_; }
    void set_failing(bool failing) { failing_ = failing; }

    /// Returns the record's number. Never blocks. It copies its arguments, but for the names in the
    /// rows, which must last as symbols do. A row's last field is its `values`.
    std::uint64_t append(RecordMemory& memory, View rows, View erased, View notes,
                         View resources = View::map(nullptr, 0));
    std::uint64_t append_resources(View resources);
    /// A record of nothing but the clock and the id boundary.
    std::uint64_t append_mark();

    /// An id can reach a client before its entity reaches the disk, so every record reserves a
    /// block ahead. Refuses with `stalled` if no block on disk covers this id.
    void admit_id(Id id);

    std::size_t read(std::uint64_t after, std::span<strake_value> out);
    void acknowledge(std::uint64_t number);
    int descriptor() const { return signal_.descriptor(); }

    /// Calls `then` once the record is on disk: now, or on the acknowledging thread.
    void after(std::uint64_t number, std::function<void()> then);
    /// Waits for all that has been appended. False if it is not on disk by the deadline.
    bool flush(std::chrono::milliseconds deadline);
    /// Records that are not yet on disk.
    std::size_t lag() const;

    /// The entities whose lazy values are ahead of their rows.
    void set_dirty(Id id, bool dirty);
    std::vector<Id> dirty() const;

private:
    struct Entry {
        /// The record's keys and values, and then all that they point to.
        std::shared_ptr<strake_value> fields;
        std::size_t bytes = 0;
        Id id_boundary = 0;
    };
    static constexpr Id id_block = Id{1} << 20U;

    const Clock& clock_;
    const Registry& registry_;
    const Chance& chance_;
    const std::size_t high_water_;
    const Pressure pressure_;
    const Signal signal_;
    std::atomic<bool> on_{false};
    std::atomic<bool> failing_{false};
    std::atomic<Id> ids_reserved_{0};
    std::atomic<Id> ids_on_disk_{0};

    mutable std::mutex mutex_;
    std::condition_variable advanced_;
    /// The first entry's number is one more than this.
    std::uint64_t acknowledged_ = 0;
    std::deque<Entry> entries_;
    std::size_t bytes_ = 0;
    bool signalled_ = false;
    std::multimap<std::uint64_t, std::function<void()>> waiting_;
    std::unordered_set<Id> dirty_;
};

}  // namespace strake::kernel
