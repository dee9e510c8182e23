#include "keys.hpp"

#include <algorithm>
#include <cerrno>
#include <optional>

#include <fcntl.h>
#include <sodium.h>
#include <unistd.h>
#include <zmq.h>

#include <strake/failure.hpp>
#include <strake/files.hpp>
#include <strake/internal/command_line.hpp>
#include <strake/text_file.hpp>

namespace strake::ctl {
namespace {

constexpr std::size_t key_bytes = 32;
constexpr std::size_t z85_key_length = 40;
constexpr std::size_t max_key_file_bytes = 1024;

unsigned char* bytes_of(std::string& text) {
    return reinterpret_cast<unsigned char*>(text.data());
}

std::optional<std::string> decode_key(std::string_view written) {
    const std::string text{trimmed(written)};
    const bool is_hex = text.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
    if (is_hex && text.size() == key_bytes * 2) return from_hex(text);
    std::string key(key_bytes, '\0');
    const bool is_ascii = std::ranges::all_of(text, [](char c) { return c > ' ' && c < '\x7f'; });
    if (text.size() != z85_key_length || !is_ascii) return std::nullopt;
    if (zmq_z85_decode(bytes_of(key), text.c_str()) == nullptr) return std::nullopt;
    return key;
}

std::string key_in_file(const std::string& path, std::string_view option) {
    std::optional<std::string> key;
    try {
        key = decode_key(decode_text(read_file(path, max_key_file_bytes), path, bad_usage));
    } catch (const Refusal& cause) {
        refuse(bad_usage, option, ": ", cause.what());
    }
    if (!key) refuse(bad_usage, option, ": ", path, " holds no key; a key is 64 hex digits");
    return *key;
}

}  // namespace

std::string read_secret_key(const std::string& path) {
    if (path.ends_with(".pub")) {
        refuse(bad_usage, "--identity: ", path, " is a public key; name the file without .pub");
    }
    return key_in_file(path, "--identity");
}

std::string read_server_key(const std::string& key_or_path) {
    const std::optional<std::string> key = decode_key(key_or_path);
    if (key && ::access(key_or_path.c_str(), F_OK) != 0) return *key;
    return key_in_file(key_or_path, "--key is neither 64 hex digits nor a key's file");
}

std::string public_key_of(std::string_view secret_key) {
    std::string secret{secret_key};
    std::string key(key_bytes, '\0');
    if (sodium_init() < 0 || crypto_scalarmult_base(bytes_of(key), bytes_of(secret)) != 0) {
        refuse(bad_usage, "the secret key is unusable; make another with 'strakectl keygen'");
    }
    return key;
}

std::string make_key_pair(const std::string& path) {
    if (sodium_init() < 0) refuse("unwritable", "the system gives no random numbers");
    std::string secret(key_bytes, '\0');
    randombytes_buf(secret.data(), secret.size());
    std::string key = public_key_of(secret);
    const Descriptor claim{::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)};
    if (!claim && errno == EEXIST) refuse("exists", path, " exists; a key is never overwritten");
    if (!claim) refuse("unwritable", "cannot write ", path, ": ", error_text(errno));
    try {
        write_file(path, to_hex(secret) + '\n', 0600);
        write_file(path + ".pub", to_hex(key) + '\n');
    } catch (const Refusal&) {
        ::unlink(path.c_str());
        throw;
    }
    return key;
}

}  // namespace strake::ctl
