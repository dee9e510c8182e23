#include "stopwatch.hpp"

#include "clock.hpp"

namespace strake::kernel {
namespace {
constexpr std::int64_t calibration_ns = 50'000'000;
/// A reading that took longer was interrupted, and pairs no cycle with its time.
constexpr std::uint64_t max_reading_cycles = 20'000;
}  // namespace

std::int64_t Stopwatch::read_clock() {
    const std::uint64_t before = cycles();
    base_ns_ = steady_nanoseconds();
    base_cycles_ = cycles();
    if (base_cycles_ - before <= max_reading_cycles && base_ns_ - mark_ns_ >= calibration_ns) {
        span_cycles_ = 0;
        if (mark_ns_ != 0 && base_cycles_ > mark_cycles_) {
            const double ns_a_cycle = static_cast<double>(base_ns_ - mark_ns_) /
                                      static_cast<double>(base_cycles_ - mark_cycles_);
            scale_ = static_cast<std::uint64_t>(ns_a_cycle * (1U << scale_bits));
            span_cycles_ = static_cast<std::uint64_t>(max_span_ns / ns_a_cycle);
        }
        mark_cycles_ = base_cycles_;
        mark_ns_ = base_ns_;
    }
    return not_before_last(base_ns_);
}

}  // namespace strake::kernel
