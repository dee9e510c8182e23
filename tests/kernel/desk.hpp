// A world with a few operations for each role, and a console connected to it.
#pragma once

#include <atomic>

#include <strake/console.hpp>

#include "admin_client.hpp"
#include "kernel_world.hpp"

namespace support {

inline constexpr strake::Property<int> tally{"desk.tally", strake::Audience::server,
                                             strake::Storage::durable};

/// Its operations all touch the world entity:
///
///     viewers      desk.read, desk.break
///     moderators   desk.add amount?, desk.add_later (a task), desk.who, desk.who_later
///     admins       desk.hold (keeps the lock until `gate` opens), desk.wait (a task that runs
///                  until it is cancelled), desk.login name password code? options?
///     modules      desk.relay name role op args (as a chat module would)
class Desk : public KernelWorld {
public:
    explicit Desk(const std::string& config = "workers: 2", Time time = Time::stepped);
    Desk(const Desk&) = delete;
    Desk& operator=(const Desk&) = delete;
    ~Desk();

    std::string data() const { return folder() / "data"; }
    /// Leaves a job stuck with the world entity's lock, as the console's request "hold".
    void hold();
    void release();
    /// The tally, once all that was queued has had its chance.
    std::int64_t settled_tally();
    /// Through `console::run`.
    strake::Value relay(std::string_view role, std::string_view operation, strake::View args = {},
                        std::string_view name = "ada");
    /// The audit log, once it has that many lines.
    strake::Value audit(std::size_t lines);

    AdminClient console{data()};

private:
    Gate gate_;
    bool holding_ = false;
};

}  // namespace support
