// Tells a service manager how the server is doing, by systemd's notification protocol.
#pragma once

#include <string>
#include <string_view>

#include <strake/files.hpp>

namespace strake::kernel {

/// Does nothing unless the environment has NOTIFY_SOCKET.
class Notifier {
public:
    Notifier();

    /// Lines such as READY=1. Never waits.
    void send(std::string_view message) const;
    /// How often to send WATCHDOG=1, or -1 if nobody expects it.
    int watchdog_ms() const { return watchdog_ms_; }

private:
    std::string address_;
    Descriptor socket_;
    int watchdog_ms_ = -1;
};

}  // namespace strake::kernel
