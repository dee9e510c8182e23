#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <new>
#include <stdexcept>
#include <utility>

#include <malloc.h>
#include <pthread.h>

#include <strake/internal/duktape/heap.hpp>
#include <strake/text.hpp>

#include "internals.hpp"
#include "library.hpp"

namespace strake::duktape {
namespace {

using std::chrono::nanoseconds;

/// For the native code that a script calls at its deepest.
constexpr std::size_t stack_reserve = std::size_t{1} << 20U;
/// For the error that reports the lack of memory.
constexpr std::size_t memory_reserve = std::size_t{1} << 18U;
/// This share of a time limit is counted by the wall clock.
constexpr int unmetered_share = 8;

nanoseconds read_clock(clockid_t clock) {
    timespec time{};
    ::clock_gettime(clock, &time);
    return std::chrono::seconds{time.tv_sec} + nanoseconds{time.tv_nsec};
}

std::uintptr_t find_stack_floor() {
    pthread_attr_t attributes;
    if (::pthread_getattr_np(::pthread_self(), &attributes) != 0) {
        throw std::runtime_error("cannot find the bounds of this thread's stack");
    }
    void* lowest = nullptr;
    std::size_t size = 0;
    ::pthread_attr_getstack(&attributes, &lowest, &size);
    ::pthread_attr_destroy(&attributes);
    return reinterpret_cast<std::uintptr_t>(lowest) + std::min(stack_reserve, size / 2);
}

bool is_cache_of_typescript(const char* variable) {
    const std::string_view name = variable;
    return name == "__assign" || name == "extendStatics" || name == "ownKeys" ||
           name.starts_with("templateObject_");
}

[[noreturn]] void die_of_fatal_error(void* /*heap*/, const char* message) {
    static_cast<void>(std::fputs(cat("duktape: ", message, "\n").c_str(), stderr));
    std::abort();
}

}  // namespace

bool hooks::must_stop(void* heap) {
    Heap& self = *static_cast<Heap*>(heap);
    if (read_clock(CLOCK_MONOTONIC_COARSE) >= self.look_at_) self.look_at_processor_time();
    return self.stop_ != Heap::Stop::none;
}

/// Regular expressions and loops of built-in calls come here, and never to the other hook.
bool hooks::may_not_descend(void* heap) {
    const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    return must_stop(heap) || here < static_cast<Heap*>(heap)->stack_floor_;
}

double hooks::now_ms(void* heap) {
    return static_cast<Heap*>(heap)->now_ms();
}

Heap::Heap(std::size_t memory_limit)
    : memory_limit_(memory_limit), stack_floor_(find_stack_floor()) {
    context_ = duk_create_heap(
        [](void* heap, std::size_t size) { return static_cast<Heap*>(heap)->reallocate({}, size); },
        [](void* heap, void* block, std::size_t size) {
            return static_cast<Heap*>(heap)->reallocate(block, size);
        },
        [](void* heap, void* block) { static_cast<Heap*>(heap)->reallocate(block, 0); }, this,
        die_of_fatal_error);
    if (context_ == nullptr) throw std::bad_alloc();
    add_later_built_ins(context_);
    duk_push_global_object(context_);
    for (const char* name : {"Duktape", "performance"}) duk_del_prop_string(context_, -1, name);
    duk_push_heap_stash(context_);
    duk_push_bare_array(context_);
    kept_ = duk_get_heapptr(context_, -1);
    duk_put_prop_string(context_, -2, "kept");
    duk_pop(context_);
    keep();
}

Heap::~Heap() {
    duk_destroy_heap(context_);
}

Heap& Heap::of(duk_context* context) {
    return *static_cast<Heap*>(internals::udata_of(context));
}

void* Heap::reallocate(void* block, std::size_t size) {
    const std::size_t had = block != nullptr ? ::malloc_usable_size(block) : 0;
    if (size == 0) {
        memory_used_ -= had;
        std::free(block);
        return nullptr;
    }
    if (size > had && !has_room(size - had)) return nullptr;
    void* moved = block != nullptr ? std::realloc(block, size) : std::malloc(size);
    if (moved != nullptr) memory_used_ += ::malloc_usable_size(moved) - had;
    return moved;
}

/// After a refusal duktape collects garbage and asks again, so only the second one stops it.
bool Heap::has_room(std::size_t more) {
    if (memory_used_ + more <= memory_limit_) {
        if (more == last_refused_) last_refused_ = 0;
        return true;
    }
    if (std::exchange(last_refused_, more) != more && stop_ == Stop::none) return false;
    if (stop_ == Stop::none) stop_ = Stop::memory;
    return memory_used_ + more <= memory_limit_ + memory_reserve;
}

void Heap::allow(std::chrono::milliseconds time) {
    if (stop_ == Stop::memory) duk_gc(context_, 0);
    stop_ = Stop::none;
    last_refused_ = 0;
    const nanoseconds unmetered = nanoseconds{time} / unmetered_share;
    look_at_ = read_clock(CLOCK_MONOTONIC_COARSE) + unmetered;
    time_left_ = time - unmetered;
    last_look_ = {};
}

void Heap::look_at_processor_time() {
    const nanoseconds used = read_clock(CLOCK_THREAD_CPUTIME_ID);
    if (last_look_ != nanoseconds{0}) time_left_ -= used - last_look_;
    last_look_ = used;
    look_at_ = read_clock(CLOCK_MONOTONIC_COARSE) + time_left_;
    if (time_left_ <= nanoseconds{0} && stop_ == Stop::none) stop_ = Stop::time;
}

void* Heap::keep() {
    void* pointer = duk_get_heapptr(context_, -1);
    duk_push_heapptr(context_, kept_);
    duk_swap_top(context_, -2);
    duk_put_prop_index(context_, -2, static_cast<duk_uarridx_t>(duk_get_length(context_, -2)));
    duk_pop(context_);
    return pointer;
}

void Heap::freeze() {
    duk_push_heapptr(context_, kept_);
    const internals::Frozen frozen = internals::freeze_deeply(context_, -1, is_cache_of_typescript);
    duk_pop(context_);
    if (!frozen.kind.empty()) {
        throw std::runtime_error(cat("'", frozen.name, "'", frozen.file.empty() ? "" : " in ",
                                     frozen.file, " keeps a ", frozen.kind,
                                     ", which cannot be frozen; keep numbers instead, or make it "
                                     "inside the function that uses it"));
    }
    for (void* regex : frozen.regexes) {
        duk_push_heapptr(context_, regex);
        duk_get_prop_literal(context_, -1, "global");
        if (duk_get_boolean(context_, -1) != 0) regexes_.push_back(regex);
        duk_pop_2(context_);
    }
}

void Heap::rewind_regexes() {
    for (void* regex : regexes_) {
        duk_push_heapptr(context_, regex);
        duk_push_int(context_, 0);
        duk_put_prop_literal(context_, -2, "lastIndex");
        duk_pop(context_);
    }
}

}  // namespace strake::duktape
