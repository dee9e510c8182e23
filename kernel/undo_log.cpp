#include "undo_log.hpp"

#include <strake/failure.hpp>

namespace strake::kernel {
namespace {
/// A huge job's memory is given back.
constexpr std::size_t max_kept_entries = 65536;
}  // namespace

void UndoLog::lock_child(Record& child) {
    if (child.owns_lock && cover_.find(child.id, Mode::exclusive) == nullptr) throw Abort{};
}

/// The holder's indexes must hear of the write, and they are under the holder's lock.
void UndoLog::lock_indexes(const Record& record) {
    if (!record.owns_lock || record.holder == nullptr) return;
    if (cover_.find(record.holder->id, Mode::exclusive) == nullptr) throw Abort{};
}

void UndoLog::note_write(Record& record, const Symbol& property) {
    if (!(*bindings_)[property].indexed) return;
    const IndexStore& store = bindings_->indexes();
    if (IndexSet* own = store.find(record)) own->note_scope(property);
    if (record.holder == nullptr) return;
    if (IndexSet* above = store.find(*record.holder)) above->note(record.get_id(), &property);
}

void UndoLog::set(Record& record, const Symbol& property, Value value) {
    OwnValue* own = record.entry(property);
    if ((own != nullptr ? own->value : View{}) == value) return;
    const bool indexed = (*bindings_)[property].indexed;
    if (indexed) lock_indexes(record);
    Undo& entry = entries_.emplace_back(Undo::Kind::value, &record, &property);
    if (own != nullptr && !value.is_nil()) {
        entry.old.swap(own->value);
        own->value.swap(value);
    } else {
        entry.old = record.exchange(property, std::move(value));
    }
    if (indexed) note_write(record, property);
}

Value UndoLog::exchange_element(Record& record, const Symbol& property, View key, Value value) {
    // An emptied map must stay where it hides a prototype's.
    const bool keep_empty = !inherited(record, property).is_nil();
    note_write(record, property);
    return record.exchange_element(property, key, std::move(value), keep_empty);
}

void UndoLog::set_element(Record& record, const Symbol& property, View key, View value) {
    const View map = own_or_inherited(record, property);
    Value owned_key = key;
    Value owned = value;
    if (Value::search(map, owned_key) == owned) return;
    if ((*bindings_)[property].indexed) lock_indexes(record);
    if (!map.is_nil() && record.own(property).is_nil()) {
        entries_.emplace_back(Undo::Kind::copied, &record, &property);
        record.exchange(property, map);
    }
    entries_.emplace_back(Undo::Kind::element, &record, &property).key = std::move(owned_key);
    entries_.back().old = exchange_element(record, property, entries_.back().key, std::move(owned));
}

void UndoLog::link(Record& record, Record* before) {
    record.link(before);
    if (record.holder == nullptr) return;
    if (IndexSet* above = bindings_->indexes().find(*record.holder))
        above->note(record.id, nullptr);
}

Record* UndoLog::unlink(Record& record) {
    if (record.holder == nullptr) return nullptr;
    if (IndexSet* above = bindings_->indexes().find(*record.holder)) {
        above->note(record.id | STRAKE_INDEX_LEFT, nullptr);
    }
    return record.unlink();
}

/// Brings `owner` and `stored` of a subtree into line with its top's holder. An undo meets only
/// what the write reached, so it needs no further lock.
void UndoLog::restamp(Record& top, bool undoing) {
    pending_.assign(1, &top);
    while (!pending_.empty()) {
        Record& record = *pending_.back();
        pending_.pop_back();
        const Record* holder = record.holder;
        Record* owner = record.owns_lock || holder == nullptr ? &record : holder->owner.load();
        const bool stored = record.root || (holder != nullptr && holder->stored);
        if (owner == record.owner && stored == record.stored) continue;
        if (stored != record.stored && !undoing) {
            lock_child(record);
            entries_.emplace_back(Undo::Kind::restamped, &record);
        }
        record.owner = owner;
        record.stored = stored;
        for (Record* child = record.first_child; child != nullptr; child = child->next_sibling()) {
            pending_.push_back(child);
        }
    }
}

Record* UndoLog::create(Undo::Kind how, Id id, const Symbol& type, Symbol& proto, Record* holder,
                        const Symbol& slot, bool root) {
    const bool owns_lock = (*bindings_)[type].owns_lock.value_or(false);
    const bool is_owner = owns_lock || holder == nullptr;
    Record& record = registry_.allocate(is_owner);
    dead_.push_back(&record);
    if (is_owner && !cover_.take(record, Mode::exclusive)) throw Abort{};
    record.owner = is_owner ? &record : holder->owner.load();
    if (!registry_.insert(record, id)) return nullptr;
    dead_.pop_back();
    record.type = &type;
    record.proto = &proto;
    record.slot = &slot;
    record.holder = holder;
    record.owns_lock = owns_lock;
    record.root = root;
    record.stored = root || (holder != nullptr && holder->stored);
    link(record, nullptr);
    entries_.emplace_back(how, &record);
    return &record;
}

void UndoLog::move(Record& record, Record* holder, const Symbol& slot) {
    if (holder == nullptr && !cover_.take(record, Mode::exclusive)) throw Abort{};
    entries_.emplace_back(Undo::Kind::moved, &record, record.slot).old_holder = record.holder;
    entries_.back().old_next = unlink(record);
    record.holder = holder;
    record.slot = &slot;
    link(record, nullptr);
    restamp(record, false);
}

void UndoLog::set_root(Record& record, bool root) {
    if (record.root == root) return;
    entries_.emplace_back(Undo::Kind::rooted, &record);
    record.root = root;
    restamp(record, false);
}

void UndoLog::mark_destroying(Record& record) {
    entries_.emplace_back(Undo::Kind::destroying, &record);
    record.destroying = true;
}

void UndoLog::destroy(const std::vector<Record*>& subtree) {
    entries_.emplace_back(Undo::Kind::unlinked, subtree.front());
    entries_.back().old_next = unlink(*subtree.front());
    for (Record* record : subtree) {
        entries_.emplace_back(Undo::Kind::destroyed, record);
        record->destroyed = true;
    }
}

void UndoLog::unload(const std::vector<Record*>& subtree) {
    destroy(subtree);
    for (Record* record : subtree) record->unloaded = true;
}

void UndoLog::undo(Undo& entry) {
    Record& record = *entry.record;
    switch (entry.kind) {
        case Undo::Kind::value:
        case Undo::Kind::copied:
            displaced_.push_back(record.exchange(*entry.name, std::move(entry.old)));
            note_write(record, *entry.name);
            break;
        case Undo::Kind::element:
            displaced_.push_back(
                exchange_element(record, *entry.name, entry.key, std::move(entry.old)));
            break;
        case Undo::Kind::created:
        case Undo::Kind::loaded:
            unlink(record);
            record.destroyed = true;
            dead_.push_back(&record);
            break;
        case Undo::Kind::moved:
            unlink(record);
            record.holder = entry.old_holder;
            record.slot = entry.name;
            link(record, entry.old_next);
            restamp(record, true);
            break;
        case Undo::Kind::rooted:
            record.root = !record.root;
            restamp(record, true);
            break;
        case Undo::Kind::restamped:
            break;
        case Undo::Kind::destroying:
            record.destroying = false;
            break;
        case Undo::Kind::unlinked:
            link(record, entry.old_next);
            break;
        case Undo::Kind::destroyed:
            record.destroyed = record.unloaded = false;
            break;
    }
}

void UndoLog::rollback(std::size_t size) {
    while (entries_.size() > size) {
        undo(entries_.back());
        entries_.pop_back();
    }
}

void UndoLog::finish() {
    for (const Undo& entry : entries_) {
        if (entry.kind == Undo::Kind::destroyed) dead_.push_back(entry.record);
    }
    for (Record* record : dead_) {
        bindings_->indexes().drop(*record);
        registry_.recycle(*record);
    }
    dead_.clear();
    displaced_.clear();
    entries_.clear();
    if (entries_.capacity() > max_kept_entries) entries_.shrink_to_fit();
}

}  // namespace strake::kernel
