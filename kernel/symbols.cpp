#include "symbols.hpp"

#include <span>

#include <strake/failure.hpp>

namespace strake::kernel {

UsageTotal& UsageTotal::operator+=(const UsageTotal& more) {
    runs += more.runs;
    nanoseconds += more.nanoseconds;
    lock_wait_nanoseconds += more.lock_wait_nanoseconds;
    retries += more.retries;
    faults += more.faults;
    calls += more.calls;
    own_nanoseconds += more.own_nanoseconds;
    own_faults += more.own_faults;
    return *this;
}

Symbols::Symbols(std::size_t workers) : workers_(workers), table_(table_size) {}

Symbol& Symbols::add(const strake_name& name) {
    const std::string_view text = view_of(name.text);
    if (text.size() > max_length || !is_utf8(text) || Name::hash_of(text) != name.hash) {
        refuse("bad_name", "a name must be UTF-8 of at most ", max_length, " bytes, with its hash");
    }
    const std::lock_guard lock{mutex_};
    if (Symbol* known = find(name)) {
        if (known->text == text) return *known;
        refuse("bad_name", "'", text, "' has the same hash as '", known->text, "'; rename one");
    }
    if (symbols_.size() == max_symbols) {
        refuse("bad_name", "no room for '", text, "': the limit is ", max_symbols, " names");
    }
    Symbol& symbol = symbols_.emplace_back(text, static_cast<std::uint32_t>(symbols_.size()));
    std::size_t at = name.hash;
    while (table_[at % table_size].load(std::memory_order_relaxed) != nullptr) ++at;
    table_[at % table_size].store(&symbol, std::memory_order_release);
    return symbol;
}

void Symbols::track_usage(Symbol& symbol) {
    const std::lock_guard lock{mutex_};
    if (symbol.usage != nullptr) return;
    symbol.usage = usages_.emplace_back(workers_).data();
    handlers_.push_back(&symbol);
}

UsageTotal Symbols::total_usage() {
    const std::lock_guard lock{mutex_};
    UsageTotal total;
    for (const Symbol* handler : handlers_) total += usage(*handler);
    return total;
}

UsageTotal Symbols::usage(const Symbol& symbol) const {
    UsageTotal total;
    const Usage* first = symbol.usage;
    for (const Usage& part : std::span{first, first != nullptr ? workers_ : 0}) {
        total += {part.runs,
                  part.nanoseconds,
                  part.lock_wait_nanoseconds,
                  part.retries,
                  part.faults,
                  part.runs + part.inner_calls,
                  static_cast<std::int64_t>(part.nanoseconds + part.inner_nanoseconds -
                                            part.lent_nanoseconds),
                  part.own_faults};
    }
    return total;
}

}  // namespace strake::kernel
