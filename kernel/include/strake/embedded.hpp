// A server inside another program, as for a game played alone or hosted at home.
// Link strake::embedded.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <strake/value.hpp>

namespace strake {

namespace kernel {
class Server;
}

struct EmbeddedOptions {
    /// As for `strake run CONFIG --data DIR --set KEY=VALUE --any-ports`.
    std::string config;
    std::string data{};
    std::vector<std::string> set{};
    bool any_ports = false;
    /// Gets each line, on any thread. If empty, the log goes to standard output.
    std::function<void(std::string_view line)> log{};
    /// The `strake` program, which tries each module before it is loaded, and beside which the
    /// bundled ones lie. By default, that of the Strake which this program was built with.
    std::string program = STRAKE_PROGRAM;
};

/// Runs on threads of its own, and leaves signals to the program. A stuck or crashing module ends
/// the whole process. Any thread may call it; failures arrive as Refusal or Fault.
class EmbeddedServer {
public:
    /// Returns when the world is ready.
    explicit EmbeddedServer(const EmbeddedOptions& options);
    EmbeddedServer(const EmbeddedServer&) = delete;
    EmbeddedServer& operator=(const EmbeddedServer&) = delete;
    /// Stops it.
    ~EmbeddedServer();

    /// Calls an operation or task as the console does, and waits until its changes are stored.
    Value admin(std::string_view operation, std::initializer_list<std::pair<View, View>> args = {});
    /// Likewise with a module's rights, and arguments by position.
    Value call(std::string_view operation, std::initializer_list<View> args = {});

    /// Whether `shutdown` has been called, which only asks the program to call `stop`.
    bool stop_wanted() const;
    /// A clean shutdown, while no call is under way. False if not all could be captured and stored.
    bool stop();

private:
    std::unique_ptr<kernel::Server> server_;
};

}  // namespace strake
