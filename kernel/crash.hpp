// A native crash cannot be contained, only reported.
#pragma once

#include <vector>

namespace strake::kernel {

/// Makes a fatal signal print the module, handler and stack before it ends the process.
void report_crashes();

/// Gives the calling thread room to report the overflow of its own stack.
class CrashStack {
public:
    CrashStack();
    CrashStack(const CrashStack&) = delete;
    CrashStack& operator=(const CrashStack&) = delete;
    ~CrashStack();

private:
    std::vector<char> memory_;
};

}  // namespace strake::kernel
