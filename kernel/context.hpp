// The kernel's side of a job, task or set-up as a module sees it.
#pragma once

#include <string>
#include <string_view>

#include <strake/arena.hpp>
#include <strake/internal/callable.hpp>

namespace strake::kernel {

/// `Raw` is strake_job, strake_task or strake_setup, and `Owner` derives from this class.
template <class Raw, class Owner>
class Context {
public:
    static Owner& of(Raw* raw) { return static_cast<Owner&>(of(&raw->context)); }

    Raw* raw() { return &handle_.raw; }
    strake_context& context() { return handle_.raw.context; }
    Arena& arena() { return arena_; }
    Scratch scratch() { return arena_; }

    const std::string& error_code() const { return code_; }
    const std::string& error_message() const { return message_; }

    strake_status fail(strake_status status, std::string_view code, std::string_view message) {
        // Copied first, since they may be views of the previous failure.
        std::string new_code{code};
        message_ = std::string{message};
        code_ = std::move(new_code);
        context().error_code = text_of(code_);
        context().error_message = text_of(message_);
        return status;
    }

    /// Turns a failure recorded here back into its exception.
    void check(strake_status status) { detail::check(context(), status); }

private:
    friend Owner;

    Context() : handle_{{}, this} {
        context().allocate = [](strake_context* raw, std::size_t size) noexcept -> void* {
            try {
                return of(raw).arena_.allocate(size);
            } catch (const std::bad_alloc&) {
                return nullptr;
            }
        };
        context().fail = [](strake_context* raw, strake_status status, strake_text code,
                            strake_text message) noexcept {
            return of(raw).fail(status, view_of(code), view_of(message));
        };
    }
    ~Context() = default;
    struct Handle {
        Raw raw;
        Context* self;
    };
    static Context& of(strake_context* raw) { return *reinterpret_cast<Handle*>(raw)->self; }

    Handle handle_;
    Arena arena_;
    std::string code_;
    std::string message_;
};

/// Makes an entry of an ABI table from a member function, so that no exception crosses.
template <auto Member>
struct Entry;

template <class Owner, class... Args, void (Owner::*Member)(Args...)>
struct Entry<Member> {
    template <class Raw>
    static strake_status call(Raw* raw, Args... args) noexcept {
        return detail::guard(raw->context, [&] { (Owner::of(raw).*Member)(args...); });
    }
};

}  // namespace strake::kernel
