// Hashing is slow by design, so only tasks do it. Their few threads bound the memory that it takes.
#include "passwords.hpp"

#include <array>
#include <functional>
#include <stdexcept>
#include <utility>

#include <sodium.h>

#include <strake/api/accounts.hpp>
#include <strake/api/content.hpp>

#include "names.hpp"

namespace strake::accounts {
namespace {

using Text = std::string_view;

constexpr Property<std::string> password_hash{
    "accounts.password_hash", Audience::server, Storage::durable, {}, content::forbidden};
constexpr TaskOperation<void(Text, Text)> set_password{
    "accounts.set_password", {{"name", "password"}, "Replace a password, and end its login"}};

constexpr std::size_t min_password_size = 8;
constexpr std::size_t max_password_size = 256;

[[noreturn]] void refuse_credentials() {
    refuse("bad_credentials", "the name or the password is wrong");
}

void check_new_password(Text password) {
    if (password.size() < min_password_size) {
        refuse("bad_password", "choose a password of at least ", min_password_size, " characters");
    }
    if (password.size() > max_password_size) {
        refuse("bad_password", "a password has at most ", max_password_size, " bytes");
    }
}

class Passwords {
public:
    Passwords(Module& module, const Throttle& throttle)
        : throttle_(throttle),
          passes_(static_cast<std::size_t>(module.setting("hash_passes", 2, 1, 16))),
          memory_(static_cast<std::size_t>(module.setting("hash_kib", 65'536, 8, 1'048'576)) *
                  1024) {}

    Entity create(Task& task, Text wanted, Text password, std::optional<Text> address) const {
        check_new_password(password);
        task.run([&](Job& job) {
            check_new_name(job, wanted);
            if (address) throttle_.count_sign_up(job, *address);
        });
        const std::string hashed = hash(password);
        return Entity{task.run([&](Job& job) {
            const Entity account = make_account(job, wanted);
            account.set(password_hash, hashed);
            return account.id();
        })};
    }

    Entity authenticate(Task& task, Text given, Text password, Text address) const {
        return verify(task, {given, address}, password, std::nullopt);
    }

    void change(Task& task, Entity account, Text old, Text fresh, Text address) const {
        check_new_password(fresh);
        const std::string own =
            task.run([&](Job& job) { return job.entity(account.id()).get(name); });
        verify(task, {own, address}, old, fresh);
    }

    void replace(Task& task, Text given, Text password) const {
        check_new_password(password);
        const std::string hashed = hash(password);
        task.run([&](Job& job) {
            const Entity account = named(job, given);
            account.set(password_hash, hashed);
            job.raise(revoked, account, "password_changed", "an admin has changed your password");
        });
    }

private:
    /// With `fresh`, that is the password from now on.
    Entity verify(Task& task, const Guess& guess, Text password, std::optional<Text> fresh) const {
        const auto [id, hashed] = task.run([&](Job& job) -> std::pair<Id, std::string> {
            throttle_.count(job, guess);
            const auto account = find_named(job, guess.name);
            if (!account) return {};
            return {account->id(), account->get(password_hash)};
        });
        // An unknown name takes as long as a wrong password.
        if (hashed.empty()) hash(password);
        if (hashed.empty() || !matches(hashed, password)) refuse_credentials();

        const bool outdated =
            crypto_pwhash_argon2id_str_needs_rehash(hashed.c_str(), passes_, memory_) != 0;
        const std::string next = fresh || outdated ? hash(fresh.value_or(password)) : "";
        task.run([&, id = id, &hashed = hashed](Job& job) {
            const auto account = job.find(id);
            // The password may have been changed while this one was being checked.
            if (!account || account->get(password_hash) != hashed) refuse_credentials();
            if (!next.empty()) account->set(password_hash, next);
            throttle_.forgive(job, guess);
        });
        return Entity{id};
    }

    std::string hash(Text password) const {
        std::array<char, crypto_pwhash_argon2id_STRBYTES> out{};
        if (crypto_pwhash_argon2id_str(out.data(), password.data(), password.size(), passes_,
                                       memory_) != 0) {
            refuse("busy", "the server is short of memory; try again later");
        }
        return out.data();
    }

    static bool matches(const std::string& hashed, Text password) {
        return crypto_pwhash_argon2id_str_verify(hashed.c_str(), password.data(),
                                                 password.size()) == 0;
    }

    const Throttle& throttle_;
    std::size_t passes_;
    std::size_t memory_;
};

}  // namespace

void provide_passwords(Module& module, const Throttle& throttle) {
    module.declare(type, password_hash);
    module.on_prepare([](Task&) {
        if (sodium_init() < 0) throw std::runtime_error("libsodium could not be initialised");
    });
    const Passwords* passwords = &module.keep<Passwords>(module, throttle);
    module.provide(create, std::bind_front(&Passwords::create, passwords));
    module.provide(authenticate, std::bind_front(&Passwords::authenticate, passwords));
    module.provide(change_password, std::bind_front(&Passwords::change, passwords));
    module.provide(set_password, std::bind_front(&Passwords::replace, passwords));
}

}  // namespace strake::accounts
