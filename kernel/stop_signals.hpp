// SIGINT or SIGTERM asks for a clean stop, in boot too. Another, a second later, insists.
#pragma once

#include <optional>

#include <strake/files.hpp>

#include "clock.hpp"
#include "tasks.hpp"
#include "ticker.hpp"

namespace strake::kernel {

class StopSignals {
public:
    /// Before any other thread starts, so that all inherit the mask.
    explicit StopSignals(TaskState& stop);

    /// Readable once a stop has been asked for.
    int descriptor() const { return asked_.descriptor(); }

private:
    void look();

    TaskState& stop_;
    const Descriptor signals_;
    const Signal asked_;
    std::optional<Steady::time_point> first_;
    const Ticker looking_{std::chrono::milliseconds{50}, [this] { look(); }};
};

}  // namespace strake::kernel
