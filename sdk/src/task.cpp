#include <strake/internal/callable.hpp>
#include <strake/task.hpp>

namespace strake {

View Task::call(const Name& operation, std::span<const strake_value> args) const {
    strake_value result{};
    detail::check(task_->context,
                  task_->api->call(task_, &operation, args.data(), args.size(), &result));
    return result;
}

View Task::call_task(const Name& other, std::span<const strake_value> args) const {
    strake_value result{};
    detail::check(task_->context,
                  task_->api->call_task(task_, &other, args.data(), args.size(), &result));
    return result;
}

void Task::run_job(std::function<void(Job&)> body) const {
    detail::Typed<Job, std::function<void(Job&)>, void> callable{std::move(body)};
    detail::check(task_->context, task_->api->run(task_, callable.function()));
}

void Task::define_prototype(std::string_view type, std::string_view name, View values) const {
    detail::check(task_->context,
                  task_->api->define_prototype(task_, text_of(type), text_of(name), &values.raw()));
}

}  // namespace strake
