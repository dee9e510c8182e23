// The thread that serves the listener and every connection.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

#include <strake/files.hpp>

#include "links.hpp"
#include "traffic.hpp"

namespace strake::networking {

class Edge {
public:
    /// Starts the thread and owns the descriptors in `state`. If it throws, it has neither closed
    /// nor used any.
    Edge(Host host, const Limits& limits, State state);
    Edge(const Edge&) = delete;
    Edge& operator=(const Edge&) = delete;
    /// Unless it has handed over, sends what is left and closes everything.
    ~Edge();

    /// Ends the thread and gives up the descriptors, open.
    State hand_over();

private:
    using Clock = std::chrono::steady_clock;

    void watch(int operation, int descriptor, std::uint32_t events, std::uint64_t tag) const;
    void join();
    void run();
    void turn();
    int timeout() const;
    void accept_some();
    void admit(Descriptor socket);
    void service(Link& link, std::uint32_t events);
    void flush();
    void sweep();

    Host host_;
    Limits limits_;
    Descriptor epoll_;
    Links links_;
    Traffic traffic_;
    int listener_;
    std::uint64_t next_id_;
    bool accepting_ = true;
    bool orders_waiting_ = false;
    Clock::time_point next_flush_;
    Clock::time_point next_sweep_;
    Signal wake_;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

}  // namespace strake::networking
