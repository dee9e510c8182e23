// Where entities live, and how they are found by id.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include <absl/container/inlined_vector.h>

#include <strake/value.hpp>

#include "lock.hpp"
#include "symbols.hpp"

namespace strake::kernel {

struct IndexSet;

struct OwnValue {
    const Symbol* property;
    Value value;
};

/// An entity. Records are reused but never freed, so a thread may read the atomic members of any
/// record that it has ever seen, lock the `owner`, and only then check that it has the right one.
///
/// The other members are guarded by the owner's lock. The sibling links belong to the holder's
/// lock. `holder`, `slot`, `root` and `stored` change only under both, so either allows a read.
struct Record {
    std::atomic<Id> id{0};
    /// Whose lock covers it; perhaps its own.
    std::atomic<Record*> owner{this};
    std::atomic<Record*> next_in_bucket{nullptr};
    Lock lock;

    const Symbol* type = nullptr;
    Symbol* proto = nullptr;
    const Symbol* slot = nullptr;
    /// Most entities have at most one value of their own.
    absl::InlinedVector<OwnValue, 1> values;

    Record* holder = nullptr;
    /// Children form a ring, so the first one's `previous` is the last.
    Record* first_child = nullptr;
    Record* next = nullptr;
    Record* previous = nullptr;

    /// Valid only while `index_epoch` is that of the current bindings.
    IndexSet* indexes = nullptr;
    std::uint32_t index_epoch = 0;
    /// One more than its place among the entities that the commit under way has touched, or 0.
    std::uint32_t touch = 0;

    bool owns_lock = false;
    bool root = false;
    bool stored = false;
    /// Whether the journal has a row for it, and whether lazy values have changed since.
    bool on_disk = false;
    bool lazy_dirty = false;
    bool destroying = false;
    /// Gone from the world. With `unloaded`, its row stays.
    bool destroyed = false;
    bool unloaded = false;

    Id get_id() const { return id.load(std::memory_order_relaxed); }

    /// Nil if it has none.
    View own(const Symbol& property) const {
        for (const OwnValue& entry : values) {
            if (entry.property == &property) return entry.value;
        }
        return {};
    }
    OwnValue* entry(const Symbol& property) {
        for (OwnValue& each : values) {
            if (each.property == &property) return &each;
        }
        return nullptr;
    }
    /// These return what was there. Nil removes, and so does removing a map's last element unless
    /// `keep_empty`.
    Value exchange(const Symbol& property, Value value);
    Value exchange_element(const Symbol& property, View key, Value value, bool keep_empty);

    /// Starts to fetch its values into the cache, two levels deep. Found one by one, each would
    /// cost a miss, and a timer's subject has seldom been touched since the timer was set.
    void prefetch_values() const;

    /// Joins `holder`'s children in front of `before`, or last if that is null.
    void link(Record* before);
    /// Leaves them, and returns the `before` that would put it back.
    Record* unlink();
    /// Null after the last.
    Record* next_sibling() const { return next == holder->first_child ? nullptr : next; }
};

/// Thread-safe.
class Registry {
public:
    /// Lower ids are the kernel's own. The ten bits above `max_id` are kept for a node number.
    static constexpr Id first_id = 100;
    static constexpr Id max_id = (Id{1} << 43U) - 1;

    Registry();
    Registry(const Registry&) = delete;
    Registry& operator=(const Registry&) = delete;
    ~Registry();

    /// Takes no lock when the entity exists. See Record for what the caller must still check.
    Record* find(Id id) const {
        const Buckets& buckets = *buckets_.load(std::memory_order_acquire);
        Record* record = buckets[id & (buckets.size() - 1)].load(std::memory_order_acquire);
        for (int step = 0; record != nullptr && step < max_unlocked_steps; ++step) {
            if (record->get_id() == id) return record;
            record = record->next_in_bucket.load(std::memory_order_acquire);
        }
        return find_locked(id);
    }

    Id take_id() { return next_id_++; }
    Id next_id() const { return next_id_; }
    /// Hands out again the ids of a run that was undone. Only while no other job runs.
    void rewind_ids(Id next) { next_id_ = next; }
    /// No id below `floor` will be handed out.
    void skip_ids(Id floor);

    /// A blank record whose lock was idle a moment ago.
    Record& allocate(bool owns_lock);
    /// Makes it findable. False if the id is in use.
    bool insert(Record& record, Id id);
    /// Makes it unfindable and ready for reuse. It need not have been inserted.
    void recycle(Record& record);

    /// The lists of committed entities by type.
    void enlist(const Record& record);
    void delist(const Record& record);
    std::vector<Id> list(const Symbol& type, Id after, std::size_t limit) const;
    std::size_t size() const { return size_; }

private:
    using Buckets = std::vector<std::atomic<Record*>>;
    /// A walk without the mutex can stray into another chain when a record is reused.
    static constexpr int max_unlocked_steps = 16;
    struct Lists;
    /// Different workers write the locks of neighbours, so these share no cache line.
    struct alignas(64) LoneRecord : Record {};

    /// Grows in blocks large enough that the allocator's own share does not count.
    template <class T>
    class Blocks {
    public:
        T& add() {
            if (count_ % per_block == 0) blocks_.push_back(std::make_unique<Block>());
            return (*blocks_.back())[count_++ % per_block];
        }

    private:
        static constexpr std::size_t per_block = 256;
        using Block = std::array<T, per_block>;
        std::vector<std::unique_ptr<Block>> blocks_;
        std::size_t count_ = 0;
    };

    Record* find_locked(Id id) const;
    std::atomic<Record*>& link_to(Id id) const;
    void grow();

    std::atomic<Buckets*> buckets_;
    alignas(64) mutable std::mutex mutex_;
    /// Outgrown tables stay, since a reader may be in one; together they are under the newest's
    /// size.
    std::deque<Buckets> tables_;
    std::size_t inserted_ = 0;
    Blocks<Record> records_;
    Blocks<LoneRecord> lock_owners_;
    std::deque<Record*> free_;
    std::atomic<Id> next_id_{first_id};
    std::atomic<std::size_t> size_{0};
    std::unique_ptr<Lists> lists_;
};

}  // namespace strake::kernel
