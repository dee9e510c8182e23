#include "server.hpp"

#include <strake/failure.hpp>

#include "builtins.hpp"
#include "image.hpp"
#include "requests.hpp"

namespace strake::kernel {
namespace {
constexpr Config::Millis tick{100};
}  // namespace

Server::Server(const Config& config, const Options& options, Purpose purpose)
    : folder_(config.data),
      core_(config, options),
      loader_(core_, folder_.images()),
      watchdog_(core_) {
    core_.rebind(std::make_shared<const Bindings>(std::vector{builtin_image(*this)},
                                                  core_.bindings().get()));
    if (purpose == Purpose::check) {
        loader_.load_configured();
        phase_ = Phase::stopping;
        return;
    }
    try {
        boot();
    } catch (const std::exception& failure) {
        // Standard error hears of it from whoever catches this.
        if (!config.log_file.empty()) core_.log.error("the start failed: ", failure.what());
        stop();
        throw;
    }
}

Server::~Server() {
    stop();
}

void Server::boot() {
    admin_.emplace(core_, console_, keys_);
    loader_.load_configured();
    core_.scheduler.start();
    core_.tasks.start();
    watching_.emplace(tick, [this] { look(); });
    loader_.boot();
    if (!core_.journal.flush(core_.config.flush_deadline))
        refuse("stalled", "the new world could not be stored");
    core_.clock.run();
    core_.scheduler.timers().enable();
    core_.scheduler.clock_changed();
    loader_.listen();
    tending_.emplace(tick, [this] { loader_.tend(); });
    checkpointing_.emplace(checkpointer_.interval(), [this] { checkpointer_.tick(); });
    // On a virtual clock, whoever moves it does the looking.
    if (!core_.options.virtual_clock) gauging_.emplace(tick, [this] { core_.load.look(); });
    phase_ = Phase::running;
    announce_state();
}

bool Server::stop() {
    if (phase_.exchange(Phase::stopping) == Phase::stopping) return true;
    announce_state();
    watchdog_.expect_stop();
    core_.options.stop->cancelled = true;
    core_.scheduler.ignore_pressure();
    core_.tasks.close();
    tending_.reset();
    gauging_.reset();
    const std::string undrained = loader_.drain();
    bool clean = undrained.empty();
    if (!clean) core_.log.error(undrained);
    checkpointing_.reset();

    if (!core_.scheduler.stop(core_.config.job_deadline + core_.config.swap_deadline)) {
        abandon_process(core_, core_.scheduler.running() + " does not end");
    }
    core_.parking.clear();
    core_.clock.freeze();
    core_.final_checkpoint();
    // Only now, so that a task that ignores cancellation costs no state.
    core_.tasks.stop();
    if (!core_.journal.flush(core_.config.flush_deadline)) {
        core_.log.error(core_.journal.lag(),
                        " journal records could not be stored; none was acknowledged");
        clean = false;
    }
    // Their threads would outlive their code.
    if (const std::string unstopped = loader_.stop(); !unstopped.empty()) {
        abandon_process(core_, unstopped);
    }
    watching_.reset();
    admin_.reset();
    return clean;
}

std::string_view Server::state() const {
    if (phase_ == Phase::starting) return "starting";
    if (phase_ == Phase::stopping) return "stopping";
    return core_.scheduler.is_stalled() || core_.journal.is_failing() ? "stalled" : "ready";
}

std::vector<std::string> Server::warnings() const {
    std::vector<std::string> all{console_.audit().trouble(), core_.log.trouble(), keys_.trouble()};
    if (loader_.drift().size() > 0)
        all.emplace_back("a restart would not load what is running; see modules.drift");
    std::erase(all, "");
    return all;
}

void Server::look() {
    watchdog_.look();
    console_.tend();
    followers_.tend(Steady::now());
    core_.lock_loads.tend();
    announce_state();
}

void Server::announce_state() {
    const std::lock_guard lock{announcing_};
    const std::string_view now = state();
    if (std::exchange(announced_state_, now) != now)
        core_.announce("server.state", Value::map({{"state", now}}));
}

Value Server::await_admin(std::string_view operation, View args) {
    return await_reply(core_, [&](Reply reply) {
        console_.handle({"host", Role::admin, "this process"},
                        Value::map({{"op", operation}, {"args", args}}), std::move(reply));
    });
}

}  // namespace strake::kernel
