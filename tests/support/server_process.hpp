// The real `strake` program, driven through the real `strakectl`.
#pragma once

#include <string>

#include <strake/value.hpp>

#include "process.hpp"

namespace support {

/// The path of one of Strake's programs, followed by `arguments`.
Words program(const std::string& name, const Words& arguments = {});

strake::Value parse_json(std::string_view text);

/// Ready on construction. Unless it was killed, destruction stops it with SIGTERM and fails the
/// test if it does not exit cleanly, which is also how sanitizers' reports surface.
class ServerProcess {
public:
    ServerProcess(const std::string& config, std::string data, const Words& options = {});
    ServerProcess(const ServerProcess&) = delete;
    ServerProcess& operator=(const ServerProcess&) = delete;
    ~ServerProcess();

    const std::string& data() const { return data_; }
    Process& process() { return process_; }
    std::string log() const { return process_.output() + process_.errors(); }

    /// The command line of a program that takes `--data`, aimed at this server.
    Words command(const std::string& name, const Words& arguments) const;
    Outcome strakectl(const Words& arguments, Launch launch = {}) const;
    /// The result of `strakectl --json`. Throws its error as a Refusal.
    strake::Value admin(Words arguments) const;

    /// For a server that is to end by itself. Returns as Process::wait does.
    int await_exit();
    /// As `kill -9`; returns when it is gone.
    void kill();

private:
    std::string data_;
    Process process_;
    bool ended_ = false;
};

}  // namespace support
