// A world that players can reach, and two kinds of client for it.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>
#include <string>

#include <strake/client/client.hpp>
#include <strake/testing.hpp>

namespace online {
using namespace strake;
using client::Client;
using strake::testing::failure_message;
using strake::testing::refusal_code;

/// Entries of each module's settings, in YAML's flow style.
struct Settings {
    std::string networking = "flush_ms: 0, message_burst: 100000";
    std::string accounts = "guests: true";
    std::string players = "start_map: field, start_items: {coin: 20}";
    bool stored = false;
    /// Of `endpoint`, and so of every client that names no other.
    wire::Transport transport = wire::Transport::tcp;
    int linger_seconds = 0;
    /// Further lines under `modules`.
    std::string more{};
};

/// The maps `field` and `cave` are 40 by 10 cells and open. The items are `coin`, which stacks,
/// and `bag`. The folder `published` is the updater's. Every wait throws after a minute.
class Game {
public:
    explicit Game(const Settings& settings = {});

    /// A clean shutdown and a start on the same data.
    void restart();
    /// Replaces a piece of the content's text and reloads it.
    void edit_content(std::string_view from, std::string_view to);
    void stop() { world_.reset(); }

    strake::testing::World& world() { return *world_; }
    const strake::testing::TempFolder& folder() const { return folder_; }
    wire::Endpoint endpoint() { return endpoint(transport_); }
    wire::Endpoint endpoint(wire::Transport transport);
    Id map(std::string_view proto);
    std::int64_t players();
    std::int64_t coins(Id holder);
    void teleport(Id critter, std::string_view proto, Cell at);

    Client& connect() { return connect(endpoint()); }
    Client& connect(const wire::Endpoint& server);
    Client& connect_with(client::Options options);
    /// Logged in as a new guest, and standing at `at` on `field`.
    Client& guest(Cell at = {1, 1});
    /// Waits for the reply, and throws a failure as a Refusal.
    Value call(Client& client, const Name& operation, std::initializer_list<View> args = {});
    /// How the mirror differs from the server's view; "[]" if it does not.
    std::string differences(Client& client);
    /// Waits until the connection has ended, and returns the code.
    std::string cause_of_end(Client& client);
    /// Services the clients until the condition holds.
    void until(const std::function<bool()>& condition);
    void until_logged(std::string_view text);
    /// Waits for the reply to what `ask` sends, as `call` does.
    Value await(const std::function<void(Client::OnReply)>& ask);

private:
    strake::testing::TempFolder folder_;
    std::string config_;
    wire::Transport transport_;
    std::optional<strake::testing::World> world_;
    std::deque<Client> clients_;
};

inline Id self(const Client& client) {
    return client.mirror().self()->id;
}

/// A client that sends and reads only when told to, and any bytes at all. In place of UDP it uses
/// TCP.
class RawPeer {
public:
    /// `upgrade` is a WebSocket's HTTP request, which is `upgrade_request()` if left out.
    explicit RawPeer(const wire::Endpoint& server, std::optional<std::string> upgrade = {});
    /// `fields` are further lines of the header.
    static std::string upgrade_request(std::string_view fields = "");

    /// The first frame, for the caller to write.
    std::string hello(View payload = Value::map({{"version", wire::version}}));
    /// Returns the cipher that the server chose.
    noise::Algorithm read_handshake();
    /// Both of the above, and the welcome.
    RawPeer& greet();

    /// Seals plain bytes into frames, for the caller to write.
    std::string frames(std::string_view plain);
    void write(std::string_view bytes);
    void call(std::int64_t request, std::string_view operation, View args = Value::list());
    /// Skips the server's probes, which it leaves unanswered. Nil once the server has hung up.
    Value next();
    /// Skips other messages.
    Value next(wire::Tag wanted);
    /// The token of the latest probe.
    std::int64_t probe() const { return probe_; }
    /// Bytes as they come, until there is `part` among them or the server has hung up.
    std::string read_until(std::string_view part);
    /// Whether bytes have come that it has not read.
    bool has_input() const;
    /// All that it has decrypted.
    const std::string& transcript() const { return transcript_; }

private:
    bool receive();
    bool upgraded();
    Value next_of_any_kind();

    Descriptor socket_;
    noise::Handshake handshake_;
    wire::Stream stream_;
    std::string transcript_;
    std::int64_t probe_ = 0;
    bool upgrading_ = false;
};

/// For INSTANTIATE_TEST_SUITE_P.
inline constexpr std::array transports{wire::Transport::tcp, wire::Transport::websocket,
                                       wire::Transport::udp, wire::Transport::in_process};
inline constexpr auto transport_name = [](const auto& test) {
    return std::string{name_of(test.param)};
};

/// A Tiled map that is open but for a wall down the column `wall`, with a gap in the first row.
std::string map_file(int width, int height, int wall = -1);
std::string message(wire::Tag tag, std::initializer_list<View> items);
bool contains(std::string_view text, std::string_view part);

}  // namespace online
