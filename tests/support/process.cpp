#include "process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace support {
namespace {

constexpr std::chrono::seconds patience{90};
constexpr int poll_interval_ms = 5;
constexpr int cannot_execute = 127;
constexpr int ended_by_signal = 128;

void check(bool succeeded, const char* call) {
    if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

/// Unlike a pipe, it never blocks a child whose output nobody is reading.
strake::Descriptor memory_file(std::string_view content = "") {
    strake::Descriptor file{::memfd_create("stream", MFD_CLOEXEC)};
    check(static_cast<bool>(file), "memfd_create");
    check(::pwrite(file.get(), content.data(), content.size(), 0) >= 0, "pwrite");
    check(::fcntl(file.get(), F_SETFL, O_APPEND) == 0, "fcntl");
    return file;
}

std::string content_of(const strake::Descriptor& file) {
    std::string content;
    std::array<char, 16384> chunk{};
    while (true) {
        const auto offset = static_cast<off_t>(content.size());
        const ssize_t got = ::pread(file.get(), chunk.data(), chunk.size(), offset);
        if (got <= 0) return content;
        content.append(chunk.data(), static_cast<std::size_t>(got));
    }
}

std::vector<char*> c_strings(Words& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    return pointers;
}

bool take_terminal(const std::string& path) {
    const int terminal = ::setsid() < 0 ? -1 : ::open(path.c_str(), O_RDWR | O_CLOEXEC);
    return ::dup2(terminal, STDIN_FILENO) >= 0 && ::dup2(terminal, STDOUT_FILENO) >= 0 &&
           ::dup2(terminal, STDERR_FILENO) >= 0;
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        ::poll(nullptr, 0, poll_interval_ms);
    }
    return true;
}

Process::Process(Words command, Launch launch) : output_(memory_file()), errors_(memory_file()) {
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view inherited = *entry;
        const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
        const auto overrides = [&](const std::string& given) { return given.starts_with(name); };
        if (std::ranges::none_of(launch.environment, overrides))
            launch.environment.emplace_back(inherited);
    }
    const std::vector<char*> arguments = c_strings(command);
    const std::vector<char*> environment = c_strings(launch.environment);
    const strake::Descriptor input = memory_file(launch.input);
    const pid_t parent = ::getpid();
    id_ = ::fork();
    check(id_ >= 0, "fork");
    if (id_ != 0) return;
    if (::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && ::getppid() == parent &&
        ::dup2(input.get(), STDIN_FILENO) >= 0 && ::dup2(output_.get(), STDOUT_FILENO) >= 0 &&
        ::dup2(errors_.get(), STDERR_FILENO) >= 0 &&
        (launch.terminal.empty() || take_terminal(launch.terminal)) &&
        (launch.folder.empty() || ::chdir(launch.folder.c_str()) == 0)) {
        ::execve(arguments[0], arguments.data(), environment.data());
    }
    ::_exit(cannot_execute);
}

Process::~Process() {
    if (!running()) return;
    ::kill(id_, SIGKILL);
    ::waitpid(id_, nullptr, 0);
}

bool Process::running() {
    int status = 0;
    if (!exit_code_ && ::waitpid(id_, &status, WNOHANG) == id_) {
        exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : ended_by_signal + WTERMSIG(status);
    }
    return !exit_code_;
}

void Process::signal(int number) {
    // Once it has been reaped, its id may be another process's.
    if (running()) ::kill(id_, number);
}

int Process::wait() {
    if (!eventually([this] { return !running(); })) {
        throw std::runtime_error("a process did not end; it said:\n" + output() + errors());
    }
    return *exit_code_;
}

std::string Process::output() const {
    return content_of(output_);
}

std::string Process::errors() const {
    return content_of(errors_);
}

Outcome run(Words command, Launch launch) {
    Process process{std::move(command), std::move(launch)};
    const int exit_code = process.wait();
    return {exit_code, process.output(), process.errors()};
}

}  // namespace support
