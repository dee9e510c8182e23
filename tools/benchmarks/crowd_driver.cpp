// crowd-driver DATA CLIENTS WIDTH REACH WARM_UP SECONDS: the players of the crowd benchmarks, on
// the local server of that data folder. suite/crowd.py says what a driver does and prints.
#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <filesystem>
#include <iostream>
#include <thread>
#include <unordered_map>
#include <utility>

#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/epoll.h>

#include <strake/cell.hpp>
#include <strake/client/internal/connection.hpp>
#include <strake/internal/wire.hpp>

namespace {
using namespace strake;
using Clock = std::chrono::steady_clock;

constexpr std::string_view position = "crowd.position";
constexpr std::chrono::microseconds period{200'000};
constexpr std::chrono::seconds patience{120};
constexpr int coordinates = 128;
constexpr int no_reply = 0;
constexpr int joining_at_once = 25;
/// A prime. Neighbours who moved one after another would share a flush, and so save most sends.
constexpr std::int64_t turn_stride = 383;

/// Both coordinates change in every round.
Cell position_of(int player, std::int64_t round) {
    return {static_cast<std::int32_t>((player + round) % coordinates),
            static_cast<std::int32_t>(((3 * round) + (player / coordinates)) % coordinates)};
}

int digest_of(Cell cell) {
    return (cell.x * coordinates) + cell.y;
}

/// The TCP payload that all of this process's sockets have received.
std::int64_t bytes_received() {
    std::int64_t total = 0;
    for (const auto& entry : std::filesystem::directory_iterator{"/proc/self/fd"}) {
        tcp_info info{};
        socklen_t size = sizeof info;
        const int socket = std::stoi(entry.path().filename().string());
        if (::getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &size) != 0) continue;
        total += static_cast<std::int64_t>(info.tcpi_bytes_received);
    }
    return total;
}

struct Player {
    explicit Player(const wire::Endpoint& server) : connection(server) {}

    client::Connection connection;
    std::int64_t number_of_position = 0;
    bool awaits_reply = false;
    std::int64_t updates = 0;
    Clock::time_point updated_at;
    /// By entity.
    std::unordered_map<std::int64_t, int> latest;
};

class Crowd {
public:
    Crowd(int width, int reach) : width_(width), reach_(reach) {}

    /// Several at a time, since each answer waits for a flush.
    void join(const wire::Endpoint& server, int count) {
        const int first = size();
        while (size() < first + count) {
            Player& player = players_.emplace_back(server);
            epoll_event event{.events = EPOLLIN, .data = {.ptr = &player}};
            const int descriptor = player.connection.descriptor();
            if (::epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, descriptor, &event) != 0) {
                refuse("failed", "cannot watch connection ", size());
            }
        }
        call_from(first, "players.guest", [](int) { return Value::list(); });
        call_from(first, "players.ready", [](int) { return Value::list(); });
        call_from(first, "crowd.stand", [&](int index) {
            return Value::list({to_value(Cell{index % width_, index / width_})});
        });
    }

    /// The players take turns, evenly spread over each period.
    void play(std::chrono::seconds duration) {
        const Clock::time_point start = Clock::now();
        const std::int64_t first = sent_;
        const std::int64_t turns = duration / period * size();
        while (sent_ - first < turns) {
            const std::int64_t due = std::min(turns, (Clock::now() - start) * size() / period);
            for (; sent_ - first < due; ++sent_) {
                const auto index = static_cast<int>(sent_ * turn_stride % size());
                const Value args =
                    Value::list({position, to_value(position_of(index, sent_ / size()))});
                client::Connection& connection = at(index).connection;
                connection.send(wire::Tag::call, {no_reply, "players.set", args});
                connection.flush();
            }
            poll();
        }
    }

    /// Every player must get every update of all whom it sees, itself included.
    void check() {
        const std::int64_t rounds = sent_ / size();
        for (int index = 0; index < size(); ++index) {
            const int first = std::max(0, index - reach_);
            const int last = std::min(size() - 1, index + reach_);
            const Player& player = at(index);
            const std::int64_t expected = (last - first + 1) * rounds;
            until([&] { return player.updates >= expected; });
            std::int64_t balance = 0;
            for (int other = first; other <= last; ++other) {
                balance += digest_of(position_of(other, rounds - 1));
            }
            for (const auto& entry : player.latest) balance -= entry.second;
            if (player.updates != expected || balance != 0) {
                refuse("failed", "player ", index, " has other positions than were sent");
            }
        }
    }

    std::int64_t updates() const { return updates_; }
    /// The longest that any player has waited between two updates, since the last call.
    std::chrono::microseconds take_longest_gap() {
        return std::chrono::ceil<std::chrono::microseconds>(std::exchange(longest_gap_, {}));
    }

private:
    int size() const { return static_cast<int>(players_.size()); }
    Player& at(int index) { return players_.at(static_cast<std::size_t>(index)); }

    template <class Condition>
    void until(Condition condition) {
        const Clock::time_point deadline = Clock::now() + patience;
        while (!condition()) {
            if (Clock::now() > deadline) refuse("failed", "an expected message did not come");
            poll();
        }
    }

    /// For each player from `first` on, with the arguments `args_of(index)`.
    template <class Args>
    void call_from(int first, std::string_view operation, Args args_of) {
        for (int index = first; index < size(); ++index) {
            at(index).connection.send(wire::Tag::call, {1, operation, args_of(index)});
            at(index).connection.flush();
            at(index).awaits_reply = true;
        }
        for (int index = first; index < size(); ++index) {
            until([&] {
                at(index).connection.flush();
                return !at(index).awaits_reply;
            });
        }
    }

    void poll() {
        // It does not sleep on the sockets, or the server's sends would pay for waking it, which
        // remote clients never make them do, and pay more often the quicker the driver is.
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
        std::array<epoll_event, 1024> events{};
        const int count = ::epoll_wait(epoll_.get(), events.data(), events.size(), 0);
        for (int i = 0; i < count; ++i) {
            Player& player = *static_cast<Player*>(events.at(static_cast<std::size_t>(i)).data.ptr);
            player.connection.receive();
            const std::int64_t before = player.updates;
            while (const auto message = player.connection.next()) handle(player, *message);
            if (player.updates > before) {
                const Clock::time_point now = Clock::now();
                longest_gap_ = std::max(longest_gap_, now - std::exchange(player.updated_at, now));
            }
            if (player.connection.has_output()) player.connection.flush();
            if (const auto& end = player.connection.failure()) refuse(end->code, end->message);
        }
    }

    void handle(Player& player, View message) {
        if (message.at(0).as_int() == player.number_of_position) {
            player.latest[message.at(1).as_int()] = digest_of(decode<Cell>(message.at(2)));
            ++player.updates;
            ++updates_;
            return;
        }
        const wire::Tag tag = wire::tag_of(message);
        if (tag == wire::Tag::properties) {
            for (const auto [number, entry] : message.at(1).entries()) {
                if (entry.at(0) == View{position}) player.number_of_position = number.as_int();
            }
        } else if (tag == wire::Tag::reply && message.at(2).is_nil()) {
            player.awaits_reply = false;
        } else if (tag == wire::Tag::reply && message.at(2) == View{"server_full"}) {
            // Each arrival in the plaza meets hundreds, and a rush of them can overload its map.
            player.connection.send(wire::Tag::call, {1, "players.guest", Value::list()});
        } else if (tag == wire::Tag::reply || tag == wire::Tag::closed) {
            refuse("failed", "the server says ", to_json(message));
        }
    }

    int width_;
    int reach_;
    Descriptor epoll_{::epoll_create1(EPOLL_CLOEXEC)};
    std::deque<Player> players_;
    std::int64_t sent_ = 0;
    std::int64_t updates_ = 0;
    Clock::duration longest_gap_{};
};

void drive(const std::vector<std::string>& words) {
    tcp::raise_descriptor_limit();
    const auto server = wire::Endpoint::read(words.at(1)).over(wire::Transport::websocket);
    Crowd crowd{std::stoi(words.at(3)), std::stoi(words.at(4))};
    for (int left = std::stoi(words.at(2)); left > 0; left -= joining_at_once) {
        crowd.join(server, std::min(left, joining_at_once));
    }
    crowd.play(std::chrono::seconds{std::stoi(words.at(5))});
    const auto mark = [&] {
        std::cout << crowd.updates() << ' ' << bytes_received() << ' '
                  << crowd.take_longest_gap().count() << '\n'
                  << std::flush;
    };
    mark();
    crowd.play(std::chrono::seconds{std::stoi(words.at(6))});
    mark();
    crowd.check();
}

}  // namespace

int main(int count, char** words) {
    try {
        drive({words, words + count});
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "crowd-driver: " << error.what() << '\n';
        return 1;
    }
}
