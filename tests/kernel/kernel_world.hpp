// A World with the handles that the kernel's own tests need.
#pragma once

#include <functional>
#include <future>
#include <string>

#include <strake/module.hpp>
#include <strake/testing.hpp>

namespace support {

using strake::testing::failure_message;
using strake::testing::refusal_code;
using strake::testing::TempFolder;

/// The file of a module in tests/kernel/modules.
std::string module_file(const std::string& target);

bool has(std::string_view text, std::string_view part);
std::size_t occurrences(std::string_view text, std::string_view part);

/// Holds back whoever waits at it until the test opens it.
class Gate {
public:
    /// Any number of threads, any number of times.
    void wait();
    void await_arrival() const { arrived_future_.wait(); }
    bool has_arrival() const {
        return arrived_future_.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
    }
    void open() { opened_.set_value(); }

private:
    std::once_flag first_;
    std::promise<void> arrived_;
    std::shared_future<void> arrived_future_ = arrived_.get_future();
    std::promise<void> opened_;
    std::shared_future<void> opened_future_ = opened_.get_future();
};

class KernelWorld : private TempFolder, public strake::testing::World {
public:
    explicit KernelWorld(const std::string& config = "workers: 2", Time time = Time::stepped);

    const TempFolder& folder() const { return *this; }
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): World's is private.
    strake::kernel::Server& server() { return strake::detail::server_of(*this); }

    /// Adds a module whose code is in the test. It reaches the kernel through the C ABI like any
    /// other, and is prepared and activated.
    void install(const std::string& name, const std::function<void(strake::Module&)>& body);

    /// Queues a job, or a task, without waiting. The result is the code of its failure, or "".
    std::future<std::string> submit(std::string_view operation,
                                    std::initializer_list<strake::View> args = {},
                                    std::uint64_t lane = 0,
                                    strake::Caller caller = strake::Caller::module);

    /// Empties a channel that no module's thread reads.
    std::vector<std::string> take_messages(std::string_view channel);
    /// Unlike `advance`, waits for no job.
    void set_clock(strake::Millis time);
    /// Shuts down, and keeps the log.
    void stop();

    /// A field of `status.jobs`.
    std::int64_t jobs(std::string_view which);
    /// A handler's row of `jobs.usage`, or nil.
    strake::Value usage(std::string_view handler);
    /// A module's row of `modules.list`, or nil.
    strake::Value listed(std::string_view module);
};

}  // namespace support
