#include "game.hpp"

#include <array>

#include "strakectl/connection.hpp"
#include "support/paths.hpp"

namespace e2e {
namespace {

constexpr std::chrono::seconds reply_limit{90};

std::string port_file() {
    return support::shared_data("game-tmw/maps/001-1.tmx");
}

}  // namespace

Player::Player(const std::string& data, View token)
    : client_(wire::Endpoint::read(data)), login_(call("players.guest", {token})) {
    const bool is_ready = support::eventually([&] {
        client::pump(std::array{&client_}, Millis{10});
        return client_.gate() == players::Gate::ready;
    });
    if (!is_ready) throw std::runtime_error("a player never became ready");
}

Value Player::call(const Name& operation, std::initializer_list<View> args) {
    return await([&](auto on_reply) { client_.call(operation, args, std::move(on_reply)); });
}

std::string Player::differences() {
    return to_json(await([&](auto on_reply) { client_.compare_view(std::move(on_reply)); }));
}

Value Player::await(const std::function<void(client::Client::OnReply)>& send) {
    const auto reply = std::make_shared<std::optional<client::Reply>>();
    send([reply](const client::Reply& given) { *reply = given; });
    const bool answered = support::eventually([&] {
        client::pump(std::array{&client_}, Millis{100});
        return reply->has_value();
    });
    if (!answered) throw std::runtime_error("a player's call was never answered");
    if (const auto& failure = (*reply)->failure) refuse(failure->code, failure->message);
    return (*reply)->result;
}

Demo::Demo() {
    start();
    if (GetParam() == "village" || port_file().empty()) {
        map = id_of(server->admin({"maps.find", "village"}));
        return;
    }
    map = id_of(server->admin({"maps.create", port_file()}));
    server->admin({"players.set_start", cat("map=", map)});
}

void Demo::SetUp() {
    if (GetParam() == "port" && port_file().empty())
        GTEST_SKIP() << "the public test files are absent";
    ASSERT_GT(server->admin({"maps.info", cat(map)})["blocked"].as_int(), 0);
}

void Demo::start() {
    server.emplace(support::source_path("config/demo.yaml"), folder / "data");
}

Value Demo::ask(std::string_view operation,
                std::initializer_list<std::pair<View, View>> args) const {
    return ctl::Connection{folder / "data", reply_limit}.call(operation, Value::map(args));
}

std::int64_t Demo::coins_of(Id holder) const {
    ask("storage.load", {{"id", holder}});
    return ask("items.count", {{"holder", holder}, {"proto", "coin"}}).as_int();
}

Id Demo::create_critter(std::string_view proto) const {
    return id_of(ask("critters.create", {{"proto", proto}, {"map", map}}));
}

Value Demo::module_named(std::string_view name) const {
    const Value modules = server->admin({"modules.list"});
    for (const View module : modules.items()) {
        if (module["name"] == name) return module;
    }
    refuse("unknown_module", name, " is not loaded");
}

}  // namespace e2e
