// Accounts with argon2id passwords, and guests who come back by a token.
#include <algorithm>
#include <array>
#include <stdexcept>

#include <sodium.h>

#include <strake/api/accounts.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr Property<std::string> password_hash{"accounts.password_hash", Audience::server,
                                              Storage::durable};

constexpr std::size_t min_name_size = 3;
constexpr std::size_t max_name_size = 24;
constexpr std::size_t min_password_size = 8;
constexpr std::size_t max_password_size = 256;
constexpr std::size_t token_size = 24;
constexpr std::string_view guest_prefix = "guest-";

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool is_valid_name(std::string_view name) {
    const auto allowed = [](char c) {
        return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '-';
    };
    return name.size() >= min_name_size && name.size() <= max_name_size &&
           is_letter(name.front()) && std::ranges::all_of(name, allowed);
}

std::string lower_case(std::string_view text) {
    std::string out{text};
    for (char& c : out) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return out;
}

std::string name_key(std::string_view name) {
    return cat("accounts.name:", lower_case(name));
}

template <std::size_t Size>
std::string hex_of(const std::array<unsigned char, Size>& bytes) {
    return to_hex({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

/// A token is too long to guess, so a fast hash keeps it safe.
std::string token_key(std::string_view token) {
    std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
    crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(token.data()),
                       token.size());
    return cat("accounts.token:", hex_of(hash));
}

/// Slow by design, so only tasks use it. Their few threads bound the memory that it takes.
class Hasher {
public:
    explicit Hasher(Module& module)
        : passes_(static_cast<std::size_t>(module.setting("hash_passes", 2, 1, 16))),
          memory_(static_cast<std::size_t>(module.setting("hash_kib", 65'536, 8, 1'048'576)) *
                  1024) {}

    std::string hash(std::string_view password) const {
        std::array<char, crypto_pwhash_argon2id_STRBYTES> out{};
        if (crypto_pwhash_argon2id_str(out.data(), password.data(), password.size(), passes_,
                                       memory_) != 0) {
            refuse("busy", "the server is short of memory; try again later");
        }
        return out.data();
    }

    static bool matches(const std::string& hashed, std::string_view password) {
        return crypto_pwhash_argon2id_str_verify(hashed.c_str(), password.data(),
                                                 password.size()) == 0;
    }

private:
    std::size_t passes_;
    std::size_t memory_;
};

Entity make_account(Job& job) {
    const Entity account = job.create(accounts::type);
    account.set_storage_root();
    return account;
}

void give_name(Job& job, Entity account, std::string_view name) {
    if (job.lookup(name_key(name))) refuse("name_taken", "'", name, "' is taken; choose another");
    account.claim(name_key(name));
    account.set(accounts::name, std::string{name});
}

Entity create(Task& task, const Hasher& hasher, std::string_view name, std::string_view password) {
    if (!is_valid_name(name)) {
        refuse("bad_name", "a name has ", min_name_size, " to ", max_name_size,
               " letters, digits, '_' or '-', and starts with a letter");
    }
    if (lower_case(name).starts_with(guest_prefix)) {
        refuse("bad_name", "names that start with '", guest_prefix, "' are kept for guests");
    }
    if (password.size() < min_password_size || password.size() > max_password_size) {
        refuse("bad_password", "a password has ", min_password_size, " to ", max_password_size,
               " bytes");
    }
    const std::string hashed = hasher.hash(password);
    return Entity{task.run([&](Job& job) {
        const Entity account = make_account(job);
        give_name(job, account, name);
        account.set(password_hash, hashed);
        return account.id();
    })};
}

Entity authenticate(Task& task, const Hasher& hasher, std::string_view name,
                    std::string_view password) {
    const auto [id, hashed] = task.run([&](Job& job) -> std::pair<Id, std::string> {
        const auto account = job.lookup(name_key(name));
        if (!account) return {};
        return {account->id(), account->get(password_hash)};
    });
    // An unknown name takes as long as a wrong password.
    if (hashed.empty()) hasher.hash(password);
    if (hashed.empty() || !Hasher::matches(hashed, password)) {
        refuse("bad_credentials", "the name or the password is wrong");
    }
    return Entity{id};
}

accounts::Guest create_guest(Job& job) {
    std::array<unsigned char, token_size> secret{};
    randombytes_buf(secret.data(), secret.size());
    accounts::Guest guest{make_account(job), hex_of(secret)};
    give_name(job, guest.account, cat(guest_prefix, guest.account.id()));
    guest.account.claim(token_key(guest.token));
    return guest;
}

Entity find_guest(Job& job, std::string_view token) {
    const auto account = job.lookup(token_key(token));
    if (!account) refuse("bad_credentials", "no guest has this token");
    return *account;
}

void require_guests(bool allowed) {
    if (!allowed) refuse("no_guests", "this server takes no guests; register or log in");
}

}  // namespace

STRAKE_MODULE(accounts, module) {
    module.offers(accounts::api);
    module.define(accounts::type);
    module.declare(accounts::type, accounts::name, password_hash);
    module.on_prepare([](Task&) {
        if (sodium_init() < 0) throw std::runtime_error("libsodium could not be initialised");
    });

    const auto& hasher = module.keep<Hasher>(module);
    module.provide(accounts::create,
                   [&hasher](Task& task, std::string_view name, std::string_view password) {
                       return create(task, hasher, name, password);
                   });
    module.provide(accounts::authenticate,
                   [&hasher](Task& task, std::string_view name, std::string_view password) {
                       return authenticate(task, hasher, name, password);
                   });

    const bool guests = module.setting("guests", false);
    module.provide(accounts::create_guest, [guests](Job& job) {
        require_guests(guests);
        return create_guest(job);
    });
    module.provide(accounts::find_guest, [guests](Job& job, std::string_view token) {
        require_guests(guests);
        return find_guest(job, token);
    });
}
