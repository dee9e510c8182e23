// For operations that operators call: how they name someone, and on whom they may act.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#include <strake/api/accounts.hpp>
#include <strake/console.hpp>

namespace strake::operators {

using console::Role;

/// A name or an id, as an operator gives it. No name is all digits.
struct Who {
    Who(std::string_view name) : text(name) {}
    Who(Id entity) : text(cat(entity)) {}

    /// Empty for a name.
    std::optional<Id> id() const {
        Id number = 0;
        const char* end = text.data() + text.size();
        const auto read = std::from_chars(text.data(), end, number);
        return read.ec == std::errc{} && read.ptr == end ? std::optional{number} : std::nullopt;
    }

    std::string text;
};

/// The highest of the console's roles that the account has, under the same names.
inline std::optional<Role> role_of(const Job& job, Entity account) {
    for (const Role role : {Role::admin, Role::moderator, Role::viewer}) {
        const std::string_view name = names_of(role).at(static_cast<std::size_t>(role));
        if (job.call(accounts::has_role, account, name)) return role;
    }
    return std::nullopt;
}

/// Game code, which serves no console request, counts as an admin.
inline Role asking_role(const Job& job) {
    const Value asker = job.call(console::asker);
    return asker.is_nil() ? Role::admin : decode<Role>(asker["role"]);
}

/// Refuses with `outranked` if the account has a higher role than whoever is asking.
inline void require_authority(const Job& job, Entity account) {
    if (role_of(job, account) <= asking_role(job)) return;
    refuse("outranked", account.get(accounts::name), " has a higher role than yours");
}

}  // namespace strake::operators

template <>
struct strake::Codec<strake::operators::Who> {
    static constexpr Kind kind = Kind::nil;
    static std::string type() { return "text"; }
    static View encode(const operators::Who& who, Scratch /*scratch*/) { return who.text; }
    static operators::Who decode(View value, strake_job* /*job*/) {
        if (value.kind() == Kind::integer) return {strake::decode<Id>(value)};
        return {value.as_text()};
    }
};
