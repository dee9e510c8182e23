// It runs in real time. Timers wake it, and while a pause holds those, a task that naps.
#include "countdown.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

#include <strake/api/content.hpp>
#include <strake/api/operators/terms.hpp>
#include <strake/api/players/door.hpp>
#include <strake/console.hpp>
#include <strake/outside.hpp>
#include <strake/plain_text.hpp>

#include "door.hpp"

namespace strake::players {
namespace {

using std::chrono::seconds;

struct Countdown {
    /// On the steady clock.
    Millis ends_at{0};
    std::string reason;
    /// The seconds left at which everyone is told next.
    std::int64_t next_mark = 0;
    /// The seconds left that `shutdown_in` shows.
    std::int64_t shown = 0;
    static constexpr auto fields =
        std::tuple{Field{"ends_at", &Countdown::ends_at}, Field{"reason", &Countdown::reason},
                   Field{"next_mark", &Countdown::next_mark}, Field{"shown", &Countdown::shown}};
};

/// Of the world.
constexpr Property<std::optional<Countdown>> countdown{.name = "players.countdown",
                                                       .loader = content::forbidden};
/// Of the world: a nap is under way, so another would only take a second thread.
constexpr Property<Millis> napping_until{.name = "players.napping_until",
                                         .loader = content::forbidden};

constexpr Gauge shutdown_in{"shutdown_in"};

constexpr Operation<void(Entity)> count_down{"players.count_down"};
constexpr TaskOperation<void()> nap{"players.nap"};
constexpr TaskOperation<void()> stop_server{"shutdown"};

constexpr Millis nap_length{100};
constexpr std::array<std::int64_t, 14> countdown_marks{3600, 1800, 900, 600, 300, 120, 60,
                                                       30,   10,   5,   3,   2,   1,   0};

Millis steady_time(const Job& job) {
    return from_outside(
        job, std::chrono::floor<Millis>(std::chrono::steady_clock::now().time_since_epoch()));
}

std::int64_t seconds_left(const Job& job, const Countdown& running) {
    return std::max(std::chrono::ceil<seconds>(running.ends_at - steady_time(job)), seconds{0})
        .count();
}

void set_countdown(const Job& job, const std::optional<Countdown>& next) {
    const auto last = job.world().get(countdown);
    job.add(shutdown_in, (next ? next->shown : 0) - (last ? last->shown : 0));
    job.world().set(countdown, next);
}

void wait_a_second(const Job& job, Entity world, const Countdown& running) {
    const Millis now = steady_time(job);
    const Millis delay = std::max(running.ends_at - seconds{running.shown - 1} - now, Millis{1});
    job.schedule({.delay = delay, .priority = Priority::high}, count_down, world);
    if (!job.call(console::paused) || world.get(napping_until) > now) return;
    world.set(napping_until, now + nap_length);
    job.start(nap);
}

void continue_countdown(Job& job, Entity world) {
    auto running = world.get(countdown);
    if (!running) return;
    const std::int64_t left = seconds_left(job, *running);
    if (left == 0) {
        set_countdown(job, std::nullopt);
        job.start(stop_server);
        return;
    }
    if (left <= running->next_mark) {
        tell_everyone(job, cat("The server stops in ", operators::in_words(left),
                               running->reason.empty() ? "" : ": ", running->reason));
        running->next_mark = *std::ranges::find_if(
            countdown_marks, [left](std::int64_t mark) { return mark < left; });
    }
    running->shown = left;
    set_countdown(job, running);
    wait_a_second(job, world, *running);
}

void start_countdown(Job& job, std::int64_t length, std::optional<std::string_view> reason) {
    if (length < 0 || length > max_countdown_seconds) {
        refuse("out_of_range", "a countdown lasts 0 to ", max_countdown_seconds, " seconds");
    }
    if (reason) check_plain_text(*reason, max_announcement_size, "the reason");
    set_countdown(job, Countdown{steady_time(job) + seconds{length},
                                 std::string{reason.value_or("")}, length});
    continue_countdown(job, job.world());
}

bool call_countdown_off(Job& job) {
    if (!job.world().get(countdown)) return false;
    set_countdown(job, std::nullopt);
    job.cancel(job.world(), count_down.name);
    tell_everyone(job, "The shutdown is called off");
    return true;
}

}  // namespace

void provide_countdown(Module& module) {
    module.declare(countdown, napping_until);
    module.declare(shutdown_in);
    module.provide(shut_down, start_countdown);
    module.provide(cancel_shutdown, call_countdown_off);
    module.provide(count_down, continue_countdown);
    module.provide(nap, [](Task& task) {
        std::this_thread::sleep_for(nap_length);
        task.call(count_down, Entity{STRAKE_WORLD_ID});
    });
    module.on(console::clock_changed, [](Job& job) { continue_countdown(job, job.world()); });
}

std::optional<std::int64_t> seconds_until_shutdown(const Job& job) {
    const auto running = job.world().get(countdown);
    return running ? std::optional{seconds_left(job, *running)} : std::nullopt;
}

}  // namespace strake::players
