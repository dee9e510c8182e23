// Authentication: which account a client may use. Any module may provide it.
#pragma once

#include <string>
#include <string_view>
#include <tuple>

#include <strake/entity.hpp>

namespace strake::accounts {

inline constexpr Interface api{"accounts", 1};

inline constexpr EntityType type{"account"};

inline constexpr Property<std::string> name{"accounts.name", Audience::server, Storage::durable};

/// Refuses with `bad_name`, `bad_password` or `name_taken`.
inline constexpr TaskOperation<Entity(std::string_view, std::string_view)> create{
    "accounts.create", {{"name", "password"}, "Make an account"}};

/// Refuses with `bad_credentials`, whichever of the two is wrong.
inline constexpr TaskOperation<Entity(std::string_view, std::string_view)> authenticate{
    "accounts.authenticate",
    {{"name", "password"}, "The account with this name and password", Callers::modules}};

struct Guest {
    Entity account{0};
    /// The secret with which the guest comes back. The server keeps only its hash.
    std::string token;
    static constexpr auto fields =
        std::tuple{Field{"account", &Guest::account}, Field{"token", &Guest::token}};
};

/// Refuses with `no_guests`; likewise `find_guest`.
inline constexpr Operation<Guest()> create_guest{
    "accounts.create_guest", {{}, "Make an account that has no password", Callers::modules}};

/// Refuses with `bad_credentials`.
inline constexpr Operation<Entity(std::string_view)> find_guest{
    "accounts.find_guest", {{"token"}, "The guest account with this token", Callers::modules}};

}  // namespace strake::accounts
