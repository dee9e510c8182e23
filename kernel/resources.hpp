// Large immutable data, held by its content hash.
#pragma once

#include <map>
#include <optional>
#include <shared_mutex>
#include <string>
#include <string_view>

namespace strake::kernel {

class Journal;

/// Thread-safe. Nothing is ever removed, so views stay valid.
class Resources {
public:
    explicit Resources(Journal& journal) : journal_(journal) {}

    /// Returns the hash, which is BLAKE2b-256.
    std::string put(std::string_view bytes, bool stored);
    std::optional<std::string_view> get(std::string_view hash) const;

private:
    struct Entry {
        std::string bytes;
        bool journalled = false;
    };

    Journal& journal_;
    mutable std::shared_mutex mutex_;
    std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace strake::kernel
