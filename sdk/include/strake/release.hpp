// What a server publishes and a client installs. Link strake::release.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/codec.hpp>

namespace strake::release {

inline constexpr std::size_t max_path_size = 512;
inline constexpr std::size_t max_files = 100'000;
inline constexpr std::int64_t max_manifest_size = std::int64_t{64} << 20U;
/// Of a public key, and of the seed from which a key pair is made.
inline constexpr std::size_t key_size = 32;
inline constexpr std::size_t hash_size = 32;

struct File {
    std::string path;
    std::int64_t size = 0;
    /// SHA-256.
    Bytes hash;
    bool executable = false;
    static constexpr auto fields =
        std::tuple{Field{"path", &File::path}, Field{"size", &File::size},
                   Field{"hash", &File::hash}, Field{"executable", &File::executable}};
};

/// Ordered by path.
using Manifest = std::vector<File>;

/// What the publisher signs. It stays small, since the manifest is fetched like any file.
struct Statement {
    std::string platform;
    /// Greater for each later release.
    std::int64_t serial = 0;
    Bytes manifest_hash;
    std::int64_t manifest_size = 0;
    static constexpr auto fields =
        std::tuple{Field{"platform", &Statement::platform}, Field{"serial", &Statement::serial},
                   Field{"manifest_hash", &Statement::manifest_hash},
                   Field{"manifest_size", &Statement::manifest_size}};
};

struct Signed {
    /// A Statement as MessagePack.
    Bytes statement;
    /// Ed25519, over "strake release " and the statement.
    Bytes signature;
    static constexpr auto fields =
        std::tuple{Field{"statement", &Signed::statement}, Field{"signature", &Signed::signature}};
};

std::string make_seed();
/// Refuses with `bad_key` unless the seed has `key_size` bytes; likewise `sign`.
std::string public_key_of(std::string_view seed);
Signed sign(const Statement& statement, std::string_view seed);
/// Refuses with `bad_key`, `bad_signature` or `bad_manifest`.
Statement verify(const Signed& release, std::string_view public_key);

/// Whether it is UTF-8 names joined by '/', none of them empty or starting with a dot, with no
/// backslash or control character.
bool is_valid_path(std::string_view path);

/// Both refuse with `bad_manifest` unless all of it can be installed in one folder.
std::string pack_manifest(const Manifest& manifest);
Manifest unpack_manifest(std::string_view bytes);

Bytes hash_of(std::string_view bytes);

}  // namespace strake::release
