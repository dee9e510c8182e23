#include "transaction.hpp"

#include <algorithm>
#include <bit>

namespace strake::kernel {

namespace {

void count_try(Usage& usage, bool conflicted, bool started, strake_status status) {
    if (conflicted && started) Usage::add(usage.retries, 1);
    if (conflicted) return;
    Usage::add(usage.runs, 1);
    if (status >= STRAKE_FAULT) Usage::add(usage.faults, 1);
}

}  // namespace

Transaction::Transaction(Core& core, Worker& worker)
    : core_(core),
      worker_(worker),
      cover_(core, worker),
      log_(core.registry, cover_),
      commit_(core, log_, arena()) {
    raw()->api = &job_api();
    if (core.options.on_divergence)
        rehearsal_ = std::make_unique<Rehearsal>(core.options.on_divergence);
}

void Transaction::run(JobPtr job, bool alone) {
    job_ = job.get();
    began_ = worker_.now;
    worker_.activity.since.store(began_, std::memory_order_relaxed);
    bindings_ = &core_.bindings_in_job();
    log_.begin(*bindings_);
    const bool was_parked = !job->claims.empty();
    entered_ = false;
    lent_ = 0;
    origin_.operation = nullptr;

    cover_.begin(*job, alone);
    const bool started = !cover_.conflicted();
    strake_value result{};
    strake_status status = STRAKE_ABORT;
    if (started) status = rehearsal_ ? execute_twice(*job, alone, result) : execute(*job, result);
    const bool conflicted = cover_.conflicted();
    const Symbol* absent = std::exchange(absent_, nullptr);
    if (conflicted) {
        cover_.widen(*job);
        rollback({});
        if (job->ticket && started) job->ticket->wait_again();
    } else if (absent == nullptr) {
        conclude(*job, status, result);
    }
    reset();

    if (Usage* usages = job->operation->usage.load(std::memory_order_acquire)) {
        charge(usages[worker_.index], was_parked ? began_ - job->parked_at : 0);
        if (absent == nullptr) count_try(usages[worker_.index], conflicted, started, status);
    }
    if (conflicted) {
        cover_.retry(std::move(job), started || was_parked);
    } else if (absent != nullptr) {
        if (core_.scheduler.hold(*absent, std::move(job))) {
            core_.log.warn("no module provides '", absent->text, "'; its jobs wait until one does");
        }
    } else {
        if (job->lane != 0) core_.scheduler.leave_lane(job->lane, &worker_);
        spare_.keep(std::move(job));
    }
}

inline void Transaction::charge(Usage& usage, std::int64_t waited) const {
    Usage::add(usage.nanoseconds, worker_.now - began_);
    if (lent_ > 0) Usage::add(usage.lent_nanoseconds, lent_);
    if (waited <= 0) return;
    Usage::add(usage.lock_wait_nanoseconds, waited);
    if (waited > worker_.longest_lock_wait) worker_.longest_lock_wait = waited;
}

inline void Transaction::reset() {
    if (auto& samples = worker_.activity.samples; samples.load(std::memory_order_relaxed) != 0)
        core_.lock_loads.add(cover_.exclusive(), samples.exchange(0));
    log_.finish();
    cover_.release();
    arena().reset();
    notices_.clear();
    old_indexes_.clear();
    kept_ = {};
    notice_depth_ = 0;
    now_ms_ = -1;
    draws_ = 0;
    worker_.activity.since.store(0, std::memory_order_relaxed);
    worker_.now = worker_.stopwatch.now();
}

inline strake_status Transaction::execute(Job& job, strake_value& result) {
    if (job.ticket && !job.ticket->begin())
        return fail(STRAKE_REFUSED, job.ticket->code(), job.ticket->message());
    Record* subject = job.subject != 0 ? cover_.find(job.subject, Mode::exclusive) : nullptr;
    if (job.subject != 0 && subject == nullptr) {
        return fail(STRAKE_REFUSED, "unknown_entity", cat("there is no entity ", job.subject));
    }
    strake_status status = STRAKE_OK;
    if (job.kind == Job::Kind::checkpoint) {
        commit_.checkpoint(*subject);
    } else if (job.kind == Job::Kind::timer) {
        status = fire_timer(job, *subject);
    } else if (job.kind == Job::Kind::closure) {
        status = invoke(*job.closure, Rights::all, {}, &result);
    } else if ((*bindings_)[*job.operation].operation == nullptr && !job.reply) {
        absent_ = job.operation;
    } else {
        status = call(&job.operation->name, job.caller, job.args.data(), job.args.size(), &result);
    }
    return status == STRAKE_OK && !notices_.empty() ? deliver_notices() : status;
}

[[gnu::cold]] strake_status Transaction::execute_twice(Job& job, bool alone, strake_value& result) {
    const Id next_id = core_.registry.next_id();
    rehearsal_->begin_first_run();
    strake_status status = execute(job, result);
    rehearsal_->end_first_run();
    if (is_aborted() || absent_ != nullptr || job.kind == Job::Kind::checkpoint) return status;
    if (job.ticket && !job.ticket->is_running()) return status;
    const Trace first = trace(status, result);

    result = {};
    // As for a retry, but that the time stays and the same ids are given out again.
    rollback({});
    log_.finish();
    cover_.release();
    core_.registry.rewind_ids(next_id);
    kept_ = {};
    notice_depth_ = 0;
    draws_ = 0;
    origin_.operation = nullptr;
    if (job.ticket) job.ticket->wait_again();
    cover_.begin(job, alone);

    status = execute(job, result);
    if (!is_aborted() && (!job.ticket || job.ticket->is_running()))
        rehearsal_->compare(job.operation->text, job.subject, first, trace(status, result));
    return status;
}

inline void Transaction::conclude(Job& job, strake_status status, const strake_value& result) {
    if (job.ticket && status == STRAKE_OK && job.ticket->is_late())
        status = fail(STRAKE_REFUSED, job.ticket->code(), job.ticket->message());
    if (status == STRAKE_OK) {
        const std::uint64_t record = commit(job);
        if (job.reply) job.answer({STRAKE_OK, {}, {}, result, record});
    } else {
        give_up(job, status);
    }
}

void Transaction::give_up(Job& job, strake_status status) {
    if (status == STRAKE_ABORT) {
        status = fail(STRAKE_FAULT, STRAKE_RELAYED_FAULT,
                      cat("'", job.operation->text, "' ran past its deadline and was undone"));
    }
    const std::string code = error_code();
    const std::string message = error_message();
    rollback(kept_);
    commit(job);
    if (!job.reply && status == STRAKE_REFUSED) {
        // Nobody else hears of it. A subject that has gone meanwhile is everyday life.
        const bool is_news =
            code != "unknown_entity" && std::has_single_bit(++job.operation->unheard_refusals);
        core_.log.write(is_news ? STRAKE_LOG_WARNING : STRAKE_LOG_DEBUG, "kernel",
                        cat("'", job.operation->text, "' was refused: ", message));
    }
    job.answer({status, code, message});
}

inline std::uint64_t Transaction::commit(const Job& job) {
    // From here on the job must not be aborted, whatever the watchdog says.
    const std::int64_t began = std::exchange(began_, -2);
    std::uint64_t record = 0;
    if (commit_.begin() || has_notes_) {
        if (!bindings_->observers().empty()) show_observers(commit_.changes());
        record = commit_.end(job.for_admin, notes());
    }
    apply_effects();
    began_ = began;
    return record;
}

void Transaction::rollback(const Savepoint& to) {
    log_.rollback(to.writes);
    effects_.resize(to.effects);
    notices_.resize(to.notices);
}

}  // namespace strake::kernel
