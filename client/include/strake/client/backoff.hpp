// How long a client that has lost its connection waits, and keeps trying.
#pragma once

#include <strake/codec.hpp>

namespace strake::client {

struct Backoff {
    /// The wait before each attempt doubles from `first` up to `longest`.
    Millis first{100};
    Millis longest{5000};
    /// For an attempt that gets no answer.
    Millis attempt_time{15'000};
    /// From the drop; no attempt starts after it.
    Millis total_time{300'000};
};

}  // namespace strake::client
