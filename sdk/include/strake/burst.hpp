// For a module's own thread that submits many jobs in a row.
#pragma once

#include <strake/host.hpp>

namespace strake {

/// While it lives, the jobs that this thread submits wake no worker; its end wakes one for them
/// all. A worker that is woken for each job takes the submitter's core each time, which costs more
/// than a short job does. Workers that are awake still take the jobs. Wait for nothing meanwhile.
class Burst {
public:
    /// The kernel takes these requests itself.
    static constexpr Name begin{"kernel.begin_burst"};
    static constexpr Name end{"kernel.end_burst"};

    explicit Burst(Host host) : host_(host) { host_.submit({}, begin, 0, {}); }
    Burst(const Burst&) = delete;
    Burst& operator=(const Burst&) = delete;
    ~Burst() { host_.submit({}, end, 0, {}); }

private:
    Host host_;
};

}  // namespace strake
