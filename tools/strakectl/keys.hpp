// CURVE keys for remote consoles. In memory a key is 32 bytes, and in a file one line of hex.
#pragma once

#include <string>
#include <string_view>

namespace strake::ctl {

/// These two take hex or Z85, and refuse with `bad_usage`.
std::string read_secret_key(const std::string& path);
std::string read_server_key(const std::string& key_or_path);

std::string public_key_of(std::string_view secret_key);

/// Writes a new secret key to `path`, with mode 0600, and its public key to `path`.pub. Returns
/// the public one. Refuses with `exists` or `unwritable`.
std::string make_key_pair(const std::string& path);

}  // namespace strake::ctl
