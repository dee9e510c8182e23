// How scripts call, post, start, raise and schedule what modules declare.
#pragma once

#include <string>
#include <vector>

#include <duktape.h>

#include "schema.hpp"

namespace strake::scripting {

class Engine;

/// The global functions that stand for operations.
class Operations {
public:
    explicit Operations(Engine& engine) : engine_(engine) {}

    /// Replaces them all. A prefix that another global has taken is left out.
    void bind(const Schema& schema);
    /// Of the running function.
    const Signature& current() const;

private:
    void add(const Signature& signature, duk_c_function function);

    Engine& engine_;
    std::vector<const Signature*> signatures_;
    std::vector<std::string> globals_;
};

/// Each adds to the object on top of the stack: `strake`, and the methods of entities.
void add_calling(Engine& engine);
void add_timer_methods(duk_context* context);

}  // namespace strake::scripting
