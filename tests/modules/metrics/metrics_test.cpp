#include <filesystem>

#include <gmock/gmock.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "client/online.hpp"
#include "support/paths.hpp"
#include "support/server_process.hpp"

namespace online {
namespace {
using strake::testing::TempFolder;
using strake::testing::World;
using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;
namespace fs = std::filesystem;

constexpr int patience_ms = 60'000;
constexpr std::size_t any_size = 1 << 20;
constexpr const char* promtool = "/usr/bin/promtool";

std::string metrics_modules(std::string_view settings = "") {
    return cat("  metrics: {", settings, "}\n  oddity: {file: '",
               support::build_path("tests/modules/metrics/oddity.so"), "'}\n");
}

tcp::Address address_of(World& world) {
    return tcp::Address::parse(world.admin("metrics.address").as_text());
}

class HttpClient {
public:
    explicit HttpClient(const tcp::Address& address) : socket_(tcp::connect(address)) {}

    HttpClient& write(std::string_view bytes) {
        while (!bytes.empty()) {
            wait_for(POLLOUT);
            const ssize_t sent = ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
            if (sent < 0) break;
            bytes.remove_prefix(static_cast<std::size_t>(sent));
        }
        return *this;
    }

    /// Until the server hangs up.
    std::string read() {
        wire::ByteQueue bytes;
        refusal_code([&] {
            for (;; tcp::receive(socket_.get(), bytes)) wait_for(POLLIN);
        });
        return std::string{bytes.view()};
    }

private:
    void wait_for(short event) const {
        pollfd watched{socket_.get(), event, 0};
        if (::poll(&watched, 1, patience_ms) == 0) throw std::runtime_error("timed out");
    }

    Descriptor socket_;
};

std::string get(const tcp::Address& address, std::string_view path) {
    return HttpClient{address}.write(cat("GET ", path, " HTTP/1.1\r\nHost: test\r\n\r\n")).read();
}

std::string body_of(const std::string& response) {
    return response.substr(response.find("\r\n\r\n") + 4);
}

double sample(const tcp::Address& address, std::string_view name) {
    const std::string text = get(address, "/metrics");
    return std::stod(text.substr(text.find(cat("\n", name, " ")) + name.size() + 2));
}

TEST(Metrics, PassPromtool) {
    if (!fs::exists(promtool)) GTEST_SKIP() << "promtool is in Debian's package prometheus";
    Game game{{.stored = true, .more = metrics_modules()}};
    game.guest();
    game.world().admin("oddity.work");
    const std::string text = body_of(get(address_of(game.world()), "/metrics"));
    const support::Outcome verdict = support::run({promtool, "check", "metrics"}, {.input = text});
    EXPECT_EQ(verdict.exit_code, 0) << verdict.errors;
    EXPECT_NE(support::run({promtool, "check", "metrics"}, {.input = text + "odd{a=\"\"\"} 1\n"})
                  .exit_code,
              0);
}

TEST(Metrics, FollowTheServerWithEscapedLabels) {
    Game game{{.more = metrics_modules()}};
    const tcp::Address address = address_of(game.world());
    EXPECT_EQ(address.host, "127.0.0.1");
    game.guest();
    game.world().admin("oddity.work");
    game.world().advance(Millis{1500});
    EXPECT_THAT(
        get(address, "/metrics?x=1"),
        AllOf(StartsWith("HTTP/1.1 200 OK\r\nContent-Type: text/plain; version=0.0.4"),
              HasSubstr("\nstrake_players 1\n"), HasSubstr("\nstrake_overloaded 0\n"),
              HasSubstr("\nstrake_state{state=\"ready\"} 1\n"),
              HasSubstr("\nstrake_game_time_seconds 1.5\n"),
              HasSubstr("\n# TYPE strake_jobs_total counter\n"),
              HasSubstr(R"(strake_module_value{name="odd \"Gauge\"\\ms_count"} 7)"),
              HasSubstr(R"(strake_module_events_total{name="oddity.kills_total"} 2)"),
              HasSubstr(R"(strake_handler_calls_total{module="oddity",handler="oddity.work"} 1)")));

    for (const wire::Transport transport : {wire::Transport::tcp, wire::Transport::udp}) {
        const double received = sample(address, "strake_network_received_bytes_total");
        const double sent = sample(address, "strake_network_sent_bytes_total");
        game.world().reload("networking");
        Client& client = game.connect(game.endpoint(transport));
        game.call(client, "players.guest");
        refusal_code([&] { game.call(client, "players.resume", {std::string(5000, 'x')}); });
        game.until([&] {
            return sample(address, "strake_network_received_bytes_total") > received + 5000 &&
                   sample(address, "strake_network_sent_bytes_total") > sent;
        });
    }
}

TEST(Metrics, BoundWhatARequestMayCost) {
    const TempFolder folder;
    World world{folder, "modules:\n" + metrics_modules("request_ms: 600000")};
    const tcp::Address address = address_of(world);
    const std::vector<std::pair<std::string, std::string>> cases{
        {"GET /healthz HTTP/1.0\n\n", "200"},
        {"GET /other HTTP/1.1\r\n\r\n", "404"},
        {"POST /metrics HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi", "405"},
        {"\r\n\r\n", "400"},
        {"GET /metrics\r\n\r\n", "400"},
        {"GET /metrics HTTP/1.1\r\nX: " + std::string(any_size, 'x'), "431"}};
    for (const auto& [request, status] : cases) {
        EXPECT_THAT(HttpClient{address}.write(request).read(), StartsWith("HTTP/1.1 " + status));
    }
    EXPECT_THAT(HttpClient{address}.write("HEAD /metrics HTTP/1.1\r\n\r\n").read(),
                EndsWith("close\r\n\r\n"));

    std::deque<HttpClient> idle;
    for (int i = 0; i < 100; ++i) idle.emplace_back(address).write("GET /met");
    EXPECT_THAT(get(address, "/healthz"), StartsWith("HTTP/1.1 200"));
    EXPECT_EQ(idle.front().read(), "");

    world.admin("modules.configure",
                {{"name", "metrics"}, {"settings", Value::map({{"request_ms", 1}})}});
    EXPECT_EQ(HttpClient{address}.write("GET /met").read(), "");
}

TEST(Metrics, KeepThePortAndAHalfReadRequestThroughASwap) {
    const TempFolder folder;
    World world{folder, "modules:\n" + metrics_modules("request_ms: 600000")};
    const tcp::Address address = address_of(world);
    HttpClient early{address};
    early.write("GET /heal");
    // It is accepted before one that connects later.
    get(address, "/healthz");
    world.reload("metrics");
    world.admin("modules.rollback", {{"name", "metrics"}});
    const auto configure = [&](View key, View value) {
        return refusal_code([&] {
            world.admin("modules.configure",
                        {{"name", "metrics"}, {"settings", Value::map({{key, value}})}});
        });
    };
    EXPECT_NE(configure("address", "localhost"), "");
    EXPECT_EQ(address_of(world).text(), address.text());
    EXPECT_THAT(early.write("thz HTTP/1.1\r\n\r\n").read(), StartsWith("HTTP/1.1 200"));

    EXPECT_EQ(configure("http", false), "");
    EXPECT_TRUE(world.admin("metrics.address").is_nil());
    EXPECT_EQ(configure("http", true), "");
    EXPECT_THAT(get(address_of(world), "/healthz"), StartsWith("HTTP/1.1 200"));
}

TEST(Metrics, AHealthFileThatCannotBeWrittenDoesNotGoOnSayingHealthy) {
    const TempFolder folder;
    support::ServerProcess server{
        folder.write("server.yaml", "modules: {metrics: {http: false, health_seconds: 1}}"),
        folder / "data"};
    const auto exists = [&] { return fs::exists(folder / "data/health.json"); };
    ASSERT_TRUE(support::eventually(exists));
    const rlimit full{1, RLIM_INFINITY};
    ASSERT_EQ(::prlimit(server.process().id(), RLIMIT_FSIZE, &full, nullptr), 0);
    EXPECT_TRUE(support::eventually([&] { return !exists(); }));
    const rlimit roomy{RLIM_INFINITY, RLIM_INFINITY};
    ASSERT_EQ(::prlimit(server.process().id(), RLIMIT_FSIZE, &roomy, nullptr), 0);
}

TEST(Metrics, AnswerWhileAJobIsStuckAndWhileStorageIsStalled) {
    const TempFolder folder;
    const std::string health_file = folder / "data/health.json";
    std::optional<World> world;
    world.emplace(
        folder, cat("job_warning_ms: 20\njob_deadline_ms: 600000\njob_exit_ms: 900000\nmodules:\n",
                    metrics_modules("health_seconds: 1"), "  persistence: {switch: broken, file: '",
                    support::build_path("tests/modules/persistence/faulty_disk.so"), "'}\n"));
    const tcp::Address address = address_of(*world);
    const auto health_says = [&](std::string_view status, std::string_view part) {
        return support::eventually([&] {
            const std::string response = get(address, "/healthz");
            return response.starts_with(cat("HTTP/1.1 ", status)) && contains(response, part);
        });
    };
    const auto file_says = [&](View state) {
        return support::eventually([&] {
            return fs::exists(health_file) &&
                   support::parse_json(read_file(health_file, any_size))["state"] == state;
        });
    };
    EXPECT_TRUE(file_says("ready"));

    const std::string hold = folder.write("hold", "");
    world->run([&](Job& job) { job.post({}, Operation<void(std::string)>{"oddity.hang"}, hold); });
    EXPECT_TRUE(health_says("503", "oddity.hang"));
    EXPECT_GE(sample(address, "strake_jobs_stuck"), 1);
    fs::remove(hold);
    EXPECT_TRUE(health_says("200", R"("healthy":true)"));

    const std::string broken = folder.write("broken", "sync");
    world->run([](Job& job) { job.post({}, Operation<void()>{"oddity.work"}); });
    EXPECT_TRUE(health_says("503", R"("state":"stalled")"));
    EXPECT_EQ(sample(address, R"(strake_state{state="stalled"})"), 1);
    EXPECT_TRUE(file_says("stalled"));
    fs::remove(broken);
    EXPECT_TRUE(health_says("200", R"("state":"ready")"));

    world.reset();
    EXPECT_FALSE(fs::exists(health_file));
}

}  // namespace
}  // namespace online
