// A real process as a service manager and its operator see it.
#include <csignal>
#include <filesystem>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "admin_client.hpp"
#include "kernel/log/line_writer.hpp"
#include "kernel/ticket.hpp"
#include "kernel_world.hpp"
#include "support/server_process.hpp"

namespace support {
namespace {

using namespace strake;

class Service : public ::testing::Test {
protected:
    std::string config(std::string_view keys, std::string_view probe_settings = "") const {
        return folder.write("server.yaml", cat(keys, "\nmodules:\n  probe: {file: '",
                                               module_file("probe"), "', ", probe_settings, "}"));
    }

    TempFolder folder;
    const std::string data = folder / "data";
};

/// Stands in for systemd.
class Manager {
public:
    explicit Manager(const std::string& folder) : name_(cat("@", Name::hash_of(folder))) {
        sockaddr_un address{AF_UNIX, {}};
        name_.copy(&address.sun_path[1], name_.size(), 1);
        const auto size = static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + name_.size());
        EXPECT_EQ(::bind(socket_.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    }

    Launch launch() const {
        return {.environment = {"NOTIFY_SOCKET=" + name_, "WATCHDOG_USEC=600000"}};
    }
    const std::string& heard() {
        std::array<char, 256> message{};
        for (ssize_t size = 0; (size = ::read(socket_.get(), message.data(), message.size())) > 0;)
            heard_.append(message.data(), static_cast<std::size_t>(size)) += '\n';
        return heard_;
    }

private:
    const std::string name_;
    const Descriptor socket_{::socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
    std::string heard_;
};

TEST_F(Service, TellsItsManagerThatItIsReadyAliveAndStopping) {
    Manager manager{folder.path()};
    Process server{program("strake", {"run", config("")}), manager.launch()};
    ASSERT_TRUE(eventually([&] { return manager.heard().starts_with("READY=1\n"); }));
    AdminClient{data}.call("world.pause");
    EXPECT_TRUE(
        eventually([&] { return has(manager.heard(), "WATCHDOG=1\nSTATUS=ready, paused"); }));
    server.signal(SIGTERM);
    EXPECT_TRUE(eventually([&] { return has(manager.heard(), "STOPPING=1"); }));
    EXPECT_EQ(server.wait(), 0);
}

TEST_F(Service, AFailedStartIsNeverReadyAndLeavesItsCauseInTheLogFile) {
    Manager manager{folder.path()};
    const std::string failing = config("log_file: logs/strake.log", "fail_in: start");
    EXPECT_EQ(run(program("strake", {"run", failing}), manager.launch()).exit_code, 1);
    EXPECT_EQ(manager.heard(), "");
    EXPECT_TRUE(has(read_file(folder / "logs/strake.log", 10'000), "told to fail in start"));

    const Outcome unwritable = run(program("strake", {"run", config("log_file: logs")}));
    EXPECT_EQ(unwritable.exit_code, 1);
    EXPECT_TRUE(has(unwritable.errors, "cannot open the log file")) << unwritable.errors;
}

TEST_F(Service, ACrashLeavesItsStackInTheJsonLogAndItsRequestInTheAuditLog) {
    ServerProcess server{config("log_file: strake.log\nlog_format: json"), data};
    AdminClient console{data};
    console.send("", "probe.crash");
    EXPECT_EQ(server.await_exit(), 128 + SIGSEGV);
    const std::vector<Value> lines = json_lines(folder / "strake.log");
    ASSERT_GE(lines.size(), 2U);
    EXPECT_EQ(lines.front()["source"].as_text(), "kernel");
    EXPECT_EQ(lines.back()["level"].as_text(), "fatal");
    EXPECT_TRUE(has(lines.back()["text"].as_text(), "SIGSEGV in 'probe.crash' of module 'probe'"));
    EXPECT_TRUE(has(to_json(lines.back()["stack"]), "/images/probe-1.so+0x"));
    EXPECT_EQ(columns(Value::list({json_lines(data + "/audit.log").at(0)}), {"op", "outcome"}),
              "probe.crash begun");
}

TEST_F(Service, ThreadsThatCrashTogetherLeaveOneWholeReport) {
    ServerProcess server{config(""), data};
    AdminClient console{data};
    console.send("", "probe.crash_threads");
    EXPECT_EQ(server.await_exit(), 128 + SIGSEGV);
    EXPECT_EQ(occurrences(server.log(), "fatal: SIGSEGV in a thread of module 'probe'"), 1U);
}

TEST_F(Service, ARequestInTheSocketOfAFrozenServerIsNotRunWhenItThaws) {
    ServerProcess server{config(""), data};
    AdminClient console{data};
    const std::int64_t expires = console.in(100);
    const std::int64_t given_up = kernel::boot_milliseconds() + 100;
    server.process().signal(SIGSTOP);
    siginfo_t stopped{};
    ASSERT_EQ(::waitid(P_PID, static_cast<id_t>(server.process().id()), &stopped, WSTOPPED), 0);
    console.send("late", "shutdown", {}, expires);
    EXPECT_TRUE(eventually([&] { return kernel::boot_milliseconds() > given_up; }));
    server.process().signal(SIGCONT);
    EXPECT_EQ(console.outcome("late"), "expired");
    EXPECT_EQ(console.call("status")["state"].as_text(), "ready");
}

TEST_F(Service, WhileTheLogFileIsFullLinesGoToStandardOutput) {
    const ServerProcess server{config("log_file: /dev/full"), data};
    AdminClient console{data};
    EXPECT_TRUE(
        eventually([&] { return has(to_json(console.call("status")["warnings"]), "No space"); }));
    console.call("world.pause");
    EXPECT_TRUE(
        eventually([&] { return has(server.log(), "Z info [kernel] the world is paused"); }));
}

TEST(LogFiles, RotateAtWholeLinesAndKeepAFewOldOnes) {
    const TempFolder folder;
    const std::string path = folder.write("log", "torn");
    {
        kernel::LineWriter writer{{path, 12, 2}};
        ASSERT_TRUE(eventually([&] { return writer.flush(); }));
        EXPECT_EQ(read_file(path, 100), "torn\n");
        for (int line = 10'000; line < 10'008; ++line) writer.push(cat(line));
    }
    EXPECT_EQ(read_file(path, 100), "10007\n");
    EXPECT_EQ(read_file(path + ".1", 100), "10005\n10006\n");
    EXPECT_EQ(read_file(path + ".2", 100), "10003\n10004\n");
    EXPECT_FALSE(std::filesystem::exists(path + ".3"));
}

TEST(LogFiles, ABlockedOneTakesABoundedBacklogAndHoldsNobodyUp) {
    const TempFolder folder;
    ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
    const Descriptor reader{::open((folder / "pipe").c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC)};
    kernel::LineWriter writer{{folder / "pipe", std::size_t{1} << 30U, 1}};
    std::size_t taken = 0;
    while (writer.push(std::string(1023, 'x'))) taken += 1024;
    EXPECT_LE(taken, 2 * kernel::LineWriter::max_backlog);

    std::string chunk(65'536, '\0');
    EXPECT_TRUE(eventually([&] {
        for (ssize_t size = 0; (size = ::read(reader.get(), chunk.data(), chunk.size())) > 0;)
            taken -= static_cast<std::size_t>(size);
        return taken == 0;
    }));
    EXPECT_TRUE(eventually([&] { return writer.push("again"); }));
}

}  // namespace
}  // namespace support
