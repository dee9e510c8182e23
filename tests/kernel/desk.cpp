#include "desk.hpp"

#include <gtest/gtest.h>
#include <poll.h>

#include "kernel/requests.hpp"
#include "kernel/server.hpp"
#include "support/process.hpp"

namespace support {

using namespace strake;

namespace {

constexpr Notice<int, std::string> tally_grew{"desk.added", {{"amount", "token"}}};
constexpr Operation<void(std::optional<int>)> add_to_tally{"desk.add",
                                                           {{"amount"}, "", Callers::moderators}};

void provide_desk(Module& module) {
    const About for_moderators{.callers = Callers::moderators};
    module.declare(tally);
    module.declare(tally_grew);
    module.provide("desk.read", [](Job& job) { return job.world().get(tally); },
                   {.callers = Callers::viewers});
    module.provide("desk.break", [](Job&) { throw std::runtime_error("a planted bug"); },
                   {.callers = Callers::viewers});
    module.provide(add_to_tally, [](Job& job, std::optional<int> amount) {
        job.raise(tally_grew, amount.value_or(1), "hunter2");
        if (amount.value_or(1) < 0) refuse("negative", "only upwards");
        job.world().set(tally, job.world().get(tally) + amount.value_or(1));
    });
    module.provide("desk.add_later", [](Task& task) { task.call(add_to_tally); }, for_moderators);
    module.provide("desk.who", [](Job& job) { return job.call(console::asker); }, for_moderators);
    module.provide(
        "desk.who_later", [](Task& task) { return task.call(console::asker); }, for_moderators);
    module.provide("desk.wait",
                   [](Task& task) {
                       task.progress(0.5);
                       while (!task.cancelled()) ::poll(nullptr, 0, 2);
                       refuse("cancelled", "gave up");
                   },
                   {});
    module.provide(
        "desk.login",
        [](Job&, std::string_view name, std::string_view password, std::optional<std::string_view>,
           std::optional<View>) { refuse("wrong", name, " has not the password ", password); },
        {{"name", "password", "code", "options"}});
    module.provide(
        "desk.relay",
        [](Task& task, const std::string& name, console::Role role, const std::string& operation,
           const Value& args) { return task.call(console::run, name, role, operation, args); },
        {{"name", "role", "op", "args"}, "", Callers::modules});
}

}  // namespace

Desk::Desk(const std::string& config, Time time)
    : KernelWorld("job_deadline_ms: 600000\njob_exit_ms: 600000\n" + config, time) {
    install("desk", [this](Module& module) {
        provide_desk(module);
        module.provide("desk.hold",
                       [this](Job& job) {
                           job.world().set(tally, job.world().get(tally));
                           gate_.wait();
                       },
                       {});
    });
}

Desk::~Desk() {
    if (holding_) gate_.open();
    stop();
}

void Desk::hold() {
    holding_ = true;
    console.send("hold", "desk.hold");
    gate_.await_arrival();
}

void Desk::release() {
    holding_ = false;
    gate_.open();
    EXPECT_EQ(console.outcome("hold"), "ok");
}

std::int64_t Desk::settled_tally() {
    EXPECT_TRUE(eventually([this] { return admin("tasks.list").size() == 0; }));
    settle();
    return admin("desk.read").as_int();
}

Value Desk::relay(std::string_view role, std::string_view operation, View args,
                  std::string_view name) {
    const Value all = Value::list({name, role, operation, args});
    return kernel::await_reply(server().core(), [&](kernel::Reply reply) {
        kernel::submit(server().core(), {"desk.relay", {all.raw().as.items, all.size()}},
                       std::move(reply));
    });
}

Value Desk::audit(std::size_t lines) {
    const std::string path = data() + "/audit.log";
    EXPECT_TRUE(eventually([&] { return json_lines(path).size() >= lines; }));
    Value all = Value::list();
    for (const Value& line : json_lines(path)) all.push(line);
    return all;
}

}  // namespace support
