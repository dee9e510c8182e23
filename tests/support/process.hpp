// Child processes that never outlive their test.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include <strake/files.hpp>

namespace support {

using Words = std::vector<std::string>;

/// Asks until the answer is yes. False if it is still no after a time that only a failure takes.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

struct Launch {
    /// The working directory; the test's own if empty.
    std::string folder{};
    /// NAME=VALUE, over the test's own.
    Words environment{};
    /// Standard input.
    std::string input{};
    /// The path of a terminal, which then controls it and is all three of its standard streams.
    std::string terminal{};
};

/// Killed on destruction, and by the system if the thread that made it dies first.
class Process {
public:
    /// `command` starts with the program's path.
    explicit Process(Words command, Launch launch = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    pid_t id() const { return id_; }
    bool running();
    void signal(int number);
    /// The exit code, or 128 plus the signal that ended it. Throws if it does not end.
    int wait();

    /// All of its standard output so far; likewise `errors`.
    std::string output() const;
    std::string errors() const;

private:
    strake::Descriptor output_;
    strake::Descriptor errors_;
    pid_t id_ = 0;
    std::optional<int> exit_code_;
};

struct Outcome {
    int exit_code = 0;
    std::string output;
    std::string errors;
};

Outcome run(Words command, Launch launch = {});

}  // namespace support
