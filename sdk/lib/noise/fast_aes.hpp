// AES-GCM from Intel's multi-buffer library, which seals a kilobyte in a third of libsodium's time.
#pragma once

#include <string_view>

#include <strake/internal/noise.hpp>

namespace strake::noise {

/// Writes the ciphertext and then the tag. False, with nothing written, where the library is not
/// installed: it exists only for x86-64, so it is looked for at run time.
bool seal_with_fast_aes(const Key& key, const unsigned char* nonce, std::string_view plain,
                        std::string_view associated, char* out);

}  // namespace strake::noise
