// What one image has declared, copied into the kernel's own memory.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <strake/value.hpp>

#include "signature.hpp"
#include "symbols.hpp"

namespace strake::kernel {

inline constexpr std::size_t step_count = STRAKE_STEP_STOP + 1;

class Image;

/// Module code, with whom to blame for it.
struct Callee {
    strake_function function{};
    Image* image = nullptr;
    const Symbol* module = nullptr;
    Symbol* name = nullptr;
    /// Whose usage it counts as: `name`, unless several modules may have code of that name.
    Symbol* account = nullptr;
};

inline std::string blame(const Callee& callee, std::string_view fault) {
    return cat("'", callee.name->text, "' of module '", callee.module->text, "' failed: ", fault);
}

/// Where a task runs, so that no kind of work can starve another.
enum class Pool : std::uint8_t {
    /// On the thread that asks. For the kernel's own tasks that never wait.
    immediate,
    /// The one thread that loads and swaps modules.
    control,
    admin,
    general
};

/// An operation or a task.
struct Provided {
    Callee callee;
    Signature signature;
    Pool pool = Pool::general;
};

struct PropertyDeclaration {
    Symbol* name = nullptr;
    std::string type;
    Kind kind = Kind::nil;
    /// Empty for all.
    std::vector<const Symbol*> entity_types;
    Value fallback;
    std::uint32_t audience = 0;
    std::uint32_t storage = STRAKE_STORAGE_NONE;
    std::string loader;
    double low = 0;
    double high = 0;
    std::uint32_t writers = 0;
    /// The kernel's own, which modules neither see nor write.
    bool hidden = false;
};

struct TypeDeclaration {
    Symbol* name;
    bool owns_lock;
};

struct EventDeclaration {
    Symbol* name;
    std::uint32_t kind;
    Signature signature;
};

struct Subscriber {
    Callee callee;
    std::int32_t priority;
};

struct ObserverDeclaration {
    /// Only for the blame; its function is unset.
    Callee callee;
    decltype(strake_observer::observe) observe;
    void* self;
    std::uint32_t audiences;
    std::vector<Symbol*> properties;
};

struct IndexDeclaration {
    /// Only for the blame; its function is unset.
    Callee callee;
    decltype(strake_index::refresh) refresh;
    decltype(strake_index::destroy) destroy;
    std::vector<Symbol*> properties;
};

struct PrototypeDeclaration {
    Symbol* name;
    const Symbol* type;
    std::vector<std::pair<const Symbol*, Value>> values;

    View find(const Symbol& property) const {
        for (const auto& [key, value] : values) {
            if (key == &property) return value;
        }
        return {};
    }
};

struct Declarations {
    /// Interface versions by name.
    std::map<std::string, std::uint32_t> offers;
    std::map<std::string, std::uint32_t> needs;
    std::vector<TypeDeclaration> types;
    std::vector<PropertyDeclaration> properties;
    std::vector<Provided> operations;
    std::vector<Provided> tasks;
    std::vector<EventDeclaration> events;
    std::vector<Subscriber> subscribers;
    std::vector<ObserverDeclaration> observers;
    std::vector<IndexDeclaration> indexes;
    std::vector<PrototypeDeclaration> prototypes;
    std::vector<Symbol*> channels;
    std::vector<Symbol*> gauges;
    /// Those of all its callees.
    std::set<const Symbol*> accounts;
    /// Files and folders that it is made from, and in watch mode their `tree_stamp`s at the time.
    std::vector<std::string> watched;
    std::string watched_stamp;
    Value remembered;
    bool storage = false;
    std::array<std::vector<Callee>, step_count> steps;
};

}  // namespace strake::kernel
