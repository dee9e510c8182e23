#include <algorithm>
#include <stdexcept>
#include <utility>

#include <sodium.h>

#include <strake/internal/noise.hpp>

#include "fast_aes.hpp"

namespace strake::noise {
namespace {

constexpr std::string_view protocol_name = "Noise_NK_25519_ChaChaPoly_SHA256";
static_assert(protocol_name.size() == key_size, "a name of this length is its own first hash");

using Nonce = std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

const unsigned char* raw(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

/// Four zero bytes, then the counter: little-endian for ChaChaPoly, big-endian for AESGCM.
Nonce nonce_of(std::int64_t counter, Algorithm algorithm) {
    Nonce nonce{};
    for (std::size_t i = 0; i < sizeof counter; ++i) {
        nonce.at(algorithm == Algorithm::aes_gcm ? nonce.size() - 1 - i : 4 + i) =
            static_cast<unsigned char>(counter >> (8 * i));
    }
    return nonce;
}

std::pair<Key, Key> hkdf(const Key& chaining_key, std::string_view material) {
    const Key extracted = hmac(chaining_key, material);
    const Key first = hmac(extracted, "\x01");
    return {first, hmac(extracted, cat(first.bytes(), '\x02'))};
}

}  // namespace

void initialise() {
    if (sodium_init() < 0) throw std::runtime_error("libsodium could not be initialised");
}

std::string random_bytes(std::size_t count) {
    initialise();
    std::string bytes(count, '\0');
    randombytes_buf(bytes.data(), count);
    return bytes;
}

Key hmac(const Key& key, std::string_view message) {
    Key out;
    crypto_auth_hmacsha256(out.data.data(), raw(message), message.size(), key.data.data());
    return out;
}

bool same_secret(const Key& one, const Key& other) {
    return sodium_memcmp(one.data.data(), other.data.data(), key_size) == 0;
}

Key Key::from(std::string_view bytes) {
    if (bytes.size() != key_size) {
        refuse("bad_key", "a key has ", key_size, " bytes, not ", bytes.size());
    }
    Key key;
    std::copy_n(raw(bytes), key_size, key.data.begin());
    return key;
}

KeyPair KeyPair::generate() {
    initialise();
    Key secret;
    randombytes_buf(secret.data.data(), key_size);
    return from_secret(secret);
}

KeyPair KeyPair::from_secret(const Key& secret) {
    initialise();
    KeyPair pair{secret, {}};
    crypto_scalarmult_base(pair.public_key.data.data(), secret.data.data());
    return pair;
}

bool has_aes_gcm() {
    initialise();
    return crypto_aead_aes256gcm_is_available() != 0;
}

void Cipher::seal(std::string_view plain, char* out, std::string_view associated) {
    const Nonce fresh = nonce_of(nonce++, algorithm);
    const bool is_aes = algorithm == Algorithm::aes_gcm;
    if (is_aes && seal_with_fast_aes(key, fresh.data(), plain, associated, out)) return;
    const auto encrypt =
        is_aes ? crypto_aead_aes256gcm_encrypt : crypto_aead_chacha20poly1305_ietf_encrypt;
    encrypt(reinterpret_cast<unsigned char*>(out), nullptr, raw(plain), plain.size(),
            raw(associated), associated.size(), nullptr, fresh.data(), key.data.data());
}

bool Cipher::open(std::string_view sealed, char* out, std::string_view associated) {
    const auto decrypt = algorithm == Algorithm::aes_gcm
                             ? crypto_aead_aes256gcm_decrypt
                             : crypto_aead_chacha20poly1305_ietf_decrypt;
    const bool genuine = decrypt(reinterpret_cast<unsigned char*>(out), nullptr, nullptr,
                                 raw(sealed), sealed.size(), raw(associated), associated.size(),
                                 nonce_of(nonce, algorithm).data(), key.data.data()) == 0;
    if (genuine) ++nonce;
    return genuine;
}

Handshake::Handshake(bool initiator, std::string_view prologue, const KeyPair& responder,
                     const KeyPair& ephemeral)
    : initiator_(initiator),
      responder_(responder),
      ephemeral_(ephemeral),
      chaining_key_(Key::from(protocol_name)),
      hash_(chaining_key_) {
    mix_hash(prologue);
    mix_hash(responder.public_key.bytes());
}

Handshake Handshake::initiate(std::string_view prologue, const Key& responder,
                              const KeyPair& ephemeral) {
    return {true, prologue, {{}, responder}, ephemeral};
}

Handshake Handshake::respond(std::string_view prologue, const KeyPair& own,
                             const KeyPair& ephemeral) {
    return {false, prologue, own, ephemeral};
}

std::string Handshake::write(std::string_view payload) {
    mix_hash(ephemeral_.public_key.bytes());
    mix_shared_secret(ephemeral_.secret, initiator_ ? responder_.public_key : remote_ephemeral_);
    std::string sealed(payload.size() + tag_size, '\0');
    cipher_.seal(payload, sealed.data(), hash_.bytes());
    mix_hash(sealed);
    return cat(ephemeral_.public_key.bytes(), sealed);
}

std::string Handshake::read(std::string_view message) {
    if (message.size() < key_size + tag_size) {
        refuse("bad_handshake", "a handshake message has at least ", key_size + tag_size,
               " bytes, not ", message.size());
    }
    remote_ephemeral_ = Key::from(message.substr(0, key_size));
    mix_hash(remote_ephemeral_.bytes());
    mix_shared_secret(initiator_ ? ephemeral_.secret : responder_.secret, remote_ephemeral_);
    const std::string_view sealed = message.substr(key_size);
    std::string payload(sealed.size() - tag_size, '\0');
    if (!cipher_.open(sealed, payload.data(), hash_.bytes())) {
        refuse("bad_handshake",
               "the handshake does not decrypt; the client may have the wrong server key");
    }
    mix_hash(sealed);
    return payload;
}

Session Handshake::session(Algorithm algorithm) const {
    if (algorithm == Algorithm::aes_gcm && !has_aes_gcm()) {
        refuse("bad_handshake", "the other side chose AESGCM, which this processor lacks");
    }
    const auto [first, second] = hkdf(chaining_key_, "");
    const Cipher to_responder{first, 0, algorithm};
    const Cipher to_initiator{second, 0, algorithm};
    if (initiator_) return {to_responder, to_initiator};
    return {to_initiator, to_responder};
}

void Handshake::mix_hash(std::string_view bytes) {
    const std::string joined = cat(hash_.bytes(), bytes);
    crypto_hash_sha256(hash_.data.data(), raw(joined), joined.size());
}

void Handshake::mix_shared_secret(const Key& secret, const Key& remote) {
    Key shared;
    // Fails for a low-order point, which would make the secret known to everybody.
    if (crypto_scalarmult(shared.data.data(), secret.data.data(), remote.data.data()) != 0) {
        refuse("bad_handshake", "the other side's public key is not usable");
    }
    std::tie(chaining_key_, cipher_.key) = hkdf(chaining_key_, shared.bytes());
    cipher_.nonce = 0;
    sodium_memzero(shared.data.data(), key_size);
}

}  // namespace strake::noise
