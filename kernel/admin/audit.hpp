// The record of who asked the console for which change, and what came of it.
#pragma once

#include <map>
#include <mutex>

#include "../core.hpp"
#include "asker.hpp"

namespace strake::kernel {

/// Thread-safe. It never keeps an operator from acting: what the file cannot take now goes to the
/// server's log at once, and to the file when it can.
class Audit {
public:
    /// For each name that is no admin's, so that nobody can flush the record out.
    static constexpr std::size_t max_per_minute = 300;

    struct Entry {
        std::shared_ptr<const Asker> asker;
        std::string operation;
        /// Nil unless they fit the operation, for only then is it known which are secret.
        Value args{};
        /// What its two lines share; 0 until it has one.
        std::uint64_t number = 0;
    };

    explicit Audit(Core& core);

    /// Whether the asker may make another entry. The first that may not is recorded as `busy`.
    bool admit(Entry& entry);
    /// Returns when the line would survive the death of the process, or cannot be written.
    void begin(Entry& entry);
    /// Never waits. For a request that is refused outright, this is the only line.
    void end(Entry& entry, const Outcome& outcome);

    /// Why lines are not being written; empty if they are.
    std::string trouble() const { return writer_.trouble(); }

private:
    std::string line_for(Entry& entry, std::string_view outcome, std::string_view message);

    Core& core_;
    LineWriter writer_;
    std::atomic<std::uint64_t> last_number_{0};
    std::mutex mutex_;
    Steady::time_point minute_end_;
    std::map<std::string, std::size_t> this_minute_;
};

}  // namespace strake::kernel
