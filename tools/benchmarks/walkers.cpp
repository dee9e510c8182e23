// walkers DATA MAP_FILE TOWNS: the players of `world-growth` and `limit`, on the local server of
// that data folder. It reads commands, one a line, and answers each with a line of JSON. The
// players walk all the while, and build no mirrors.
//
//     join N       logs guests in until there are N, or the server says that it is full
//     leave N      lets the newest quit until there are N
//     measure S    times the walks that are due in the next S seconds
//
// Walks are due on a schedule that takes no notice of the server. A walk's latency runs from when
// it was due until another player has read its plan, so this program's own delays count too.
#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <fstream>
#include <iostream>
#include <queue>
#include <random>
#include <thread>
#include <unordered_map>

#include <poll.h>
#include <sys/epoll.h>

#include <strake/api/critters.hpp>
#include <strake/client/internal/connection.hpp>
#include <strake/internal/wire.hpp>

namespace {
using namespace strake;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::size_t players_per_town = 100;
constexpr std::size_t joining_at_once = 200;
constexpr int stride = 8;
constexpr int least_gap_ms = 1000;
constexpr int most_gap_ms = 3000;
constexpr std::size_t remembered_walks = 32;
/// Reading more often would cost the server its share of the cores.
constexpr auto turn_time = 4ms;
constexpr int events_per_turn = 256;
constexpr auto patience = 120s;

/// A call's request number says what it was.
enum Request : std::uint8_t { guest = 1, ready, settle, walk, timed_walk };

/// The open cells of a Moving AI map.
class Terrain {
public:
    explicit Terrain(const std::string& path) {
        std::ifstream file{path};
        for (std::string line; std::getline(file, line);) rows_.push_back(line);
        const auto header_end = std::ranges::find(rows_, "map");
        if (header_end == rows_.end()) refuse("failed", path, " is no map");
        rows_.erase(rows_.begin(), header_end + 1);
    }
    bool is_open(Cell at) const {
        const auto x = static_cast<std::size_t>(at.x);
        const auto y = static_cast<std::size_t>(at.y);
        return y < rows_.size() && x < rows_[y].size() && rows_[y][x] == '.';
    }

private:
    std::vector<std::string> rows_;
};

struct Walk {
    Cell goal;
    Clock::time_point due;
    bool timed = false;
};

struct Player {
    Player(const wire::Endpoint& server, std::size_t in_town) : connection(server), town(in_town) {}

    void call(Request request, std::string_view operation, std::initializer_list<View> args) {
        connection.send(wire::Tag::call, {int{request}, operation, Value::list(args)});
        connection.flush();
    }

    client::Connection connection;
    std::size_t town;
    std::int64_t critter = 0;
    /// The latest, each to another goal.
    std::deque<Walk> walks;
};

struct Measurement {
    Clock::time_point end;
    std::int64_t walks = 0;
    std::int64_t answered = 0;
    std::int64_t refused = 0;
    std::int64_t messages = 0;
    std::vector<double> latencies_ms{};
};

class Walkers {
public:
    Walkers(wire::Endpoint server, Terrain terrain, std::size_t towns)
        : server_(std::move(server)), terrain_(std::move(terrain)), towns_(towns) {}

    Value join(std::size_t count) {
        turned_away_ = 0;
        until([&] {
            while (turned_away_ == 0 && joining_ < joining_at_once && count_ < count) connect();
            return joining_ == 0;
        });
        return Value::map({{"players", count_}, {"turned_away", turned_away_}});
    }

    Value leave(std::size_t count) {
        for (auto player = players_.rbegin(); count_ > count; ++player) {
            if (!player->connection.failure()) quit(*player);
        }
        return Value::map({{"players", count_}});
    }

    Value measure(std::chrono::seconds duration) {
        Measurement& taken = measurement_ = {Clock::now() + duration};
        // The slowest walks are the ones that matter, so all are waited for.
        until([&] { return Clock::now() >= taken.end && taken.answered == taken.walks; });
        until([&, end = Clock::now() + 500ms] { return Clock::now() >= end; });
        std::vector<double>& all = taken.latencies_ms;
        if (all.empty()) refuse("failed", "nobody saw anybody walk");
        std::ranges::sort(all);
        const auto percentile = [&](std::size_t rank) {
            return all[(all.size() - 1) * rank / 100];
        };
        return Value::map({{"walks", taken.walks},
                           {"refused", taken.refused},
                           {"sightings", all.size()},
                           {"messages", taken.messages},
                           {"p50_ms", percentile(50)},
                           {"p99_ms", percentile(99)},
                           {"max_ms", all.back()}});
    }

    void turn() {
        const Clock::time_point start = Clock::now();
        for (; !schedule_.empty() && schedule_.top().first <= start; schedule_.pop()) {
            const auto [due, player] = schedule_.top();
            if (!player->connection.failure()) set_off(*player, due);
        }
        const int count = ::epoll_wait(epoll_.get(), events_.data(), events_per_turn, 0);
        for (int index = 0; index < count; ++index) {
            read(*static_cast<Player*>(events_.at(static_cast<std::size_t>(index)).data.ptr));
        }
        if (count < events_per_turn) std::this_thread::sleep_until(start + turn_time);
    }

private:
    using Due = std::pair<Clock::time_point, Player*>;

    template <class Condition>
    void until(Condition condition) {
        for (const Clock::time_point deadline = Clock::now() + patience; !condition(); turn()) {
            if (Clock::now() > deadline) refuse("failed", "an expected message did not come");
        }
    }

    int random(int low, int high) { return std::uniform_int_distribution{low, high}(random_); }

    void connect() {
        Player& player = players_.emplace_back(server_, count_++ / players_per_town % towns_);
        epoll_event event{.events = EPOLLIN, .data = {.ptr = &player}};
        if (::epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, player.connection.descriptor(), &event) != 0) {
            refuse("failed", "cannot watch connection ", count_, "; is `ulimit -n` high enough?");
        }
        ++joining_;
        player.call(guest, "players.guest", {});
    }

    void quit(Player& player) {
        player.connection.quit();
        --count_;
    }

    void set_off(Player& player, Clock::time_point due) {
        const Cell from = player.walks.back().goal;
        Cell goal = from;
        while (!terrain_.is_open(goal) ||
               std::ranges::find(player.walks, goal, &Walk::goal) != player.walks.end()) {
            goal = {from.x + random(-stride, stride), from.y + random(-stride, stride)};
        }
        const bool timed = due < measurement_.end;
        if (timed) ++measurement_.walks;
        if (player.walks.size() == remembered_walks) player.walks.pop_front();
        player.walks.push_back({goal, due, timed});
        player.call(timed ? timed_walk : walk, critters::walk.name.view(), {to_value(goal)});
        // Later than all that this turn takes, so the top of the schedule stays where it is.
        schedule_.emplace(due + Millis{random(least_gap_ms, most_gap_ms)}, &player);
    }

    void read(Player& player) {
        client::Connection& connection = player.connection;
        connection.receive();
        const Clock::time_point now = Clock::now();
        while (const auto message = connection.next()) {
            if (now < measurement_.end) ++measurement_.messages;
            handle(player, *message, now);
        }
        if (connection.has_output()) connection.flush();
        const auto& end = connection.failure();
        if (end && end->code != "quit") refuse(end->code, end->message);
    }

    void handle(Player& player, View message, Clock::time_point now) {
        const std::int64_t first = message.at(0).as_int();
        if (first == number_of_plan_) {
            const std::int64_t walker = message.at(1).as_int();
            if (walker != player.critter) note_plan(walker, message.at(2), now);
        } else if (first == static_cast<int>(wire::Tag::reply)) {
            take_reply(player, message);
        } else if (first == static_cast<int>(wire::Tag::properties)) {
            for (const auto [number, entry] : message.at(1).entries()) {
                if (entry.at(0) == critters::plan.name.view()) number_of_plan_ = number.as_int();
            }
        } else if (first == static_cast<int>(wire::Tag::closed)) {
            refuse("failed", "the server says ", to_json(message));
        }
    }

    void note_plan(std::int64_t critter, View plan, Clock::time_point now) {
        const auto walker = plan.is_nil() ? by_critter_.end() : by_critter_.find(critter);
        if (walker == by_critter_.end()) return;
        const std::deque<Walk>& walks = walker->second->walks;
        const auto seen =
            std::ranges::find(walks, decode<WalkPlan>(plan).destination(), &Walk::goal);
        if (seen == walks.end()) refuse("failed", "critter ", critter, " takes a walk of its own");
        if (!seen->timed) return;
        measurement_.latencies_ms.push_back(
            std::chrono::duration<double, std::milli>{now - seen->due}.count());
    }

    void take_reply(Player& player, View message) {
        const auto request = static_cast<Request>(message.at(1).as_int());
        const View result = message.at(3);
        if (request == guest && message.at(2) == View{"server_full"}) {
            ++turned_away_;
            --joining_;
            quit(player);
        } else if (!message.at(2).is_nil()) {
            refuse("failed", "the server says ", to_json(message));
        } else if (request == guest) {
            player.critter = result["critter"].as_int();
            by_critter_[player.critter] = &player;
            player.call(ready, "players.ready", {});
            player.call(settle, "towns.settle", {player.town});
        } else if (request == settle) {
            --joining_;
            player.walks.push_back({decode<Cell>(result), {}});
            schedule_.emplace(Clock::now() + Millis{random(0, most_gap_ms)}, &player);
        } else if (request == timed_walk) {
            ++measurement_.answered;
            if (!result.as_bool()) ++measurement_.refused;
        }
    }

    wire::Endpoint server_;
    Terrain terrain_;
    std::size_t towns_;
    std::minstd_rand random_{std::random_device{}()};
    Descriptor epoll_{::epoll_create1(EPOLL_CLOEXEC)};
    std::array<epoll_event, events_per_turn> events_{};
    /// Those who have quit included.
    std::deque<Player> players_;
    std::unordered_map<std::int64_t, const Player*> by_critter_;
    std::priority_queue<Due, std::vector<Due>, std::greater<>> schedule_;
    std::size_t count_ = 0;
    std::size_t joining_ = 0;
    std::size_t turned_away_ = 0;
    std::int64_t number_of_plan_ = -1;
    Measurement measurement_;
};

Value obey(Walkers& walkers, const std::string& command, std::size_t number) {
    if (command == "join") return walkers.join(number);
    if (command == "leave") return walkers.leave(number);
    if (command == "measure") return walkers.measure(std::chrono::seconds{number});
    refuse("failed", "there is no command '", command, "'");
}

void walk_until_input_ends(const std::vector<std::string>& words) {
    tcp::raise_descriptor_limit();
    Walkers walkers{wire::Endpoint::read(words.at(1)), Terrain{words.at(2)},
                    std::stoul(words.at(3))};
    std::string command;
    std::size_t number = 0;
    for (pollfd input{STDIN_FILENO, POLLIN, 0};; walkers.turn()) {
        if (::poll(&input, 1, 0) <= 0) continue;
        if (!(std::cin >> command >> number)) return;
        std::cout << to_json(obey(walkers, command, number)) << '\n' << std::flush;
    }
}

}  // namespace

int main(int count, char** words) {
    try {
        walk_until_input_ends({words, words + count});
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "walkers: " << error.what() << '\n';
        return 1;
    }
}
