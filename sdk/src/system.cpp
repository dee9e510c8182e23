// A system is a timer on an entity of its own. Each time that it fires, it posts a slice of
// entities and then itself on one lane, and so learns what the slice cost before it goes on.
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
/// Bad periods in a row.
constexpr Property<int> strikes{"system.strikes"};
constexpr Property<bool> slicing{"system.slicing"};

constexpr std::size_t max_slice = 256;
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
        if (self->get(slicing)) return;
        const auto due = job.due(*self, tick_name_);
        if (!due || *due > job.now() + system_.period) sleep(job, *self, Millis{0});
    }

    void start_period(Job& job, Entity self) const {
        const strake_usage usage = job.host().usage(name_);
        self.set(period_start, job.now());
        self.set(base_runs, usage.runs);
        self.set(base_nanoseconds, usage.nanoseconds);
        self.set(base_faults, usage.faults);
        post_slice(job, self, 1);
    }

    void after_slice(Job& job, Entity self) const {
        const strake_usage total = job.host().usage(name_);
        const strake_usage used{total.runs - self.get(base_runs),
                                total.nanoseconds - self.get(base_nanoseconds),
                                total.faults - self.get(base_faults)};
        const std::uint64_t budget = budget_nanoseconds();
        if (self.get(cursor) == 0 || used.nanoseconds >= budget) {
            end_period(job, self, used);
            return;
        }
        // Half of what seems to fit, and never more than has been measured, to land near the mark.
        const std::uint64_t each = (used.nanoseconds / std::max<std::uint64_t>(used.runs, 1)) + 1;
        const std::uint64_t fitting = (budget - used.nanoseconds) / each / 2;
        const std::uint64_t most = std::min<std::uint64_t>(max_slice, (used.runs * 4) + 1);
        post_slice(job, self, std::clamp<std::uint64_t>(fitting, 1, most));
    }

private:
    std::uint64_t budget_nanoseconds() const {
        return static_cast<std::uint64_t>(std::chrono::nanoseconds{system_.budget}.count());
    }

    void post_slice(Job& job, Entity self, std::size_t size) const {
        const auto slice = job.list({type_name_}, static_cast<Id>(self.get(cursor)), size);
        const Post how{.priority = system_.priority, .lane = Name::hash_of(name_)};
        for (const Entity entity : slice) job.post(how, element(), entity);
        job.post(how, resume(), self);
        self.set(cursor, slice.size() < size ? 0 : static_cast<std::int64_t>(slice.back().id()));
        self.set(slicing, true);
    }

    void end_period(Job& job, Entity self, const strake_usage& used) const {
        const bool faulting = used.faults * 2 > used.runs;
        const bool overrunning = used.nanoseconds > budget_nanoseconds() * used.runs;
        const int count = faulting || overrunning ? self.get(strikes) + 1 : 0;
        if (used.runs > 0) self.set(strikes, count);
        self.set(slicing, false);
        if (count < strikes_to_pause) {
            sleep(job, self, self.get(period_start) + system_.period - job.now());
            return;
        }
        const int doublings = std::min(count - strikes_to_pause, max_pause_doublings);
        const Millis pause = std::max(first_pause, system_.period * 2) * (1 << doublings);
        job.host().warn("system '", name_, "' keeps ", faulting ? "faulting" : "overrunning",
                        "; paused for ", pause.count(), " ms");
        sleep(job, self, pause);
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
    declare(system_type, cursor, period_start, base_runs, base_nanoseconds, base_faults, strikes,
            slicing);
    const Driver& driver = keep<Driver>(system, type);
    provide(driver.element(), std::move(body));
    provide(driver.tick(), [&driver](Job& job, Entity self) { driver.start_period(job, self); });
    provide(driver.resume(), [&driver](Job& job, Entity self) { driver.after_slice(job, self); });
    on_activate([&driver](Task& task) { task.run([&](Job& job) { driver.activate(job); }); });
}

}  // namespace strake
