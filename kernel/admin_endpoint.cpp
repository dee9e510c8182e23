#include "admin_endpoint.hpp"

#include <sys/stat.h>
#include <unistd.h>
#include <zmq.hpp>

#include <strake/failure.hpp>
#include <strake/msgpack.hpp>

#include "requests.hpp"

namespace strake::kernel {
namespace {

using Frames = std::vector<std::string>;

/// Up to this size a request is read and refused; past it, ZeroMQ drops the connection.
constexpr std::int64_t max_frame = std::int64_t{64} << 20U;
constexpr std::size_t max_frames = 8;
constexpr int linger_ms = 500;

std::string encode(const Outcome& outcome) {
    Arena arena;
    const Scratch scratch{arena};
    if (outcome.status == STRAKE_OK)
        return pack(scratch.map({{"ok", true}, {"result", outcome.result}}));
    const auto [code, message] = error_for(STRAKE_CALLER_ADMIN, outcome);
    const std::string text = is_utf8(message) ? std::string{message} : printable(message);
    return pack(
        scratch.map({{"ok", false}, {"error", scratch.map({{"code", code}, {"message", text}})}}));
}

}  // namespace

struct AdminEndpoint::Outbox {
    void push(Frames frames) {
        const std::lock_guard lock{mutex};
        replies.push_back(std::move(frames));
        signal.raise();
    }

    std::mutex mutex;
    Signal signal;
    std::vector<Frames> replies;
    bool closing = false;
};

struct AdminEndpoint::Socket {
    explicit Socket(const std::string& folder) : path(folder, "admin.sock") {}

    SocketPath path;
    zmq::context_t context;
    zmq::socket_t router{context, zmq::socket_type::router};
};

AdminEndpoint::AdminEndpoint(Core& core, Handler handler)
    : core_(core),
      handler_(std::move(handler)),
      outbox_(std::make_shared<Outbox>()),
      socket_(std::make_unique<Socket>(core.config.data)) {
    try {
        socket_->router.set(zmq::sockopt::linger, linger_ms);
        socket_->router.set(zmq::sockopt::maxmsgsize, max_frame);
        socket_->router.bind("ipc://" + socket_->path.get());
    } catch (const zmq::error_t& error) {
        refuse("bad_data_folder", "cannot listen at ", core.config.data,
               "/admin.sock: ", error.what());
    }
    ::chmod(socket_->path.get().c_str(), 0600);
    thread_ = std::thread{[this] { serve(); }};
}

AdminEndpoint::~AdminEndpoint() {
    std::unique_lock lock{outbox_->mutex};
    outbox_->closing = true;
    outbox_->signal.raise();
    lock.unlock();
    thread_.join();
    ::unlink(socket_->path.get().c_str());
}

void AdminEndpoint::serve() {
    for (bool closing = false; !closing;) {
        std::array<zmq_pollitem_t, 2> items{
            {{socket_->router.handle(), 0, ZMQ_POLLIN, 0},
             {nullptr, outbox_->signal.descriptor(), ZMQ_POLLIN, 0}}};
        if (zmq_poll(items.data(), items.size(), -1) < 0) continue;
        if (items[0].revents != 0) receive();
        outbox_->signal.clear();
        std::unique_lock lock{outbox_->mutex};
        const std::vector<Frames> replies = std::exchange(outbox_->replies, {});
        closing = outbox_->closing;
        lock.unlock();
        for (const Frames& frames : replies) {
            for (const std::string& frame : frames) {
                const int more = &frame != &frames.back() ? ZMQ_SNDMORE : 0;
                zmq_send(socket_->router.handle(), frame.data(), frame.size(), more | ZMQ_DONTWAIT);
            }
        }
    }
}

void AdminEndpoint::receive() {
    // The envelope is the sender's identity and, from a REQ socket, all up to an empty frame.
    Frames frames;
    std::size_t size = 0;
    for (zmq::message_t frame;
         zmq_msg_recv(frame.handle(), socket_->router.handle(), ZMQ_DONTWAIT) >= 0;) {
        size += frame.size();
        if (frames.size() < max_frames)
            frames.emplace_back(frame.to_string_view().substr(0, max_request));
        if (!frame.more()) break;
    }
    if (frames.empty()) return;
    const auto delimiter = std::ranges::find(frames, "");
    const auto body_start = delimiter != frames.end() ? delimiter + 1 : frames.begin() + 1;
    const Frames body{body_start, frames.end()};
    frames.erase(body_start, frames.end());

    const Reply reply = [&journal = core_.journal, outbox = outbox_,
                         envelope = std::move(frames)](const Outcome& outcome) {
        Frames whole = envelope;
        whole.push_back(encode(outcome));
        journal.after(outcome.record, [outbox, whole = std::move(whole)] { outbox->push(whole); });
    };
    Value request;
    try {
        if (size > max_request)
            refuse("too_large", "the request has ", size, " bytes, and the limit is ", max_request);
        if (body.size() != 1) refuse("bad_request", "a request is one frame, not ", body.size());
        request = unpack(body.front());
    } catch (const Refusal& refusal) {
        reply({STRAKE_REFUSED, refusal.code(), refusal.what()});
        return;
    }
    handler_(request, reply);
}

}  // namespace strake::kernel
