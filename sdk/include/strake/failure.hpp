// The three ways in which a job fails.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <strake/text.hpp>

namespace strake {

/// The request is not allowed. Code and message go to the caller, who may be a player.
class Refusal : public std::runtime_error {
public:
    Refusal(std::string_view code, const std::string& message);
    const std::string& code() const { return code_; }

private:
    std::string code_;
};

/// A bug in code that was called. It has already been logged and counted against its module.
/// Any other exception that leaves a module is a fault of that module.
class Fault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The job met a busy lock or its deadline and will not commit. Deliberately no std::exception;
/// catching it achieves nothing.
struct Abort {};

namespace detail {
[[noreturn]] void throw_refusal(std::string_view code, const std::string& message);
}

/// `refuse("too_far", "the keeper is ", distance, " cells away")`
template <class... Pieces>
[[noreturn, gnu::cold, gnu::noinline]] void refuse(std::string_view code,
                                                   const Pieces&... message) {
    detail::throw_refusal(code, cat(message...));
}

}  // namespace strake
