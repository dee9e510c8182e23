// One task or life-cycle step while it runs.
#pragma once

#include <optional>

#include "bindings.hpp"
#include "clock.hpp"
#include "context.hpp"
#include "tasks.hpp"

namespace strake::kernel {

class TaskRun : public Context<strake_task, TaskRun> {
public:
    /// With `staged`, the task prepares a module: it sees those bindings, and can run no jobs.
    TaskRun(Core& core, TaskState& state, bool for_admin, const Bindings* staged = nullptr);

    /// Its image stays mapped for as long as it runs.
    strake_status invoke(const strake_name& name, std::uint32_t caller, Job::Args args,
                         strake_value* result);
    strake_status invoke(const Callee& callee, Job::Args args, strake_value* result);

    /// Makes a job of this task give up, with a refusal, if it has not begun after this long.
    void set_patience(std::chrono::milliseconds patience) { patience_ = patience; }

    /// The latest journal record that its jobs wrote.
    std::uint64_t last_record() const { return last_record_; }
    /// Makes its reply wait for this one too.
    void wait_for_record(std::uint64_t record) { last_record_ = std::max(last_record_, record); }
    /// The module whose task began this run.
    std::string_view first_module() const { return first_module_; }
    TaskState& state() const { return state_; }
    /// Null unless it prepares a module.
    const Bindings* staged() const { return staged_; }

    /// Runs `function` as a job under another callee's name, and waits for it.
    void run_as(Callee closure, strake_function function);

private:
    // The entries of strake_task_api.
    void call(const strake_name* operation, const strake_value* args, std::size_t count,
              strake_value* result);
    void run(strake_function function);
    void call_task(const strake_name* task, const strake_value* args, std::size_t count,
                   strake_value* result);
    void define_prototype(strake_text type, strake_text name, const strake_value* values);

    View await(JobPtr job);
    std::shared_ptr<Ticket> next_ticket();
    void give_up_if_due(Ticket& ticket, Steady::duration waited, bool was_cancelled) const;

    static const strake_task_api api;

    Core& core_;
    TaskState& state_;
    const bool for_admin_;
    const Bindings* const staged_;
    const Callee* current_ = nullptr;
    std::string_view first_module_;
    int depth_ = 0;
    bool has_had_job_ = false;
    std::uint64_t last_record_ = 0;
    std::optional<std::chrono::milliseconds> patience_;
};

}  // namespace strake::kernel
