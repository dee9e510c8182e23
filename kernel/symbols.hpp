// Every name that the kernel has met, with the counters that belong to a name and outlive swaps.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <strake/text.hpp>

namespace strake::kernel {

class Channel;

/// One worker's totals for one handler. Only that worker writes them.
struct alignas(64) Usage {
    using Counter = std::atomic<std::uint64_t>;
    /// Of the jobs that began with it, with all that they called.
    Counter runs{0};
    Counter nanoseconds{0};
    Counter lock_wait_nanoseconds{0};
    Counter retries{0};
    Counter faults{0};
    /// Of its own code, however that was reached.
    Counter inner_calls{0};
    Counter inner_nanoseconds{0};
    /// The part of `nanoseconds` that other handlers took.
    Counter lent_nanoseconds{0};
    Counter own_faults{0};

    static void add(Counter& counter, std::int64_t amount) {
        counter.store(counter.load(std::memory_order_relaxed) + static_cast<std::uint64_t>(amount),
                      std::memory_order_relaxed);
    }
};

struct UsageTotal {
    std::uint64_t runs = 0;
    std::uint64_t nanoseconds = 0;
    std::uint64_t lock_wait_nanoseconds = 0;
    std::uint64_t retries = 0;
    std::uint64_t faults = 0;
    std::uint64_t calls = 0;
    std::int64_t own_nanoseconds = 0;
    std::uint64_t own_faults = 0;

    UsageTotal& operator+=(const UsageTotal& more);
};

/// Lives as long as the kernel, so that state can name code without pointing into a module.
struct Symbol {
    Symbol(std::string_view spelling, std::uint32_t position)
        : text(spelling), name(text), index(position) {}

    bool is_followed() const { return followed.load(std::memory_order_relaxed); }

    const std::string text;
    const Name name;
    const std::uint32_t index;
    /// As a notice: whether a reader of the event stream wants it.
    std::atomic<bool> followed{false};

    /// As a handler: one entry a worker, or null until first bound.
    std::atomic<Usage*> usage{nullptr};
    /// Only every power of two is logged as a warning.
    std::atomic<std::uint64_t> unheard_refusals{0};
    /// As a channel: null until first declared.
    std::atomic<Channel*> channel{nullptr};
    std::atomic<std::int64_t> gauge{0};
    /// As a prototype: how many committed entities are made from it.
    std::atomic<std::int64_t> instances{0};
};

/// Thread-safe; `find` takes no lock.
class Symbols {
public:
    static constexpr std::size_t max_symbols = 200'000;
    static constexpr std::size_t max_length = 200;

    explicit Symbols(std::size_t workers);

    Symbol* find(const strake_name& name) const {
        for (std::size_t at = name.hash;; ++at) {
            Symbol* symbol = table_[at % table_size].load(std::memory_order_acquire);
            if (symbol == nullptr || symbol->name.hash == name.hash) return symbol;
        }
    }

    /// Refuses with `bad_name` past a limit, or if another name has the same hash.
    Symbol& intern(const strake_name& name) {
        Symbol* known = find(name);
        return known != nullptr && known->text == view_of(name.text) ? *known : add(name);
    }
    Symbol& intern(std::string_view text) { return intern(Name{text}); }

    /// Makes `symbol.usage` valid.
    void track_usage(Symbol& symbol);
    UsageTotal usage(const Symbol& symbol) const;
    /// Of all handlers that there have been.
    UsageTotal total_usage();

private:
    static constexpr std::size_t table_size = std::size_t{1} << 18U;
    static_assert(max_symbols < table_size);

    Symbol& add(const strake_name& name);

    const std::size_t workers_;
    std::vector<std::atomic<Symbol*>> table_;
    std::mutex mutex_;
    std::deque<Symbol> symbols_;
    std::deque<std::vector<Usage>> usages_;
    std::vector<const Symbol*> handlers_;
};

}  // namespace strake::kernel
