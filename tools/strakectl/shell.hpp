// What a command has to work with: the options, the server and standard output.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include <strake/value.hpp>

namespace strake::ctl {

struct Options {
    std::string data_folder;
    bool json = false;
    /// For each reply. By default there is none, since a task may take long.
    std::optional<std::chrono::milliseconds> timeout;
};

class Shell {
public:
    explicit Shell(Options options) : options_(std::move(options)) {}

    const Options& options() const { return options_; }

    /// Connects only now, so that other commands need no server. Throws its Refusal or Unreachable.
    Value call(std::string_view operation, View args = Value::map()) const;

    /// Prints `result` under `--json`, and otherwise `for_people`, which is whole lines that are
    /// safe for a terminal.
    void show(View result, std::string_view for_people) const;

private:
    Options options_;
};

}  // namespace strake::ctl
