#include "load_monitor.hpp"

#include <algorithm>
#include <cmath>

#include "core.hpp"

namespace strake::kernel {
namespace {

/// A look that finds a long wait adds this much strain, and any other takes 1 away. So one slow
/// look in five is borne, three slow seconds overload the server, and six calm ones end that.
constexpr int strain_of_slow_look = 4;
constexpr int max_strain = 120;
constexpr int relieved_strain = 60;
/// Up to here nothing slows down: a single hiccup is no trend.
constexpr int harmless_strain = 12;

double slowdown_at(int strain) {
    const double share =
        std::max(strain - harmless_strain, 0) / double{max_strain - harmless_strain};
    return std::round(std::pow(Load::max_slowdown, share) * 100) / 100;
}

}  // namespace

void LoadMonitor::look() {
    const Millis wait = std::max(wait_for_worker(), wait_for_locks());
    const int change = wait > core_.config.job_wait ? strain_of_slow_look : -1;
    strain_ = std::clamp(strain_ + change, 0, max_strain);

    const bool was_overloaded = load().overloaded;
    const bool overloaded = was_overloaded ? strain_ > relieved_strain : strain_ == max_strain;
    if (overloaded && !was_overloaded) {
        core_.log.warn("the server is overloaded: jobs wait ", wait.count(),
                       " ms, though systems of low priority have slowed down");
    }
    if (was_overloaded && !overloaded) core_.log.info("the server is no longer overloaded");
    const std::lock_guard lock{mutex_};
    load_ = {wait, slowdown_at(strain_), overloaded};
}

Load LoadMonitor::load() const {
    const std::lock_guard lock{mutex_};
    return load_;
}

Millis LoadMonitor::wait_for_worker() {
    std::int64_t waited = 0;
    if (probe_) {
        const std::int64_t answered = probe_->answered;
        if (answered < 0) return Millis{core_.clock.now_ms() - probe_->sent};
        waited = answered - std::exchange(probe_, nullptr)->sent;
    }
    // An idle server's workers are left asleep.
    if (core_.scheduler.ready() > 0) send_probe();
    return Millis{waited};
}

Millis LoadMonitor::wait_for_locks() {
    std::int64_t longest = 0;
    for (Worker& worker : core_.scheduler.workers()) {
        longest = std::max(longest, worker.longest_lock_wait.exchange(0));
    }
    return std::chrono::floor<Millis>(std::chrono::nanoseconds{longest});
}

void LoadMonitor::send_probe() {
    probe_ = std::make_shared<Probe>();
    probe_->sent = core_.clock.now_ms();
    auto job =
        std::make_unique<Job>(Job::Kind::call, &core_.symbols.intern(probe.name), 0, Job::Args{});
    job->reply = [&clock = core_.clock, sent = probe_](const Outcome& /*outcome*/) {
        sent->answered = clock.now_ms();
    };
    core_.scheduler.submit(std::move(job));
}

}  // namespace strake::kernel
