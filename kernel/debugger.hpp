// Whether a debugger holds this process.
#pragma once

#include <fstream>
#include <string>

namespace strake::kernel {

/// False under other tracers, such as strace.
inline bool is_under_debugger() {
    std::ifstream status{"/proc/self/status"};
    std::string word;
    while (status >> word && word != "TracerPid:") {
    }
    std::string tracer;
    status >> tracer;
    std::string name;
    std::ifstream{"/proc/" + tracer + "/comm"} >> name;
    return name.starts_with("gdb") || name.starts_with("lldb");
}

}  // namespace strake::kernel
