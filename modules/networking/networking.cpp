// The TCP listener: settings, the server's key, and starting and stopping.
#include <algorithm>
#include <array>
#include <chrono>
#include <climits>
#include <cstdlib>
#include <memory>

#include <unistd.h>

#include <strake/endpoint.hpp>
#include <strake/module.hpp>

#include "edge.hpp"

namespace strake::networking {
namespace {

constexpr std::int64_t default_port = 7450;
constexpr std::int64_t kibibyte = 1024;
constexpr std::int64_t mebibyte = 1024 * kibibyte;

tcp::Address read_address(Module& module) {
    tcp::Address address{
        module.setting<std::string>("address", "127.0.0.1"),
        static_cast<std::uint16_t>(module.setting("port", default_port, 0, 65535))};
    if (!tcp::is_numeric(address.host)) {
        module.reject_setting("address", cat("'", printable(address.host),
                                             "' is no IP address; use 127.0.0.1 for this machine "
                                             "alone, or 0.0.0.0 for all networks"));
    }
    return address;
}

Limits read_limits(Module& module) {
    const auto size = [&](std::string_view key, std::int64_t fallback, std::int64_t low,
                          std::int64_t high) {
        return static_cast<std::size_t>(module.setting(key, fallback, low, high));
    };
    return {
        .max_connections = size("max_connections", 10'000, 1, 1'000'000),
        .max_message_bytes = size("max_message_bytes", 16 * kibibyte, kibibyte, 16 * mebibyte),
        .max_backlog_bytes = size("max_backlog_bytes", 4 * mebibyte, kibibyte, 1024 * mebibyte),
        .messages_per_second = module.setting("messages_per_second", 100, 1, 1'000'000),
        .message_burst = module.setting("message_burst", 400, 1, 1'000'000),
        .max_calls = module.setting("max_calls", 16, 1, 4096),
        .login_time = std::chrono::seconds{module.setting("login_seconds", 60, 1, 86'400)},
        .flush_interval = Millis{module.setting("flush_ms", 10, 0, 1000)},
    };
}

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

/// Only life-cycle steps use it, and no two of those run at once.
class Service {
public:
    explicit Service(Module& module)
        : host_(module.host()),
          data_folder_(module.data_folder()),
          address_(read_address(module)),
          any_port_(module.any_ports()),
          limits_(read_limits(module)) {}

    void start(View state) {
        // Half of the descriptors are left to storage and the rest of the server.
        limits_.max_connections =
            std::min(limits_.max_connections, tcp::raise_descriptor_limit() / 2);
        if (state.is_nil()) {
            open();
        } else {
            take_over(state);
        }
    }

    Value hand_over() {
        if (!edge_) return {};
        State state = std::exchange(edge_, nullptr)->hand_over();
        state.configured = address_.text();
        return to_value(state);
    }

    void shut_down() {
        if (!edge_) return;
        ::unlink(wire::Endpoint::path_in(data_folder_).c_str());
        edge_.reset();
    }

private:
    void open() {
        const noise::KeyPair keys = load_or_make_keys(cat(data_folder_, "/server.key"));
        Descriptor listener = listen();
        const tcp::Address bound = tcp::local_address(listener.get());
        wire::Endpoint{reachable(bound), keys.public_key}.write(data_folder_);
        edge_ = std::make_unique<Edge>(
            host_, limits_, State{.listener = listener.get(), .secret = keys.secret, .links{}});
        listener.release();
        host_.info("listening on ", bound.text(), "; try `", bot_program(), " --data ",
                   as_typed(data_folder_), " --count 10 --seconds 10`");
    }

    Descriptor listen() const {
        try {
            return tcp::listen(any_port_ ? tcp::Address{address_.host, 0} : address_);
        } catch (const Refusal& cause) {
            refuse(cause.code(), cause.what(),
                   "; change networking.address or networking.port, or pass --any-ports");
        }
    }

    void take_over(View handed) {
        if (handed["version"] != View{state_version}) {
            refuse("bad_state", "the running networking module hands over state of version ",
                   to_json(handed["version"]), ", and this one reads version ", state_version,
                   "; restart the server instead");
        }
        auto state = decode<State>(handed);
        if (state.configured != address_.text()) {
            refuse("needs_restart", "changing networking.address or networking.port from ",
                   state.configured, " to ", address_.text(),
                   " takes a restart; the server still listens on ",
                   tcp::local_address(state.listener).text());
        }
        edge_ = std::make_unique<Edge>(host_, limits_, std::move(state));
    }

    Host host_;
    std::string data_folder_;
    tcp::Address address_;
    bool any_port_;
    Limits limits_;
    std::unique_ptr<Edge> edge_;
};

void raise_closed(Job& job, Entity entity, Connection connection, std::string_view cause) {
    job.raise(closed, entity, connection, cause);
}

}  // namespace
}  // namespace strake::networking

STRAKE_MODULE(networking, module) {
    using namespace strake;
    using namespace strake::networking;
    module.offers(api);
    module.declare(outbound);
    module.declare(closed);
    module.declare(round_trip_changed);
    module.provide(report_closed, raise_closed);

    auto& service = module.keep<Service>(module);
    module.on_start([&service](Task&, View state) { service.start(state); });
    module.on_drain([&service](Task&) { service.shut_down(); });
    module.on_stop([&service](Task&, bool handing_over) {
        if (!handing_over) service.shut_down();
        return service.hand_over();
    });
}
