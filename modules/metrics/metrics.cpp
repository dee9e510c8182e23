// Serves the kernel's figures from threads that need no worker and no lock, so they answer in an
// outage.
#include <memory>
#include <mutex>
#include <optional>

#include <unistd.h>

#include <strake/console.hpp>
#include <strake/internal/tcp.hpp>
#include <strake/module.hpp>
#include <strake/msgpack.hpp>

#include "exposition.hpp"
#include "health.hpp"
#include "http.hpp"

namespace strake::metrics {
namespace {

constexpr std::int64_t default_port = 9464;
constexpr std::int64_t hand_over_version = 1;
constexpr Channel replies{"metrics.replies"};

struct HandOver {
    std::int64_t version = hand_over_version;
    /// -1 without HTTP.
    int listener = -1;
    /// What the listener was opened for.
    std::string configured{};
    std::vector<Exchange> exchanges{};
    static constexpr auto fields = std::tuple{
        Field{"version", &HandOver::version}, Field{"listener", &HandOver::listener},
        Field{"configured", &HandOver::configured}, Field{"exchanges", &HandOver::exchanges}};
};

std::optional<tcp::Address> read_address(Module& module) {
    tcp::Address address{
        module.setting<std::string>("address", "127.0.0.1"),
        static_cast<std::uint16_t>(module.setting("port", default_port, 0, UINT16_MAX))};
    if (!tcp::is_numeric(address.host))
        module.reject_setting("address", "expected an IP address, such as 127.0.0.1");
    if (module.any_ports()) address.port = 0;
    return module.setting("http", true) ? std::optional{address} : std::nullopt;
}

std::string read_health_path(Module& module) {
    const auto given = module.setting<std::optional<std::string>>("health_file", std::nullopt);
    if (!given) return module.data_folder() + "/health.json";
    return given->empty() ? "" : module.resolve_path(*given);
}

class Service {
public:
    explicit Service(Module& module)
        : host_(module.host()),
          wanted_(read_address(module)),
          patience_(module.setting("request_ms", 5000, 1, 600'000)),
          health_path_(read_health_path(module)),
          health_period_(std::chrono::seconds{module.setting("health_seconds", 5, 1, 3600)}) {}

    void start(View state) {
        if (!state.is_nil() && state["version"] != View{hand_over_version}) {
            refuse("bad_state",
                   "the running metrics module hands over another version of its state; unload it, "
                   "and load this one");
        }
        HandOver handed = state.is_nil() ? HandOver{} : decode<HandOver>(state);
        const bool moves = handed.configured != configured();
        Descriptor fresh = moves && wanted_ ? tcp::listen(*wanted_) : Descriptor{};
        const int listener = moves ? fresh.get() : handed.listener;
        if (!health_path_.empty()) {
            health_file_.emplace(host_, health_path_, health_period_,
                                 [this] { return ask(console::status); });
        }
        if (listener >= 0) {
            http_.emplace(host_, listener, std::exchange(handed.exchanges, {}), patience_,
                          [this](std::string_view path) { return serve(path); });
        }
        // Nothing can fail from here on, so what is no longer needed may be closed.
        for (const Exchange& exchange : handed.exchanges) ::close(exchange.socket);
        if (moves && handed.listener >= 0) ::close(handed.listener);
        listener_ = moves ? std::move(fresh) : Descriptor{listener};
        set_address(listener_ ? std::optional{tcp::local_address(listener).text()} : std::nullopt);
        if (moves && listener_)
            host_.info("serving http://", address().value_or(""), "/metrics and /healthz");
    }

    Value stop(bool handing_over) {
        health_file_.reset();
        Value state;
        if (handing_over) {
            state = to_value(
                HandOver{.listener = listener_.release(),
                         .configured = configured(),
                         .exchanges = http_ ? http_->hand_over() : std::vector<Exchange>{}});
        } else if (!health_path_.empty()) {
            ::unlink(health_path_.c_str());
        }
        http_.reset();
        listener_ = {};
        return state;
    }

    std::optional<std::string> address() const {
        const std::lock_guard lock{mutex_};
        return address_;
    }

private:
    std::string configured() const { return wanted_ ? wanted_->text() : ""; }

    void set_address(std::optional<std::string> address) {
        const std::lock_guard lock{mutex_};
        address_ = std::move(address);
    }

    /// For the two reports that are answered before `submit` returns.
    Value ask(const TaskOperation<Value()>& report) const {
        const std::lock_guard lock{mutex_};
        host_.submit({.reply_to = &replies}, report.name, 0, {});
        std::string reply;
        host_.take(replies, [&](std::string_view message) { reply = message; });
        Arena arena;
        std::string_view rest = reply;
        const View error = unpack_next(rest, arena);
        const View result = unpack_trusted(rest, arena);
        if (!error.is_nil()) refuse(error.as_text(), result.as_text());
        return result;
    }

    Response serve(std::string_view path) const {
        if (path == "/metrics") {
            return {"200 OK", exposition_of(ask(console::stats)),
                    "text/plain; version=0.0.4; charset=utf-8"};
        }
        if (path != "/healthz") return {"404 Not Found", "there are /metrics and /healthz\n"};
        const Value status = ask(console::status);
        return {is_healthy(status) ? "200 OK" : "503 Service Unavailable", health_report(status),
                "application/json"};
    }

    Host host_;
    std::optional<tcp::Address> wanted_;
    Millis patience_;
    std::string health_path_;
    Millis health_period_;
    /// Guards `address_`, and the channel from a request to its reply.
    mutable std::mutex mutex_;
    std::optional<std::string> address_;
    Descriptor listener_;
    std::optional<HealthFile> health_file_;
    std::optional<HttpServer> http_;
};

}  // namespace
}  // namespace strake::metrics

STRAKE_MODULE(metrics, module) {
    using namespace strake;
    auto& service = module.keep<metrics::Service>(module);
    module.declare(metrics::replies);
    module.provide("metrics.address", [&service](Task&) { return service.address(); },
                   {{}, "Where /metrics and /healthz are served", Callers::viewers});
    module.on_start([&service](Task&, View state) { service.start(state); });
    module.on_stop([&service](Task&, bool handing_over) { return service.stop(handing_over); });
}
