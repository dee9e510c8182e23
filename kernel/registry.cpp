#include "registry.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

#include <absl/container/btree_set.h>

namespace strake::kernel {
namespace {
constexpr std::size_t first_table_size = 1024;
constexpr std::size_t most_prefetched_items = 8;

std::span<const strake_value> first_items(const strake_value& value) {
    if (value.kind < STRAKE_LIST) return {};
    const std::size_t count = std::size_t{value.size} * (value.kind == STRAKE_MAP ? 2 : 1);
    return {value.as.items, std::min(count, most_prefetched_items)};
}

void prefetch_contents(const strake_value& value) {
    if (value.kind < STRAKE_TEXT) return;
    __builtin_prefetch(value.as.bytes);
    if (const auto items = first_items(value); !items.empty()) {
        __builtin_prefetch(&items[items.size() / 2]);
        __builtin_prefetch(&items.back().as);
    }
}

}  // namespace

Value Record::exchange(const Symbol& property, Value value) {
    OwnValue* own = entry(property);
    if (own == nullptr) {
        if (!value.is_nil()) values.push_back({&property, std::move(value)});
        return {};
    }
    own->value.swap(value);
    if (own->value.is_nil()) values.erase(values.begin() + (own - values.data()));
    return value;
}

Value Record::exchange_element(const Symbol& property, View key, Value value, bool keep_empty) {
    if (entry(property) == nullptr) exchange(property, Value::map());
    Value& map = entry(property)->value;
    Value old = value.is_nil() ? map.erase(key) : map.set(key, std::move(value));
    if (map.size() == 0 && !keep_empty) exchange(property, {});
    return old;
}

void Record::prefetch_values() const {
    for (const OwnValue& own : values) prefetch_contents(own.value.raw());
    for (const OwnValue& own : values) {
        for (const strake_value& item : first_items(own.value.raw())) prefetch_contents(item);
    }
}

void Record::link(Record* before) {
    if (holder == nullptr) return;
    Record*& first = holder->first_child;
    if (first == nullptr) {
        first = next = previous = this;
        return;
    }
    next = before != nullptr ? before : first;
    previous = next->previous;
    previous->next = this;
    next->previous = this;
    if (before == first) first = this;
}

Record* Record::unlink() {
    if (holder == nullptr) return nullptr;
    Record* before = next_sibling();
    if (holder->first_child == this) holder->first_child = before;
    previous->next = next;
    next->previous = previous;
    return before;
}

struct Registry::Lists {
    std::mutex mutex;
    std::unordered_map<const Symbol*, absl::btree_set<Id>> by_type;
};

Registry::Registry() : lists_(std::make_unique<Lists>()) {
    buckets_ = &tables_.emplace_back(first_table_size);
}

Registry::~Registry() = default;

std::atomic<Record*>& Registry::link_to(Id id) const {
    Buckets& buckets = *buckets_;
    std::atomic<Record*>* link = &buckets[id & (buckets.size() - 1)];
    while (*link != nullptr && link->load()->id != id) link = &link->load()->next_in_bucket;
    return *link;
}

Record* Registry::find_locked(Id id) const {
    const std::lock_guard lock{mutex_};
    return link_to(id);
}

void Registry::skip_ids(Id floor) {
    Id next = next_id_;
    while (next < floor && !next_id_.compare_exchange_weak(next, floor)) {
    }
}

Record& Registry::allocate(bool owns_lock) {
    const std::lock_guard lock{mutex_};
    if (!free_.empty()) {
        Record* record = free_.front();
        free_.pop_front();
        if (record->lock.is_idle()) return *record;
        free_.push_back(record);
    }
    return owns_lock ? lock_owners_.add() : records_.add();
}

void Registry::grow() {
    const Buckets& old = *buckets_;
    Buckets& fresh = tables_.emplace_back(old.size() * 2);
    for (const auto& bucket : old) {
        for (Record* record = bucket; record != nullptr;) {
            auto& head = fresh[record->id & (fresh.size() - 1)];
            record = record->next_in_bucket.exchange(head.exchange(record));
        }
    }
    buckets_ = &fresh;
}

bool Registry::insert(Record& record, Id id) {
    const std::lock_guard lock{mutex_};
    if (inserted_ == buckets_.load()->size()) grow();
    auto& link = link_to(id);
    if (link != nullptr) return false;
    record.next_in_bucket = nullptr;
    record.id = id;
    link = &record;
    ++inserted_;
    return true;
}

void Registry::recycle(Record& record) {
    record.values.clear();
    record.values.shrink_to_fit();
    record.holder = record.first_child = nullptr;
    record.index_epoch = record.touch = 0;
    record.owns_lock = record.root = record.stored = record.on_disk = record.lazy_dirty = false;
    record.destroying = record.destroyed = record.unloaded = false;
    const std::lock_guard lock{mutex_};
    if (record.id != 0) {
        link_to(record.id) = record.next_in_bucket.load();
        record.id = 0;
        --inserted_;
    }
    free_.push_back(&record);
}

void Registry::enlist(const Record& record) {
    const std::lock_guard lock{lists_->mutex};
    lists_->by_type[record.type].insert(record.id);
    ++record.proto->instances;
    ++size_;
}

void Registry::delist(const Record& record) {
    const std::lock_guard lock{lists_->mutex};
    lists_->by_type[record.type].erase(record.id.load());
    --record.proto->instances;
    --size_;
}

std::vector<Id> Registry::list(const Symbol& type, Id after, std::size_t limit) const {
    const std::lock_guard lock{lists_->mutex};
    const auto& all = lists_->by_type[&type];
    std::vector<Id> ids;
    for (auto at = all.upper_bound(after); at != all.end() && ids.size() < limit; ++at) {
        ids.push_back(*at);
    }
    return ids;
}

}  // namespace strake::kernel
