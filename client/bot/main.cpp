// strake-bot: runs many bots on one thread and reports what they found.
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <deque>
#include <exception>

#include "bot.hpp"
#include "options.hpp"

namespace strake::bot {
namespace {

using namespace program;
using client::LocalClock;

/// Bots act this often, and read in between.
constexpr Millis think_interval{20};
/// For logins, and again for the last comparisons.
constexpr std::chrono::seconds patience{60};
constexpr std::ptrdiff_t max_parallel_logins = 64;

/// Holds SIGINT and SIGTERM back, so that they can be asked for.
class StopRequest {
public:
    StopRequest() {
        sigemptyset(&signals_);
        sigaddset(&signals_, SIGINT);
        sigaddset(&signals_, SIGTERM);
        pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
    }

    /// How many have come so far.
    int count() {
        const timespec at_once{};
        if (sigtimedwait(&signals_, nullptr, &at_once) > 0) ++count_;
        return count_;
    }

private:
    sigset_t signals_{};
    int count_ = 0;
};

class Crowd {
public:
    Crowd(const wire::Endpoint& server, const Options& options)
        : habits_{std::chrono::ceil<Millis>(std::chrono::duration<double>{options.churn}),
                  options.play} {
        for (const wire::Transport each :
             {wire::Transport::tcp, wire::Transport::websocket, wire::Transport::udp}) {
            if (options.transport == "mixed" || options.transport == name_of(each)) {
                servers_.push_back(server.over(each));
            }
        }
    }

    const Tally& tally() const { return tally_; }
    bool was_unreachable() const { return std::ranges::all_of(bots_, &Bot::was_unreachable); }

    void log_in(std::size_t count) {
        auto deadline = LocalClock::now() + patience;
        while (LocalClock::now() < deadline && !must_quit()) {
            const auto waiting = std::ranges::count_if(bots_, &Bot::is_logging_in);
            if (waiting == 0 && bots_.size() == count) return;
            for (auto i = waiting; i < max_parallel_logins && bots_.size() < count; ++i) {
                std::ranges::rotate(servers_, servers_.begin() + 1);
                bots_.emplace_back(servers_, habits_, tally_, atlas_, lore_, seeds_());
                clients_.push_back(&bots_.back().client());
                deadline = LocalClock::now() + patience;
            }
            turn();
        }
        for (Bot& bot : bots_) {
            if (bot.is_logging_in()) bot.give_up();
        }
    }

    void play(std::chrono::duration<double> time) {
        const auto start = LocalClock::now();
        while (LocalClock::now() - start < time && stop_.count() == 0 && !all_done()) turn();
    }

    void finish() {
        for (Bot& bot : bots_) bot.finish();
        const auto deadline = LocalClock::now() + patience;
        while (LocalClock::now() < deadline && !must_quit() && !all_done()) turn();
        for (Bot& bot : bots_) bot.give_up();
    }

private:
    bool all_done() const { return std::ranges::all_of(bots_, &Bot::is_done); }
    /// The first signal ends the play. A third ends the waiting too; `timeout` alone sends two.
    bool must_quit() { return stop_.count() > 2; }

    void turn() {
        const auto end = LocalClock::now() + think_interval;
        for (auto now = LocalClock::now(); now < end; now = LocalClock::now()) {
            client::pump(clients_, std::chrono::ceil<Millis>(end - now));
        }
        for (Bot& bot : bots_) bot.think(end);
    }

    StopRequest stop_;
    std::vector<wire::Endpoint> servers_;
    Habits habits_;
    std::random_device seeds_;
    Tally tally_;
    Atlas atlas_;
    Lore lore_;
    std::deque<Bot> bots_;
    std::vector<client::Client*> clients_;
};

void complain(std::string_view problem) {
    std::fputs(cat("strake-bot: ", problem, "\n").c_str(), stderr);
}

void report(const Tally& tally, const Options& options) {
    const Value logins = to_value(tally.logins);
    std::vector<std::pair<View, View>> figures{
        {"connected", tally.connected},     {"disconnects", tally.disconnects},
        {"updates", tally.updates},         {"view_mismatches", tally.view_mismatches},
        {"comparisons", tally.comparisons}, {"picked_up", tally.picked_up},
        {"dropped", tally.dropped},         {"walks", tally.walks},
        {"others_seen", tally.others_seen}, {"wall_violations", tally.wall_violations},
        {"resumes", tally.resumes},         {"rejoins", tally.rejoins},
        {"lost_places", tally.lost_places}, {"logins", logins},
        {"turned_away", tally.turned_away},
    };
    if (options.play) {
        figures.insert(figures.end(), {{"gathered", tally.gathered},
                                       {"crafted", tally.crafted},
                                       {"kills", tally.kills},
                                       {"deaths", tally.deaths}});
    }
    for (const auto& [problem, times] : tally.problems) {
        complain(times == 1 ? problem : cat(problem, " (", times, " times)"));
    }
    if (options.json) {
        Value all = Value::map();
        for (const auto& [name, figure] : figures) all.set(name, figure);
        std::puts(to_json(all).c_str());
        return;
    }
    for (const auto& [name, figure] : figures) {
        std::puts(cat(name.as_text(), ": ", to_json(figure)).c_str());
    }
}

ExitCode run(const Options& options) {
    wire::Endpoint server;
    try {
        server = options.server.find();
    } catch (const Refusal& cause) {
        complain(cause.what());
        return exit_code_of(cause);
    }
    tcp::raise_descriptor_limit();
    Crowd crowd{server, options};
    crowd.log_in(static_cast<std::size_t>(options.count));
    crowd.play(std::chrono::duration<double>{options.seconds});
    crowd.finish();

    const Tally& tally = crowd.tally();
    report(tally, options);
    if (crowd.was_unreachable()) return exit_unreachable;
    return tally.connected == options.count && tally.problems.empty() ? exit_done : exit_failed;
}

}  // namespace
}  // namespace strake::bot

int main(int argc, char** argv) {
    using namespace strake::bot;
    try {
        Options options;
        if (const auto code = parse_options(argc, argv, options)) return *code;
        return run(options);
    } catch (const std::exception& error) {
        complain(error.what());
        return strake::program::exit_failed;
    }
}
