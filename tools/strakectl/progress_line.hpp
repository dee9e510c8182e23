// The line on standard error that says what a slow command is waiting for.
#pragma once

#include <string>
#include <string_view>

#include "exchange.hpp"

namespace strake::ctl {

/// It appears only on a terminal, only after a moment, and leaves nothing behind.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(const Progress& progress);

private:
    std::string shown_;
};

}  // namespace strake::ctl
