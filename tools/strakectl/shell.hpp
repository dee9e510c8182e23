// What a command has to work with: the options, the server and the terminal.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string_view>

#include <strake/value.hpp>

#include "connection.hpp"
#include "terminal.hpp"

namespace strake::ctl {

struct Options {
    Target target;
    bool json = false;
    Connection::Timeout timeout;
};

class Shell {
public:
    explicit Shell(Options options) : options_(std::move(options)) {}

    Options& options() { return options_; }
    Terminal& terminal() { return terminal_; }

    /// Connects only now, so that other commands need no server. Shows progress, and cancels at
    /// Ctrl-C. Throws the server's Refusal, or Unreachable.
    Value call(std::string_view operation, View args = Value::map(), bool is_job = false);
    /// Likewise for a report that nobody should have to wait for: in silence, and only as long as
    /// a server may take to show that it is alive.
    Value peek(std::string_view operation, View args = Value::map());
    /// The next call connects anew, and so reaches a server that has restarted.
    void disconnect() { connection_.reset(); }

    /// Prints `result` under `--json`, and otherwise `for_people`, which is whole lines that are
    /// safe for a terminal.
    void show(View result, std::string_view for_people);

private:
    Value send(std::string_view operation, View args, Connection::Timeout timeout,
               const Attendant& attendant);

    Options options_;
    Terminal terminal_;
    std::unique_ptr<Connection> connection_;
};

}  // namespace strake::ctl
