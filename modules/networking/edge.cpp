#include "edge.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <limits>
#include <system_error>
#include <utility>

#include <poll.h>

#include <strake/burst.hpp>

namespace strake::networking {
namespace {

// Events of links carry their ids, which count up from 1.
constexpr std::uint64_t stream_tag = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t plain_tag = stream_tag - 1;
constexpr std::uint64_t datagram_tag = stream_tag - 2;
constexpr std::uint64_t orders_tag = stream_tag - 3;
constexpr std::uint64_t wake_tag = stream_tag - 4;

/// One shot: orders that come while a flush is not yet due wake nobody.
constexpr std::uint32_t order_events = EPOLLIN | EPOLLONESHOT;
constexpr std::size_t max_events_per_turn = 256;
constexpr int max_accepts_per_turn = 64;
constexpr Micros sweep_interval = 100 * one_millisecond;
/// Waking costs more than a message does, and answers wait for a flush anyway. So input is read at
/// most this many times between two flushes.
constexpr int turns_per_flush = 10;

/// In milliseconds, as `poll` takes it.
int time_until(Micros due) {
    return static_cast<int>(std::max(due - real_time() + one_millisecond - 1, Micros{0}) /
                            one_millisecond);
}

}  // namespace

Edge::Edge(Host host, Settings settings, State state)
    : host_(host),
      settings_(std::move(settings)),
      listeners_(state.listeners),
      epoll_(::epoll_create1(EPOLL_CLOEXEC)),
      bytes_(state.bytes),
      datagrams_(listeners_.datagram, settings_, bytes_, datagram_handlers()),
      links_(host, settings_, epoll_.get(), datagrams_, bytes_, state),
      traffic_(host, settings_, links_, state),
      orders_(host, links_, traffic_) {
    watch_listeners(EPOLL_CTL_ADD, EPOLLIN);
    watch(EPOLL_CTL_ADD, listeners_.datagram, EPOLLIN, datagram_tag);
    watch(EPOLL_CTL_ADD, host.descriptor(outbound), order_events, orders_tag);
    watch(EPOLL_CTL_ADD, wake_.descriptor(), EPOLLIN, wake_tag);
    thread_ = std::thread{[this] { run(); }};
}

Edge::~Edge() {
    if (!thread_.joinable()) return;
    join();
    try {
        orders_.take();
        links_.for_each(
            [&](Link& link) { links_.drop(link, "shutdown", "the server has closed to clients"); });
        links_.reap();
        host_.set(connection_count, 0);
    } catch (const std::exception& error) {
        host_.error("cannot close the connections: ", error.what());
    }
    listeners_.close();
}

State Edge::hand_over() {
    join();
    links_.reap();
    datagrams_.dismiss();
    State state{.listeners = listeners_, .secret{}};
    traffic_.hand_over(state);
    links_.hand_over(state);
    state.bytes = bytes_;
    return state;
}

std::vector<ConnectionInfo> Edge::describe() const {
    const std::lock_guard lock{mutex_};
    return links_.describe();
}

Tally Edge::disconnects() const {
    const std::lock_guard lock{mutex_};
    return links_.disconnects();
}

Datagrams::Handlers Edge::datagram_handlers() {
    return {
        .admit = [this](Link link) { return links_.admit(std::move(link)); },
        .heard =
            [this](Link& link) {
                link.heard_at = real_time();
                traffic_.serve(link);
                if (link.ended()) links_.write(link);
            },
        .hung_up = [this](Link& link) { links_.see_off(link); },
        .failed = [this](Link& link,
                         const Refusal& cause) { links_.drop(link, cause.code(), cause.what()); },
    };
}

void Edge::watch(int operation, int descriptor, std::uint32_t events, std::uint64_t tag) const {
    epoll_event event{events, {.u64 = tag}};
    if (descriptor >= 0 && ::epoll_ctl(epoll_.get(), operation, descriptor, &event) != 0) {
        throw std::system_error(errno, std::generic_category(), "epoll_ctl");
    }
}

void Edge::watch_listeners(int operation, std::uint32_t events) const {
    watch(operation, listeners_.stream, events, stream_tag);
    watch(operation, listeners_.plain, events, plain_tag);
}

void Edge::join() {
    stopping_ = true;
    wake_.raise();
    thread_.join();
}

void Edge::run() {
    std::array<epoll_event, max_events_per_turn> events{};
    std::size_t count = 0;
    // The first turn has no events, so the orders that wait come before any input.
    while (true) {
        const Micros start = real_time();
        Micros due = start + sweep_interval;
        try {
            const std::lock_guard lock{mutex_};
            due = turn(std::span{events}.first(count));
        } catch (const std::exception& error) {
            host_.error("while serving connections: ", error.what());
        }
        if (count > 0 && count < events.size()) {
            const Micros until = start + (micros(settings_.flush_interval) / turns_per_flush);
            gather(due == 0 ? until : std::min(until, due));
        }
        const int ready = ::epoll_wait(epoll_.get(), events.data(), events.size(),
                                       due == 0 ? -1 : time_until(due));
        if (stopping_) return;
        count = static_cast<std::size_t>(std::max(ready, 0));
    }
}

Micros Edge::turn(std::span<const epoll_event> events) {
    for (const epoll_event& event : events) {
        // One failure must cost neither the other events, of which some come once, nor the flush.
        try {
            dispatch(event);
        } catch (const std::exception& error) {
            host_.error("while serving connections: ", error.what());
        }
    }
    if (!heard_.empty()) {
        const Burst burst{host_};
        for (Link* link : std::exchange(heard_, {})) traffic_.serve(*link);
    }
    const Micros now = real_time();
    // No event tells of the input that links have brought along from the last version.
    if (next_sweep_ == 0) links_.for_each([&](Link& link) { traffic_.serve(link); });
    if (now >= next_sweep_) {
        next_sweep_ = now + sweep_interval;
        sweep(now);
    }
    if (now >= next_flush_ && (orders_waiting_ || links_.awaits_flush())) {
        next_flush_ = now + micros(settings_.flush_interval);
        flush();
    }
    datagrams_.send();
    links_.reap();
    update_gauges();
    if (orders_waiting_ || links_.awaits_flush()) return std::min(next_flush_, next_sweep_);
    return links_.size() == 0 && accepting_ && !datagrams_.active(now) ? 0 : next_sweep_;
}

void Edge::update_gauges() {
    if (std::exchange(counted_, links_.size()) != links_.size()) {
        host_.set(connection_count, static_cast<std::int64_t>(counted_));
    }
    if (std::exchange(reported_, bytes_) == bytes_) return;
    host_.set(bytes_received, static_cast<std::int64_t>(bytes_.received));
    host_.set(bytes_sent, static_cast<std::int64_t>(bytes_.sent));
}

void Edge::gather(Micros until) const {
    pollfd stop{wake_.descriptor(), POLLIN, 0};
    if (const int wait = time_until(until); wait > 0) ::poll(&stop, 1, wait);
}

void Edge::dispatch(const epoll_event& event) {
    const std::uint64_t tag = event.data.u64;
    if (tag == stream_tag || tag == plain_tag) {
        accept_some(tag == plain_tag ? listeners_.plain : listeners_.stream);
    } else if (tag == datagram_tag) {
        datagrams_.receive();
    } else if (tag == orders_tag) {
        orders_waiting_ = true;
    } else if (Link* link = links_.find(tag)) {
        link->prefetch();
        service(*link, event.events);
    }
}

void Edge::accept_some(int listener) {
    const bool plain = listener == listeners_.plain;
    for (int i = 0; i < max_accepts_per_turn; ++i) {
        Descriptor socket = tcp::accept(listener);
        if (!socket) {
            const int cause = errno;
            if (cause == EMFILE || cause == ENFILE || cause == ENOBUFS || cause == ENOMEM) {
                // The listener stays readable, so it rests until the next sweep.
                host_.warn("cannot accept a connection: ", error_text(cause));
                accepting_ = false;
                watch_listeners(EPOLL_CTL_MOD, 0);
            }
            return;
        }
        Link link;
        link.socket = socket.get();
        link.address = tcp::peer_address(socket.get()).host;
        link.transport = plain ? wire::Transport::plain_websocket : wire::Transport::tcp;
        link.stage = plain ? Stage::upgrade : Stage::first_byte;
        link.stream.encrypted = !plain;
        if (links_.admit(std::move(link)) != nullptr) socket.release();
    }
}

void Edge::service(Link& link, std::uint32_t events) {
    if ((events & EPOLLOUT) != 0) links_.write(link);
    if ((events & EPOLLIN) != 0) {
        try {
            const std::size_t before = link.stream.received.size();
            if (!tcp::receive(link.socket, link.stream.received)) return;
            bytes_.received += link.stream.received.size() - before;
            link.heard_at = real_time();
            heard_.push_back(&link);
        } catch (const Refusal& cause) {
            const bool cut = !link.stream.received.empty() && !link.held_back;
            links_.drop(link, cause.code(),
                        cat(cause.what(), cut ? " in the middle of a frame" : ""));
        }
    } else if ((events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR)) != 0) {
        links_.see_off(link);
    }
}

void Edge::flush() {
    if (std::exchange(orders_waiting_, false)) {
        orders_.take();
        watch(EPOLL_CTL_MOD, host_.descriptor(outbound), order_events, orders_tag);
    }
    links_.flush();
}

void Edge::sweep(Micros now) {
    if (!std::exchange(accepting_, true)) watch_listeners(EPOLL_CTL_MOD, EPOLLIN);
    const Millis game_time = host_.now();
    datagrams_.sweep(now);
    links_.admission().sweep(game_time);
    links_.for_each([&](Link& link) { tend(link, now, game_time); });
}

void Edge::tend(Link& link, Micros now, Millis game_time) {
    const bool overdue = link.entity == 0 && game_time >= link.deadline;
    if (link.ended()) {
        if (overdue) links_.drop(link, "", "");
    } else if (overdue) {
        links_.close(link, "login_timeout",
                     cat("no login within ", settings_.login_time.count() / 1000, " seconds"));
    } else if (link.held_back) {
        // It is not being listened to, so its silence says nothing.
        link.heard_at = now;
        traffic_.serve(link);
        // Its echo waits too, and a client that heard nothing more would give up.
        if (link.held_back) link.round_trip.abandon(now, settings_.probe_interval);
    } else if (now - link.heard_at > micros(settings_.idle_time) &&
               link.transport != wire::Transport::in_process) {
        links_.drop(link, "idle_timeout",
                    cat("nothing came for ", settings_.idle_time.count() / 1000, " seconds"));
    }
    // A socket that is being read again shows its own end, after the last of its input.
    if (link.served_until && (link.held_back || link.over_udp())) links_.see_off(link);
    if (link.stage == Stage::messages && link.round_trip.due(now, settings_.probe_interval)) {
        link.stream.trim(0);
        links_.flush_soon(link);
    }
    // Nothing else says that room has come for these.
    if (!link.bulk.waiting.empty() || (link.over_udp() && link.backlog() > 0)) {
        links_.flush_soon(link);
    }
}

}  // namespace strake::networking
