#include "console.hpp"

#include <algorithm>
#include <future>
#include <random>

#include <strake/failure.hpp>

#include "../requests.hpp"
#include "arguments.hpp"

namespace strake::kernel {
namespace {

constexpr std::chrono::milliseconds timeout_for_modules{30'000};
constexpr std::chrono::milliseconds between_looks_at_task{20};

/// Far from that of any other run, and small enough for a script's number.
std::int64_t random_epoch() {
    std::random_device source;
    return std::uniform_int_distribution<std::int64_t>{0, std::int64_t{1} << 52U}(source);
}

}  // namespace

struct Console::Pending {
    std::string_view state() const {
        if (storing) return "storing";
        return task.ticket.is_running() ? "running" : "waiting";
    }
    bool is_open() const { return admitted && !answered; }

    Audit::Entry entry;
    Reply reply;
    std::string id;
    /// Until it is known to be for viewers.
    bool audited = true;
    bool immediate = false;
    /// A job uses only the ticket.
    TaskState task;
    std::optional<std::list<PendingPtr>::iterator> place;
    /// Other threads leave it alone until then.
    std::atomic<bool> admitted{false};
    std::atomic<bool> storing{false};
    std::atomic<bool> answered{false};
};

Console::Console(Core& core, std::function<std::string_view()> state)
    : core_(core), state_(std::move(state)), epoch_(random_epoch()), audit_(core) {}

void Console::handle(const Asker& asker, View message, Reply reply) {
    const auto request = std::make_shared<Pending>();
    request->task.ticket.asker = request->entry.asker = std::make_shared<const Asker>(asker);
    request->reply = std::move(reply);
    Value args;
    std::optional<Refusal> mistake;
    try {
        read(message, *request);
        args = bind(message["args"], *request);
        admit(request);
    } catch (const Refusal& refusal) {
        mistake = refusal;
    }
    if (request->audited && !audit_.admit(request->entry)) {
        request->audited = false;
        mistake.emplace("busy", cat("you have made ", Audit::max_per_minute,
                                    " audited requests within a minute; wait"));
    }
    if (mistake) {
        conclude(request, {STRAKE_REFUSED, mistake->code(), mistake->what()});
        return;
    }
    if (request->audited) audit_.begin(request->entry);
    request->admitted = true;
    submit(core_,
           {.operation = request->entry.operation,
            .args = {args.raw().as.items, args.size()},
            .caller = STRAKE_CALLER_ADMIN,
            .state = {request, &request->task}},
           [this, request](const Outcome& outcome) { conclude(request, outcome); });
}

void Console::read(View message, Pending& request) const {
    if (message.kind() != Kind::map) {
        refuse("bad_request", "a request must be a map of 'op' and 'args', not ",
               name_of(message.kind()));
    }
    if (message["op"].kind() != Kind::text)
        refuse("bad_request", "'op' must be an operation's name");
    request.entry.operation = printable(message["op"].as_text().substr(0, Symbols::max_length + 1));
    for (const auto [key, value] : message.entries()) {
        if (key == View{"op"} || key == View{"args"} || value.is_nil()) continue;
        if (key == View{"id"}) {
            if (value.kind() != Kind::text || value.size() > max_id)
                refuse("bad_request", "'id' must be a text of at most ", max_id, " bytes");
            request.id = value.as_text();
        } else if (key == View{"expires"}) {
            if (value.kind() != Kind::integer)
                refuse("bad_request", "'expires' must be an integer: hello's 'now' plus a timeout");
            const bool is_ours =
                value.as_int() > epoch_ && value.as_int() <= now() + max_timeout.count();
            request.task.ticket.expires = is_ours ? value.as_int() - epoch_ : 0;
        } else {
            refuse("bad_request", "unknown key ", to_json(key).substr(0, Symbols::max_length),
                   "; a request has 'op', 'args', 'expires' and 'id'");
        }
    }
}

Value Console::bind(View given, Pending& request) const {
    const std::string& operation = request.entry.operation;
    const Role role = request.entry.asker->role;
    const std::string_view state = state_();
    const bool is_closed = state == "starting" || state == "stopping";
    const Signature signature = core_.with_bindings([&](const Bindings& bindings) {
        const Slot& slot = bindings[Name{operation}];
        const Provided* provided = slot.provided();
        request.immediate = slot.task != nullptr && slot.task->pool == Pool::immediate;
        if (provided != nullptr)
            request.audited = (provided->signature.callers & STRAKE_CALLER_VIEWER) == 0;
        if (is_closed && !request.immediate) refuse(state, "the server is ", state);
        if (provided == nullptr)
            refuse("unknown_operation", no_such_operation(bindings, operation, caller_of(role)));
        return provided->signature;
    });
    if ((signature.callers & STRAKE_CALLER_ADMIN) == 0)
        refuse("forbidden", "'", operation, "' is not for the console");
    Value args;
    try {
        args = positional(operation, signature, given);
        if (request.audited) request.entry.args = for_the_record(signature, args);
        // A script may hold a password anywhere.
        if (!request.entry.args["code"].is_nil()) request.entry.args.set("code", hidden_value);
    } catch (const Refusal&) {
        if ((signature.callers & caller_of(role)) != 0) throw;
    }
    if ((signature.callers & caller_of(role)) == 0) {
        refuse("forbidden", "'", operation, "' takes the role ",
               name_of_role(weakest_of(signature.callers)), ", and yours is ", name_of_role(role));
    }
    return args;
}

void Console::admit(const PendingPtr& request) {
    const Ticket& ticket = request->task.ticket;
    if (ticket.is_late()) refuse(ticket.code(), ticket.message());
    if (request->immediate) return;
    const Asker& asker = *request->entry.asker;
    const std::size_t most = asker.role == Role::admin ? max_of_an_admin : max_of_others;
    const std::lock_guard lock{mutex_};
    auto& own = under_way_[asker.identity()];
    if (own.size() >= most) refuse("busy", most, " of your requests are under way already");
    request->place = own.insert(own.end(), request);
}

void Console::conclude(const PendingPtr& request, const Outcome& outcome) {
    const auto finish = [this, request](const Outcome& stored) {
        if (request->place) {
            const std::lock_guard lock{mutex_};
            const auto own = under_way_.find(request->entry.asker->identity());
            own->second.erase(*request->place);
            if (own->second.empty()) under_way_.erase(own);
        }
        answer(*request, stored);
    };
    if (outcome.record == 0) {
        finish(outcome);
        return;
    }
    request->storing = true;
    core_.journal.after(outcome.record,
                        [finish, kept = KeptOutcome{outcome}] { finish(kept.outcome()); });
}

void Console::answer(Pending& request, const Outcome& outcome) {
    if (request.answered.exchange(true)) return;
    if (request.audited) audit_.end(request.entry, outcome);
    const auto [code, message] = error_for(caller_of(request.entry.asker->role), outcome);
    request.reply({outcome.status, code, message, outcome.result});
}

bool Console::turn_away(const Asker& asker, std::string_view code) {
    Audit::Entry entry{std::make_shared<const Asker>(asker), ""};
    if (!audit_.admit(entry)) return false;
    audit_.end(entry, {STRAKE_REFUSED, code});
    return true;
}

std::string Console::relay(const Asker& asker, std::string_view operation, View args, Reply reply) {
    std::string id = cat(random_epoch());
    handle(asker,
           Value::map({{"op", operation},
                       {"args", args},
                       {"id", id},
                       {"expires", now() + timeout_for_modules.count()}}),
           std::move(reply));
    return id;
}

Value Console::run_for_task(const Asker& asker, std::string_view operation, View args,
                            TaskState& task) {
    const auto promise = std::make_shared<std::promise<KeptOutcome>>();
    auto future = promise->get_future();
    const std::string id = relay(asker, operation, args, [promise](const Outcome& outcome) {
        promise->set_value(KeptOutcome{outcome});
    });
    while (future.wait_for(between_looks_at_task) != std::future_status::ready) {
        if (task.cancelled && cancel(asker, id) == View{"storing"})
            refuse("cancelled", "the request has run, but is not on disk yet");
    }
    KeptOutcome kept = future.get();
    // A fault too, which would otherwise count against the module that passed the request on.
    if (kept.status != STRAKE_OK) refuse(kept.code, kept.message);
    return std::move(kept.result);
}

Console::PendingPtr Console::find(const Asker& asker, std::string_view id) const {
    const std::lock_guard lock{mutex_};
    const auto own = under_way_.find(asker.identity());
    if (own == under_way_.end() || id.empty()) return nullptr;
    const auto found = std::ranges::find_if(own->second, [&](const PendingPtr& request) {
        return request->id == id && request->entry.asker->role == asker.role && request->is_open();
    });
    return found != own->second.end() ? *found : nullptr;
}

Value Console::progress(const Asker& asker, std::string_view id) const {
    const PendingPtr request = find(asker, id);
    if (!request) return {};
    return Value::map({{"state", request->state()}, {"progress", request->task.progress.load()}});
}

Value Console::cancel(const Asker& asker, std::string_view id) {
    const PendingPtr request = find(asker, id);
    if (!request) return {};
    withdraw(*request);
    request->task.cancelled = true;
    return request->state();
}

void Console::withdraw(Pending& request) {
    Ticket& ticket = request.task.ticket;
    if (ticket.withdraw()) answer(request, {STRAKE_REFUSED, ticket.code(), ticket.message()});
}

std::vector<Console::PendingPtr> Console::open_requests() const {
    std::vector<PendingPtr> open;
    const std::lock_guard lock{mutex_};
    for (const auto& [identity, requests] : under_way_)
        std::ranges::copy_if(requests, std::back_inserter(open), &Pending::is_open);
    return open;
}

void Console::cancel_if(const std::function<bool(const Asker&)>& is_unwanted) {
    for (const PendingPtr& request : open_requests()) {
        if (!is_unwanted(*request->entry.asker)) continue;
        withdraw(*request);
        request->task.cancelled = true;
    }
}

void Console::tend() {
    for (const PendingPtr& request : open_requests()) {
        if (request->task.ticket.is_late() || request->task.cancelled) withdraw(*request);
    }
}

}  // namespace strake::kernel
