#include <algorithm>
#include <cerrno>
#include <chrono>
#include <optional>
#include <tuple>
#include <utility>

#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "carrier.hpp"

namespace strake::client {
namespace {

/// How often ENet's timers run, while it awaits an acknowledgement and otherwise.
constexpr Millis busy_tick{20};
constexpr Millis calm_tick{500};
constexpr Millis time_to_resume{15'000};
/// The rest of a longer time between two reads is the program's doing, not the network's.
constexpr Millis max_counted_gap{250};
constexpr std::size_t the_server = 0;

/// Its descriptor is an epoll set of a timer and the socket, which is new for each ENet connection
/// so that no stray datagram of an earlier one can be taken for its own.
class UdpCarrier final : public Carrier {
public:
    UdpCarrier(const wire::Endpoint& server, udp::Line line)
        : server_(udp::resolve(server.address)),
          line_(std::move(line)),
          fall_back_after_(server.fall_back_after),
          epoll_(::epoll_create1(EPOLL_CLOEXEC)),
          timer_(::timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC)) {
        watch(EPOLL_CTL_ADD, timer_.get());
        dial();
    }

    ~UdpCarrier() override {
        // Not a disconnect, at which ENet would discard the packets just before it.
        if (!connected_) return;
        host_->send(the_server, udp::hang_up);
        host_->flush();
    }

    int descriptor() const override { return epoll_.get(); }
    bool reached() const override { return line_.attempt > 0; }
    bool waits_to_write() const override { return false; }

    void send(wire::Stream& stream) override {
        if (!connected_) return;
        const std::size_t before = host_->held(the_server);
        line_.send(*host_, the_server, stream, true);
        if (host_->held(the_server) != before) host_->flush();
        tick_every(host_->held(the_server) > 0 || gone_ ? busy_tick : calm_tick);
    }

    void receive(wire::Stream& stream) override {
        std::uint64_t ticks = 0;
        std::ignore = ::read(timer_.get(), &ticks, sizeof ticks);
        const Clock::time_point now = Clock::now();
        waited_ += std::min<Clock::duration>(now - std::exchange(read_at_, now), max_counted_gap);
        const std::int64_t before = line_.received;
        if (!host_->service()) gone_ = true;
        while (const auto event = host_->next()) handle(*event, stream);
        // What came last may name the cause, so it is handed out first.
        if (line_.received == before) check_patience();
        send(stream);
    }

private:
    using Clock = std::chrono::steady_clock;

    void handle(const udp::Host::Event& event, wire::Stream& stream) {
        using Kind = udp::Host::Event::Kind;
        if (event.kind == Kind::packet) {
            line_.take(event.packet, stream);
        } else if (event.kind == Kind::connected) {
            connected_ = true;
            host_->send(the_server, line_.open());
            host_->flush();
            line_.rewind();
        } else if (event.ending == udp::Ending::refused) {
            connected_ = false;
            refuse("connection_lost", "the server no longer knows this connection");
        } else {
            if (connected_ && !line_.fresh()) waited_ = {};
            dial();
        }
    }

    void check_patience() const {
        if (line_.fresh()) {
            if (gone_ || waited_ > fall_back_after_) refuse("unreachable", "no answer over UDP");
        } else if (gone_) {
            refuse("connection_lost", "nothing listens at ", server_.text(), " any more");
        } else if (!connected_ && waited_ > time_to_resume) {
            refuse("connection_lost", server_.text(), " does not answer");
        }
    }

    void dial() {
        connected_ = false;
        if (host_) watch(EPOLL_CTL_DEL, host_->descriptor());
        host_.reset();
        try {
            host_ = std::make_unique<udp::Host>(server_);
            watch(EPOLL_CTL_ADD, host_->descriptor());
        } catch (const Refusal& cause) {
            refuse(line_.fresh() ? "unreachable" : "connection_lost", cause.what());
        }
        tick_every(busy_tick);
    }

    void watch(int operation, int descriptor) const {
        epoll_event event{EPOLLIN, {}};
        if (::epoll_ctl(epoll_.get(), operation, descriptor, &event) != 0) {
            refuse("unreachable", "cannot watch a socket: ", error_text(errno));
        }
    }

    void tick_every(Millis period) {
        if (std::exchange(tick_, period) == period) return;
        const timespec time{0, std::chrono::nanoseconds{period}.count()};
        const itimerspec repeating{time, time};
        ::timerfd_settime(timer_.get(), 0, &repeating, nullptr);
    }

    tcp::Address server_;
    udp::Line line_;
    Millis fall_back_after_;
    Clock::time_point read_at_ = Clock::now();
    /// Since the start, or since an ENet connection that had been answered was lost.
    Clock::duration waited_{};
    Descriptor epoll_;
    Descriptor timer_;
    Millis tick_{0};
    std::unique_ptr<udp::Host> host_;
    bool connected_ = false;
    /// The server's system has said that its port is closed.
    bool gone_ = false;
};

}  // namespace

std::unique_ptr<Carrier> carry_by_udp(const wire::Endpoint& server, udp::Line line) {
    return std::make_unique<UdpCarrier>(server, std::move(line));
}

}  // namespace strake::client
