// A duktape heap with limits on time, memory and stack. Link strake::duktape.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <duktape.h>

namespace strake::duktape {

/// For the thread that made it. Duktape's errors unwind as C++ exceptions that are no
/// std::exception, so code that it calls must not catch `...`. Scripts have no coroutines, no
/// finalizers and no clock but `now_ms`; `Math.random` gives 0.5 until it is replaced.
class Heap {
public:
    /// Why scripts may not go on. No `catch` of theirs gets past it.
    enum class Stop : std::uint8_t { none, time, memory, asked };

    explicit Heap(std::size_t memory_limit);
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    virtual ~Heap();

    static Heap& of(duk_context* context);
    duk_context* context() const { return context_; }

    /// Lifts any stop, and allows this much of the thread's processor time from now on.
    void allow(std::chrono::milliseconds time);
    void stop(Stop why) { stop_ = why; }
    Stop stopped() const { return stop_; }

    /// Keeps the value on top of the stack alive and pops it. Returns what `duk_push_heapptr`
    /// takes. Not after `freeze`.
    void* keep();
    /// Freezes all that the globals and what was kept lead to, the variables of closures included,
    /// but for those in which TypeScript's helpers cache themselves. Throws std::runtime_error if
    /// something cannot be frozen. Call it in a protected call, while no script runs.
    void freeze();
    /// Sets `lastIndex` to 0 in the regular expressions that `freeze` met.
    void rewind_regexes();

private:
    friend bool hooks::must_stop(void* heap);
    friend bool hooks::may_not_descend(void* heap);
    friend double hooks::now_ms(void* heap);

    /// What `Date` takes for the present. It may throw through duktape.
    virtual double now_ms() { return 0; }

    void* reallocate(void* block, std::size_t size);
    bool has_room(std::size_t more);
    void look_at_processor_time();

    std::size_t memory_limit_;
    std::size_t memory_used_ = 0;
    std::size_t last_refused_ = 0;
    std::uintptr_t stack_floor_;
    /// Processor time takes a system call to read, so the wall clock says when it is worth a look.
    std::chrono::nanoseconds look_at_ = std::chrono::nanoseconds::max();
    std::chrono::nanoseconds time_left_{0};
    std::chrono::nanoseconds last_look_{0};
    Stop stop_ = Stop::none;
    duk_context* context_ = nullptr;
    void* kept_ = nullptr;
    std::vector<void*> regexes_;
};

}  // namespace strake::duktape
