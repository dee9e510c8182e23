#include <algorithm>
#include <array>
#include <set>

#include <sodium.h>

#include <strake/msgpack.hpp>
#include <strake/release.hpp>

namespace strake::release {
namespace {

/// So that a signature made for another purpose can never pass for a release's.
constexpr std::string_view signing_prefix = "strake release ";
/// So that the sizes of a whole release can be added up.
constexpr std::int64_t max_file_size = std::int64_t{1} << 40U;

const unsigned char* raw_bytes(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* raw_buffer(std::string& text) {
    return reinterpret_cast<unsigned char*>(text.data());
}

void start_sodium() {
    if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
}

void check_key_size(std::string_view key) {
    start_sodium();
    if (key.size() != key_size) {
        refuse("bad_key", "a release key has ", key_size, " bytes, not ", key.size());
    }
}

struct SigningKeys {
    explicit SigningKeys(std::string_view seed) {
        check_key_size(seed);
        crypto_sign_seed_keypair(raw_buffer(public_key), secret.data(), raw_bytes(seed));
    }
    SigningKeys(const SigningKeys&) = delete;
    SigningKeys& operator=(const SigningKeys&) = delete;
    ~SigningKeys() { sodium_memzero(secret.data(), secret.size()); }

    std::string public_key = std::string(key_size, '\0');
    std::array<unsigned char, crypto_sign_SECRETKEYBYTES> secret{};
};

template <class T>
T unpack_part(std::string_view bytes) {
    try {
        Arena arena;
        return decode<T>(unpack(bytes, arena));
    } catch (const Refusal& cause) {
        refuse("bad_manifest", "the release cannot be read: ", cause.what());
    }
}

void check_manifest(const Manifest& manifest) {
    if (manifest.size() > max_files) refuse("bad_manifest", "it has over ", max_files, " files");
    std::set<std::string_view> earlier;
    for (const File& file : manifest) {
        const std::string_view path = file.path;
        const auto require = [&](bool holds, std::string_view why) {
            if (!holds)
                refuse("bad_manifest", "'", printable(path.substr(0, max_path_size)), "' ", why);
        };
        require(is_valid_path(path), "is not a relative path of names that start with no dot");
        require(earlier.empty() || *earlier.rbegin() < path, "is listed twice or out of order");
        require(file.size >= 0 && file.size <= max_file_size && file.hash.data.size() == hash_size,
                "has a bad size or hash");
        for (std::size_t end = 0; end < path.size(); ++end) {
            require(path[end] != '/' || !earlier.contains(path.substr(0, end)),
                    "needs a folder where the release has a file");
        }
        earlier.insert(earlier.end(), path);
    }
}

}  // namespace

std::string make_seed() {
    start_sodium();
    std::string seed(key_size, '\0');
    randombytes_buf(seed.data(), seed.size());
    return seed;
}

std::string public_key_of(std::string_view seed) {
    return SigningKeys{seed}.public_key;
}

Signed sign(const Statement& statement, std::string_view seed) {
    Signed out{{pack(to_value(statement))}, {std::string(crypto_sign_BYTES, '\0')}};
    const std::string message = cat(signing_prefix, out.statement.data);
    crypto_sign_detached(raw_buffer(out.signature.data), nullptr, raw_bytes(message),
                         message.size(), SigningKeys{seed}.secret.data());
    return out;
}

Statement verify(const Signed& release, std::string_view public_key) {
    check_key_size(public_key);
    const std::string message = cat(signing_prefix, release.statement.data);
    if (release.signature.data.size() != crypto_sign_BYTES ||
        crypto_sign_verify_detached(raw_bytes(release.signature.data), raw_bytes(message),
                                    message.size(), raw_bytes(public_key)) != 0) {
        refuse("bad_signature", "the release is not signed with the key ", to_hex(public_key));
    }
    auto statement = unpack_part<Statement>(release.statement.data);
    if (statement.manifest_hash.data.size() != hash_size || statement.manifest_size < 0 ||
        statement.manifest_size > max_manifest_size) {
        refuse("bad_manifest", "the release gives its manifest a bad size or hash");
    }
    return statement;
}

bool is_valid_path(std::string_view path) {
    const auto forbidden = [](unsigned char c) { return c < ' ' || c == '\x7f' || c == '\\'; };
    if (path.size() > max_path_size || !is_utf8(path) || std::ranges::any_of(path, forbidden)) {
        return false;
    }
    const std::string enclosed = cat("/", path, "/");
    return enclosed.find("//") == std::string::npos && enclosed.find("/.") == std::string::npos;
}

std::string pack_manifest(const Manifest& manifest) {
    check_manifest(manifest);
    return pack(to_value(manifest));
}

Manifest unpack_manifest(std::string_view bytes) {
    auto manifest = unpack_part<Manifest>(bytes);
    check_manifest(manifest);
    return manifest;
}

Bytes hash_of(std::string_view bytes) {
    Bytes hash{std::string(hash_size, '\0')};
    crypto_hash_sha256(raw_buffer(hash.data), raw_bytes(bytes), bytes.size());
    return hash;
}

}  // namespace strake::release
