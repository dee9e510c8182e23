// Modules' caches over what an entity holds. A write only notes which entity changed, and the
// module catches up at its next look, so undoing a write runs no module code and cannot fail.
#pragma once

#include <algorithm>
#include <list>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "declarations.hpp"
#include "registry.hpp"

namespace strake::kernel {

struct IndexState {
    /// Past this many unheard changes, rebuilding costs less than keeping them.
    static constexpr std::size_t max_changed = 65536;

    explicit IndexState(const IndexDeclaration& of) : declaration(of) {}
    IndexState(const IndexState&) = delete;
    IndexState& operator=(const IndexState&) = delete;
    ~IndexState() { discard(); }

    using Owned = std::unique_ptr<void, void (*)(void*)>;
    Owned discard() {
        changed.clear();
        outdated = false;
        return {std::exchange(state, nullptr), declaration.destroy};
    }
    bool watches(const Symbol& property) const {
        return std::ranges::find(declaration.properties, &property) != declaration.properties.end();
    }

    const IndexDeclaration& declaration;
    void* state = nullptr;
    /// Marked with STRAKE_INDEX_LEFT where the entity left; the last entry of an id counts.
    std::vector<Id> changed;
    /// It must be rebuilt before its next use.
    bool outdated = false;
};

/// The indexes over one entity, guarded by its lock.
struct IndexSet {
    /// `property` is null when the entity came or left.
    void note(Id marked_id, const Symbol* property) {
        for (IndexState& index : states) {
            if (property != nullptr && !index.watches(*property)) continue;
            if (index.changed.size() == IndexState::max_changed) {
                index.outdated = true;
            } else {
                index.changed.push_back(marked_id);
            }
        }
    }

    /// A watched property of the scope itself has changed.
    void note_scope(const Symbol& property) {
        for (IndexState& index : states) index.outdated |= index.watches(property);
    }

    std::list<IndexState> states;
};

/// Owns the indexes made under one set of bindings. Records point here under an epoch, so a swap
/// drops them all without visiting a record.
class IndexStore {
public:
    explicit IndexStore(std::uint32_t epoch) : epoch_(epoch) {}

    /// These need the record's exclusive lock.
    IndexSet* find(const Record& scope) const {
        return scope.index_epoch == epoch_ ? scope.indexes : nullptr;
    }
    IndexState& get(Record& scope, const IndexDeclaration& declaration) {
        if (find(scope) == nullptr) {
            const std::lock_guard lock{mutex_};
            scope.indexes = &sets_[&scope];
            scope.index_epoch = epoch_;
        }
        for (IndexState& index : scope.indexes->states) {
            if (&index.declaration == &declaration) return index;
        }
        return scope.indexes->states.emplace_back(declaration);
    }
    void drop(Record& scope) {
        if (find(scope) == nullptr) return;
        scope.index_epoch = 0;
        scope.indexes->states.clear();
        const std::lock_guard lock{mutex_};
        sets_.erase(&scope);
    }

private:
    const std::uint32_t epoch_;
    std::mutex mutex_;
    std::unordered_map<const Record*, IndexSet> sets_;
};

}  // namespace strake::kernel
