// The one path of every console request, whoever sends it: role, limits, audit and expiry.
#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "audit.hpp"

namespace strake::kernel {

/// Thread-safe, and takes no world lock. Requests are as in docs/admin_protocol.md.
class Console {
public:
    /// Requests of one asker that may be under way. Reports, which never wait, do not count.
    static constexpr std::size_t max_of_an_admin = 1024;
    static constexpr std::size_t max_of_others = 64;
    static constexpr std::size_t max_id = 64;
    static constexpr std::chrono::milliseconds max_timeout = std::chrono::hours{24};

    /// `state` gives the server's; while that is `starting` or `stopping`, only reports answer.
    Console(Core& core, std::function<std::string_view()> state);

    /// Calls `reply` exactly once, from any thread, when what the request changed is on disk.
    void handle(const Asker& asker, View message, Reply reply);
    /// Records a request or connection that was refused before it got here. False if there have
    /// been too many.
    bool turn_away(const Asker& asker, std::string_view code);
    /// Handles a request that a module passes on, and returns its id.
    std::string relay(const Asker& asker, std::string_view operation, View args, Reply reply);
    /// Likewise for a task, which waits for the outcome and passes its own cancellation on.
    Value run_for_task(const Asker& asker, std::string_view operation, View args, TaskState& task);

    /// The clock by which requests expire. Each run of the server has its own.
    std::int64_t now() const { return epoch_ + boot_milliseconds(); }
    /// {state, progress} of the asker's request of this id, or nil.
    Value progress(const Asker& asker, std::string_view id) const;
    /// Returns the state that it was in, or nil.
    Value cancel(const Asker& asker, std::string_view id);
    void cancel_if(const std::function<bool(const Asker&)>& is_unwanted);
    /// Answers the requests that have expired while waiting. Call it often.
    void tend();

    const Audit& audit() const { return audit_; }

private:
    struct Pending;
    using PendingPtr = std::shared_ptr<Pending>;

    void read(View message, Pending& request) const;
    Value bind(View given, Pending& request) const;
    void admit(const PendingPtr& request);
    void conclude(const PendingPtr& request, const Outcome& outcome);
    void answer(Pending& request, const Outcome& outcome);
    void withdraw(Pending& request);
    PendingPtr find(const Asker& asker, std::string_view id) const;
    std::vector<PendingPtr> open_requests() const;

    Core& core_;
    const std::function<std::string_view()> state_;
    const std::int64_t epoch_;
    Audit audit_;
    mutable std::mutex mutex_;
    /// By identity. One that was withdrawn stays until its job or task has left its queue.
    std::map<std::string, std::list<PendingPtr>> under_way_;
};

}  // namespace strake::kernel
