// Runs the scripts' files as CommonJS modules. Link strake::script_host.
#pragma once

#include <exception>
#include <string>
#include <string_view>

#include <strake/internal/duktape/heap.hpp>
#include <strake/internal/script_host/sources.hpp>

namespace strake::script_host {

/// The heap and the sources outlive it. Its members are for use within a protected call.
class Requiring {
public:
    /// Before the heap is frozen.
    Requiring(duktape::Heap& heap, const Sources& sources);
    Requiring(const Requiring&) = delete;
    Requiring& operator=(const Requiring&) = delete;
    virtual ~Requiring() = default;

    /// Runs the file unless it has been run.
    void push_exports(const std::string& path);
    /// The function `require` as the file `from` has it.
    void push_require(std::string_view from);

protected:
    /// Pushes code that evaluates to the file's function.
    virtual void push_code(const std::string& path);

private:
    /// If not, JSON that is new is frozen, and forgotten after use.
    virtual bool keeps_modules() const { return true; }
    /// Pushes what a script is to see of it.
    virtual void push_failure(const std::exception& error) = 0;

    static duk_ret_t require_file(duk_context* context);
    template <class Body>
    duk_ret_t guarded(const Body& body);
    void push_json(const std::string& path);
    /// With its `module` on top of the stack, and the table of modules at `all`.
    void run(const std::string& path, duk_idx_t all);

    duk_context* context_;
    const Sources& sources_;
    /// Each file's `module`, by its path.
    void* modules_ = nullptr;
};

}  // namespace strake::script_host
