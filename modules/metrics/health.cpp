#include "health.hpp"

#include <algorithm>
#include <ctime>

#include <poll.h>
#include <unistd.h>

namespace strake::metrics {
namespace {

/// So that the file says `ready` soon after the server is.
constexpr Millis period_while_starting{100};

}  // namespace

bool is_healthy(View status) {
    return status["state"] == View{"ready"} && status["jobs"]["stuck"].size() == 0;
}

std::string health_report(View status) {
    Value report = Value::map({{"healthy", is_healthy(status)},
                               {"time", std::time(nullptr)},
                               {"pid", ::getpid()},
                               {"stuck", status["jobs"]["stuck"]}});
    for (const std::string_view key :
         {"state", "paused", "players", "entities", "journal_lag", "warnings"}) {
        report.set(key, status[key]);
    }
    return to_json(report) + "\n";
}

HealthFile::HealthFile(Host host, std::string path, Millis period,
                       std::function<Value()> ask_status)
    : host_(host),
      path_(std::move(path)),
      period_(period),
      ask_status_(std::move(ask_status)),
      thread_([this] { run(); }) {}

HealthFile::~HealthFile() {
    stop_.raise();
    thread_.join();
}

void HealthFile::run() {
    bool failing = false;
    pollfd stop{stop_.descriptor(), POLLIN, 0};
    Millis wait = period_;
    do {
        try {
            const Value status = ask_status_();
            wait = status["state"] == View{"starting"} ? std::min(period_, period_while_starting)
                                                       : period_;
            write_file(path_, health_report(status));
            if (std::exchange(failing, false)) host_.info("the health file is written again");
        } catch (const std::exception& cause) {
            // Or it would go on saying `healthy` on a full disk.
            ::unlink(path_.c_str());
            if (!std::exchange(failing, true))
                host_.warn("there is no health file: ", cause.what());
        }
    } while (::poll(&stop, 1, static_cast<int>(wait.count())) <= 0);
}

}  // namespace strake::metrics
