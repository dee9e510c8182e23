#include "links.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include <sys/epoll.h>
#include <sys/socket.h>

#include <strake/msgpack.hpp>

namespace strake::networking {
namespace {

/// Closing a socket that has unread input resets it, which can destroy the last message. So a
/// link that has ended waits this long for the client to hang up.
constexpr Millis linger{5000};

std::uint32_t wanted_events(const Link& link) {
    // A hang-up cannot be masked, and need be reported only once.
    if (link.served_until && link.held_back && !link.ended()) return EPOLLET;
    std::uint32_t events = EPOLLRDHUP;
    if (!link.ended() && !link.held_back) events |= EPOLLIN;
    if (!link.stream.unsent.empty()) events |= EPOLLOUT;
    return events;
}

void seal(Link& link) {
    const auto shared = std::exchange(link.shared, nullptr);
    link.stream.seal(shared ? std::string_view{*shared} : "");
}

}  // namespace

Links::Links(Host host, const Settings& settings, int epoll, Datagrams& datagrams,
             ByteCounts& bytes, State& state)
    : host_(host),
      settings_(settings),
      epoll_(epoll),
      datagrams_(datagrams),
      bytes_(bytes),
      admission_(settings),
      next_id_(state.next_id) {
    std::vector<Link> handed = unpack_links(state);
    disconnects_ = std::move(state.disconnects);
    const Micros now = real_time();
    // Nobody listened during the hand-over. And a client that was probed at the pace of another
    // idle time cannot be held to this one, so its silence starts again.
    const bool goes_on = state.vigil && state.vigil->idle_time == settings.idle_time;
    const Micros excused = goes_on ? std::max(now - state.vigil->ended_at, Micros{0}) : now;
    for (Link& link : handed) {
        link.heard_at = std::min(link.heard_at + excused, now);
        add(std::move(link));
    }
}

void Links::hand_over(State& state) {
    state.next_id = next_id_;
    state.disconnects = disconnects_;
    state.vigil = {real_time(), settings_.idle_time};
    state.links.reserve(links_.size());
    Arena arena;
    for_each([&](Link& link) {
        seal(link);
        state.links.push_back({pack(Codec<Link>::encode(link, arena))});
        arena.reset();
    });
}

Link* Links::find(std::uint64_t id) {
    const auto found = links_.find(id);
    return found == links_.end() ? nullptr : &found->second;
}

Link* Links::bound_to(Id entity) {
    const auto found = bound_.find(entity);
    return found == bound_.end() ? nullptr : found->second;
}

std::vector<ConnectionInfo> Links::describe() const {
    const Micros now = real_time();
    std::vector<ConnectionInfo> all;
    all.reserve(links_.size());
    for (const auto& [id, link] : links_) {
        if (link.ended()) continue;
        all.push_back({
            .connection = {id},
            .transport = link.transport,
            .address = link.address,
            .entity = link.entity != 0 ? std::optional{link.entity} : std::nullopt,
            .greeted = link.stage == Stage::messages,
            .age = Millis{(now - link.opened_at) / one_millisecond},
            .round_trip = link.round_trip.value(),
            .backlog = static_cast<std::int64_t>(link.backlog() + link.bulk.waiting.size()),
        });
    }
    std::ranges::sort(all, {}, &ConnectionInfo::connection);
    return all;
}

Link* Links::admit(Link link) {
    link.id = next_id_++;
    link.opened_at = link.heard_at = real_time();
    if (!admission_.judge(link, host_.now())) {
        ++disconnects_[link.surplus];
        // These come as fast as anyone can connect.
        if (link.opened_at - logged_refusal_at_ >= one_second) {
            logged_refusal_at_ = link.opened_at;
            log_end(link, link.surplus, admission_.explain(link));
        }
        return nullptr;
    }
    start_login_time(link);
    link.paid_until = micros(host_.now()) - (settings_.message_burst * one_second);
    return &add(std::move(link));
}

Link& Links::add(Link link) {
    link.watched_events = wanted_events(link);
    epoll_event event{link.watched_events, {.u64 = link.id}};
    if (!link.over_udp() && ::epoll_ctl(epoll_, EPOLL_CTL_ADD, link.socket, &event) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot watch a connection");
    }
    const std::uint64_t id = link.id;
    Link& added = links_[id] = std::move(link);
    admission_.add(added);
    if (added.over_udp()) datagrams_.add(added);
    if (added.entity != 0) bound_[added.entity] = &added;
    return added;
}

void Links::bind(Connection connection, Id entity) {
    Link* link = find(connection.id);
    if (link == nullptr || link->ended()) {
        if (entity == 0) return;
        host_.submit({.lane = connection.id}, report_closed, Entity{entity}, connection,
                     link != nullptr ? link->cause : "closed_during_login");
        return;
    }
    unbind(*link);
    if (entity == 0) return;
    if (Link* earlier = bound_to(entity)) unbind(*earlier);
    link->entity = entity;
    bound_[entity] = link;
    link->round_trip.told.reset();
    report_measurement(*link);
}

void Links::hold_back(Link& link, bool held) {
    link.held_back = held;
    watch(link);
}

void Links::report_measurement(Link& link) const {
    if (link.entity == 0) return;
    if (const auto changed = link.round_trip.take_change()) {
        host_.submit({.lane = link.id}, report_round_trip, Entity{link.entity}, Connection{link.id},
                     *changed);
    }
}

void Links::flush() {
    const Micros now = real_time();
    while (!unflushed_.empty()) {
        if (unflushed_.size() > 2) {
            unflushed_[2]->prefetch();
            __builtin_prefetch(unflushed_[1]->stream.queued.data());
        }
        Link& link = *unflushed_.front();
        send(link, now);
        link.awaits_flush = false;
        unflushed_.pop_front();
    }
}

void Links::send(Link& link, Micros now) {
    // What is new does not count yet, so that one big message is no reason to disconnect.
    if (link.backlog() > settings_.max_backlog_bytes) {
        close(link, "too_slow",
              cat("more than ", settings_.max_backlog_bytes, " bytes are waiting to be read"));
    }
    wire::ByteQueue& unsent = link.stream.unsent;
    const bool borrows = unsent.empty() && !link.over_udp();
    if (borrows) std::swap(unsent, frames_);
    if (link.stage == Stage::messages) {
        if (link.round_trip.due(now, settings_.probe_interval)) {
            wire::write(link.queue(), wire::Tag::probe, {link.round_trip.start(now)});
        }
        if (!link.bulk.waiting.empty() && link.backlog() == 0) {
            const auto limit = static_cast<std::int64_t>(settings_.max_backlog_bytes / 2);
            link.bulk.write(link.queue(), now, limit);
        }
        seal(link);
    }
    write(link);
    if (borrows && unsent.empty()) std::swap(unsent, frames_);
}

void Links::write(Link& link) {
    if (link.over_udp()) {
        datagrams_.write(link);
        return;
    }
    try {
        const std::size_t before = link.stream.unsent.size();
        tcp::send(link.socket, link.stream.unsent);
        bytes_.sent += before - link.stream.unsent.size();
    } catch (const Refusal&) {
        // Reading will find the end too, after the client's last message, which may name a cause.
        link.stream.unsent = {};
        ::shutdown(link.socket, SHUT_RDWR);
    }
    link.stream.unsent.trim();
    if (link.ended() && link.stream.unsent.empty()) ::shutdown(link.socket, SHUT_WR);
    watch(link);
}

void Links::close(Link& link, std::string_view code, std::string_view message) {
    if (link.ended()) return;
    log_end(link, code, message);
    link.cause = code;
    ++disconnects_[link.cause];
    if (link.entity != 0) {
        host_.submit({.lane = link.id}, report_closed, Entity{link.entity}, Connection{link.id},
                     code);
        unbind(link);
    }
    if (link.stage == Stage::messages) {
        wire::write(outbox(link), wire::Tag::closed, {code, message});
    } else {
        dropped_.push_back(link.id);
    }
    link.stream.finish(code);
    link.stage = Stage::hang_up;
    link.deadline = host_.now() + linger;
    link.bulk = {};
    watch(link);
}

void Links::drop(Link& link, std::string_view code, std::string_view message) {
    close(link, code, message);
    dropped_.push_back(link.id);
}

void Links::see_off(Link& link) {
    if (!link.served_until) link.served_until = host_.now() + linger;
    if (link.ended() || !link.held_back || host_.now() >= link.served_until) {
        drop(link, "peer_closed", "the other side closed the connection");
    }
    watch(link);
}

void Links::reap() {
    for (const std::uint64_t id : std::exchange(dropped_, {})) {
        Link* link = find(id);
        if (link == nullptr) continue;
        // A client that has closed only its own half can still read the cause.
        write(*link);
        if (link->over_udp()) {
            datagrams_.remove(*link);
        } else {
            // Closing alone would leave it watched while a forked child holds a copy.
            ::epoll_ctl(epoll_, EPOLL_CTL_DEL, link->socket, nullptr);
        }
        const Descriptor socket{link->socket};
        admission_.remove(*link);
        if (link->awaits_flush) std::erase(unflushed_, link);
        links_.erase(id);
    }
}

void Links::start_login_time(Link& link) const {
    const Millis now = host_.now();
    link.deadline = now + (link.surplus.empty() ? settings_.login_time : linger);
    link.last_deadline = link.deadline + settings_.download_time;
}

void Links::unbind(Link& link) {
    if (link.entity == 0) return;
    bound_.erase(std::exchange(link.entity, 0));
    start_login_time(link);
}

void Links::log_end(const Link& link, std::string_view code, std::string_view message) const {
    host_.info("connection ", link.id, " from ", link.address, " (", name_of(link.transport),
               ") closed: ", printable(code), ": ", printable(message));
}

void Links::watch(Link& link) const {
    epoll_event event{wanted_events(link), {.u64 = link.id}};
    if (std::exchange(link.watched_events, wanted_events(link)) != event.events &&
        !link.over_udp()) {
        ::epoll_ctl(epoll_, EPOLL_CTL_MOD, link.socket, &event);
    }
}

}  // namespace strake::networking
