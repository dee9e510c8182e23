#include "fast_aes.hpp"

#ifdef STRAKE_HAS_IPSEC_MB

#include <dlfcn.h>
#include <intel-ipsec-mb.h>
#include <sodium.h>

namespace strake::noise {
namespace {

/// The best for this processor, or null. They keep no state.
struct FastAes {
    aes_gcm_pre_t expand_key = nullptr;
    aes_gcm_enc_dec_t encrypt = nullptr;
};

template <class Function>
Function* symbol_in(void* library, const char* name) {
    return reinterpret_cast<Function*>(::dlsym(library, name));
}

FastAes find_fast_aes() {
    void* library = ::dlopen("libIPSec_MB.so.1", RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) return {};
    auto* version = symbol_in<decltype(imb_get_version)>(library, "imb_get_version");
    // The layout of its table differs between versions.
    if (version == nullptr || version() != IMB_VERSION_NUM) return {};
    IMB_MGR* table = symbol_in<decltype(alloc_mb_mgr)>(library, "alloc_mb_mgr")(0);
    if (table == nullptr) return {};
    symbol_in<decltype(init_mb_mgr_auto)>(library, "init_mb_mgr_auto")(table, nullptr);
    const FastAes found =
        table->imb_errno == 0 ? FastAes{table->gcm256_pre, table->gcm256_enc} : FastAes{};
    symbol_in<decltype(free_mb_mgr)>(library, "free_mb_mgr")(table);
    return found;
}

}  // namespace

bool seal_with_fast_aes(const Key& key, const unsigned char* nonce, std::string_view plain,
                        std::string_view associated, char* out) {
    static const FastAes aes = find_fast_aes();
    if (aes.encrypt == nullptr) return false;
    // NOLINTBEGIN(*-member-init): the library fills both.
    alignas(64) gcm_key_data expanded;
    gcm_context_data context;
    // NOLINTEND(*-member-init)
    auto* sealed = reinterpret_cast<unsigned char*>(out);
    aes.expand_key(key.data.data(), &expanded);
    aes.encrypt(&expanded, &context, sealed, reinterpret_cast<const unsigned char*>(plain.data()),
                plain.size(), nonce, reinterpret_cast<const unsigned char*>(associated.data()),
                associated.size(), sealed + plain.size(), tag_size);
    sodium_memzero(&expanded, sizeof expanded);
    return true;
}

}  // namespace strake::noise

#else

bool strake::noise::seal_with_fast_aes(const Key& /*key*/, const unsigned char* /*nonce*/,
                                       std::string_view /*plain*/, std::string_view /*associated*/,
                                       char* /*out*/) {
    return false;
}

#endif
