#include "task_run.hpp"

#include <algorithm>
#include <condition_variable>

#include "core.hpp"
#include "image.hpp"
#include "transaction.hpp"

namespace strake::kernel {
namespace {

constexpr int max_depth = 32;
constexpr std::chrono::milliseconds between_looks_at_job{50};

/// Whether waiting jobs will get their turn, as far as one can tell.
bool is_moving(Core& core, Millis patience) {
    const std::int64_t stuck_since =
        steady_nanoseconds() - (std::chrono::nanoseconds{patience}.count() / 2);
    const auto is_stuck = [&](const Worker& worker) {
        const std::int64_t since = worker.activity.since;
        return since != 0 && since < stuck_since;
    };
    return !core.scheduler.is_stalled() && std::ranges::none_of(core.scheduler.workers(), is_stuck);
}

/// Where a job leaves its outcome. Shared, since the task may stop waiting.
struct Mailbox {
    std::mutex mutex;
    std::condition_variable filled;
    std::optional<KeptOutcome> outcome;
    std::uint64_t record = 0;
};

}  // namespace

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): `constinit` rules that out.
constinit const strake_task_api TaskRun::api{
    .size = sizeof(strake_task_api),
    .call = Entry<&TaskRun::call>::call,
    .run = Entry<&TaskRun::run>::call,
    .call_task = Entry<&TaskRun::call_task>::call,
    .cancelled = [](strake_task* task) { return of(task).state_.cancelled.load(); },
    .progress =
        [](strake_task* task, double fraction) {
            of(task).state_.progress = fraction > 0 ? std::min(fraction, 1.0) : 0.0;
        },
    .define_prototype = Entry<&TaskRun::define_prototype>::call,
};

TaskRun::TaskRun(Core& core, TaskState& state, bool for_admin, const Bindings* staged)
    : core_(core), state_(state), for_admin_(for_admin), staged_(staged) {
    raw()->api = &api;
}

strake_status TaskRun::invoke(const strake_name& name, std::uint32_t caller, Job::Args args,
                              strake_value* result) {
    ImagePtr pinned;
    const auto resolve = [&](const Bindings& bindings) -> const Provided* {
        const Provided* found = bindings[name].task;
        if (found == nullptr || !found->signature.admits(caller)) {
            fail(STRAKE_REFUSED, found == nullptr ? "unknown_operation" : "forbidden",
                 found == nullptr ? no_such_operation(bindings, view_of(name.text), caller)
                                  : cat("you may not call '", view_of(name.text), "'"));
            return nullptr;
        }
        pinned = found->callee.image->shared_from_this();
        return found;
    };
    const Provided* task = staged_ != nullptr ? resolve(*staged_) : core_.with_bindings(resolve);
    if (task == nullptr) return STRAKE_REFUSED;
    while (args.size() > task->signature.params.size() && args.back().kind == STRAKE_NIL)
        args = args.first(args.size() - 1);
    if (args.size() > task->signature.params.size()) {
        return fail(STRAKE_REFUSED, "bad_argument",
                    cat("too many arguments for ", view_of(name.text), task->signature.describe()));
    }
    return invoke(task->callee, args, result);
}

strake_status TaskRun::invoke(const Callee& callee, Job::Args args, strake_value* result) {
    if (depth_ == max_depth) return fail(STRAKE_FAULT, "fault", "tasks are nested too deep");
    Activity activity;
    activity.set(callee.module, callee.name);
    Activity* outer_activity = std::exchange(this_thread_activity(), &activity);
    const Callee* outer = std::exchange(current_, &callee);
    strake_host* outer_host = std::exchange(context().host, callee.image->host());
    if (depth_++ == 0) first_module_ = callee.module->text;
    *result = {};
    const strake_status status =
        callee.function.call(callee.function.self, &context(), args.data(), args.size(), result);
    --depth_;
    context().host = outer_host;
    current_ = outer;
    this_thread_activity() = outer_activity;
    if (status <= STRAKE_REFUSED) return status;
    if (error_code() == STRAKE_RELAYED_FAULT) return STRAKE_FAULT;
    callee.image->count_fault(*callee.name, error_message());
    return fail(STRAKE_FAULT, STRAKE_RELAYED_FAULT, blame(callee, error_message()));
}

std::shared_ptr<Ticket> TaskRun::next_ticket() {
    auto ticket = std::make_shared<Ticket>();
    ticket->asker = state_.ticket.asker;
    // Until its first job has run, a request is still waiting.
    if (!std::exchange(has_had_job_, true) && !state_.ticket.is_late())
        ticket->expires = state_.ticket.expires;
    return ticket;
}

void TaskRun::give_up_if_due(Ticket& ticket, Steady::duration waited, bool was_cancelled) const {
    // A long queue is no reason to give up.
    const auto is_held_up = [&](Millis patience) {
        return waited >= patience &&
               (waited >= core_.config.job_exit || !is_moving(core_, patience));
    };
    if (patience_ && is_held_up(*patience_) && ticket.withdraw())
        refuse("busy", "its job could not start in ", std::chrono::floor<Millis>(waited).count(),
               " ms");
    if (!ticket.asker) return;
    // A job that was queued after the cancellation is one that cleans up.
    if (state_.cancelled && !was_cancelled && ticket.withdraw())
        refuse("cancelled", "the task was cancelled while it waited for the world");
    const bool is_stuck = last_record_ == 0 && is_held_up(core_.config.job_warning);
    if ((ticket.is_late() || (is_stuck && state_.ticket.is_late())) && ticket.withdraw())
        refuse("expired", "the request timed out while its task waited for the world");
}

View TaskRun::await(JobPtr job) {
    if (staged_ != nullptr)
        throw std::logic_error("a module that is being prepared cannot run jobs");
    const auto mailbox = std::make_shared<Mailbox>();
    const auto ticket = next_ticket();
    const bool was_cancelled = state_.cancelled;
    const auto queued = Steady::now();
    job->for_admin = for_admin_;
    job->priority = STRAKE_PRIORITY_HIGH;
    job->ticket = ticket;
    job->reply = [mailbox](const Outcome& outcome) {
        const std::lock_guard lock{mailbox->mutex};
        mailbox->outcome.emplace(outcome);
        mailbox->record = outcome.record;
        mailbox->filled.notify_one();
    };
    core_.submit(std::move(job));

    std::unique_lock lock{mailbox->mutex};
    while (!mailbox->outcome) {
        const auto is_filled = [&] { return mailbox->outcome.has_value(); };
        if (!mailbox->filled.wait_for(lock, between_looks_at_job, is_filled))
            give_up_if_due(*ticket, Steady::now() - queued, was_cancelled);
    }
    const KeptOutcome& outcome = *mailbox->outcome;
    wait_for_record(mailbox->record);
    if (outcome.status != STRAKE_OK) check(fail(outcome.status, outcome.code, outcome.message));
    return scratch().copy(outcome.result);
}

void TaskRun::call(const strake_name* operation, const strake_value* args, std::size_t count,
                   strake_value* result) {
    Symbol& name = core_.symbols.intern(*operation);
    *result = await(std::make_unique<Job>(Job::Kind::call, &name, 0, Job::Args{args, count})).raw();
}

void TaskRun::run(strake_function function) {
    run_as(*current_, function);
}

void TaskRun::run_as(Callee closure, strake_function function) {
    closure.function = function;
    auto job = std::make_unique<Job>(Job::Kind::closure, closure.account, 0, Job::Args{});
    job->closure = &closure;
    await(std::move(job));
}

void TaskRun::call_task(const strake_name* task, const strake_value* args, std::size_t count,
                        strake_value* result) {
    const bool is_control = core_.with_bindings([&](const Bindings& bindings) {
        const Provided* found = bindings[*task].task;
        return found != nullptr && found->pool == Pool::control;
    });
    if (is_control)
        refuse("forbidden", "'", view_of(task->text), "' must be submitted, not called");
    check(invoke(*task, 0, {args, count}, result));
}

void TaskRun::define_prototype(strake_text type, strake_text name, const strake_value* values) {
    if (staged_ == nullptr || depth_ != 1)
        throw std::logic_error("only on_prepare defines prototypes");
    if (name.size == 0) refuse("bad_name", "a prototype needs a name");
    PrototypeDeclaration prototype{
        &core_.symbols.intern(view_of(name)), &core_.symbols.intern(view_of(type)), {}};
    for (const auto [key, value] : View{*values}.entries()) {
        const Symbol& property = core_.symbols.intern(key.as_text());
        const PropertyDeclaration* declared = (*staged_)[property].property;
        if (declared != nullptr && declared->hidden)
            refuse("bad_name", "'", property.text, "' is the kernel's");
        if (!value.is_nil())
            prototype.values.emplace_back(&property,
                                          declared != nullptr ? conform(*declared, value) : value);
    }
    current_->image->declared().prototypes.push_back(std::move(prototype));
}

}  // namespace strake::kernel
