// The ZeroMQ socket in the data folder, through which the console reaches the server.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "core.hpp"

namespace strake::kernel {

/// It has a thread of its own and takes no world lock, so it answers when every module is broken.
class AdminEndpoint {
public:
    static constexpr std::size_t max_request = std::size_t{1} << 20U;
    /// Must not wait, and calls the reply exactly once, from any thread.
    using Handler = std::function<void(View request, Reply reply)>;

    /// The data folder must be locked already: binding would steal a live server's socket.
    AdminEndpoint(Core& core, Handler handler);
    AdminEndpoint(const AdminEndpoint&) = delete;
    AdminEndpoint& operator=(const AdminEndpoint&) = delete;
    /// Sends the replies that are ready.
    ~AdminEndpoint();

private:
    struct Socket;
    struct Outbox;

    void serve();
    void receive();

    Core& core_;
    const Handler handler_;
    /// Shared with replies, which may outlive the endpoint.
    std::shared_ptr<Outbox> outbox_;
    std::unique_ptr<Socket> socket_;
    std::thread thread_;
};

}  // namespace strake::kernel
