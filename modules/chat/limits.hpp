// How much a player may say. It is counted on the account, so that logging in again gains nothing.
#pragma once

#include <cstddef>

#include <strake/module.hpp>

namespace strake::chat {

class Limits {
public:
    explicit Limits(Module& module);

    std::size_t max_bytes() const { return max_bytes_; }
    /// These refuse with `too_fast`. A global message counts as both.
    void count_line(const Job& job, Entity account) const;
    void count_global(const Job& job, Entity account) const;

private:
    std::size_t max_bytes_;
    std::int64_t burst_;
    Millis interval_;
    Millis global_interval_;
};

}  // namespace strake::chat
