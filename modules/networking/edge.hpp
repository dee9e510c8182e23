// The thread that serves the listeners and every connection.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include <sys/epoll.h>

#include <strake/files.hpp>

#include "datagrams.hpp"
#include "links.hpp"
#include "orders.hpp"
#include "traffic.hpp"

namespace strake::networking {

inline constexpr Gauge connection_count{"connections"};
inline constexpr Gauge bytes_received{"bytes_received_total"};
inline constexpr Gauge bytes_sent{"bytes_sent_total"};

class Edge {
public:
    /// Starts the thread and owns the descriptors in `state`. If it throws, it has neither closed
    /// nor used any.
    Edge(Host host, Settings settings, State state);
    Edge(const Edge&) = delete;
    Edge& operator=(const Edge&) = delete;
    /// Unless it has handed over, sends what is left and closes everything.
    ~Edge();

    /// Ends the thread and gives up the descriptors, open.
    State hand_over();

    /// For any thread.
    std::vector<ConnectionInfo> describe() const;
    Tally disconnects() const;

private:
    Datagrams::Handlers datagram_handlers();
    void watch(int operation, int descriptor, std::uint32_t events, std::uint64_t tag) const;
    void watch_listeners(int operation, std::uint32_t events) const;
    void join();
    void run();
    /// Returns when the next turn is due even if nothing happens, or 0 for never.
    Micros turn(std::span<const epoll_event> events);
    void update_gauges();
    void gather(Micros until) const;
    void dispatch(const epoll_event& event);
    void accept_some(int listener);
    void service(Link& link, std::uint32_t events);
    void flush();
    void sweep(Micros now);
    void tend(Link& link, Micros now, Millis game_time);

    Host host_;
    const Settings settings_;
    const Listeners listeners_;
    Descriptor epoll_;
    /// Held for each turn.
    mutable std::mutex mutex_;
    ByteCounts bytes_;
    Datagrams datagrams_;
    Links links_;
    Traffic traffic_;
    Orders orders_;
    /// Those whose sockets have been read in this turn.
    std::vector<Link*> heard_;
    bool accepting_ = true;
    bool orders_waiting_ = true;
    Micros next_flush_ = 0;
    Micros next_sweep_ = 0;
    std::size_t counted_ = SIZE_MAX;
    ByteCounts reported_;
    Signal wake_;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

}  // namespace strake::networking
