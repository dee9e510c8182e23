// Entering module code: operations, events, observers and indexes.
#include <algorithm>

#include "image.hpp"
#include "transaction.hpp"

namespace strake::kernel {
namespace {

constexpr int max_call_depth = 64;
constexpr int max_notice_depth = 16;
constexpr std::size_t max_notices = 1'000'000;

}  // namespace

void Transaction::throw_read_only() {
    throw std::logic_error("a check, index or commit observer may not write");
}

void Transaction::become(const Callee* callee) {
    current_ = callee;
    if (callee == nullptr) {
        worker_.activity.set(nullptr, nullptr);
        return;
    }
    context().host = callee->image->host();
    worker_.activity.set(callee->module, callee->name);
}

template <class Body>
strake_status Transaction::timed(const Callee& callee, const Body& body) {
    const std::int64_t lent_before = std::exchange(lent_, 0);
    const std::int64_t start = worker_.stopwatch.now();
    const strake_status status = body();
    const std::int64_t took = worker_.stopwatch.now() - start;
    Usage::add(usage_of(callee).inner_calls, 1);
    Usage::add(usage_of(callee).inner_nanoseconds, took - lent_);
    lent_ = lent_before + took;
    return status;
}

template <class Body>
inline strake_status Transaction::enter(const Callee& callee, Rights rights, const Body& body) {
    if (is_aborted()) return STRAKE_ABORT;
    if (call_depth_ == max_call_depth) {
        return fail(STRAKE_FAULT, "fault",
                    cat("calls are nested more than ", max_call_depth, " deep"));
    }
    const Savepoint start = savepoint();
    const Callee* outer = current_;
    const Rights outer_rights = std::exchange(rights_, std::max(rights_, rights));
    become(&callee);
    ++call_depth_;
    // The job's first handler is timed with the job, which saves it two readings of the clock.
    const strake_status status = std::exchange(entered_, true) ? timed(callee, body) : body();
    --call_depth_;
    become(outer);
    rights_ = outer_rights;
    if (status == STRAKE_OK && !is_aborted()) return status;
    return settle_failure(callee, status, start);
}

strake_status Transaction::settle_failure(const Callee& callee, strake_status status,
                                          const Savepoint& start) {
    if (cover_.conflicted()) return STRAKE_ABORT;
    if (is_aborted()) {
        // Blamed on the handler that the job began with, which chose how much to do.
        if (call_depth_ > 0) return STRAKE_ABORT;
        Usage::add(usage_of(callee).own_faults, 1);
        callee.image->count_overrun(*callee.name);
        return STRAKE_ABORT;
    }
    rollback(start);
    if (status == STRAKE_REFUSED) return status;
    if (status != STRAKE_FAULT)
        fail(STRAKE_FAULT, "fault", cat("it returned status ", status, " without cause"));
    if (error_code() == STRAKE_RELAYED_FAULT) return STRAKE_FAULT;
    if (!rehearsal_ || !rehearsal_->is_first_run()) {
        Usage::add(usage_of(callee).own_faults, 1);
        callee.image->count_fault(*callee.name, error_message());
    }
    return fail(STRAKE_FAULT, STRAKE_RELAYED_FAULT, blame(callee, error_message()));
}

strake_status Transaction::invoke(const Callee& callee, Rights rights, Job::Args args,
                                  strake_value* result) {
    *result = {};
    return enter(callee, rights, [&] {
        return callee.function.call(callee.function.self, &context(), args.data(), args.size(),
                                    result);
    });
}

strake_status Transaction::call(const strake_name* operation, std::uint32_t caller,
                                const strake_value* args, std::size_t count, strake_value* result) {
    const Provided* provided = (*bindings_)[*operation].operation;
    const std::string_view name = view_of(operation->text);
    if (provided == nullptr) {
        return fail(STRAKE_REFUSED, "unknown_operation",
                    no_such_operation(*bindings_, name, caller));
    }
    if (!provided->signature.admits(caller))
        return fail(STRAKE_REFUSED, "forbidden", cat("you may not call '", name, "'"));
    // A newer header may pass optional arguments that this provider does not have yet.
    while (count > provided->signature.params.size() && args[count - 1].kind == STRAKE_NIL) --count;
    if (count > provided->signature.params.size()) {
        return fail(STRAKE_REFUSED, "bad_argument",
                    cat("too many arguments for ", name, provided->signature.describe()));
    }
    if (caller != 0 && origin_.operation == nullptr) {
        const bool has_actor = count > 0 && args[0].kind == STRAKE_INT &&
                               provided->signature.params[0].type == "actor";
        origin_ = {sizeof origin_, &provided->callee.name->name, caller,
                   has_actor ? static_cast<Id>(args[0].as.integer) : 0};
    }
    return invoke(provided->callee, Rights::all, {args, count}, result);
}

strake_origin Transaction::origin() const {
    if (origin_.operation != nullptr) return origin_;
    return {sizeof origin_, &job_->operation->name, job_->for_admin ? STRAKE_CALLER_ADMIN : 0, 0};
}

View Transaction::run_hooks(const Slot& event, Rights rights, Job::Args args) {
    const bool adjusts = rights == Rights::read && !args.empty();
    auto* current = scratch().array<strake_value>(args.size());
    std::ranges::copy(args, current);
    atomically([&] {
        for (const Subscriber* subscriber : event.subscribers) {
            strake_value adjusted{};
            check(invoke(subscriber->callee, rights, {current, args.size()}, &adjusted));
            if (adjusts && adjusted.kind != STRAKE_NIL) current[args.size() - 1] = adjusted;
        }
    });
    return adjusts ? scratch().copy(current[args.size() - 1]) : View{};
}

void Transaction::raise(std::uint32_t kind, const strake_name* event, Id about,
                        const strake_value* args, std::size_t count, strake_value* result) {
    const Slot& slot = (*bindings_)[*event];
    if (slot.event == nullptr || slot.event->kind != kind) {
        throw std::logic_error(
            cat("no module declares '", view_of(event->text), "' as this kind of event"));
    }
    if (kind != STRAKE_NOTICE) {
        *result =
            run_hooks(slot, kind == STRAKE_CHECK ? Rights::read : Rights::all, {args, count}).raw();
        return;
    }
    require_write();
    if (slot.symbol->is_followed()) keep_for_followers(*slot.symbol, View::list(args, count));
    if (slot.subscribers.empty()) return;
    if (notice_depth_ == max_notice_depth || notices_.size() == max_notices) {
        throw std::logic_error(cat("'", slot.symbol->text,
                                   "' would take a cascade of notices past ", max_notice_depth,
                                   " deep or ", max_notices, " in all"));
    }
    const View kept = scratch().copy(View::list(args, count));
    notices_.push_back({&slot, about, {kept.raw().as.items, count}, notice_depth_ + 1});
}

void Transaction::raise_own(std::uint32_t kind, const Symbol& event, Id about,
                            std::initializer_list<View> args) {
    if ((*bindings_)[event].subscribers.empty() && !event.is_followed()) return;
    strake_value ignored{};
    raise(kind, &event.name, about, scratch().list(args).raw().as.items, args.size(), &ignored);
}

void Transaction::refresh(IndexState& index, Record& scope) {
    if (index.outdated) old_indexes_.push_back(index.discard());
    std::vector<Id> changed = std::exchange(index.changed, {});
    if (index.state == nullptr) {
        changed.clear();
        for (const Record* child = scope.first_child; child != nullptr;
             child = child->next_sibling()) {
            changed.push_back(child->get_id());
        }
    } else if (changed.size() > 1) {
        // Keeps each entity's last mark.
        const auto unmarked = [](Id id) { return id & ~STRAKE_INDEX_LEFT; };
        std::ranges::reverse(changed);
        std::ranges::stable_sort(changed, {}, unmarked);
        changed.erase(std::ranges::unique(changed, {}, unmarked).begin(), changed.end());
    }
    const strake_status status = enter(index.declaration.callee, Rights::read, [&] {
        return index.declaration.refresh(raw(), &index.state, scope.get_id(), changed.data(),
                                         changed.size());
    });
    if (status != STRAKE_OK) old_indexes_.push_back(index.discard());
    check(status);
    changed.clear();
    index.changed = std::move(changed);
}

strake_status Transaction::deliver_notices() {
    // By position, since subscribers add to the list.
    for (std::size_t next = 0; next < notices_.size(); ++next) {  // NOLINT(*-loop-convert)
        const PendingNotice notice = notices_[next];
        notice_depth_ = notice.depth;
        for (const Subscriber* subscriber : notice.event->subscribers) {
            if (notice.about != 0) {
                const Record* about = cover_.find(notice.about, Mode::shared);
                if (about == nullptr || about->destroyed) break;
            }
            strake_value ignored{};
            invoke(subscriber->callee, Rights::all, notice.args, &ignored);
        }
        if (is_aborted()) return STRAKE_ABORT;
    }
    return STRAKE_OK;
}

void Transaction::show_observers(std::span<const strake_change> changes) {
    if (changes.empty()) return;
    const auto own_effects = static_cast<std::ptrdiff_t>(effects_.size());
    auto* shown = scratch().array<strake_change>(changes.size());
    for (const ObserverDeclaration* observer : bindings_->observers()) {
        const auto cares = [&](const strake_change& change) {
            const auto is_named = [&](const Symbol* name) {
                return &name->name == change.property;
            };
            return change.property == nullptr ||
                   ((observer->audiences >> change.audience) & 1U) != 0 ||
                   std::ranges::any_of(observer->properties, is_named);
        };
        const auto count =
            static_cast<std::size_t>(std::ranges::copy_if(changes, shown, cares).out - shown);
        if (count == 0) continue;
        const strake_status status = enter(observer->callee, Rights::observe, [&] {
            return observer->observe(observer->self, raw(), shown, count);
        });
        if (status == STRAKE_REFUSED) {
            observer->callee.image->count_fault(*observer->callee.name, error_message());
        }
    }
    std::rotate(effects_.begin(), effects_.begin() + own_effects, effects_.end());
}

}  // namespace strake::kernel
