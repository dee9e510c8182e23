#include "tasks.hpp"

#include <algorithm>

#include "core.hpp"
#include "crash.hpp"
#include "task_run.hpp"

namespace strake::kernel {
namespace {

/// Few, since a task may be as heavy as a password hash.
constexpr std::array threads_wanted{Pool::control, Pool::admin, Pool::admin, Pool::general,
                                    Pool::general};

/// In the general pool, so that a flood of one task leaves room for the others.
constexpr std::ptrdiff_t max_waiting_of_a_name = 1024;

/// Names take turns: a request goes behind the last of its own name and one of each other name.
template <class Requests>
auto next_turn(Requests& queue, const Symbol* name) {
    const auto is_own = [name](const auto& request) { return request.name == name; };
    auto place = std::find_if(queue.rbegin(), queue.rend(), is_own).base();
    std::vector<const Symbol*> served;
    while (place != queue.end() && std::ranges::find(served, place->name) == served.end()) {
        served.push_back(place->name);
        ++place;
    }
    return place;
}

std::size_t position_of(Pool pool) {
    return static_cast<std::size_t>(pool);
}

}  // namespace

void Tasks::start() {
    for (const Pool pool : threads_wanted) threads_.emplace_back([this, pool] { work(pool); });
}

void Tasks::close() {
    const std::lock_guard lock{mutex_};
    closed_ = true;
    for (Request& request : running_) request.state->cancelled = true;
    for (Requests& requests : waiting_) {
        for (Request& request : requests) request.state->cancelled = true;
    }
    for (auto& arrived : arrived_) arrived.notify_all();
}

void Tasks::stop() {
    close();
    for (std::thread& thread : std::exchange(threads_, {})) thread.join();
}

void Tasks::submit(Pool pool, Symbol& name, std::uint32_t caller, Value args, Reply reply,
                   std::shared_ptr<TaskState> state) {
    Requests fresh(1);
    Request& request = fresh.front();
    request.name = &name;
    request.caller = caller;
    request.args = std::move(args);
    request.reply = std::move(reply);
    request.state = state ? std::move(state) : std::make_shared<TaskState>();
    if (pool == Pool::immediate) {
        run(request);
        return;
    }
    if (pool == Pool::general && caller == STRAKE_CALLER_ADMIN) pool = Pool::admin;
    std::unique_lock lock{mutex_};
    Requests& queue = waiting_.at(position_of(pool));
    const bool shared = pool == Pool::general;
    const bool has_room =
        queue.size() < max_waiting &&
        (!shared || std::ranges::count(queue, &name, &Request::name) < max_waiting_of_a_name);
    if (!closed_ && has_room) {
        request.id = ++last_id_;
        queue.splice(shared ? next_turn(queue, &name) : queue.end(), fresh);
        arrived_.at(position_of(pool)).notify_one();
        return;
    }
    const Outcome refusal = closed_
                                ? Outcome{STRAKE_REFUSED, "stopping", "the server is stopping"}
                                : Outcome{STRAKE_REFUSED, "busy", "too many tasks wait; try again"};
    lock.unlock();
    if (request.reply) request.reply(refusal);
}

void Tasks::work(Pool pool) {
    const CrashStack crash_stack;
    Requests& queue = waiting_.at(position_of(pool));
    std::unique_lock lock{mutex_};
    while (true) {
        arrived_.at(position_of(pool)).wait(lock, [&] { return closed_ || !queue.empty(); });
        if (queue.empty()) return;
        const auto request = queue.begin();
        running_.splice(running_.end(), queue, request);
        lock.unlock();
        run(*request);
        lock.lock();
        running_.erase(request);
    }
}

void Tasks::run(Request& request) {
    Ticket& ticket = request.state->ticket;
    TaskRun task{core_, *request.state, request.caller == STRAKE_CALLER_ADMIN};
    strake_value result{};
    const strake_status status =
        request.state->cancelled || !ticket.begin()
            ? task.fail(STRAKE_REFUSED, ticket.code(), ticket.message())
            : task.invoke(request.name->name, request.caller,
                          {request.args.raw().as.items, request.args.size()}, &result);
    if (request.reply)
        request.reply(
            {status, task.error_code(), task.error_message(), result, task.last_record()});
}

Value Tasks::list() const {
    Value all = Value::list();
    const auto add = [&](const Requests& requests, std::string_view state) {
        for (const Request& request : requests) {
            all.push(Value::map({{"id", request.id},
                                 {"name", request.name->text},
                                 {"state", state},
                                 {"progress", request.state->progress.load()}}));
        }
    };
    const std::lock_guard lock{mutex_};
    add(running_, "running");
    for (const Requests& requests : waiting_) add(requests, "waiting");
    return all;
}

bool Tasks::cancel(std::uint64_t id) {
    const auto cancel_in = [id](Requests& requests) {
        const auto found = std::ranges::find(requests, id, &Request::id);
        if (found != requests.end()) found->state->cancelled = true;
        return found != requests.end();
    };
    const std::lock_guard lock{mutex_};
    return cancel_in(running_) || std::ranges::any_of(waiting_, cancel_in);
}

}  // namespace strake::kernel
