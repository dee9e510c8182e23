// Noise_NK_25519_ChaChaPoly_SHA256. All state is plain data, so that it can be handed over; a copy
// must replace its original, or a nonce is used twice. Link strake::noise.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

#include <strake/codec.hpp>
#include <strake/key.hpp>

namespace strake::noise {

inline constexpr std::size_t tag_size = 16;
inline constexpr std::size_t max_message_size = 65535;

struct KeyPair {
    Key secret;
    Key public_key;

    static KeyPair generate();
    static KeyPair from_secret(const Key& secret);
};

/// Noise's cipher functions. A handshake always uses the first.
enum class Algorithm : std::uint8_t { chacha_poly, aes_gcm };

constexpr std::array<std::string_view, 2> names_of(Algorithm /*any*/) {
    return {"ChaChaPoly", "AESGCM"};
}

/// Whether this processor has the instructions for it. It is then the faster of the two.
bool has_aes_gcm();

/// One direction of a session.
struct Cipher {
    Key key;
    std::int64_t nonce = 0;
    Algorithm algorithm = Algorithm::chacha_poly;

    /// Writes `plain.size() + tag_size` bytes to `out`.
    void seal(std::string_view plain, char* out, std::string_view associated = {});
    /// Writes `sealed.size() - tag_size` bytes to `out`. False, with the nonce unchanged, if the
    /// message is too short, damaged, replayed or out of order.
    [[nodiscard]] bool open(std::string_view sealed, char* out, std::string_view associated = {});

    static constexpr auto fields =
        std::tuple{Field{"key", &Cipher::key}, Field{"nonce", &Cipher::nonce},
                   Field{"algorithm", &Cipher::algorithm}};
};

struct Session {
    Cipher sending;
    Cipher receiving;

    static constexpr auto fields =
        std::tuple{Field{"sending", &Session::sending}, Field{"receiving", &Session::receiving}};
};

/// The initiator writes and then reads; the responder reads and then writes. Both refuse with
/// `bad_handshake`, after which the object is of no use.
class Handshake {
public:
    /// `ephemeral` is a parameter for the sake of test vectors. Never use one twice.
    static Handshake initiate(std::string_view prologue, const Key& responder,
                              const KeyPair& ephemeral = KeyPair::generate());
    static Handshake respond(std::string_view prologue, const KeyPair& own,
                             const KeyPair& ephemeral = KeyPair::generate());

    /// Returns the message to send. The first message's payload can be replayed by a third party.
    std::string write(std::string_view payload);
    /// Returns the payload.
    std::string read(std::string_view message);

    /// Once both messages have passed. Their payloads are where to agree on another algorithm.
    Session session(Algorithm algorithm = Algorithm::chacha_poly) const;
    const Key& hash() const { return hash_; }

private:
    Handshake(bool initiator, std::string_view prologue, const KeyPair& responder,
              const KeyPair& ephemeral);
    void mix_hash(std::string_view bytes);
    void mix_shared_secret(const Key& secret, const Key& remote);

    bool initiator_;
    /// The initiator knows only its public half.
    KeyPair responder_;
    KeyPair ephemeral_;
    Key remote_ephemeral_;
    Key chaining_key_;
    Key hash_;
    Cipher cipher_;
};

/// Fit for secrets.
std::string random_bytes(std::size_t count);
/// HMAC-SHA256.
Key hmac(const Key& key, std::string_view message);
/// Takes the same time wherever the two differ.
bool same_secret(const Key& one, const Key& other);

/// Prepares libsodium. Any thread may call it, any number of times.
void initialise();

}  // namespace strake::noise
