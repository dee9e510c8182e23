// Memory that shares no cache line with any other. Without it, what one worker writes in every job
// lands beside what another reads, and two workers are no faster than one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

namespace strake::kernel {

inline constexpr std::size_t cache_line = 64;

/// Aligned by hand, since the allocator's own aligned path has no per-thread cache.
inline void* allocate_apart(std::size_t size) {
    const std::size_t lines = (size + cache_line - 1) / cache_line;
    auto* whole = static_cast<unsigned char*>(::operator new((lines + 1) * cache_line));
    const std::size_t skip = cache_line - (reinterpret_cast<std::uintptr_t>(whole) % cache_line);
    whole[skip - 1] = static_cast<unsigned char>(skip);
    return whole + skip;
}

inline void free_apart(void* memory) noexcept {
    if (memory == nullptr) return;
    auto* start = static_cast<unsigned char*>(memory);
    ::operator delete(start - start[-1]);
}

/// Starts to fetch an object into the cache. It reads nothing, so it needs no lock.
template <class T>
void prefetch(const T* object) {
    const auto* bytes = reinterpret_cast<const char*>(object);
    for (std::size_t at = 0; at < sizeof(T); at += cache_line) __builtin_prefetch(bytes + at);
    __builtin_prefetch(bytes + sizeof(T) - 1);
}

template <class T>
struct ApartAllocator {
    using value_type = T;  // NOLINT(readability-identifier-naming)

    ApartAllocator() = default;
    template <class Other>
    ApartAllocator(const ApartAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) {
        return static_cast<T*>(allocate_apart(count * sizeof(T)));  // NOLINT(*-sizeof-expression)
    }
    void deallocate(T* memory, std::size_t /*count*/) { free_apart(static_cast<void*>(memory)); }
    bool operator==(const ApartAllocator&) const = default;
};

/// For what a worker keeps from job to job.
template <class T>
using WorkerVector = std::vector<T, ApartAllocator<T>>;

}  // namespace strake::kernel
