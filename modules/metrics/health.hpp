// The verdict on the server's health, and the file that holds it.
#pragma once

#include <functional>
#include <string>
#include <thread>

#include <strake/files.hpp>
#include <strake/host.hpp>

namespace strake::metrics {

/// Whether it is ready and no job is stuck. `status` is a result of `console::status` or `stats`.
bool is_healthy(View status);
/// A line of JSON.
std::string health_report(View status);

/// Rewrites the file from a thread of its own, so that a disk that hangs holds up nothing else.
class HealthFile {
public:
    HealthFile(Host host, std::string path, Millis period, std::function<Value()> ask_status);
    HealthFile(const HealthFile&) = delete;
    HealthFile& operator=(const HealthFile&) = delete;
    ~HealthFile();

private:
    void run();

    Host host_;
    std::string path_;
    Millis period_;
    std::function<Value()> ask_status_;
    Signal stop_;
    std::thread thread_;
};

}  // namespace strake::metrics
