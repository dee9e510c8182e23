// Steady time for one thread, at a third of the system clock's cost.
#pragma once

#include <cstdint>

namespace strake::kernel {

/// Counts the processor's cycles from the last reading of the steady clock, which it reads again
/// every `max_span_ns`. A counter that jumps or changes speed thus misleads it by no more than
/// that. It never runs backwards. It suits accounts of time spent, but not the firing of timers.
class Stopwatch {
public:
    static constexpr std::int64_t max_span_ns = 100'000;

    std::int64_t now() {
        const std::uint64_t passed = cycles() - base_cycles_;
        if (passed >= span_cycles_) return read_clock();
        return not_before_last(base_ns_ +
                               static_cast<std::int64_t>((passed * scale_) >> scale_bits));
    }

private:
    static constexpr unsigned scale_bits = 20;

    /// Where there is no such counter, every reading is of the clock.
    static std::uint64_t cycles() {
#ifdef __x86_64__
        return __builtin_ia32_rdtsc();
#else
        return 0;
#endif
    }
    std::int64_t not_before_last(std::int64_t ns) {
        return last_ns_ = ns > last_ns_ ? ns : last_ns_;
    }
    std::int64_t read_clock();

    std::uint64_t base_cycles_ = 0;
    std::int64_t base_ns_ = 0;
    /// 0 until the counter's speed is known.
    std::uint64_t span_cycles_ = 0;
    /// Nanoseconds a cycle, in fixed point.
    std::uint64_t scale_ = 0;
    std::int64_t last_ns_ = 0;
    /// Where the measurement of that speed began.
    std::uint64_t mark_cycles_ = 0;
    std::int64_t mark_ns_ = 0;
};

}  // namespace strake::kernel
