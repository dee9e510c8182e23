// What follows from a transaction's writes: observers' changes, the journal record, timers, lists.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <strake/arena.hpp>

#include "record_memory.hpp"
#include "undo_log.hpp"

namespace strake::kernel {

/// Used once a commit, under the transaction's locks: `begin`, then `changes` if wanted, then
/// `end`.
class Commit {
public:
    Commit(Core& core, const UndoLog& log, Arena& arena) : core_(core), log_(log), arena_(arena) {}

    /// False if nothing follows from the writes, and the other calls can be skipped.
    bool begin();
    /// Has the entity's lazy values stored with this commit.
    void checkpoint(Record& record);
    /// The net changes that some observer cares about.
    std::span<const strake_change> changes();
    /// Returns the journal record's number, or 0. With `store_lazy`, lazy values alone make one.
    std::uint64_t end(bool store_lazy, View notes);

private:
    /// In values: 64 KiB.
    static constexpr std::size_t record_block = 4096;

    struct Touched {
        Record* record;
        bool created = false;
        bool loaded = false;
        bool durable = false;
        bool lazy = false;
        /// Its first move.
        const Undo* move = nullptr;
    };

    Touched& touch(Record& record);
    void note_write(const Undo& entry);
    void add_place_change(const Touched& touched);
    void add_value_change(const Undo& first);
    std::uint64_t write_record(bool store_lazy, View notes);
    View row_of(const Record& record);
    void update_timers();
    void arm(Record& record, View key, View timer);
    void disarm(Record& record, View key, View timer);

    Core& core_;
    const UndoLog& log_;
    Arena& arena_;
    RecordMemory record_memory_{record_block};
    WorkerVector<Touched> touched_;
    WorkerVector<const Undo*> observed_;
    WorkerVector<const Undo*> timer_writes_;
    WorkerVector<strake_change> changes_;
};

}  // namespace strake::kernel
