// Requests on the admin socket, and the command lines from which they are made.
#include <zmq.hpp>

#include <strake/internal/command_line.hpp>
#include <strake/internal/socket_path.hpp>
#include <strake/msgpack.hpp>

#include "fuzzing.hpp"
#include "game.hpp"
#include "kernel/server.hpp"

namespace strake::fuzz {
namespace {

/// libFuzzer's timer interrupts whatever waits.
void despite_signals(const std::function<int()>& call) {
    while (call() < 0) expect(zmq_errno() == EINTR, "ZeroMQ failed: ", zmq_strerror(zmq_errno()));
}

class Desk {
public:
    Desk() {
        socket_.set(zmq::sockopt::linger, 0);
        socket_.connect("ipc://" + path_.get());
    }

    View declarations() const { return declarations_; }

    /// Each request gets one reply of the documented shape.
    void ask(std::string_view request) {
        if (reaches_outside(request)) return;
        zmq::message_t frame;
        despite_signals(
            [&] { return zmq_send(socket_.handle(), request.data(), request.size(), 0); });
        despite_signals([&] { return zmq_msg_recv(frame.handle(), socket_.handle(), 0); });
        expect(!frame.more(), "a reply is not one frame");
        Arena arena;
        const View reply = unpack_trusted(frame.to_string_view(), arena);
        if (!reply["ok"].as_bool()) {
            const std::string_view message = reply["error"]["message"].as_text();
            expect(!message.empty() && is_utf8(message), "a refusal has no readable message");
            expect(reply["error"]["code"].as_text() != "fault", "a fault: ", message);
        }
        expect_no_fault(world_);
    }

private:
    /// Jobs do no I/O, and what viewers may ask changes nothing. The other tasks would load and
    /// write whatever files an input names, or stop the server.
    bool reaches_outside(std::string_view request) {
        std::string operation;
        if (refusal_from({}, [&] { operation = unpack(request)["op"].as_text(); })) return false;
        return detail::server_of(world_).core().with_bindings(
            [&](const kernel::Bindings& bindings) {
                const kernel::Provided* task = bindings[Name{operation}].task;
                return task != nullptr && (task->signature.callers & STRAKE_CALLER_VIEWER) == 0;
            });
    }

    testing::World world_{game_with("admin", "world: {}")};
    Value declarations_ = world_.admin("help");
    SocketPath path_{detail::server_of(world_).core().config.data, "admin.sock"};
    zmq::context_t context_;
    zmq::socket_t socket_{context_, zmq::socket_type::req};
};

Desk& desk() {
    static Desk only;
    return only;
}

void try_request(std::string_view input) {
    desk().ask(input);
}

void try_line(std::string_view input) {
    Command command;
    if (refusal_from({bad_usage, "unknown_operation"},
                     [&] { command = parse_command(input, desk().declarations()); })) {
        return;
    }
    desk().ask(pack(Value::map({{"op", command.operation}, {"args", command.args}})));
}

}  // namespace

std::vector<Trial> trials() {
    return {try_request, try_line};
}

}  // namespace strake::fuzz
