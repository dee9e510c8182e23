// What the top level of scripts declares.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <strake/module.hpp>

#include "schema.hpp"

namespace strake::scripting {

class Engine;

/// A script's function. Every heap that runs the same files gives it the same number.
struct Handler {
    std::size_t number = 0;
    /// Where it was declared.
    std::string place;
};

struct Declarations {
    struct Type {
        std::string place;
        std::string name;
        bool owns_lock = false;
    };
    struct Property {
        std::string place;
        std::string name;
        ValueType type{};
        /// Empty for all.
        std::vector<std::string> entity_types{};
        Value fallback{};
        Audience audience = Audience::server;
        Storage storage = Storage::durable;
        Bounds bounds{};
        Callers writers = Callers::modules;
    };
    struct Operation {
        Handler handler;
        SignatureInfo info;
    };
    struct Event {
        std::string place;
        EventKind kind = EventKind::notice;
        SignatureInfo info;
    };
    struct Subscriber {
        Handler handler;
        std::string event;
        int priority = 0;
        bool optional = false;
    };
    struct System {
        Handler handler;
        std::string name;
        std::string entity_type;
        Millis period{};
        Millis budget{};
        Priority priority = Priority::low;
    };

    std::vector<Type> types;
    std::vector<Property> properties;
    std::vector<Operation> operations;
    std::vector<Event> events;
    std::vector<Subscriber> subscribers;
    std::vector<System> systems;
    /// Of each kind and name that may be declared only once.
    std::map<std::string, std::string> places;
};

/// Adds `property`, `operation` and the like to the object on top of the stack.
void add_declaring(Engine& engine);

/// For options: the spelling of a priority's type, and the value of a member.
inline constexpr std::string_view priority_type = "enum<high|normal|low>?";
Priority priority_or(View member, Priority fallback);

}  // namespace strake::scripting
