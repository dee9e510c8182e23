#include <array>
#include <stdexcept>

#include <sodium.h>

#include <strake/outside.hpp>
#include <strake/text.hpp>
#include <strake/token.hpp>

namespace strake {
namespace {
constexpr std::size_t token_size = 24;
}  // namespace

std::string make_token(const Job& job) {
    if (sodium_init() < 0) throw std::runtime_error("libsodium could not be initialised");
    std::array<char, token_size> secret{};
    randombytes_buf(secret.data(), secret.size());
    return from_outside(job, to_hex({secret.data(), secret.size()}));
}

std::string digest_of_token(std::string_view token) {
    std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
    crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(token.data()),
                       token.size());
    return to_hex({reinterpret_cast<const char*>(hash.data()), hash.size()});
}

}  // namespace strake
