#include <filesystem>
#include <mutex>

#include <strake/module.hpp>
#include <strake/testing.hpp>

#include "kernel/image.hpp"
#include "kernel/server.hpp"
#include "kernel/task_run.hpp"

namespace strake::testing {

namespace fs = std::filesystem;

TempFolder::TempFolder() : path_(fs::temp_directory_path() / "strake-test-XXXXXX") {
    if (::mkdtemp(path_.data()) == nullptr)
        throw std::system_error(errno, std::generic_category(), path_);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string TempFolder::write(std::string_view name, std::string_view content) const {
    std::string path = *this / name;
    fs::create_directories(fs::path{path}.parent_path());
    write_file(path, content);
    return path;
}

struct World::Parts {
    mutable std::mutex mutex;
    std::string log;
    std::unique_ptr<kernel::Server> server;
};

World::World(const TempFolder& folder, std::string_view config, Time time)
    : parts_(std::make_unique<Parts>()) {
    kernel::Options options;
    options.config_path = folder.write("server.yaml", config);
    options.program = STRAKE_PROGRAM;
    options.any_ports = true;
    options.virtual_clock = time == Time::stepped;
    options.log_sink = [parts = parts_.get()](std::string_view line) {
        const std::lock_guard lock{parts->mutex};
        parts->log += cat(line, "\n");
    };
    parts_->server =
        std::make_unique<kernel::Server>(kernel::read_config(options.config_path, {}), options);
}

World::~World() = default;

kernel::Server& World::server() {
    return *parts_->server;
}

Value World::admin(std::string_view operation, std::initializer_list<std::pair<View, View>> args) {
    return server().await_admin(operation, Value::map(args));
}

void World::run_job(std::function<void(Job&)> body) {
    kernel::Core& core = server().core();
    const kernel::ImagePtr image = core.bindings()->image("kernel");
    detail::Typed<Job, std::function<void(Job&)>, void> callable{std::move(body)};
    kernel::TaskState state;
    kernel::TaskRun task{core, state, false};
    kernel::Symbol& name = core.symbols.intern("test");
    core.symbols.track_usage(name);
    task.run_as({{}, image.get(), &image->symbol(), &name, &name}, callable.function());
}

void World::settle() {
    server().core().scheduler.settle();
}

void World::advance(Millis time) {
    kernel::Core& core = server().core();
    const std::int64_t end = core.clock.now_ms() + time.count();
    for (settle(); core.clock.now_ms() < end; settle()) {
        // In quiescence, since a swap on another thread also changes the clock.
        core.scheduler.quiesce(core.config.job_exit, [&] {
            core.clock.set(
                std::clamp(core.scheduler.timers().next_due(), core.clock.now_ms(), end));
        });
    }
}

void World::reload(std::string_view module, std::string_view path) {
    admin("modules.reload", {{"name", module}, {"path", path.empty() ? View{} : path}});
}

std::string World::log() const {
    const std::lock_guard lock{parts_->mutex};
    return parts_->log;
}

void World::clear_log() {
    const std::lock_guard lock{parts_->mutex};
    parts_->log.clear();
}

std::string refusal_code(const std::function<void()>& body) {
    try {
        body();
    } catch (const Refusal& refusal) {
        return refusal.code();
    }
    return "";
}

std::string failure_message(const std::function<void()>& body) {
    try {
        body();
    } catch (const std::runtime_error& failure) {
        return failure.what();
    }
    return "";
}

}  // namespace strake::testing
