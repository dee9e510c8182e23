// The life of the process: ordered start-up, running, and shutdown.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string_view>

#include "admin/endpoint.hpp"
#include "admin/followers.hpp"
#include "checkpointer.hpp"
#include "data_folder.hpp"
#include "loader.hpp"
#include "ticker.hpp"
#include "watchdog.hpp"

namespace strake::kernel {

class Server {
public:
    enum class Purpose : std::uint8_t { run, check };

    /// Returns when the world is ready, or for `check`, when config, modules and content have been
    /// validated and nothing has been started. Any failure is a refusal, and leaves nothing
    /// running.
    Server(const Config& config, const Options& options, Purpose purpose = Purpose::run);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// Closes the door, captures state, flushes the journal, and stops modules in reverse order.
    /// Returns whether all of that succeeded.
    bool stop();

    /// Raised by the `shutdown` operation, for whoever owns the server to call `stop`.
    const Signal& stop_wanted() const { return stop_wanted_; }
    /// `starting`, `ready`, `stalled` or `stopping`.
    std::string_view state() const;
    /// What an operator should know that the state does not say.
    std::vector<std::string> warnings() const;
    /// A console request from the program that hosts the server; see `await_reply`.
    Value await_admin(std::string_view operation, View args);

    Core& core() { return core_; }
    Loader& loader() { return loader_; }
    Console& console() { return console_; }
    AllowedKeys& keys() { return keys_; }
    Followers& followers() { return followers_; }

private:
    enum class Phase : std::uint8_t { starting, running, stopping };

    void boot();
    void look();
    void announce_state();

    const DataFolder folder_;
    const Signal stop_wanted_;
    std::atomic<Phase> phase_{Phase::starting};
    Core core_;
    Loader loader_;
    Watchdog watchdog_;
    Checkpointer checkpointer_{core_};
    AllowedKeys keys_{core_};
    Console console_{core_, [this] { return state(); }};
    Followers followers_{core_};
    std::mutex announcing_;
    std::string_view announced_state_;
    std::optional<AdminEndpoint> admin_;
    std::optional<Ticker> watching_;
    std::optional<Ticker> tending_;
    std::optional<Ticker> checkpointing_;
    std::optional<Ticker> gauging_;
};

}  // namespace strake::kernel
