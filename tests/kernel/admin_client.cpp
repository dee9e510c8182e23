#include "admin_client.hpp"

#include <cstring>
#include <fstream>
#include <map>

#include <zmq.hpp>

#include <strake/failure.hpp>
#include <strake/files.hpp>
#include <strake/internal/socket_path.hpp>
#include <strake/msgpack.hpp>

#include "support/server_process.hpp"

namespace support {

using namespace strake;

CurveKeys::CurveKeys() : public_key(41, '\0'), secret_key(41, '\0') {
    if (zmq_curve_keypair(public_key.data(), secret_key.data()) != 0) throw zmq::error_t();
    public_key.pop_back();
    secret_key.pop_back();
}

struct AdminClient::Parts {
    Parts() {
        for (zmq::socket_t* each : {&socket, &events}) {
            each->set(zmq::sockopt::linger, 0);
            each->set(zmq::sockopt::rcvtimeo, 90'000);
        }
        socket.set(zmq::sockopt::reconnect_ivl, 3'600'000);
        zmq_socket_monitor(socket.handle(), "inproc://events",
                           ZMQ_EVENT_HANDSHAKE_SUCCEEDED | ZMQ_EVENT_DISCONNECTED);
        events.connect("inproc://events");
    }

    std::optional<SocketPath> path;
    zmq::context_t context;
    zmq::socket_t events{context, zmq::socket_type::pair};
    zmq::socket_t socket{context, zmq::socket_type::dealer};
    std::map<std::string, Value, std::less<>> replies;
};

AdminClient::AdminClient(const std::string& data_folder) : parts_(std::make_unique<Parts>()) {
    parts_->socket.connect("ipc://" + parts_->path.emplace(data_folder, "admin.sock").get());
}

AdminClient::AdminClient(View door, const CurveKeys* keys, int max_unread)
    : parts_(std::make_unique<Parts>()) {
    zmq::socket_t& socket = parts_->socket;
    socket.set(zmq::sockopt::rcvhwm, max_unread);
    if (keys != nullptr) {
        socket.set(zmq::sockopt::curve_serverkey, from_hex(door["server_key"].as_text()));
        socket.set(zmq::sockopt::curve_publickey, keys->public_key);
        socket.set(zmq::sockopt::curve_secretkey, keys->secret_key);
    }
    socket.connect(cat("tcp://", door["listen"].as_text()));
}

AdminClient::~AdminClient() {
    zmq_socket_monitor(parts_->socket.handle(), nullptr, 0);
}

bool AdminClient::await_handshake() {
    zmq::message_t event;
    zmq::message_t address;
    if (!parts_->events.recv(event) || !parts_->events.recv(address))
        throw std::runtime_error("the handshake does not end");
    std::uint16_t kind = 0;
    std::memcpy(&kind, event.data(), sizeof kind);
    return kind == ZMQ_EVENT_HANDSHAKE_SUCCEEDED;
}

void AdminClient::send_frames(const std::vector<std::string>& frames) {
    parts_->socket.send(zmq::message_t{}, zmq::send_flags::sndmore);
    for (const std::string& frame : frames) {
        parts_->socket.send(zmq::buffer(frame), &frame != &frames.back() ? zmq::send_flags::sndmore
                                                                         : zmq::send_flags::none);
    }
}

void AdminClient::send_copies(const std::string& frame, int count) {
    zmq::message_t original{frame};
    while (count-- > 0) {
        zmq::message_t copy;
        copy.copy(original);
        parts_->socket.send(copy, count > 0 ? zmq::send_flags::sndmore : zmq::send_flags::none);
    }
}

void AdminClient::send(std::string_view id, std::string_view operation, View args, View expires) {
    send_frames(
        {pack(Value::map({{"id", id}, {"op", operation}, {"args", args}, {"expires", expires}}))});
}

Value AdminClient::await(std::string_view id) {
    while (!parts_->replies.contains(id)) {
        zmq::message_t delimiter;
        zmq::message_t body;
        if (!parts_->socket.recv(delimiter) || !parts_->socket.recv(body))
            throw std::runtime_error(cat("no reply to '", id, "'"));
        const Value reply = unpack(body.to_string_view());
        const std::string key{reply["id"].is_nil() ? "" : reply["id"].as_text()};
        if (!parts_->replies.emplace(key, reply).second)
            throw std::runtime_error(cat("a second reply to '", key, "'"));
    }
    return std::move(parts_->replies.extract(parts_->replies.find(id)).mapped());
}

std::string AdminClient::outcome(std::string_view id) {
    const Value reply = await(id);
    return std::string{reply["ok"].as_bool() ? "ok" : reply["error"]["code"].as_text()};
}

Value AdminClient::call(std::string_view operation, View args) {
    send("call", operation, args);
    const Value reply = await("call");
    if (reply["ok"].as_bool()) return reply["result"];
    refuse(reply["error"]["code"].as_text(), reply["error"]["message"].as_text());
}

std::int64_t AdminClient::in(std::int64_t ms) {
    return call("hello")["now"].as_int() + ms;
}

std::vector<Value> json_lines(const std::string& path) {
    std::vector<Value> lines;
    std::ifstream file{path};
    for (std::string line; std::getline(file, line) && !file.eof();)
        lines.push_back(parse_json(line));
    return lines;
}

std::string columns(View rows, std::initializer_list<std::string_view> fields) {
    std::vector<std::string> lines;
    for (const View row : rows.items()) {
        std::vector<std::string> cells;
        cells.reserve(fields.size());
        for (const std::string_view field : fields) {
            const View cell = row[field];
            cells.push_back(cell.kind() == Kind::text ? std::string{cell.as_text()}
                                                      : to_json(cell));
        }
        lines.push_back(join(cells, " "));
    }
    return join(lines, "; ");
}

}  // namespace support
