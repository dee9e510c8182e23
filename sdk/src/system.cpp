// A system is a timer on an entity of its own. Each time that it fires, it posts a slice of
// entities and then itself, and so learns what the slice cost before it goes on. It waits for none
// of them, so that a busy lock holds up only the entities under it.
#include <algorithm>

#include <strake/module.hpp>

namespace strake {
namespace {

constexpr EntityType system_type{"system"};

/// The last entity visited; 0 between passes.
constexpr Property<std::int64_t> cursor{"system.cursor"};
constexpr Property<Millis> period_start{"system.period_start"};
/// The element operation's usage when the period started.
constexpr Property<std::uint64_t> base_runs{"system.base_runs"};
constexpr Property<std::uint64_t> base_nanoseconds{"system.base_nanoseconds"};
constexpr Property<std::uint64_t> base_faults{"system.base_faults"};
/// Entities posted in this period.
constexpr Property<std::uint64_t> posted{"system.posted"};
/// Bad periods in a row.
constexpr Property<int> strikes{"system.strikes"};
constexpr Property<bool> slicing{"system.slicing"};

constexpr std::size_t max_slice = 256;
constexpr std::uint64_t max_pending = 4096;
constexpr int strikes_to_pause = 3;
constexpr Millis first_pause{1000};
constexpr int max_pause_doublings = 6;

class Driver {
public:
    Driver(const System& system, const EntityType& type)
        : name_(system.name.view()),
          tick_name_(name_ + ".tick"),
          resume_name_(name_ + ".resume"),
          type_name_(type.name.view()),
          system_(system) {}

    Operation<void(Entity)> element() const { return {name_}; }
    Operation<void(Entity)> tick() const { return {tick_name_}; }
    Operation<void(Entity)> resume() const { return {resume_name_}; }

    /// New code gets a clean record, and ends a pause.
    void activate(Job& job) const {
        const std::string key = "system:" + name_;
        std::optional<Entity> self = job.lookup(key);
        if (!self) {
            self = job.create(system_type);
            self->claim(key);
        }
        self->reset(strikes);
        open_account(job, *self);
        if (self->get(slicing)) return;
        const auto due = job.due(*self, tick_name_);
        if (!due || *due > job.now() + system_.period) sleep(job, *self, Millis{0});
    }

    /// The last period is judged only now, when all its jobs have had time to end.
    void start_period(Job& job, Entity self) const {
        const strake_usage last = used(job, self);
        const bool faulting = last.faults * 2 > last.runs;
        const bool is_bad = faulting || last.nanoseconds > budget_nanoseconds() * last.runs;
        if (last.runs > 0) self.set(strikes, is_bad ? self.get(strikes) + 1 : 0);
        open_account(job, self);
        if (last.runs == 0 || self.get(strikes) < strikes_to_pause) {
            post_slice(job, self, 1);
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
        const std::uint64_t pending = self.get(posted) - std::min(self.get(posted), so_far.runs);
        const strake_usage sample = so_far.runs > 0 ? so_far : job.host().usage(name_);
        const std::uint64_t each =
            (sample.nanoseconds / std::max<std::uint64_t>(sample.runs, 1)) + 1;
        const std::uint64_t spent = so_far.nanoseconds + (pending * each);
        if (self.get(cursor) == 0 || spent >= budget_nanoseconds() || pending >= max_pending) {
            self.set(slicing, false);
            sleep(job, self, self.get(period_start) + system_.period - job.now());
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

    void open_account(Job& job, Entity self) const {
        const strake_usage usage = job.host().usage(name_);
        self.set(period_start, job.now());
        self.set(base_runs, usage.runs);
        self.set(base_nanoseconds, usage.nanoseconds);
        self.set(base_faults, usage.faults);
        self.reset(posted);
    }

    strake_usage used(Job& job, Entity self) const {
        const strake_usage total = job.host().usage(name_);
        return {total.runs - self.get(base_runs), total.nanoseconds - self.get(base_nanoseconds),
                total.faults - self.get(base_faults)};
    }

    void post_slice(Job& job, Entity self, std::size_t size) const {
        // One more than is needed, to learn whether the pass ends here.
        auto slice = job.list({type_name_}, static_cast<Id>(self.get(cursor)), size + 1);
        const bool is_last = slice.size() <= size;
        if (!is_last) slice.pop_back();
        const Post how{.priority = system_.priority};
        for (const Entity entity : slice) job.post(how, element(), entity);
        job.post(how, resume(), self);
        self.set(cursor, is_last ? 0 : static_cast<std::int64_t>(slice.back().id()));
        self.set(posted, self.get(posted) + slice.size());
        self.set(slicing, true);
    }

    void sleep(Job& job, Entity self, Millis delay) const {
        job.schedule({.delay = delay, .priority = system_.priority}, tick(), self);
    }

    std::string name_;
    std::string tick_name_;
    std::string resume_name_;
    std::string type_name_;
    System system_;
};

}  // namespace

void Module::run(const System& system, const EntityType& type,
                 std::function<void(Job&, Entity)> body) {
    if (system.period <= Millis{0} || system.budget <= Millis{0}) {
        refuse("bad_declaration", "system '", system.name, "' needs a period and a budget");
    }
    define(system_type);
    declare(system_type, cursor, period_start, base_runs, base_nanoseconds, base_faults, posted,
            strikes, slicing);
    const Driver& driver = keep<Driver>(system, type);
    provide(driver.element(), std::move(body));
    provide(driver.tick(), [&driver](Job& job, Entity self) { driver.start_period(job, self); });
    provide(driver.resume(), [&driver](Job& job, Entity self) { driver.after_slice(job, self); });
    on_activate([&driver](Task& task) { task.run([&](Job& job) { driver.activate(job); }); });
}

}  // namespace strake
