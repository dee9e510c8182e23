// An in-process server for tests: the real kernel and real module files on a virtual clock.
// Link strake::testing. The headers in testing/ add fake players and a GoogleTest fixture.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <strake/task.hpp>

namespace strake::kernel {
class Server;
}

namespace strake::testing {
class World;
}

namespace strake::detail {
/// For the kernel's own tests.
kernel::Server& server_of(testing::World& world);
/// Lets waiting jobs run and stops the world for good, keeping its log and findings. Returns
/// whether it stopped cleanly.
bool shut_down(testing::World& world);
}  // namespace strake::detail

namespace strake::testing {

class Network;

/// A folder that is removed with this object.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    const std::string& path() const { return path_; }
    std::string operator/(std::string_view name) const { return cat(path_, "/", name); }
    /// Makes parent folders as needed and returns the file's path.
    std::string write(std::string_view name, std::string_view content) const;

private:
    std::string path_;
};

/// Listeners take free ports. Failures arrive as Refusal or Fault. Destruction is a clean shutdown,
/// so a second World on the same folder is a restart.
class World {
public:
    /// Stepped time moves only in `advance`.
    enum class Time : std::uint8_t { stepped, real };

    /// How to start a game from its own config file.
    struct Options {
        /// The file's path. Its modules are looked for first among those that this build makes.
        std::string config;
        /// As for `strake run --set`: KEY=VALUE or MODULE.SETTING=VALUE.
        std::vector<std::string> set{};
        /// The data folder. By default a temporary one, whatever the config says.
        std::string data{};
        Time time = Time::stepped;
        /// Runs every job twice, undoing the first run, and compares the two; see `divergences`.
        /// Without it, `set` may ask for more than one worker.
        bool twice = true;
        /// Puts a stand-in without sockets in the place of `networking`, for testing::Player.
        bool fake_network = true;
        /// Of `Job::random`.
        std::uint64_t seed = 1;
    };

    explicit World(const Options& options);
    /// Writes `config` to `server.yaml` in the folder and starts it, with its data in `data`.
    World(const TempFolder& folder, std::string_view config, Time time = Time::stepped);
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Calls an operation or task as the console does: `admin("entities.get", {{"id", 7}})`.
    Value admin(std::string_view operation, std::initializer_list<std::pair<View, View>> args = {});

    /// Likewise with a list or a map of arguments.
    Value admin_with(std::string_view operation, View args);

    /// Runs `body(Job&)` as a job and returns its result, which must not borrow from the job.
    /// It may be run more than once. Entities come out detached: keep ids between jobs.
    template <class Body>
    auto run(Body body) {
        return detail::run_for_result([this](const auto& whole) { run_job(whole); }, body);
    }

    /// Waits until no job is running or due. With the fake network, it also waits for tasks and for
    /// loads from the disk, and gives the players all that was sent to them.
    void settle();
    /// Moves game time on, running each timer at the moment when it is due.
    void advance(Millis time);
    /// Swaps a module for a fresh copy of its file, or for the file at `path`.
    void reload(std::string_view module, std::string_view path = {});
    /// A clean shutdown and a new start on the same data. Players are dropped, and may resume.
    void restart();

    /// One line for each job whose two runs differed since the last call, with the places where
    /// they did. Such a job depends on state outside the world.
    std::vector<std::string> divergences();
    /// Likewise for each fault, such as an exception that left a timer. Both keep the first 100.
    std::vector<std::string> faults();
    /// Everything logged so far.
    std::string log() const;
    void clear_log();

private:
    friend class Player;
    friend kernel::Server& detail::server_of(World& world);

    kernel::Server& server();
    Network& network();
    void run_job(std::function<void(Job&)> body);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// The code of the refusal that `body` throws, or "" if it returns.
std::string refusal_code(const std::function<void()>& body);
/// The message of the refusal or fault that `body` throws, or "" if it returns.
std::string failure_message(const std::function<void()>& body);

}  // namespace strake::testing
