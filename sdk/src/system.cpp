// A system is a timer on an entity of its own. Each time that it fires, it posts a slice of
// entities and then itself, and so learns what the slice cost before it goes on. It waits for none
// of them, so that a busy lock holds up only the entities under it, until `max_pending` wait.
#include <algorithm>

#include <strake/api/content.hpp>
#include <strake/load.hpp>

#include "system_driver.hpp"

namespace strake {
namespace {

/// The last entity that a system over a whole type has visited.
constexpr Property<std::int64_t> cursor{.name = "system.cursor", .loader = content::forbidden};
constexpr Property<bool> amid_pass{.name = "system.amid_pass", .loader = content::forbidden};
constexpr Property<Millis> period_start{.name = "system.period_start",
                                        .loader = content::forbidden};
/// The element operation's usage when the period started.
constexpr Property<std::uint64_t> base_runs{.name = "system.base_runs",
                                            .loader = content::forbidden};
constexpr Property<std::uint64_t> base_nanoseconds{.name = "system.base_nanoseconds",
                                                   .loader = content::forbidden};
constexpr Property<std::uint64_t> base_faults{.name = "system.base_faults",
                                              .loader = content::forbidden};
/// Entities posted in this period, or before it and not yet visited when it started.
constexpr Property<std::uint64_t> posted{.name = "system.posted", .loader = content::forbidden};
/// Bad periods in a row.
constexpr Property<int> strikes{.name = "system.strikes", .loader = content::forbidden};
constexpr Property<bool> slicing{.name = "system.slicing", .loader = content::forbidden};

constexpr std::size_t max_slice = 256;
constexpr std::uint64_t max_pending = 4096;
/// How long a pass waits for its pending visits when it may post no more.
constexpr Millis breather{2};
constexpr int strikes_to_pause = 3;
constexpr Millis first_pause{1000};
constexpr int max_pause_doublings = 6;

class Driver {
public:
    Driver(const System& system, detail::NextSlice next)
        : name_(system.name.view()),
          tick_name_(name_ + ".tick"),
          resume_name_(name_ + ".resume"),
          next_(std::move(next)),
          system_(system) {}

    Operation<void(Entity)> element() const { return {name_}; }
    Operation<void(Entity)> tick() const { return {tick_name_}; }
    Operation<void(Entity)> resume() const { return {resume_name_}; }

    /// New code gets a clean record, and ends a pause.
    void activate(Job& job) const {
        const Entity self = detail::system_entity(job, name_);
        self.reset(strikes);
        open_account(job, self);
        if (self.get(slicing)) return;
        const auto due = job.due(self, tick_name_);
        if (!due || *due > job.now() + period(job)) sleep(job, self, Millis{0});
    }

    /// The last period is judged only now, when all its jobs have had time to end.
    void start_period(Job& job, Entity self) const {
        const strake_usage last = used(job, self);
        const bool faulting = last.faults * 2 > last.runs;
        const bool is_bad = faulting || last.nanoseconds > budget_nanoseconds() * last.runs;
        if (last.runs > 0) self.set(strikes, is_bad ? self.get(strikes) + 1 : 0);
        open_account(job, self);
        if (last.runs == 0 || self.get(strikes) < strikes_to_pause) {
            if (self.get(posted) < max_pending) {
                post_slice(job, self, 1);
            } else {
                sleep(job, self, period(job));
            }
            return;
        }
        const int doublings = std::min(self.get(strikes) - strikes_to_pause, max_pause_doublings);
        const Millis pause = std::max(first_pause, system_.period * 2) * (1 << doublings);
        job.host().warn("system '", name_, "' keeps ", faulting ? "faulting" : "overrunning",
                        "; paused for ", pause.count(), " ms");
        sleep(job, self, pause);
    }

    void after_slice(Job& job, Entity self) const {
        const strake_usage so_far = used(job, self);
        // What has not ended yet runs on another worker or waits for a lock, and will cost too.
        const std::uint64_t pending = pending_after(self, so_far.runs);
        const strake_usage sample = so_far.runs > 0 ? so_far : job.host().usage(name_);
        const std::uint64_t each =
            (sample.nanoseconds / std::max<std::uint64_t>(sample.runs, 1)) + 1;
        const std::uint64_t spent = so_far.nanoseconds + (pending * each);
        // The estimate alone ends no period, since one slow visit at its start would inflate it.
        const bool has_more = self.get(amid_pass) && so_far.nanoseconds < budget_nanoseconds();
        if (!has_more || spent >= budget_nanoseconds() || pending >= max_pending) {
            const Millis left = self.get(period_start) + period(job) - job.now();
            if (has_more && left > breather) {
                job.post({.delay = breather, .priority = system_.priority}, resume(), self);
                return;
            }
            self.set(slicing, false);
            sleep(job, self, left);
            return;
        }
        // Half of what seems to fit, and never much more than has been measured.
        const std::uint64_t fitting = (budget_nanoseconds() - spent) / each / 2;
        const std::uint64_t most = std::min<std::uint64_t>(max_slice, (so_far.runs * 4) + 1);
        post_slice(job, self, std::clamp<std::uint64_t>(fitting, 1, most));
    }

private:
    std::uint64_t budget_nanoseconds() const {
        return static_cast<std::uint64_t>(std::chrono::nanoseconds{system_.budget}.count());
    }

    Millis period(Job& job) const {
        if (system_.priority != Priority::low) return system_.period;
        return std::chrono::round<Millis>(system_.period * job.call(current_load).slowdown);
    }

    static std::uint64_t pending_after(Entity self, std::uint64_t runs) {
        return self.get(posted) - std::min(self.get(posted), runs);
    }

    void open_account(Job& job, Entity self) const {
        const strake_usage usage = job.host().usage(name_);
        self.set(posted, pending_after(self, usage.runs - self.get(base_runs)));
        self.set(period_start, job.now());
        self.set(base_runs, usage.runs);
        self.set(base_nanoseconds, usage.nanoseconds);
        self.set(base_faults, usage.faults);
    }

    strake_usage used(Job& job, Entity self) const {
        const strake_usage total = job.host().usage(name_);
        return {sizeof total, total.runs - self.get(base_runs),
                total.nanoseconds - self.get(base_nanoseconds),
                total.faults - self.get(base_faults)};
    }

    void post_slice(Job& job, Entity self, std::size_t size) const {
        const detail::Slice slice = next_(job, self, !self.get(amid_pass), size);
        for (const auto& [entity, lane] : slice.visits) {
            job.post({.priority = system_.priority, .lane = lane}, element(), entity);
        }
        job.post({.priority = system_.priority}, resume(), self);
        self.set(amid_pass, slice.more);
        self.set(posted, self.get(posted) + slice.visits.size());
        self.set(slicing, true);
    }

    void sleep(Job& job, Entity self, Millis delay) const {
        job.schedule({.delay = delay, .priority = system_.priority}, tick(), self);
    }

    std::string name_;
    std::string tick_name_;
    std::string resume_name_;
    detail::NextSlice next_;
    System system_;
};

detail::Slice slice_of_type(const std::string& type, Job& job, Entity self, bool first,
                            std::size_t limit) {
    // One more than is needed, to learn whether the pass ends here.
    auto found = job.list({type}, first ? 0 : static_cast<Id>(self.get(cursor)), limit + 1);
    detail::Slice slice{.visits = {}, .more = found.size() > limit};
    if (slice.more) {
        found.pop_back();
        self.set(cursor, static_cast<std::int64_t>(found.back().id()));
    }
    slice.visits.reserve(found.size());
    for (const Entity entity : found) slice.visits.push_back({entity});
    return slice;
}

}  // namespace

Entity detail::system_entity(Job& job, std::string_view name) {
    const std::string key = cat("system:", name);
    if (const std::optional<Entity> known = job.lookup(key)) return *known;
    const Entity fresh = job.create(system_type);
    fresh.claim(key);
    return fresh;
}

void detail::drive_system(Module& module, const System& system, NextSlice next,
                          std::function<void(Job&, Entity)> body) {
    if (system.period <= Millis{0} || system.budget <= Millis{0}) {
        refuse("bad_declaration", "system '", system.name, "' needs a period and a budget");
    }
    module.define(system_type);
    module.declare(system_type, cursor, amid_pass, period_start, base_runs, base_nanoseconds,
                   base_faults, posted, strikes, slicing);
    const Driver* driver = &module.keep<Driver>(system, std::move(next));
    module.provide(driver->element(), std::move(body));
    module.provide(driver->tick(), std::bind_front(&Driver::start_period, driver));
    module.provide(driver->resume(), std::bind_front(&Driver::after_slice, driver));
    module.on_activate(
        [driver](Task& task) { task.run([&](Job& job) { driver->activate(job); }); });
}

void Module::run(const System& system, const EntityType& type,
                 std::function<void(Job&, Entity)> body) {
    detail::drive_system(*this, system,
                         std::bind_front(slice_of_type, std::string{type.name.view()}),
                         std::move(body));
}

}  // namespace strake
