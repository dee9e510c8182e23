#include <array>
#include <cerrno>
#include <utility>

#include <sys/socket.h>

#include "carrier.hpp"

namespace strake::client {
namespace {

class SocketCarrier final : public Carrier {
public:
    explicit SocketCarrier(Descriptor socket) : socket_(std::move(socket)) {}

    int descriptor() const override { return socket_.get(); }
    bool reached() const override { return reached_; }
    bool waits_to_write() const override { return true; }

    void send(wire::Stream& stream) override {
        const std::size_t before = stream.unsent.size();
        tcp::send(socket_.get(), stream.unsent);
        if (stream.unsent.size() < before) reached_ = true;
    }

    void receive(wire::Stream& stream) override { tcp::receive(socket_.get(), stream.received); }

private:
    Descriptor socket_;
    bool reached_ = false;
};

}  // namespace

std::unique_ptr<Carrier> carry_by_socket(Descriptor socket) {
    return std::make_unique<SocketCarrier>(std::move(socket));
}

std::unique_ptr<Carrier> carry_in_process(const wire::Endpoint& server) {
    if (!server.adopt) refuse("unreachable", "an in_process endpoint needs `adopt` to be set");
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        refuse("unreachable", "cannot make a socket pair: ", error_text(errno));
    }
    Descriptor ours{ends[0]};
    Descriptor theirs{ends[1]};
    server.adopt(theirs.get());
    theirs.release();
    return carry_by_socket(std::move(ours));
}

}  // namespace strake::client
