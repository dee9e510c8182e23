// Every test program starts under a cap on memory, and passes it on to the processes that it
// starts. So a limit that has stopped working fails its test, and does not take the machine down.
// ThreadSanitizer's shadow memory cannot be told from the program's, so there it has none.
#pragma once

#include <cstddef>

namespace support {

/// For each process. Past it, allocations fail.
inline constexpr std::size_t memory_cap = std::size_t{2} << 30U;

#if defined(__SANITIZE_ADDRESS__)
#define STRAKE_TEST_ASAN
#elif defined(__SANITIZE_THREAD__)
#define STRAKE_TEST_TSAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define STRAKE_TEST_ASAN
#elif __has_feature(thread_sanitizer)
#define STRAKE_TEST_TSAN
#endif
#endif

}  // namespace support
