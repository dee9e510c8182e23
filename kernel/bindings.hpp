// What every name means under one set of images. It is built while the world runs and never
// changes afterwards, so that a swap's pause is the exchange of one pointer.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "declarations.hpp"
#include "indexes.hpp"

namespace strake::kernel {

using ImagePtr = std::shared_ptr<Image>;

struct Slot {
    /// The task of this name if there is one, else the operation, or null.
    const Provided* provided() const { return task != nullptr ? task : operation; }
    /// One that modules can see.
    bool is_property() const { return property != nullptr && !property->hidden; }

    Symbol* symbol = nullptr;
    const PropertyDeclaration* property = nullptr;
    const Provided* operation = nullptr;
    const Provided* task = nullptr;
    const PrototypeDeclaration* prototype = nullptr;
    const EventDeclaration* event = nullptr;
    const IndexDeclaration* index = nullptr;
    std::vector<const Subscriber*> subscribers;
    /// Set if this is an entity type.
    std::optional<bool> owns_lock;
    /// As a property: whether any observer or index cares.
    bool observed = false;
    bool indexed = false;
    bool channel = false;
    bool gauge = false;
};

class Bindings {
public:
    /// Puts the images in dependency order. Refuses with `bad_modules`, by name: a missing
    /// interface, a cycle, two providers of one thing. A clash waits for `refuse_clashes`.
    /// Types and properties that only `previous` declares are carried over.
    Bindings(const std::vector<ImagePtr>& images, const Bindings* previous);

    const Slot& operator[](const Symbol& symbol) const {
        return symbol.index < slots_.size() ? slots_[symbol.index] : unbound_;
    }
    /// A name that nothing declares has a slot with nothing set.
    const Slot& operator[](const strake_name& name) const {
        for (std::size_t at = name.hash;; ++at) {
            const Bucket& bucket = table_[at & table_mask_];
            if (bucket.hash == name.hash || bucket.slot == &unbound_) return *bucket.slot;
        }
    }
    const std::vector<Slot>& slots() const { return slots_; }

    /// Providers before those that need them.
    const std::vector<ImagePtr>& images() const { return images_; }
    ImagePtr image(std::string_view module) const;
    const std::vector<const ObserverDeclaration*>& observers() const { return observers_; }
    std::int64_t schema_version() const { return schema_version_; }
    std::int64_t generation() const { return epoch_; }
    IndexStore& indexes() const { return indexes_; }

    /// "; did you mean 'x'?" among the names whose slots `matches` accepts.
    template <class Matches>
    std::string suggest(std::string_view given, Matches matches) const {
        std::vector<std::string> names;
        for (const Slot& slot : slots_) {
            if (slot.symbol != nullptr && matches(slot)) names.push_back(slot.symbol->text);
        }
        return did_you_mean(given, names);
    }

    /// Why a type's or property's declarations disagree, with each other or with the previous
    /// bindings; empty if they do not. The first one is bound meanwhile, so that a module that
    /// took it from a file can name the line while it is prepared.
    std::string_view clash_of(const Symbol& name) const;
    /// Refuses with `bad_modules` if there is any. Such bindings must not come into force.
    void refuse_clashes() const;
    /// Refuses with `bad_modules` if a signature has changed other than by growing.
    void check_extends(const Bindings& old) const;
    /// A line for each operation, task, event, property, type or prototype that differs.
    std::vector<std::string> changes_from(const Bindings& old) const;

private:
    struct Bucket {
        std::uint64_t hash;
        const Slot* slot;
    };

    Slot& slot(Symbol& symbol);
    void fill_table();
    void bind(const Image& image);
    void bind_properties(const Bindings* previous);
    void bind_watchers();
    void number_schema(const Bindings* previous);

    const std::uint32_t epoch_;
    std::int64_t schema_version_ = 1;
    std::uint64_t schema_digest_ = 0;
    std::vector<ImagePtr> images_;
    std::vector<Slot> slots_;
    const Slot unbound_{};
    std::vector<Bucket> table_;
    std::size_t table_mask_ = 0;
    std::map<Symbol*, PropertyDeclaration> properties_;
    std::vector<std::pair<const Symbol*, std::string>> clashes_;
    std::vector<const ObserverDeclaration*> observers_;
    /// Last, so that index states are destroyed while their images are still mapped.
    mutable IndexStore indexes_;
};

/// "there is no operation 'x'; did you mean 'y'?", among those that `caller` may call.
std::string no_such_operation(const Bindings& bindings, std::string_view name,
                              std::uint32_t caller);

}  // namespace strake::kernel
