#include "manifest.hpp"

#include <array>

#include <strake/failure.hpp>
#include <strake/msgpack.hpp>

#include "../database.hpp"

namespace strake::persistence {
namespace {
constexpr std::size_t hex_digest_size = std::size_t{2} * crypto_hash_sha256_BYTES;
}  // namespace

void Digest::add(std::string_view bytes) {
    const std::string size = id_key(0, bytes.size()).substr(1);
    for (const std::string_view part : {std::string_view{size}, bytes}) {
        crypto_hash_sha256_update(&state_, reinterpret_cast<const unsigned char*>(part.data()),
                                  part.size());
    }
}

std::string Digest::hex() const {
    crypto_hash_sha256_state finished = state_;
    std::array<char, crypto_hash_sha256_BYTES> hash{};
    crypto_hash_sha256_final(&finished, reinterpret_cast<unsigned char*>(hash.data()));
    return to_hex({hash.data(), hash.size()});
}

std::string Digest::of(std::string_view bytes) {
    Digest digest;
    digest.add(bytes);
    return digest.hex();
}

bool is_key_file(const fs::path& name) {
    return name == name.filename() && (name.extension() == ".key" || name.extension() == ".pub");
}

bool has_been_run(const fs::path& backup) {
    std::error_code ignored;
    return fs::exists(backup / "strake.lock", ignored);
}

void refuse_backup(const fs::path& backup, std::string_view what) {
    refuse("bad_backup", backup.string(), " is not a sound backup: ", what, "; use another");
}

Manifest Manifest::read(const fs::path& backup) {
    std::int64_t format = 0;
    try {
        const std::string bytes = read_file(backup / manifest_file, max_copied_size);
        const std::string_view body =
            std::string_view{bytes}.substr(std::min(bytes.size(), hex_digest_size));
        if (!bytes.starts_with(Digest::of(body))) refuse("malformed", "its BACKUP file is damaged");
        Arena arena;
        const View stored = unpack_stored(body, arena);
        format = stored["format"].as_int();
        if (format <= format_version) return decode<Manifest>(stored);
    } catch (const Refusal& cause) {
        refuse_backup(backup, cause.what());
    }
    refuse("newer_format", "the backup in ", backup.string(), " has format ", format,
           ", and this version reads up to ", format_version, "; run a newer Strake");
}

void Manifest::write(const fs::path& backup) const {
    const std::string body = pack(to_value(*this));
    write_file(backup / manifest_file, Digest::of(body) + body);
}

}  // namespace strake::persistence
