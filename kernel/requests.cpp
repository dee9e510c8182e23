#include "requests.hpp"

#include <future>

#include <strake/failure.hpp>

namespace strake::kernel {

void submit(Core& core, const Request& request, Reply reply) {
    Symbol* name = nullptr;
    std::optional<Pool> pool;
    std::string unknown;
    core.with_bindings([&](const Bindings& bindings) {
        const Slot& slot = bindings[Name{request.operation}];
        name = slot.symbol;
        if (slot.task != nullptr) pool = slot.task->pool;
        // A module's own request may be for a handler that is yet to come, and then waits.
        if (!pool && slot.operation == nullptr && (reply || request.caller != 0)) {
            unknown = no_such_operation(bindings, request.operation, request.caller);
        }
    });
    if (!unknown.empty()) {
        if (reply) reply({STRAKE_REFUSED, "unknown_operation", unknown});
    } else if (pool) {
        core.tasks.submit(*pool, *name, request.caller,
                          View::list(request.args.data(), request.args.size()), std::move(reply),
                          request.state);
    } else {
        if (name == nullptr) name = &core.symbols.intern(request.operation);
        auto job = std::make_unique<Job>(Job::Kind::call, name, request.subject, request.args);
        job->lane = request.lane;
        job->caller = request.caller;
        job->for_admin = request.caller == STRAKE_CALLER_ADMIN;
        if (job->for_admin) job->priority = STRAKE_PRIORITY_HIGH;
        if (request.state) job->ticket = {request.state, &request.state->ticket};
        job->reply = std::move(reply);
        core.submit(std::move(job));
    }
}

Value await_reply(Core& core, const std::function<void(Reply)>& send) {
    const auto promise = std::make_shared<std::promise<KeptOutcome>>();
    auto future = promise->get_future();
    send([&journal = core.journal, promise](const Outcome& outcome) {
        journal.after(outcome.record,
                      [promise, kept = KeptOutcome{outcome}] { promise->set_value(kept); });
    });
    KeptOutcome answer = future.get();
    if (answer.status == STRAKE_REFUSED) throw Refusal(answer.code, answer.message);
    if (answer.status != STRAKE_OK) throw Fault(answer.message);
    return std::move(answer.result);
}

std::pair<std::string_view, std::string_view> error_for(std::uint32_t caller,
                                                        const Outcome& outcome) {
    if (outcome.status == STRAKE_REFUSED) return {outcome.code, outcome.message};
    if (caller == STRAKE_CALLER_ADMIN) return {"fault", outcome.message};
    return {"fault", "the server failed to do that"};
}

}  // namespace strake::kernel
