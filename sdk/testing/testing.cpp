#include <algorithm>
#include <array>
#include <filesystem>
#include <mutex>

#include <strake/module.hpp>
#include <strake/testing.hpp>

#include "kernel/image.hpp"
#include "kernel/server.hpp"
#include "kernel/task_run.hpp"
#include "network.hpp"

namespace strake::testing {

namespace fs = std::filesystem;

namespace places {
extern const char* const program;
extern const char* const modules;
}  // namespace places

namespace {

constexpr std::size_t max_findings = 100;
constexpr std::chrono::years longest_advance{10};

/// A program that is installed with the server, and so may have been moved, finds it beside itself.
std::string server_program() {
    const fs::path beside = fs::read_symlink("/proc/self/exe").replace_filename("strake");
    return fs::is_regular_file(beside) ? beside.string() : places::program;
}

/// A setting by which a game's config would let a test reach beyond its data folder and loopback.
struct Confinement {
    std::string_view module;
    std::string_view setting;
    std::string_view harmless;
};
constexpr std::array confinements{Confinement{"persistence", "backup_folder", "''"},
                                  Confinement{"persistence", "restore", "''"},
                                  Confinement{"metrics", "health_file", "''"},
                                  Confinement{"metrics", "address", "127.0.0.1"},
                                  Confinement{"networking", "address", "127.0.0.1"},
                                  Confinement{"networking", "plain_address", "127.0.0.1"}};

/// What a test changes in a game's config, before its own overrides.
std::vector<std::string> overrides_for_tests(const kernel::Config& config) {
    std::vector<std::string> overrides{"workers=1", "watch=false"};
    for (const auto& [module, setting, harmless] : confinements) {
        const auto found = std::ranges::find(config.modules, module, &kernel::ModuleConfig::name);
        if (found != config.modules.end() && found->settings.find(setting) != nullptr)
            overrides.push_back(cat(module, ".", setting, "=", harmless));
    }
    return overrides;
}

}  // namespace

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
    Parts(std::string config_path, Time time) {
        options.config_path = std::move(config_path);
        options.program = server_program();
        options.any_ports = true;
        // They would take most of a test's time, and hide a crash from its debugger.
        options.trials_at_start = false;
        options.virtual_clock = time == Time::stepped;
        options.log_sink = [this](std::string_view line) {
            const std::lock_guard lock{mutex};
            log += cat(line, "\n");
        };
        options.on_fault = [this](const std::string& line) {
            const std::lock_guard lock{mutex};
            if (faults.size() < max_findings) faults.push_back(line);
        };
    }

    void start() {
        kernel::Config config = kernel::read_config(options.config_path, options.overrides);
        if (!data.empty()) config.data = data;
        if (!allows_remote_console) config.admin_listen.clear();
        if (!own_modules.empty())
            config.module_path.insert(config.module_path.begin(), own_modules);
        server = std::make_unique<kernel::Server>(config, options);
        if (fakes_network) network.emplace(server->core());
    }

    mutable std::mutex mutex;
    std::string log;
    std::vector<std::string> faults;
    std::vector<std::string> divergences;

    kernel::Options options;
    std::optional<TempFolder> temporary;
    /// Empty for the config's own.
    std::string data;
    std::string own_modules;
    bool fakes_network = false;
    bool allows_remote_console = true;
    std::unique_ptr<kernel::Server> server;
    std::optional<Network> network;
};

World::World(const TempFolder& folder, std::string_view config, Time time)
    : parts_(std::make_unique<Parts>(folder.write("server.yaml", config), time)) {
    parts_->start();
}

World::World(const Options& options)
    : parts_(std::make_unique<Parts>(fs::absolute(options.config), options.time)) {
    Parts& parts = *parts_;
    parts.data =
        fs::absolute(options.data.empty() ? parts.temporary.emplace().path() : options.data);
    const fs::path prefix = fs::path{parts.options.program}.parent_path().parent_path();
    if (prefix / "lib/strake/modules" != places::modules) parts.own_modules = places::modules;
    parts.options.seed = options.seed;

    std::vector<std::string>& overrides = parts.options.overrides;
    const kernel::Config config = kernel::read_config(options.config, options.set);
    overrides = overrides_for_tests(config);
    overrides.insert(overrides.end(), options.set.begin(), options.set.end());
    parts.allows_remote_console = std::ranges::any_of(
        options.set, [](const std::string& each) { return each.starts_with("admin_listen="); });
    parts.fakes_network = options.fake_network;
    if (options.fake_network &&
        std::ranges::count(config.modules, "networking", &kernel::ModuleConfig::name) > 0) {
        const std::string stand_in = prefix / "lib/strake/testing/networking.so";
        overrides.push_back("modules.networking=" + to_json(Value::map({{"file", stand_in}})));
    }
    if (options.twice) {
        parts.options.on_divergence = [&parts](const std::string& line) {
            const std::lock_guard lock{parts.mutex};
            if (parts.divergences.size() < max_findings) parts.divergences.push_back(line);
        };
    }
    parts.start();
}

World::~World() = default;

kernel::Server& World::server() {
    if (!parts_->server) refuse("stopped", "the world is not running, since its restart failed");
    return *parts_->server;
}

Value World::admin(std::string_view operation, std::initializer_list<std::pair<View, View>> args) {
    return server().await_admin(operation, Value::map(args));
}

Value World::admin_with(std::string_view operation, View args) {
    return server().await_admin(operation, args);
}

Network& World::network() {
    if (!parts_->network)
        refuse("no_network", "a fake player needs a World made from Options with `fake_network`");
    return *parts_->network;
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
    if (parts_->network) {
        parts_->network->settle();
    } else {
        server().core().scheduler.settle();
    }
}

void World::advance(Millis time) {
    if (time < Millis{0} || time > longest_advance)
        refuse("bad_argument", "time moves forward by at most ten years, not ", time.count(),
               " ms");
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

void World::restart() {
    if (parts_->server && !parts_->server->stop())
        refuse("unclean_stop", "the world did not stop cleanly; its log says why");
    parts_->network.reset();
    parts_->server.reset();
    parts_->options.stop = std::make_shared<kernel::TaskState>();
    parts_->start();
}

std::vector<std::string> World::divergences() {
    const std::lock_guard lock{parts_->mutex};
    return std::exchange(parts_->divergences, {});
}

std::vector<std::string> World::faults() {
    const std::lock_guard lock{parts_->mutex};
    return std::exchange(parts_->faults, {});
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

namespace strake::detail {

kernel::Server& server_of(testing::World& world) {
    return world.server();
}

bool shut_down(testing::World& world) {
    try {
        kernel::Server& server = server_of(world);
        server.core().scheduler.settle();
        return server.stop();
    } catch (const Refusal&) {
        // Whoever restarted it has heard why it is not running.
        return true;
    }
}

}  // namespace strake::detail
