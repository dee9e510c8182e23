#include "steps.hpp"

#include "image.hpp"
#include "task_run.hpp"

namespace strake::kernel {
namespace {

/// What these two steps refuse is an operator's files or data, and their names would not help.
std::string step_refusal(std::uint32_t step, const Callee& callee, std::string_view message) {
    if (step != STRAKE_STEP_PREPARE && step != STRAKE_STEP_START) return blame(callee, message);
    return cat("module '", callee.module->text, "': ", message);
}

}  // namespace

Value run_step(Image& image, std::uint32_t step, const StepOptions& options) {
    Value returned;
    for (const Callee& callee : image.declared().steps.at(step)) {
        TaskState unheard;
        TaskRun task{image.core(), options.task != nullptr ? *options.task : unheard, false,
                     options.staged};
        if (options.patience.count() > 0) task.set_patience(options.patience);
        strake_value result{};
        const strake_status status = task.invoke(callee, {&options.argument.raw(), 1}, &result);
        if (status == STRAKE_REFUSED)
            refuse(task.error_code(), step_refusal(step, callee, task.error_message()));
        if (status != STRAKE_OK) refuse("module_failed", task.error_message());
        returned = View{result};
    }
    return returned;
}

void ModuleThreads::hand_over(const std::string& module, const ImagePtr& to, TaskState* task) {
    auto entry = std::ranges::find(entries_, module, &Entry::module);
    if (entry == entries_.end()) entry = entries_.insert(entry, {module, nullptr, {}});
    const ImagePtr from = entry->started;
    if (from && from == to) return;
    if (from) entry->state = run_step(*from, STRAKE_STEP_STOP, {.argument = to != nullptr});
    entry->started = nullptr;
    if (!to) {
        entries_.erase(entry);
        return;
    }
    const auto start = [&](const ImagePtr& image, TaskState* listener) {
        run_step(*image, STRAKE_STEP_START, {.argument = entry->state, .task = listener});
        entry->state = {};
        entry->started = image;
    };
    try {
        start(to, task);
    } catch (const Refusal& failure) {
        try {
            if (from) start(from, nullptr);
        } catch (const Refusal& second) {
            refuse(failure.code(), failure.what(), "; going back failed too: ", second.what());
        }
        throw;
    }
}

std::vector<std::string> ModuleThreads::modules() const {
    std::vector<std::string> names;
    names.reserve(entries_.size());
    for (const Entry& entry : entries_) names.push_back(entry.module);
    return names;
}

}  // namespace strake::kernel
