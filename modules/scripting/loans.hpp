// Bytes cannot be frozen. So those that a property gives are watched instead, and a call fails if
// it has edited some without handing them to the server.
#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

#include <duktape.h>

#include "schema.hpp"

namespace strake::scripting {

/// For use within protected calls. `depth` counts the calls of scripts round the running one.
class Loans {
public:
    explicit Loans(duk_context* context);

    /// Forgets what failed calls have left.
    void begin_call(std::size_t depth) {
        if (calls_.size() > depth) forget_from(depth);
    }
    /// Throws Mistake if an edit would be lost.
    void end_call(std::size_t depth) {
        if (calls_.size() > depth) settle(depth);
    }

    /// Watches the buffer on top of the stack.
    void lend(std::size_t depth, const KnownProperty& property);
    /// The server is being given the value at `index`, with any edits so far.
    void take_back(std::size_t depth, duk_idx_t index);

private:
    struct Loan {
        std::string_view bytes;
        std::size_t hash;
        const KnownProperty* property;
    };
    struct Call {
        /// By address.
        std::map<const char*, Loan> loans;
        /// Bytes, since the last sweep and from it.
        std::size_t lent = 0;
        std::size_t kept = 0;
        const KnownProperty* edited = nullptr;
    };

    static void check(Call& call, const Loan& loan);
    /// Lets go of those that the script has dropped, or a loop over a property would fill the heap.
    void sweep(Call& call);
    void settle(std::size_t depth);
    void forget_from(std::size_t depth);
    /// Pushes the table that keeps the buffers alive, and this one's key.
    void push_slot(const Loan& loan);
    void release(const Loan& loan);

    duk_context* context_;
    void* table_ = nullptr;
    std::vector<Call> calls_;
};

}  // namespace strake::scripting
