// Puts a world with a stepped clock under load, whatever the speed of the machine. Link
// strake_kernel.
#pragma once

#include <strake/testing.hpp>

#include "kernel/server.hpp"

namespace support {

/// Keeps the workers from their jobs while the clock moves on by 50 ms, and has the load looked at
/// until `is_enough(Load)`.
template <class Enough>
void strain_until(strake::testing::World& world, Enough is_enough) {
    using strake::kernel::Job;
    using strake::kernel::LoadMonitor;
    strake::kernel::Core& core = strake::detail::server_of(world).core();
    core.scheduler.set_manual(true);
    core.scheduler.submit(std::make_unique<Job>(
        Job::Kind::call, &core.symbols.intern(LoadMonitor::probe.name), 0, Job::Args{}));
    core.load.look();
    core.clock.set(core.clock.now_ms() + 50);
    while (!is_enough(core.load.load())) core.load.look();
    core.scheduler.set_manual(false);
    world.settle();
}

/// Has the load looked at, with no job kept waiting, until `is_enough(Load)`.
template <class Enough>
void relax_until(strake::testing::World& world, Enough is_enough) {
    strake::kernel::LoadMonitor& monitor = strake::detail::server_of(world).core().load;
    for (; !is_enough(monitor.load()); world.settle()) monitor.look();
}

}  // namespace support
