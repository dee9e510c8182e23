#include "edge.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <limits>
#include <span>
#include <system_error>
#include <utility>

#include <sys/epoll.h>

#include <strake/tcp.hpp>

namespace strake::networking {
namespace {

// Events of links carry their ids, which count up from 1.
constexpr std::uint64_t listener_tag = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t orders_tag = listener_tag - 1;
constexpr std::uint64_t wake_tag = listener_tag - 2;

/// One shot: orders that come while a flush is not yet due wake nobody.
constexpr std::uint32_t order_events = EPOLLIN | EPOLLONESHOT;
constexpr std::size_t max_events_per_turn = 256;
constexpr int max_accepts_per_turn = 64;
/// How many connections over the limit are told `server_full` instead of being cut off.
constexpr std::size_t max_surplus = 64;
constexpr Millis sweep_interval{100};

}  // namespace

Edge::Edge(Host host, const Limits& limits, State state)
    : host_(host),
      limits_(limits),
      epoll_(::epoll_create1(EPOLL_CLOEXEC)),
      links_(host, limits, epoll_.get()),
      traffic_(host, limits, state.secret, links_),
      listener_(state.listener),
      next_id_(state.next_id) {
    watch(EPOLL_CTL_ADD, listener_, EPOLLIN, listener_tag);
    watch(EPOLL_CTL_ADD, host.descriptor(outbound), order_events, orders_tag);
    watch(EPOLL_CTL_ADD, wake_.descriptor(), EPOLLIN, wake_tag);
    for (Link& link : state.links) {
        // The first sweep then acts on whatever input it brings along.
        link.held_back = true;
        links_.add(std::move(link));
    }
    thread_ = std::thread{[this] { run(); }};
}

Edge::~Edge() {
    if (!thread_.joinable()) return;
    join();
    const Descriptor listener{listener_};
    try {
        traffic_.take_orders();
        links_.for_each(
            [&](Link& link) { links_.drop(link, "shutdown", "the server has closed to clients"); });
        links_.reap();
    } catch (const std::exception& error) {
        host_.error("cannot close the connections: ", error.what());
    }
}

State Edge::hand_over() {
    join();
    links_.reap();
    State state{.listener = listener_, .secret = traffic_.secret(), .next_id = next_id_, .links{}};
    links_.for_each([&](Link& link) {
        link.stream.seal();
        state.links.push_back(std::move(link));
    });
    return state;
}

void Edge::watch(int operation, int descriptor, std::uint32_t events, std::uint64_t tag) const {
    epoll_event event{events, {.u64 = tag}};
    if (::epoll_ctl(epoll_.get(), operation, descriptor, &event) != 0) {
        throw std::system_error(errno, std::generic_category(), "epoll_ctl");
    }
}

void Edge::join() {
    stopping_ = true;
    wake_.raise();
    thread_.join();
}

void Edge::run() {
    while (!stopping_) {
        try {
            turn();
        } catch (const std::exception& error) {
            host_.error("while serving connections: ", error.what());
        }
    }
}

void Edge::turn() {
    std::array<epoll_event, max_events_per_turn> events{};
    const int count = ::epoll_wait(epoll_.get(), events.data(), events.size(), timeout());
    for (const epoll_event& event :
         std::span{events}.first(static_cast<std::size_t>(std::max(count, 0)))) {
        const std::uint64_t tag = event.data.u64;
        if (tag == listener_tag) {
            accept_some();
        } else if (tag == orders_tag) {
            orders_waiting_ = true;
        } else if (Link* link = links_.find(tag)) {
            service(*link, event.events);
        }
    }
    const Clock::time_point now = Clock::now();
    if (now >= next_sweep_) {
        next_sweep_ = now + sweep_interval;
        sweep();
    }
    if (now >= next_flush_ && (orders_waiting_ || links_.awaits_flush())) {
        next_flush_ = now + limits_.flush_interval;
        flush();
    }
    links_.reap();
}

int Edge::timeout() const {
    const bool must_flush = orders_waiting_ || links_.awaits_flush();
    if (!must_flush && links_.size() == 0 && accepting_) return -1;
    const Clock::time_point due = must_flush ? std::min(next_flush_, next_sweep_) : next_sweep_;
    const Millis wait = std::chrono::ceil<Millis>(due - Clock::now());
    return static_cast<int>(std::max(wait, Millis{0}).count());
}

void Edge::accept_some() {
    for (int i = 0; i < max_accepts_per_turn; ++i) {
        if (Descriptor socket = tcp::accept(listener_)) {
            admit(std::move(socket));
            continue;
        }
        const int cause = errno;
        if (cause == EMFILE || cause == ENFILE || cause == ENOBUFS || cause == ENOMEM) {
            // The listener stays readable, so it rests until the next sweep.
            host_.warn("cannot accept a connection: ", error_text(cause));
            accepting_ = false;
            watch(EPOLL_CTL_MOD, listener_, 0, listener_tag);
        }
        return;
    }
}

void Edge::admit(Descriptor socket) {
    Link link;
    link.id = next_id_++;
    link.peer = tcp::peer_address(socket.get()).text();
    if (links_.size() >= limits_.max_connections + max_surplus) {
        host_.info("connection ", link.id, " from ", link.peer,
                   " closed: server_full: the limit is ", limits_.max_connections, " connections");
        return;
    }
    link.socket = socket.get();
    link.surplus = links_.size() >= limits_.max_connections;
    link.deadline = host_.now() + limits_.login_time;
    link.paid_until = std::numeric_limits<std::int64_t>::min();
    links_.add(std::move(link));
    socket.release();
}

void Edge::service(Link& link, std::uint32_t events) {
    if ((events & EPOLLOUT) != 0) links_.write(link);
    if ((events & EPOLLIN) != 0) {
        try {
            if (tcp::receive(link.socket, link.stream.received)) traffic_.serve(link);
        } catch (const Refusal& cause) {
            const bool cut = !link.stream.received.empty() && !link.held_back;
            links_.drop(link, cause.code(),
                        cat(cause.what(), cut ? " in the middle of a frame" : ""));
        }
    } else if ((events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR)) != 0) {
        links_.drop(link, "peer_closed", "the other side closed the connection");
    }
}

void Edge::flush() {
    if (std::exchange(orders_waiting_, false)) {
        traffic_.take_orders();
        watch(EPOLL_CTL_MOD, host_.descriptor(outbound), order_events, orders_tag);
    }
    links_.flush();
}

void Edge::sweep() {
    if (!std::exchange(accepting_, true)) watch(EPOLL_CTL_MOD, listener_, EPOLLIN, listener_tag);
    const Millis now = host_.now();
    links_.for_each([&](Link& link) {
        if (link.entity != 0 || now < link.deadline) {
            if (link.held_back) traffic_.serve(link);
        } else if (link.closing) {
            links_.drop(link, "", "");
        } else {
            links_.close(link, "login_timeout",
                         cat("no login within ", limits_.login_time.count() / 1000, " seconds"));
        }
    });
}

}  // namespace strake::networking
