#include "requests.hpp"

#include <algorithm>
#include <future>

#include "transaction.hpp"

namespace strake::kernel {
namespace {

std::string usage_of(std::string_view operation, const Signature& signature) {
    return cat("; usage: ", operation, signature.describe());
}

void reject_unknown_names(std::string_view operation, const Signature& signature, View given) {
    std::vector<std::string> names;
    names.reserve(signature.params.size());
    for (const Parameter& param : signature.params) names.push_back(param.name);
    for (const auto [key, value] : given.entries()) {
        const std::string name =
            key.kind() == Kind::text ? std::string{key.as_text()} : to_json(key);
        if (std::ranges::find(names, name) != names.end()) continue;
        const std::string hint = did_you_mean(name, names);
        refuse("bad_argument", "unknown argument '", name.substr(0, Symbols::max_length), "'",
               hint.empty() ? usage_of(operation, signature) : hint);
    }
}

Value positional(std::string_view operation, const Signature& signature, View given) {
    if (given.kind() == Kind::map) {
        reject_unknown_names(operation, signature, given);
    } else if (given.kind() != Kind::list && !given.is_nil()) {
        refuse("bad_request", "'args' must be a map, not ", name_of(given.kind()));
    } else if (given.size() > signature.params.size()) {
        refuse("bad_argument", "too many arguments", usage_of(operation, signature));
    }
    Value args = Value::list();
    for (const Parameter& param : signature.params) {
        View value;
        if (given.kind() != Kind::list) value = given[param.name];
        if (given.kind() == Kind::list && args.size() < given.size()) value = given.at(args.size());
        if (value.is_nil() && !param.is_optional() && param.type != "any") {
            refuse("bad_argument", "missing argument '", param.name, "'",
                   usage_of(operation, signature));
        }
        args.push(value);
    }
    return args;
}

std::string_view operation_in(View message) {
    if (message.kind() != Kind::map) {
        refuse("bad_request", "a request must be a map of 'op' and 'args', not ",
               name_of(message.kind()));
    }
    for (const auto [key, value] : message.entries()) {
        if (key == View{"op"} || key == View{"args"}) continue;
        refuse("bad_request", "unknown key ", to_json(key).substr(0, Symbols::max_length),
               "; a request has 'op' and 'args'");
    }
    if (message["op"].kind() != Kind::text)
        refuse("bad_request", "'op' must be an operation's name");
    return message["op"].as_text();
}

}  // namespace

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
                          View::list(request.args.data(), request.args.size()), std::move(reply));
    } else {
        if (name == nullptr) name = &core.symbols.intern(request.operation);
        auto job = std::make_unique<Job>(Job::Kind::call, name, request.subject, request.args);
        job->lane = request.lane;
        job->caller = request.caller;
        job->for_admin = request.caller == STRAKE_CALLER_ADMIN;
        if (job->for_admin) job->priority = STRAKE_PRIORITY_HIGH;
        job->reply = std::move(reply);
        core.submit(std::move(job));
    }
}

void submit_admin(Core& core, View message, Reply reply) {
    Request request{.operation = {}, .args = {}, .caller = STRAKE_CALLER_ADMIN};
    Value args;
    try {
        request.operation = operation_in(message);
        const Signature signature = core.with_bindings([&](const Bindings& bindings) {
            const Slot& slot = bindings[Name{request.operation}];
            const Provided* provided = slot.task != nullptr ? slot.task : slot.operation;
            if (provided == nullptr)
                refuse("unknown_operation",
                       no_such_operation(bindings, request.operation, request.caller));
            return provided->signature;
        });
        if ((signature.callers & request.caller) == 0) {
            refuse("forbidden", "'", request.operation, "' is not for the console");
        }
        args = positional(request.operation, signature, message["args"]);
    } catch (const Refusal& refusal) {
        reply({STRAKE_REFUSED, refusal.code(), refusal.what()});
        return;
    }
    request.args = {args.raw().as.items, args.size()};
    submit(core, request, std::move(reply));
}

Value await_reply(Core& core, const std::function<void(Reply)>& send) {
    struct Answer {
        strake_status status;
        std::string code;
        std::string message;
        Value result;
    };
    const auto promise = std::make_shared<std::promise<Answer>>();
    auto future = promise->get_future();
    send([&journal = core.journal, promise](const Outcome& outcome) {
        const Answer answer{outcome.status, std::string{outcome.code}, std::string{outcome.message},
                            outcome.result};
        journal.after(outcome.record, [promise, answer] { promise->set_value(answer); });
    });
    Answer answer = future.get();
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
