#include "kernel_world.hpp"

#include "kernel/image.hpp"
#include "kernel/requests.hpp"
#include "kernel/server.hpp"
#include "support/paths.hpp"

namespace support {

using namespace strake;

namespace {

Value row_where(const Value& rows, std::string_view key, std::string_view wanted) {
    for (const View row : rows.items()) {
        if (row[key] == View{wanted}) return row;
    }
    return {};
}

}  // namespace

std::string module_file(const std::string& target) {
    return build_path("tests/kernel/" + target + ".so");
}

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
        ++count;
    return count;
}

void Gate::wait() {
    std::call_once(first_, [this] { arrived_.set_value(); });
    opened_future_.wait();
}

KernelWorld::KernelWorld(const std::string& config, Time time)
    : World(*this, cat("module_path: ['", build_path("tests/kernel"), "']\n", config), time) {}

void KernelWorld::install(const std::string& name, const std::function<void(Module&)>& body) {
    kernel::Core& core = server().core();
    const auto old = core.bindings();
    const auto image = std::make_shared<kernel::Image>(core, name, body);
    auto images = old->images();
    std::erase(images, old->image(name));
    images.push_back(image);
    std::vector<kernel::Version> incoming{{{}, nullptr, image, ""}};
    const auto fresh =
        kernel::Staging{core, ""}.prepare(images, *old, incoming, *core.options.stop);
    core.scheduler.quiesce(core.config.job_exit, [&] { core.rebind(fresh); });
    core.scheduler.release_held();
    kernel::run_step(*image, STRAKE_STEP_ACTIVATE);
}

std::future<std::string> KernelWorld::submit(std::string_view operation,
                                             std::initializer_list<View> args, std::uint64_t lane,
                                             Caller caller) {
    const auto promise = std::make_shared<std::promise<std::string>>();
    auto future = promise->get_future();
    const Value list = Value::list(args);
    kernel::submit(server().core(),
                   {operation,
                    {list.raw().as.items, list.size()},
                    0,
                    lane,
                    static_cast<std::uint32_t>(caller)},
                   [promise](const kernel::Outcome& outcome) {
                       promise->set_value(outcome.status == STRAKE_OK
                                              ? ""
                                              : std::string{kernel::error_for(0, outcome).first});
                   });
    return future;
}

std::vector<std::string> KernelWorld::take_messages(std::string_view channel) {
    std::vector<std::string> messages;
    const Host host{server().core().bindings()->image("kernel")->host()};
    host.take({channel}, [&](std::string_view message) { messages.emplace_back(message); });
    return messages;
}

void KernelWorld::set_clock(Millis time) {
    server().core().clock.set(time.count());
    server().core().scheduler.clock_changed();
}

void KernelWorld::stop() {
    server().stop();
}

std::int64_t KernelWorld::jobs(std::string_view which) {
    return admin("status")["jobs"][which].as_int();
}

Value KernelWorld::usage(std::string_view handler) {
    return row_where(admin("jobs.usage"), "handler", handler);
}

Value KernelWorld::listed(std::string_view module) {
    return row_where(admin("modules.list"), "name", module);
}

}  // namespace support
