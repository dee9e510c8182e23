// Authentication: which account a client may use. Any module may provide it. It defines `type`,
// declares `name` and `revoked`, and provides `authenticate`, `admit` and `has_role`; the rest is
// optional, though operators can name players only with `find`. An `address` is a
// networking::Peer's, and is absent when an admin asks.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include <strake/api/content.hpp>
#include <strake/entity.hpp>

namespace strake::accounts {

inline constexpr Interface api{"accounts", 1};

/// One entity stands for an account for good: characters belong to its id.
inline constexpr EntityType type{"account"};

inline constexpr Property<std::string> name{
    "accounts.name", Audience::server, Storage::durable, {}, content::forbidden};

/// Refuses with `bad_credentials`, whichever of the two is wrong, or with `too_many_attempts`.
inline constexpr TaskOperation<Entity(std::string_view, std::string_view, std::string_view)>
    authenticate{"accounts.authenticate",
                 {{"name", "password", "address"},
                  "The account with this name and password",
                  Callers::modules}};

/// Runs in the transaction of every login and resume. Its refusal, such as `banned`, goes to the
/// client.
inline constexpr Operation<void(Entity)> admit{
    "accounts.admit", {{"account"}, "Refuse unless the account may play now", Callers::modules}};

inline constexpr Operation<bool(Entity, std::string_view)> has_role{
    "accounts.has_role", {{"account", "role"}, "Whether an account has a role", Callers::viewers}};

/// Whatever the name's case. Refuses with `unknown_account`.
inline constexpr Operation<Entity(std::string_view)> find{
    "accounts.find", {{"name"}, "The account of this name", Callers::modules}};

/// The client is told the code and the message, and cannot resume.
inline constexpr Notice<Entity, std::string_view, std::string_view> revoked{
    "accounts.revoked", {{"account", "code", "message"}, "The account's player must leave now"}};

/// Refuses with `bad_name`, `bad_password`, `name_taken` or `too_many_attempts`.
inline constexpr TaskOperation<Entity(std::string_view, std::string_view,
                                      std::optional<std::string_view>)>
    create{"accounts.create", {{"name", "password", "address"}, "Make an account"}};

/// Refuses as `authenticate` does, or with `bad_password` for the new one.
inline constexpr TaskOperation<void(Entity, std::string_view, std::string_view, std::string_view)>
    change_password{"accounts.change_password",
                    {{"account", "old", "new", "address"},
                     "Replace a password, given the old one",
                     Callers::modules}};

struct Guest {
    Entity account{0};
    /// The secret with which the guest comes back. The server keeps only its hash.
    std::string token;
    static constexpr auto fields =
        std::tuple{Field{"account", &Guest::account}, Field{"token", &Guest::token}};
};

/// Refuses with `no_guests`, as does `find_guest`, or with `too_many_attempts`.
inline constexpr Operation<Guest(std::string_view)> create_guest{
    "accounts.create_guest",
    {{"address"}, "Make an account that has no password", Callers::modules}};

/// Refuses with `bad_credentials`.
inline constexpr Operation<Entity(std::string_view)> find_guest{
    "accounts.find_guest", {{"token"}, "The guest account with this token", Callers::modules}};

}  // namespace strake::accounts
