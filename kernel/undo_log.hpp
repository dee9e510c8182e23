// Every write to the registry goes through here, so that it can be taken back.
#pragma once

#include <cstdint>
#include <vector>

#include "bindings.hpp"
#include "cover.hpp"

namespace strake::kernel {

struct Undo {
    enum class Kind : std::uint8_t {
        value,
        element,
        /// An inherited map became the entity's own, so that an element could be edited.
        copied,
        created,
        loaded,
        moved,
        rooted,
        /// Its `stored` changed with an ancestor's. Undone with that ancestor's entry.
        restamped,
        destroying,
        /// Taken from its holder, at the top of a destroyed subtree.
        unlinked,
        destroyed
    };

    Undo(Kind of_kind, Record* of, const Symbol* named = nullptr)
        : kind(of_kind), record(of), name(named) {}

    Kind kind;
    Record* record;
    /// The property, or for `moved` the old slot.
    const Symbol* name;
    Value old;
    Value key;
    Record* old_holder = nullptr;
    Record* old_next = nullptr;
};

/// The caller has checked the write and holds the exclusive lock of each record that it names,
/// and of its holder where that changes. Other locks are taken here, and a conflict throws Abort.
class UndoLog {
public:
    UndoLog(Registry& registry, Cover& cover) : registry_(registry), cover_(cover) {}

    void begin(const Bindings& bindings) { bindings_ = &bindings; }
    const WorkerVector<Undo>& entries() const { return entries_; }

    /// Nil if its prototype has none.
    View inherited(const Record& record, const Symbol& property) const {
        const PrototypeDeclaration* prototype = (*bindings_)[*record.proto].prototype;
        return prototype != nullptr ? prototype->find(property) : View{};
    }
    View own_or_inherited(const Record& record, const Symbol& property) const {
        const View own = record.own(property);
        return own.is_nil() ? inherited(record, property) : own;
    }

    void set(Record& record, const Symbol& property, Value value);
    void set_element(Record& record, const Symbol& property, View key, View value);
    /// Null if the id is in use.
    Record* create(Undo::Kind how, Id id, const Symbol& type, Symbol& proto, Record* holder,
                   const Symbol& slot, bool root);
    void move(Record& record, Record* holder, const Symbol& slot);
    void set_root(Record& record, bool root);
    void mark_destroying(Record& record);
    /// `subtree` starts with its top.
    void destroy(const std::vector<Record*>& subtree);
    void unload(const std::vector<Record*>& subtree);
    /// Takes the exclusive lock of a child whose holder's lock is held.
    void lock_child(Record& child);

    /// Undoes all but the first `size` entries.
    void rollback(std::size_t size);
    /// Makes what is left final. Call while the locks are still held.
    void finish();

private:
    void undo(Undo& entry);
    void restamp(Record& top, bool undoing);
    void link(Record& record, Record* before);
    Record* unlink(Record& record);
    void lock_indexes(const Record& record);
    void note_write(Record& record, const Symbol& property);
    Value exchange_element(Record& record, const Symbol& property, View key, Value value);

    Registry& registry_;
    Cover& cover_;
    const Bindings* bindings_ = nullptr;
    WorkerVector<Undo> entries_;
    /// Undone values and records, kept to the end of the job because it may have views of them.
    WorkerVector<Value> displaced_;
    WorkerVector<Record*> dead_;
    WorkerVector<Record*> pending_;
};

}  // namespace strake::kernel
