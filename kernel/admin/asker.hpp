// Whom a console request comes from.
#pragma once

#include <string>

#include <strake/console.hpp>
#include <strake/text.hpp>

namespace strake::kernel {

using console::Role;

struct Asker {
    /// A client may have the name of a key's holder, or `local`, and is yet someone else.
    std::string identity() const { return cat(name, " ", key, " ", module); }

    std::string name;
    Role role = Role::viewer;
    /// Such as "tcp 192.0.2.7" or "module NAME".
    std::string from;
    /// What vouches for the name, if anything: a public key in hex, or a module.
    std::string key{};
    std::string module{};
};

inline std::string_view name_of_role(Role role) {
    return names_of(role).at(static_cast<std::size_t>(role));
}

/// The bit that an operation's callers must have for this role.
inline std::uint32_t caller_of(Role role) {
    constexpr std::array bits{STRAKE_CALLER_VIEWER, STRAKE_CALLER_MODERATOR, STRAKE_CALLER_ADMIN};
    return bits.at(static_cast<std::size_t>(role));
}

/// Of those that `callers` admits, which must be some.
inline Role weakest_of(std::uint32_t callers) {
    if ((callers & STRAKE_CALLER_VIEWER) != 0) return Role::viewer;
    return (callers & STRAKE_CALLER_MODERATOR) != 0 ? Role::moderator : Role::admin;
}

}  // namespace strake::kernel
