// The ZeroMQ sockets through which the console reaches the server: one in the data folder, and
// one on TCP if the config asks for it.
#pragma once

#include <memory>
#include <string>
#include <thread>

#include "console.hpp"
#include "keys.hpp"

namespace strake::kernel {

/// It has a thread of its own and takes no world lock, so it answers when every module is broken.
class AdminEndpoint {
public:
    static constexpr std::size_t max_request = std::size_t{1} << 20U;

    /// The data folder must be locked already: binding would steal a live server's socket.
    AdminEndpoint(Core& core, Console& console, AllowedKeys& keys);
    AdminEndpoint(const AdminEndpoint&) = delete;
    AdminEndpoint& operator=(const AdminEndpoint&) = delete;
    /// Sends the replies that are ready.
    ~AdminEndpoint();

private:
    struct Sockets;
    struct Outbox;

    void listen_on_tcp();
    void serve();
    /// False once the endpoint is closing.
    bool send_replies();
    /// Bounds their backlogs, and cancels what revoked or demoted keys have under way.
    void look_at_remotes();
    void receive(bool is_remote);
    void answer_handshake();

    Core& core_;
    Console& console_;
    AllowedKeys& keys_;
    /// Shared with replies, which may outlive the endpoint.
    std::shared_ptr<Outbox> outbox_;
    std::unique_ptr<Sockets> sockets_;
    Steady::time_point next_look_;
    std::uint64_t lost_replies_ = 0;
    std::uint64_t trims_ = 0;
    std::thread thread_;
};

}  // namespace strake::kernel
