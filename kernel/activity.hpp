// What a thread is running, for the watchdog and the crash report.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>

#include "symbols.hpp"

namespace strake::kernel {

/// Its thread writes it; any may read it.
struct Activity {
    std::atomic<const Symbol*> module{nullptr};
    std::atomic<const Symbol*> handler{nullptr};
    /// The steady time at which the job began; 0 between jobs.
    std::atomic<std::int64_t> since{0};
    /// The watchdog copies `since` here to abort that job, and no later one.
    std::atomic<std::int64_t> overdue{-1};
    /// How often the sampler of lock loads has met this job.
    std::atomic<std::uint32_t> samples{0};

    void set(const Symbol* in_module, const Symbol* in_handler) {
        module.store(in_module, std::memory_order_release);
        handler.store(in_handler, std::memory_order_release);
    }

    std::string describe() const {
        const Symbol* in_module = module;
        const Symbol* in_handler = handler;
        if (in_module == nullptr || in_handler == nullptr) return "a commit";
        return cat("'", in_handler->text, "' of module '", in_module->text, "'");
    }
};

/// The calling thread's activity, which the crash report names. Null on a module's own threads.
Activity*& this_thread_activity();

}  // namespace strake::kernel
