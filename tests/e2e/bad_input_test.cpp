// Bad input of every kind gets an error that names its cause, and the running world loses nothing.

#include <gmock/gmock.h>
#include <sys/socket.h>
#include <zmq.hpp>

#include <strake/internal/socket_path.hpp>
#include <strake/msgpack.hpp>

#include "game.hpp"
#include "support/paths.hpp"

namespace e2e {
namespace {
using support::eventually;
using ::testing::AllOf;
using ::testing::HasSubstr;

class BadInput : public Demo {
protected:
    BadInput() { ask("items.create", {{"proto", "coin"}, {"holder", keeper}, {"count", 7}}); }

    void TearDown() override {
        EXPECT_EQ(server->admin({"status"})["state"].as_text(), "ready");
        EXPECT_EQ(to_json(server->admin({"modules.list"})), to_json(modules));
        EXPECT_EQ(bystander.differences(), "[]");
        ask("items.create", {{"proto", "coin"}, {"holder", keeper}});
        server->kill();
        start();
        EXPECT_EQ(coins_of(keeper), 8);
    }

    bool logs(std::string_view text) {
        return eventually([&] { return server->log().find(text) != std::string::npos; });
    }

    Player bystander{server->data()};
    Id keeper = create_critter("villager");
    Value modules = server->admin({"modules.list"});
};

TEST_P(BadInput, BrokenModuleFiles) {
    const std::string good = read_file(support::build_path("lib/strake/modules/ai.so"), 1U << 30U);
    const std::string half = good.substr(0, good.size() / 2);
    const std::vector<std::pair<std::string, const char*>> files{
        {folder / "absent.so", "No such file"},
        {folder.write("empty.so", ""), "empty"},
        {folder.write("text.so", "int main() {}\n"), "not a shared library"},
        {folder.write("short.so", half), "truncated"},
        {folder.write("zeroed.so", half + std::string(good.size() - half.size(), '\0')),
         "half-written"},
        {support::build_path("lib/strake/modules/items.so"), "'items'"},
        {support::build_path("tests/e2e/crashing.so"), "crashed"},
    };
    for (const auto& [path, cause] : files) {
        const support::Outcome outcome = server->strakectl({"modules.reload", "ai", path});
        EXPECT_EQ(outcome.exit_code, 1) << path;
        EXPECT_THAT(outcome.errors, HasSubstr(cause)) << path;
    }
}

TEST_P(BadInput, BadConfigsAimedAtTheRunningWorldsData) {
    const std::vector<std::pair<const char*, const char*>> configs{
        {"worker: 2\n", "bad.yaml:1:1: unknown key 'worker'; did you mean 'workers'?"},
        {"workers: many\n", "bad.yaml:1:1: 'workers': expected int"},
        {"data: 'unclosed\nworkers: 2\n", "bad.yaml:1:7: this quote is not closed"},
        {"modules:\n  persistence:\n  persistence:\n", "bad.yaml:3:3: duplicate key"},
        {"modules:\n  persistence: {speed: 3}\n", "bad.yaml:2:17: "},
        {"modules:\n  persistance:\n", "persistance"},
        {"modules:\n  ai:\n", "module 'ai' needs the interface 'content'"},
    };
    for (const auto& [text, cause] : configs) {
        const std::string path = folder.write("bad.yaml", text);
        const support::Outcome checked = support::run(support::program("strake", {"check", path}));
        EXPECT_EQ(checked.exit_code, 1) << text;
        EXPECT_THAT(checked.output + checked.errors, HasSubstr(cause));
        const support::Words start_it{"run", path, "--data", server->data(), "--any-ports"};
        EXPECT_EQ(support::run(support::program("strake", start_it)).exit_code, 1) << text;
    }
}

TEST_P(BadInput, ASecondServerOnTheSameData) {
    const support::Outcome second =
        support::run(support::program("strake", {"run", support::source_path("config/demo.yaml"),
                                                 "--data", server->data(), "--any-ports"}));
    EXPECT_EQ(second.exit_code, 1);
    EXPECT_THAT(second.output + second.errors,
                AllOf(HasSubstr(server->data()), HasSubstr("another server")));
    EXPECT_EQ(Player{server->data()}.differences(), "[]");
}

TEST_P(BadInput, MalformedAdminRequests) {
    const auto request = [](View operation, std::initializer_list<std::pair<View, View>> args) {
        return pack(Value::map({{"op", operation}, {"args", Value::map(args)}}));
    };
    const std::vector<std::pair<std::string, const char*>> requests{
        {"", "truncated"},
        {R"({"op": "status"})", "MessagePack"},
        {from_hex("ddffffffff"), "truncated"},
        {std::string(1000, '\x91'), "nested"},
        {from_hex("81a26f70a1ff"), "UTF-8"},
        {pack(Value::list({"status"})), "map"},
        {pack(Value::map()), "op"},
        {request(7, {}), "op"},
        {request("items.craete", {}), "did you mean 'items.create'?"},
        {request("items.create", {{"proto", "coin"}}), "holder"},
        {request("items.create", {{"proto", "coin"}, {"holder", "me"}}), "holder"},
        {request("items.create", {{"proto", "coin"}, {"holder", keeper}, {"cuont", 1}}),
         "did you mean 'count'?"},
        {request("items.create", {{"proto", "coin"}, {"holder", keeper}, {"count", -3}}), "-3"},
        {request("items.create", {{"proto", "con"}, {"holder", keeper}}), "did you mean 'coin'?"},
        {request("entities.get", {{"id", 987'654'321}}), "987654321"},
    };
    const SocketPath path{server->data(), "admin.sock"};
    zmq::context_t context;
    zmq::socket_t socket{context, zmq::socket_type::req};
    socket.set(zmq::sockopt::linger, 0);
    socket.set(zmq::sockopt::rcvtimeo, 90'000);
    socket.connect("ipc://" + path.get());
    for (const auto& [bytes, cause] : requests) {
        socket.send(zmq::buffer(bytes), zmq::send_flags::none);
        zmq::message_t message;
        ASSERT_TRUE(socket.recv(message)) << cause;
        const Value reply = unpack(message.to_string_view());
        ASSERT_FALSE(reply["ok"].as_bool()) << cause;
        EXPECT_NE(reply["error"]["code"].as_text(), "fault") << cause;
        EXPECT_THAT(std::string{reply["error"]["message"].as_text()}, HasSubstr(cause));
    }
}

void send_raw(int socket, std::string_view bytes) {
    ASSERT_TRUE(
        eventually([&] { return ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL) > 0; }));
}

TEST_P(BadInput, MalformedClientFrames) {
    wire::Stream stream;
    stream.write_frame(std::string(64, 'x'));
    const std::string_view nonsense = stream.unsent.view();
    const wire::Endpoint endpoint = wire::Endpoint::read(server->data());
    const Descriptor browser = tcp::connect(endpoint.address);
    send_raw(browser.get(), "GET / HTTP/1.1\r\n\r\n");
    EXPECT_TRUE(logs("bad_upgrade: this is a game server"));

    const Descriptor stranger = tcp::connect(endpoint.address);
    send_raw(stranger.get(), nonsense);
    EXPECT_TRUE(logs("bad_handshake"));

    Player garbled{server->data()};
    send_raw(garbled.client().descriptor(), nonsense);
    EXPECT_TRUE(logs("does not decrypt"));
    EXPECT_THAT(strake::testing::failure_message([&] { garbled.differences(); }),
                HasSubstr("does not decrypt"));
}

TEST_P(BadInput, APlayersBadCalls) {
    const auto refusal = [&](const Name& operation, std::initializer_list<View> args) {
        return strake::testing::refusal_code([&] { bystander.call(operation, args); });
    };
    const Value keepers_coins = entity(keeper)["children"].at(0);
    EXPECT_EQ(refusal("items.drop", {keepers_coins}), "unseen");
    EXPECT_EQ(refusal("critters.walk", {"north"}), "bad_argument");
    for (const char* not_for_players : {"items.create", "shutdown", "no.such_thing"}) {
        EXPECT_THAT(refusal(not_for_players, {"coin", keeper}),
                    ::testing::AnyOf("unknown_operation", "not_allowed"));
    }
}

INSTANTIATE_TEST_SUITE_P(On, BadInput, Demo::maps(), Demo::name_of);

}  // namespace
}  // namespace e2e
