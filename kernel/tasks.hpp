// The threads and queues for work that is no transaction.
#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "declarations.hpp"
#include "job.hpp"

namespace strake::kernel {

struct Core;

/// What others may see of a task and ask of it.
struct TaskState {
    std::atomic<bool> cancelled{false};
    std::atomic<double> progress{0};
    Ticket ticket;
};

/// Thread-safe.
class Tasks {
public:
    /// More than this many waiting in one pool are refused with `busy`.
    static constexpr std::size_t max_waiting = 4096;

    explicit Tasks(Core& core) : core_(core) {}
    Tasks(const Tasks&) = delete;
    Tasks& operator=(const Tasks&) = delete;
    ~Tasks() { stop(); }

    void start();
    /// Refuses what waits or comes later, and cancels what runs.
    void close();
    /// Closes, and waits for what runs.
    void stop();

    /// Runs whichever image provides the task when its turn comes.
    void submit(Pool pool, Symbol& name, std::uint32_t caller, Value args, Reply reply,
                std::shared_ptr<TaskState> state = nullptr);
    /// [{id, name, state, progress}]
    Value list() const;
    /// False if there is no such task.
    bool cancel(std::uint64_t id);

private:
    struct Request {
        std::uint64_t id = 0;
        Symbol* name = nullptr;
        std::uint32_t caller = 0;
        Value args;
        Reply reply;
        std::shared_ptr<TaskState> state;
    };
    using Requests = std::list<Request>;

    void work(Pool pool);
    void run(Request& request);

    Core& core_;
    mutable std::mutex mutex_;
    std::array<std::condition_variable, 4> arrived_;
    /// By pool.
    std::array<Requests, 4> waiting_;
    Requests running_;
    std::uint64_t last_id_ = 0;
    bool closed_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace strake::kernel
