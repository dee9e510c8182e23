#include "bindings.hpp"

#include <algorithm>
#include <bit>

#include <strake/failure.hpp>

#include "image.hpp"

namespace strake::kernel {
namespace {

template <class... Pieces>
[[noreturn]] void reject(const Pieces&... why) {
    refuse("bad_modules", why...);
}

/// Keeps the given order wherever the dependencies allow it.
class DependencyOrder {
public:
    explicit DependencyOrder(const std::vector<ImagePtr>& images) {
        for (const ImagePtr& image : images) {
            for (const auto& [interface, version] : image->declared().offers) {
                const auto [known, fresh] = providers_.emplace(interface, image);
                if (fresh) continue;
                reject("modules '", known->second->name(), "' and '", image->name(),
                       "' both offer the interface '", interface, "'");
            }
        }
        for (const ImagePtr& image : images) visit(image);
    }

    std::vector<ImagePtr> take() { return std::move(order_); }

private:
    void visit(const ImagePtr& image) {
        if (std::ranges::find(order_, image) != order_.end()) return;
        if (const auto again = std::ranges::find(path_, image->name()); again != path_.end()) {
            reject("modules need each other in a cycle: ", join({again, path_.end()}, " -> "),
                   " -> ", image->name());
        }
        path_.push_back(image->name());
        for (const auto& [interface, version] : image->declared().needs) {
            const ImagePtr& provider = provider_of(*image, interface, version);
            if (provider != image) visit(provider);
        }
        path_.pop_back();
        order_.push_back(image);
    }

    const ImagePtr& provider_of(const Image& user, const std::string& interface,
                                std::uint32_t version) const {
        const auto found = providers_.find(interface);
        if (found == providers_.end()) {
            reject("module '", user.name(), "' needs the interface '", interface,
                   "', which no module would offer");
        }
        const std::uint32_t offered = found->second->declared().offers.at(interface);
        if (offered < version) {
            reject("module '", user.name(), "' needs version ", version, " of the interface '",
                   interface, "', but module '", found->second->name(), "' offers ", offered);
        }
        return found->second;
    }

    std::map<std::string, ImagePtr> providers_;
    std::vector<std::string> path_;
    std::vector<ImagePtr> order_;
};

template <class Declaration>
void bind_once(const Declaration*& place, const Declaration& declared, std::string_view what,
               const Symbol& name, const Image& image) {
    if (place != nullptr) {
        reject("module '", image.name(), "' declares the ", what, " '", name.text,
               "', which is already declared");
    }
    place = &declared;
}

bool has_same_options(const PropertyDeclaration& a, const PropertyDeclaration& b) {
    return a.audience == b.audience && a.storage == b.storage && a.fallback == b.fallback &&
           a.low == b.low && a.high == b.high && a.writers == b.writers;
}

/// A property may be declared more than once, for different types of entity.
void merge_into(PropertyDeclaration& merged, const PropertyDeclaration& each) {
    if (each.entity_types.empty()) merged.entity_types.clear();
    if (!merged.entity_types.empty()) merged.entity_types.push_back(each.entity_types[0]);
}

}  // namespace

Bindings::Bindings(const std::vector<ImagePtr>& images, const Bindings* previous)
    : epoch_(previous != nullptr ? previous->epoch_ + 1 : 1),
      images_(DependencyOrder{images}.take()),
      indexes_(epoch_) {
    const auto is_storage = [](const ImagePtr& image) { return image->declared().storage; };
    if (std::ranges::count_if(images_, is_storage) > 1) reject("two modules provide storage");
    for (const ImagePtr& image : images_) bind(*image);
    bind_properties(previous);
    bind_watchers();
    for (const Slot& old :
         previous != nullptr ? std::span{previous->slots_} : std::span<const Slot>{}) {
        if (old.owns_lock && !slot(*old.symbol).owns_lock)
            slot(*old.symbol).owns_lock = old.owns_lock;
    }
    fill_table();
    number_schema(previous);
}

void Bindings::fill_table() {
    table_.assign(std::bit_ceil((slots_.size() + 1) * 4), {0, &unbound_});
    table_mask_ = table_.size() - 1;
    for (const Slot& each : slots_) {
        if (each.symbol == nullptr) continue;
        std::size_t at = each.symbol->name.hash;
        while (table_[at & table_mask_].slot != &unbound_) ++at;
        table_[at & table_mask_] = {each.symbol->name.hash, &each};
    }
}

Slot& Bindings::slot(Symbol& symbol) {
    if (symbol.index >= slots_.size()) slots_.resize(symbol.index + 1);
    slots_[symbol.index].symbol = &symbol;
    return slots_[symbol.index];
}

void Bindings::bind(const Image& image) {
    const Declarations& declared = image.declared();
    for (const auto& [name, owns_lock] : declared.types) {
        if (slot(*name).owns_lock.value_or(owns_lock) != owns_lock) {
            clashes_.emplace_back(
                name, cat("module '", image.name(), "' disagrees with another on whether type '",
                          name->text, "' owns a lock"));
            continue;
        }
        slot(*name).owns_lock = owns_lock;
    }
    for (const Provided& each : declared.operations) {
        bind_once(slot(*each.callee.name).operation, each, "operation", *each.callee.name, image);
    }
    for (const Provided& each : declared.tasks) {
        bind_once(slot(*each.callee.name).task, each, "task", *each.callee.name, image);
    }
    for (const EventDeclaration& each : declared.events) {
        bind_once(slot(*each.name).event, each, "event", *each.name, image);
    }
    for (const IndexDeclaration& each : declared.indexes) {
        bind_once(slot(*each.callee.name).index, each, "index", *each.callee.name, image);
    }
    for (const PrototypeDeclaration& each : declared.prototypes) {
        bind_once(slot(*each.name).prototype, each, "prototype", *each.name, image);
    }
    for (const Subscriber& each : declared.subscribers) {
        slot(*each.callee.name).subscribers.push_back(&each);
    }
    for (Symbol* name : declared.channels) {
        if (std::exchange(slot(*name).channel, true)) {
            reject("module '", image.name(), "' would be a second reader of '", name->text, "'");
        }
    }
    for (Symbol* name : declared.gauges) slot(*name).gauge = true;
    for (const ObserverDeclaration& each : declared.observers) observers_.push_back(&each);
}

void Bindings::bind_properties(const Bindings* previous) {
    for (const ImagePtr& image : images_) {
        for (const PropertyDeclaration& each : image->declared().properties) {
            const auto [at, fresh] = properties_.try_emplace(each.name, each);
            PropertyDeclaration& merged = at->second;
            const auto* old = previous != nullptr ? (*previous)[*each.name].property : nullptr;
            const std::string& fixed = old != nullptr ? old->type : merged.type;
            const auto clash = [&](const auto&... how) {
                clashes_.emplace_back(each.name,
                                      cat("module '", image->name(), "' declares the property '",
                                          each.name->text, "' ", how...));
            };
            // Either way round, so that a swap that added a member can be rolled back.
            if (!is_same_or_wider_enum(each.type, fixed) &&
                !is_same_or_wider_enum(fixed, each.type)) {
                clash("as ", each.type, ", but it is ", fixed, "; give the new one a new name");
            } else if (!fresh && !has_same_options(merged, each)) {
                clash("again with another audience, storage class, default, bounds or writers");
            }
            if (!fresh) merge_into(merged, each);
        }
    }
    if (previous != nullptr)
        properties_.insert(previous->properties_.begin(), previous->properties_.end());
    for (const auto& [name, property] : properties_) slot(*name).property = &property;
}

void Bindings::bind_watchers() {
    std::uint32_t audiences = 0;
    for (const ObserverDeclaration* observer : observers_) {
        audiences |= observer->audiences;
        for (Symbol* name : observer->properties) slot(*name).observed = true;
    }
    for (const ImagePtr& image : images_) {
        for (const IndexDeclaration& index : image->declared().indexes) {
            for (Symbol* name : index.properties) slot(*name).indexed = true;
        }
    }
    for (Slot& each : slots_) {
        if (each.property != nullptr) {
            const bool heard = ((audiences >> each.property->audience) & 1U) != 0;
            each.observed = !each.property->hidden && (each.observed || heard);
        }
        std::ranges::stable_sort(each.subscribers, [](const Subscriber* a, const Subscriber* b) {
            return std::tie(a->priority, a->callee.module->text) <
                   std::tie(b->priority, b->callee.module->text);
        });
    }
}

ImagePtr Bindings::image(std::string_view module) const {
    const auto found = std::ranges::find(images_, module, &Image::name);
    return found != images_.end() ? *found : nullptr;
}

std::string_view Bindings::clash_of(const Symbol& name) const {
    for (const auto& [symbol, why] : clashes_) {
        if (symbol == &name) return why;
    }
    return {};
}

void Bindings::refuse_clashes() const {
    if (!clashes_.empty()) reject(clashes_.front().second);
}

std::string no_such_operation(const Bindings& bindings, std::string_view name,
                              std::uint32_t caller) {
    const auto may_call = [caller](const Provided* provided) {
        return provided != nullptr && provided->signature.admits(caller);
    };
    const std::string_view shown = name.substr(0, Symbols::max_length);
    return cat("there is no operation '", printable(shown), "'",
               bindings.suggest(shown, [&](const Slot& slot) {
                   return may_call(slot.operation) || may_call(slot.task);
               }));
}

}  // namespace strake::kernel
