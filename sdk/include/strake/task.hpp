// Work that is no transaction: it may block, and it reaches the world only through jobs.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include <strake/job.hpp>

namespace strake {

namespace detail {
/// Has `run` run `body` as a job, and carries the result out.
template <class Run, class Body>
auto run_for_result(const Run& run, Body& body) {
    using Result = std::invoke_result_t<Body&, Job&>;
    if constexpr (std::is_void_v<Result>) {
        run([&](Job& job) { body(job); });
    } else {
        Result result{};
        run([&](Job& job) { result = body(job); });
        return result;
    }
}
}  // namespace detail

/// Entities that a task passes or receives are detached: use `job.entity(e.id())` inside a job.
class Task {
public:
    explicit Task(strake_task* task) : task_(task) {}

    /// For code that is written against the C ABI.
    strake_task* raw() const { return task_; }
    Host host() const { return Host{task_->context.host}; }
    bool cancelled() const { return task_->api->cancelled(task_); }
    void progress(double fraction) const { task_->api->progress(task_, fraction); }

    /// Runs the operation as a job and waits for its commit. The task's own reply waits for the
    /// disk.
    template <class R, class... Params, class... Given>
    R call(const Operation<R(Params...)>& operation, const Given&... given) const {
        const detail::Arguments<Params...> args{task_->context, given...};
        return detail::decode_result<R>(call(operation.name, {args.data(), args.size()}), nullptr);
    }
    /// Runs another task here and now.
    template <class R, class... Params, class... Given>
    R call(const TaskOperation<R(Params...)>& other, const Given&... given) const {
        const detail::Arguments<Params...> args{task_->context, given...};
        return detail::decode_result<R>(call_task(other.name, {args.data(), args.size()}), nullptr);
    }
    View call(const Name& operation, std::span<const strake_value> args) const;
    View call_task(const Name& other, std::span<const strake_value> args) const;

    /// Runs `body(Job&)` as a job and returns its result, which must not borrow from the job.
    /// Like any job it may be run more than once.
    template <class Body>
    auto run(Body body) const {
        return detail::run_for_result([this](const auto& whole) { run_job(whole); }, body);
    }

    /// In `on_prepare` only. `values` maps property names to values.
    void define_prototype(std::string_view type, std::string_view name, View values) const;

private:
    void run_job(std::function<void(Job&)> body) const;

    strake_task* task_;
};

/// Returns once all that was committed before is on disk, lazy values included. Refuses with
/// `stalled` or `cancelled`.
inline constexpr TaskOperation<void()> flush_journal{
    "journal.flush", {{}, "Store all that has been committed, lazy values included"}};

/// What is declared, as a map of lists:
///
///     modules      names, in dependency order
///     types        {name, owns_lock, modules}
///     properties   {name, type, kind, entity_types, default, audience, storage, loader, low, high,
///                   writers, modules}, and `clash` with the reason if its declarations disagree
///     operations   {name, help, params: [{name, type}], result, callers, module}
///     tasks        likewise
///     events       likewise, with their `kind`
///     prototypes   {name, type}
///
/// A `kind` is a name; `audience`, `storage`, `writers` and `callers` are their enums' numbers. An
/// absent bound is nil. In `on_prepare` it describes the world as it will be after the swap.
inline constexpr TaskOperation<Value()> describe_schema{"schema.describe"};
/// The same for jobs. It is costly, and holds as long as `Job::generation` does.
inline constexpr Operation<Value()> describe_schema_in_job{"schema.describe"};

}  // namespace strake
