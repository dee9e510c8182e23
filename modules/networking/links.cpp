#include "links.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include <sys/epoll.h>
#include <sys/socket.h>

#include <strake/tcp.hpp>

namespace strake::networking {
namespace {

/// Closing a socket that has unread input resets it, which can destroy the last message. So a
/// closing link waits this long for the client to hang up.
constexpr Millis linger{5000};

std::uint32_t wanted_events(const Link& link) {
    std::uint32_t events = EPOLLRDHUP;
    if (!link.closing && !link.held_back) events |= EPOLLIN;
    if (!link.stream.unsent.empty()) events |= EPOLLOUT;
    return events;
}

}  // namespace

Link* Links::find(std::uint64_t id) {
    const auto found = links_.find(id);
    return found == links_.end() ? nullptr : &found->second;
}

Link* Links::bound_to(Id entity) {
    const auto found = bound_.find(entity);
    return found == bound_.end() ? nullptr : found->second;
}

void Links::add(Link link) {
    link.watched_events = wanted_events(link);
    epoll_event event{link.watched_events, {.u64 = link.id}};
    if (::epoll_ctl(epoll_, EPOLL_CTL_ADD, link.socket, &event) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot watch a connection");
    }
    const std::uint64_t id = link.id;
    Link& added = links_[id] = std::move(link);
    if (added.entity != 0) bound_[added.entity] = &added;
}

void Links::bind(Connection connection, Id entity) {
    Link* link = find(connection.id);
    if (link == nullptr || link->closing) {
        if (entity != 0) report(entity, connection, "closed_during_login");
        return;
    }
    if (bound_to(link->entity) == link) bound_.erase(link->entity);
    link->entity = entity;
    link->deadline = host_.now() + limits_.login_time;
    if (entity != 0) bound_[entity] = link;
}

void Links::hold_back(Link& link, bool held) {
    link.held_back = held;
    watch(link);
}

std::string& Links::outbox(Link& link) {
    if (!std::exchange(link.awaits_flush, true)) unflushed_.push_back(link.id);
    return link.stream.queued;
}

void Links::flush() {
    // By index, since closing a link here adds it again.
    for (std::size_t i = 0; i < unflushed_.size(); ++i) {  // NOLINT(modernize-loop-convert)
        Link* link = find(unflushed_[i]);
        if (link == nullptr) continue;
        // What is new does not count yet, so that one big message is no reason to disconnect.
        if (link->stream.unsent.size() > limits_.max_backlog_bytes) {
            close(*link, "too_slow",
                  cat("more than ", limits_.max_backlog_bytes, " bytes are waiting to be read"));
        }
        link->awaits_flush = false;
        link->stream.seal();
        write(*link);
    }
    unflushed_.clear();
}

void Links::write(Link& link) {
    try {
        tcp::send(link.socket, link.stream.unsent);
    } catch (const Refusal& cause) {
        drop(link, cause.code(), cause.what());
        return;
    }
    link.stream.unsent.trim();
    if (link.closing && link.stream.unsent.empty() && link.stream.queued.empty()) {
        ::shutdown(link.socket, SHUT_WR);
    }
    watch(link);
}

void Links::close(Link& link, std::string_view code, std::string_view message) {
    if (std::exchange(link.closing, true)) return;
    host_.info("connection ", link.id, " from ", link.peer, " closed: ", printable(code), ": ",
               printable(message));
    link.deadline = host_.now() + linger;
    unbind(link, code);
    if (link.greeted) {
        wire::write(outbox(link), wire::Tag::closed, {code, message});
        watch(link);
    } else {
        dropped_.push_back(link.id);
    }
}

void Links::drop(Link& link, std::string_view code, std::string_view message) {
    close(link, code, message);
    dropped_.push_back(link.id);
}

void Links::reap() {
    for (const std::uint64_t id : std::exchange(dropped_, {})) {
        Link* link = find(id);
        if (link == nullptr) continue;
        // A client that has closed only its own half can still read the cause.
        link->stream.seal();
        write(*link);
        // Closing alone would leave it watched while a forked child holds a copy.
        ::epoll_ctl(epoll_, EPOLL_CTL_DEL, link->socket, nullptr);
        const Descriptor socket{link->socket};
        links_.erase(id);
    }
}

void Links::unbind(Link& link, std::string_view cause) {
    const Id entity = std::exchange(link.entity, 0);
    if (entity == 0) return;
    if (bound_to(entity) == &link) bound_.erase(entity);
    report(entity, {link.id}, cause);
}

void Links::report(Id entity, Connection connection, std::string_view cause) const {
    host_.submit({.lane = connection.id}, report_closed, Entity{entity}, connection, cause);
}

void Links::watch(Link& link) const {
    epoll_event event{wanted_events(link), {.u64 = link.id}};
    if (std::exchange(link.watched_events, wanted_events(link)) != event.events) {
        ::epoll_ctl(epoll_, EPOLL_CTL_MOD, link.socket, &event);
    }
}

}  // namespace strake::networking
