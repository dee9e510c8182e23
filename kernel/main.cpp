// The `strake` program.
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include <CLI/CLI.hpp>
#include <malloc.h>
#include <poll.h>
#include <sys/resource.h>

#include <strake/failure.hpp>
#include <strake/internal/file_names.hpp>
#include <strake/msgpack.hpp>

#include "admin/reports.hpp"
#include "crash.hpp"
#include "notifier.hpp"
#include "server.hpp"
#include "stop_signals.hpp"

namespace {

namespace fs = std::filesystem;
using namespace strake;
using namespace strake::kernel;

constexpr int failed = 1;
constexpr int bad_usage = 2;

void say(std::FILE* stream, std::string_view line) {
    std::fputs(cat(line, "\n").c_str(), stream);
}

void allow_all_descriptors() {
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &limit);
}

/// glibc raises both thresholds to suit the largest block that was ever freed, such as a module's
/// file. Each arena then keeps the most that it has held, and the threads that swaps restart visit
/// one arena after another. Thresholds that are set stay as they are.
void give_back_freed_memory() {
    // With half of this, long path searches spend a fifth of their time on page faults.
    constexpr int smallest_mapped_block = 1 << 20;
    // NOLINTBEGIN(concurrency-mt-unsafe): there is no other thread yet.
    ::mallopt(M_MMAP_THRESHOLD, smallest_mapped_block);
    ::mallopt(M_TRIM_THRESHOLD, 2 * smallest_mapped_block);
    // NOLINTEND(concurrency-mt-unsafe)
}

/// A stall or a pause is not for a restart to cure, so the watchdog is fed as long as `status`
/// answers, which a deadlock in the kernel would prevent.
void await_stop(Server& server, const StopSignals& signals, const Notifier& notifier) {
    std::array<pollfd, 2> wanted{
        {{signals.descriptor(), POLLIN, 0}, {server.stop_wanted().descriptor(), POLLIN, 0}}};
    while (::poll(wanted.data(), wanted.size(), notifier.watchdog_ms()) <= 0) {
        const Value status = server.await_admin("status", {});
        notifier.send(cat("WATCHDOG=1\nSTATUS=", status["state"].as_text(),
                          status["paused"].as_bool() ? ", paused" : ""));
    }
}

int run(const Options& options, const std::string& data) {
    give_back_freed_memory();
    const StopSignals signals{*options.stop};
    const CrashStack crash_stack;
    report_crashes();
    allow_all_descriptors();
    Config config = read_config(options.config_path, options.overrides);
    if (!data.empty()) config.data = fs::absolute(data).lexically_normal();
    const Notifier notifier;
    Server server{config, options};
    Log& log = server.core().log;
    const std::string console =
        cat(as_typed(fs::path{options.program}.replace_filename("strakectl").string()), " --data ",
            as_typed(config.data));
    log.info("the world is ready: ", server.core().registry.size(), " entities, ",
             config.modules.size(), " modules. Try `", console,
             " help` in another terminal; Ctrl-C stops the server");

    notifier.send("READY=1\nSTATUS=ready");
    await_stop(server, signals, notifier);
    notifier.send("STOPPING=1\nSTATUS=stopping");
    log.info("stopping");
    const bool clean = server.stop();
    log.info("stopped");
    return clean ? 0 : failed;
}

struct Checked {
    std::size_t modules = 0;
    int warnings = 0;
    Value schema;
};

/// Loads config, modules and content, and starts nothing. Warnings go to standard error.
Checked load_checked(Options options) {
    Config config = read_config(options.config_path, options.overrides);
    std::string folder = fs::temp_directory_path() / "strake-check-XXXXXX";
    if (::mkdtemp(folder.data()) == nullptr)
        refuse("unwritable", "cannot make ", folder, ": ", error_text(errno));
    const std::unique_ptr<std::string, void (*)(std::string*)> remover{
        &folder, [](std::string* path) {
            std::error_code ignored;
            fs::remove_all(*path, ignored);
        }};
    config.data = folder;
    config.log_level = STRAKE_LOG_WARNING;
    std::atomic<int> warnings{0};
    options.log_sink = [&](std::string_view line) {
        ++warnings;
        say(stderr, line);
    };
    Server server{config, options, Server::Purpose::check};
    return {config.modules.size(), warnings.load(), server.core().with_bindings(schema_report)};
}

int check(const Options& options, bool strict) {
    const Checked checked = load_checked(options);
    if (strict && checked.warnings > 0)
        refuse("warnings", checked.warnings, " warnings, and --strict allows none");
    say(stdout, cat(options.config_path, ": ok, ", checked.modules, " modules, ", checked.warnings,
                    " warnings"));
    return 0;
}

int print_schema(const Options& options, bool packed) {
    const Value schema = load_checked(options).schema;
    const std::string bytes = packed ? pack(schema) : to_json(schema) + "\n";
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
        std::fflush(stdout) != 0) {
        refuse("unwritable", "cannot write the schema: ", error_text(errno));
    }
    return 0;
}

int dispatch(int argc, char** argv) {
    Options options;
    std::string data;
    bool strict = false;
    bool packed = false;
    CLI::App app{"Strake: a server for persistent online worlds", "strake"};
    app.set_version_flag("--version", "strake " STRAKE_VERSION);
    app.require_subcommand(1);
    CLI::App* running = app.add_subcommand("run", "Start a server");
    CLI::App* checking = app.add_subcommand("check", "Validate config, modules and content");
    CLI::App* describing = app.add_subcommand("schema", "Print what a config declares, as JSON");
    for (CLI::App* command : {running, checking, describing}) {
        command->add_option("CONFIG", options.config_path, "The config file")->required();
        command->add_option("--set", options.overrides, "Override KEY or MODULE.SETTING")
            ->type_name("KEY=VALUE")
            ->check([](const std::string& text) {
                return text.find('=') == std::string::npos ? "expected KEY=VALUE" : "";
            })
            ->allow_extra_args(false);
    }
    running->add_option("--data", data, "The data folder, in place of the config's")
        ->type_name("DIR");
    running->add_flag("--any-ports", options.any_ports, "Give every listener a free port");
    running->add_flag_callback(
        "--watch", [&] { options.overrides.emplace_back("watch=true"); },
        "Reload a module when its file is rebuilt");
    checking->add_flag("--strict", strict, "Fail on warnings");
    describing->add_flag("--msgpack", packed, "Print MessagePack instead");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : bad_usage;
    }
    options.program = fs::read_symlink("/proc/self/exe");
    if (describing->parsed()) return print_schema(options, packed);
    return running->parsed() ? run(options, data) : check(options, strict);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const std::span words{argv, static_cast<std::size_t>(argc)};
        if (words.size() == 3 && std::string_view{words[1]} == "try-module")
            std::_Exit(run_trial(words[2]));
        return dispatch(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "strake: %s\n", error.what());
        return failed;
    }
}
