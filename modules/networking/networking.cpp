// The server's key, starting and stopping, and what the console may ask.
#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <memory>
#include <mutex>

#include <sys/socket.h>
#include <unistd.h>

#include <strake/endpoint.hpp>
#include <strake/internal/file_names.hpp>
#include <strake/module.hpp>

#include "edge.hpp"

namespace strake::networking {
namespace {

/// In the data folder: Listening::text of the running version. A successor that is being prepared
/// can ask neither that version nor the world.
constexpr std::string_view configured_file = "/listeners";
constexpr std::size_t max_configured_size = 1024;

using Addresses = std::map<std::string, std::string>;
constexpr TaskOperation<Addresses()> list_listeners{
    "networking.listeners",
    {{}, "The address on which each transport is served", Callers::viewers}};

noise::KeyPair load_or_make_keys(const std::string& path) {
    if (::access(path.c_str(), F_OK) != 0) {
        write_file(path, noise::KeyPair::generate().secret.bytes(), 0600);
    }
    try {
        return noise::KeyPair::from_secret(noise::Key::from(read_file(path, noise::key_size)));
    } catch (const Refusal& cause) {
        refuse("bad_key", path, " is not a usable server key (", cause.what(),
               "); restore it, or delete it and give clients the new public key");
    }
}

/// Where a client on this machine reaches a listener.
tcp::Address reachable(tcp::Address address) {
    if (address.host == "0.0.0.0") address.host = "127.0.0.1";
    if (address.host == "::") address.host = "::1";
    return address;
}

/// The bot that was built or installed beside this server, which need not be on the PATH.
std::string bot_program() {
    std::array<char, PATH_MAX> server{};
    if (::realpath("/proc/self/exe", server.data()) == nullptr) return "strake-bot";
    const std::string_view path{server.data()};
    const std::string bot = cat(path.substr(0, path.rfind('/')), "/strake-bot");
    return ::access(bot.c_str(), X_OK) == 0 ? as_typed(bot) : "strake-bot";
}

/// What tasks may ask about.
struct Report {
    std::string public_key;
    Addresses addresses;
    /// As they were at the hand-over, since tasks reach this version for a moment after it.
    std::vector<ConnectionInfo> connections{};
    Tally disconnects{};
};

class Service {
public:
    explicit Service(Module& module)
        : host_(module.host()),
          data_folder_(module.data_folder()),
          any_ports_(module.any_ports()),
          settings_(read_settings(module)) {}

    /// Runs in a dry run too.
    void check_listening() const {
        const bool succeeds_another = host_.allows(list_listeners.name, Caller::admin);
        if (!succeeds_another) return;
        const auto running = read_file(cat(data_folder_, configured_file), max_configured_size);
        if (running == settings_.listening.text()) return;
        refuse("needs_restart", "changing networking's addresses, ports or transports from ",
               running, " to ", settings_.listening.text(), " takes a restart");
    }

    void start(View handed) {
        const std::lock_guard lock{mutex_};
        if (!handed.is_nil()) {
            take_over(handed);
            return;
        }
        const noise::KeyPair keys = load_or_make_keys(cat(data_folder_, "/server.key"));
        const Listeners listeners = Listeners::open(settings_.listening, any_ports_);
        try {
            publish(listeners, keys.public_key);
            serve({.listeners = listeners, .secret = keys.secret});
        } catch (...) {
            listeners.close();
            throw;
        }
    }

    Value hand_over() {
        const std::lock_guard lock{mutex_};
        if (!edge_) return {};
        report_.connections = edge_->describe();
        report_.disconnects = edge_->disconnects();
        return to_value(std::exchange(edge_, nullptr)->hand_over());
    }

    void shut_down() {
        const std::lock_guard lock{mutex_};
        if (!edge_) return;
        ::unlink(wire::Endpoint::path_in(data_folder_).c_str());
        edge_.reset();
        report_ = {};
    }

    template <class T>
    T ask(T Report::* field, T (Edge::*live)() const = nullptr) const {
        const std::lock_guard lock{mutex_};
        return edge_ && live != nullptr ? (*edge_.*live)() : report_.*field;
    }

private:
    void publish(const Listeners& listeners, const noise::Key& key) const {
        write_file(cat(data_folder_, configured_file), settings_.listening.text());
        if (listeners.plain >= 0) {
            host_.info("listening on ", tcp::local_address(listeners.plain).text(),
                       " without encryption; let only a TLS proxy reach it");
        }
        const int socket = listeners.stream >= 0 ? listeners.stream : listeners.datagram;
        if (socket < 0) {
            ::unlink(wire::Endpoint::path_in(data_folder_).c_str());
            return;
        }
        const tcp::Address bound = tcp::local_address(socket);
        wire::Endpoint{reachable(bound), key}.write(data_folder_);
        host_.info("listening on ", bound.text(), "; try `", bot_program(), " --data ",
                   as_typed(data_folder_), " --count 10 --seconds 10`");
    }

    void take_over(View handed) {
        if (handed["version"] != View{state_version}) {
            refuse("bad_state", "the running networking module hands over state of version ",
                   to_json(handed["version"]), ", and this one reads version ", state_version,
                   "; restart the server instead");
        }
        serve(decode<State>(handed));
    }

    void serve(State state) {
        Settings settings = settings_;
        // Half of the descriptors are left to storage and the rest of the server.
        settings.max_connections =
            std::min(settings.max_connections, tcp::raise_descriptor_limit() / 2);
        report_ = {to_hex(noise::KeyPair::from_secret(state.secret).public_key.bytes()),
                   state.listeners.addresses(settings.listening)};
        edge_ = std::make_unique<Edge>(host_, std::move(settings), std::move(state));
    }

    Host host_;
    std::string data_folder_;
    bool any_ports_;
    const Settings settings_;
    mutable std::mutex mutex_;
    Report report_;
    std::unique_ptr<Edge> edge_;
};

void provide_notices(Module& module) {
    module.declare(closed);
    module.declare(round_trip_changed);
    module.provide(report_closed,
                   [](Job& job, Entity entity, Connection connection, std::string_view cause) {
                       job.raise(closed, entity, connection, cause);
                   });
    module.provide(report_round_trip,
                   [](Job& job, Entity entity, Connection connection, Millis round_trip) {
                       job.raise(round_trip_changed, entity, connection, round_trip);
                   });
}

void provide_reports(Module& module, const Service& service) {
    module.provide(connections, [&service](Task&) {
        return service.ask(&Report::connections, &Edge::describe);
    });
    module.provide(disconnects, [&service](Task&) {
        return service.ask(&Report::disconnects, &Edge::disconnects);
    });
    module.provide(public_key, [&service](Task&) { return service.ask(&Report::public_key); });
    module.provide(list_listeners, [&service](Task&) { return service.ask(&Report::addresses); });
}

/// Only such an end is a connected local socket with no name.
bool is_end_of_pair(int socket) {
    sockaddr address{};
    socklen_t own_size = sizeof address;
    socklen_t peer_size = sizeof address;
    return ::getsockname(socket, &address, &own_size) == 0 && address.sa_family == AF_UNIX &&
           ::getpeername(socket, &address, &peer_size) == 0 && own_size == sizeof(sa_family_t) &&
           peer_size == sizeof(sa_family_t);
}

void adopt_socket(Job& job, int socket) {
    // What is adopted gets closed, and a script's wrong number could be the database's log.
    if (!is_end_of_pair(socket)) refuse("bad_argument", socket, " is no end of a socket pair");
    job.emit(outbound, record(Order::adopt, std::array{static_cast<std::uint64_t>(socket)}));
}

}  // namespace
}  // namespace strake::networking

STRAKE_MODULE(networking, module) {
    using namespace strake;
    using namespace strake::networking;
    auto& service = module.keep<Service>(module);
    module.offers(api);
    module.declare(outbound);
    module.declare(connection_count);
    module.declare(bytes_received);
    module.declare(bytes_sent);
    module.provide(adopt, adopt_socket);
    provide_notices(module);
    provide_reports(module, service);

    module.on_prepare([&service](Task&) { service.check_listening(); });
    module.on_start([&service](Task&, View state) { service.start(state); });
    module.on_drain([&service](Task&) { service.shut_down(); });
    module.on_stop([&service](Task&, bool handing_over) {
        if (!handing_over) service.shut_down();
        return service.hand_over();
    });
}
