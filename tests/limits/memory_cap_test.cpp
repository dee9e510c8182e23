#include "support/memory_cap.hpp"

#include <cstdlib>

#include <gmock/gmock.h>

#include "support/process.hpp"

namespace limits {
namespace {

/// Exits with 0 only if it got the memory.
[[noreturn]] void exit_after_asking_for(std::size_t bytes) {
    const void* volatile block = std::malloc(bytes);  // NOLINT(cppcoreguidelines-no-malloc)
    std::_Exit(block == nullptr ? 1 : 0);
}

TEST(MemoryCapDeathTest, DeniesATestMoreThanTheCap) {
    EXPECT_EXIT(exit_after_asking_for(support::memory_cap / 32), ::testing::ExitedWithCode(0), "");
    EXPECT_DEATH(exit_after_asking_for(support::memory_cap + (1U << 20U)), "");
}

TEST(MemoryCap, HoldsForTheProcessesThatATestStarts) {
#ifdef STRAKE_TEST_ASAN
    EXPECT_THAT(support::run({"/usr/bin/env"}).output, ::testing::HasSubstr("hard_rss_limit_mb="));
#else
    const support::Outcome hog =
        support::run({"/usr/bin/python3", "-c", "[bytes(1 << 26) for _ in range(33)]"});
    EXPECT_THAT(hog.errors, ::testing::HasSubstr("MemoryError"));
#endif
}

}  // namespace
}  // namespace limits
