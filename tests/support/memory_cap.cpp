#include "memory_cap.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

#include <sys/resource.h>

#ifdef STRAKE_TEST_ASAN
// AddressSanitizer maps terabytes, so it keeps the cap itself, and ends the process past it. The
// doubled figure is for its red zones, shadow and quarantine.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" __attribute__((visibility("default"))) const char* __asan_default_options() {
    static_assert(support::memory_cap >> 20U == 2048);
    return "max_allocation_size_mb=2048:hard_rss_limit_mb=4096";
}
#endif

namespace {

[[gnu::constructor]] void cap_memory() {
#ifdef STRAKE_TEST_ASAN
    const char* given = ::secure_getenv("ASAN_OPTIONS");
    const std::string all =
        std::string{__asan_default_options()} + ":" + (given != nullptr ? given : "");
    ::setenv("ASAN_OPTIONS", all.c_str(), 1);  // NOLINT(concurrency-mt-unsafe): before main
#elif !defined(STRAKE_TEST_TSAN)
    rlimit limit{};
    if (::getrlimit(RLIMIT_DATA, &limit) != 0) std::abort();
    limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, support::memory_cap);
    if (::setrlimit(RLIMIT_DATA, &limit) != 0) std::abort();
#endif
}

}  // namespace
