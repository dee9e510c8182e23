#include "resources.hpp"

#include <sodium.h>

#include <strake/arena.hpp>

#include "journal.hpp"

namespace strake::kernel {

std::string Resources::put(std::string_view bytes, bool stored) {
    if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
    std::string hash(STRAKE_RESOURCE_HASH_SIZE, '\0');
    crypto_generichash(reinterpret_cast<unsigned char*>(hash.data()), hash.size(),
                       reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), nullptr,
                       0);
    const std::lock_guard lock{mutex_};
    const auto [at, fresh] = entries_.try_emplace(hash);
    Entry& entry = at->second;
    if (fresh) entry.bytes = bytes;
    if (stored && journal_.is_on() && !std::exchange(entry.journalled, true)) {
        Arena arena;
        journal_.append_resources(Scratch{arena}.map({{View::bytes(hash), View::bytes(bytes)}}));
    }
    return hash;
}

std::optional<std::string_view> Resources::get(std::string_view hash) const {
    const std::shared_lock lock{mutex_};
    const auto at = entries_.find(hash);
    if (at == entries_.end()) return std::nullopt;
    return at->second.bytes;
}

}  // namespace strake::kernel
