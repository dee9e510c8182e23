// A release's manifest and its signed statement, as a client reads them.
#include <filesystem>
#include <set>

#include <sodium.h>

#include <strake/msgpack.hpp>
#include <strake/release.hpp>

#include "fuzzing.hpp"

namespace strake::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view release_seed = "the seed of a key just for tests";

void try_manifest(std::string_view input) {
    release::Manifest manifest;
    if (refusal_from({"bad_manifest"}, [&] { manifest = release::unpack_manifest(input); })) return;
    std::set<fs::path> paths;
    std::int64_t total = 0;
    for (const release::File& file : manifest) {
        const fs::path path = "/release/" + file.path;
        expect(path.lexically_normal().string() == path.c_str() && path.has_filename(), "'",
               file.path, "' is not where it says");
        expect(paths.insert(path).second, "'", file.path, "' is there twice");
        // A client adds them up, to show its progress.
        expect(file.size >= 0 && !__builtin_add_overflow(total, file.size, &total), "bad sizes");
    }
    for (const fs::path& path : paths) {
        for (fs::path above = path.parent_path(); above != "/"; above = above.parent_path()) {
            expect(!paths.contains(above), above.string(), " is both a file and a folder");
        }
    }
    const std::string packed = release::pack_manifest(manifest);
    expect(release::pack_manifest(release::unpack_manifest(packed)) == packed, "no round trip");
}

/// Whatever it holds, it has the publisher's signature.
void try_statement(std::string_view input) {
    std::string key(crypto_sign_PUBLICKEYBYTES, '\0');
    std::string secret(crypto_sign_SECRETKEYBYTES, '\0');
    release::Signed signed_one{{std::string{input}}, {std::string(crypto_sign_BYTES, '\0')}};
    std::string seed{release_seed};
    std::string message = cat("strake release ", input);
    const auto raw = [](std::string& text) {
        return reinterpret_cast<unsigned char*>(text.data());
    };
    crypto_sign_seed_keypair(raw(key), raw(secret), raw(seed));
    crypto_sign_detached(raw(signed_one.signature.data), nullptr, raw(message), message.size(),
                         raw(secret));

    release::Statement read;
    if (refusal_from({"bad_manifest"}, [&] { read = release::verify(signed_one, key); })) return;
    expect(read.manifest_size >= 0 && read.manifest_size <= release::max_manifest_size,
           "a manifest of ", read.manifest_size, " bytes would be fetched");
    expect(to_value(release::verify(release::sign(read, seed), key)) == to_value(read),
           "no round trip");
}

void try_forgery(std::string_view input) {
    static const std::string key = release::public_key_of(release_seed);
    release::Signed forged;
    if (refusal_from({}, [&] { forged = decode<release::Signed>(unpack(input)); })) return;
    expect(refusal_from({"bad_signature"}, [&] { release::verify(forged, key); }).has_value(),
           "a forgery passed");
}

}  // namespace

std::vector<Trial> trials() {
    return {try_manifest, try_statement, try_forgery};
}

}  // namespace strake::fuzz
