// For a module's own thread that submits many jobs in a row.
#pragma once

#include <strake/host.hpp>

namespace strake {

/// While it lives, the jobs that this thread submits wake no worker; its end wakes one for them
/// all. A worker that is woken for each job takes the submitter's core each time, which costs more
/// than a short job does. Workers that are awake still take the jobs. Wait for nothing meanwhile.
class Burst {
public:
    explicit Burst(Host host) : host_(host.raw()) { host_->api->begin_burst(host_); }
    Burst(const Burst&) = delete;
    Burst& operator=(const Burst&) = delete;
    ~Burst() { host_->api->end_burst(host_); }

private:
    strake_host* host_;
};

}  // namespace strake
