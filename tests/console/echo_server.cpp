#include "echo_server.hpp"

#include <csignal>

#include <sys/wait.h>

#include "support/paths.hpp"

namespace console_tests {

std::string write_echo_config(const strake::testing::TempFolder& folder, std::string_view more) {
    return folder.write("server.yaml",
                        strake::cat("workers: 2\njob_deadline_ms: 200000\njob_exit_ms: 250000\n",
                                    more, "modules: {echo: {file: '",
                                    support::build_path("tests/console/echo.so"), "'}}\n"));
}

void freeze(support::Process& process) {
    process.signal(SIGSTOP);
    siginfo_t stopped{};
    ASSERT_EQ(::waitid(P_PID, static_cast<id_t>(process.id()), &stopped, WSTOPPED), 0);
}

::testing::AssertionResult says(const support::Process& process, std::string_view text) {
    const auto all = [&] { return process.output() + process.errors(); };
    if (support::eventually([&] { return all().find(text) != std::string::npos; })) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << "no '" << text << "' in:\n" << all();
}

}  // namespace console_tests
