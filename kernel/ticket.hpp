// What lets someone who waits for a job or task give up, and be sure that it will never run.
#pragma once

#include <atomic>
#include <cstdint>
#include <ctime>
#include <limits>
#include <memory>
#include <string_view>

namespace strake::kernel {

struct Asker;

/// Unlike steady time, this goes on while the machine is suspended.
inline std::int64_t boot_milliseconds() {
    timespec now{};
    ::clock_gettime(CLOCK_BOOTTIME, &now);
    return (now.tv_sec * 1000) + (now.tv_nsec / 1'000'000);
}

/// Thread-safe, once its public members are set.
class Ticket {
public:
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    /// False if it has been withdrawn or is late, and then must not run.
    bool begin() { return !is_late() && leave_waiting(State::running); }
    /// For a job that was undone and will be tried again.
    void wait_again() { state_ = State::waiting; }
    /// False if it is running, has run, or was withdrawn before.
    bool withdraw() { return leave_waiting(State::withdrawn); }

    bool is_running() const { return state_ == State::running; }
    bool is_late() const { return expires != never && boot_milliseconds() >= expires; }

    /// Why it did not run.
    std::string_view code() const { return is_late() ? "expired" : "cancelled"; }
    std::string_view message() const {
        return is_late() ? "the request timed out; it has had no effect and will have none"
                         : "the request was cancelled before it began";
    }

    /// In `boot_milliseconds`.
    std::int64_t expires = never;
    /// Set if it serves a console request.
    std::shared_ptr<const Asker> asker;

private:
    enum class State : std::uint8_t { waiting, running, withdrawn };

    bool leave_waiting(State next) {
        State expected = State::waiting;
        return state_.compare_exchange_strong(expected, next);
    }

    std::atomic<State> state_{State::waiting};
};

}  // namespace strake::kernel
