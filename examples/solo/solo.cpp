// Hosts a world and plays on it, in one process: solo CONFIG DATA
#include <array>
#include <iostream>

#include <strake/api/items.hpp>
#include <strake/client/client.hpp>
#include <strake/client/in_process.hpp>
#include <strake/embedded.hpp>

using namespace strake;

namespace {

template <class Condition>
void wait_until(client::Client& player, Condition holds) {
    while (!holds()) {
        if (player.failure()) throw std::runtime_error(player.failure()->message);
        client::pump(std::array{&player}, Millis{50});
    }
}

std::int64_t coins_of(const client::Mirror& mirror) {
    std::int64_t coins = 0;
    for (const client::MirroredEntity* held : mirror.children(mirror.self()->id)) {
        if (held->proto == "coin") coins += held->get(items::stack);
    }
    return coins;
}

void play(const char* config, const char* data) {
    EmbeddedServer server{{.config = config, .data = data, .set = {"networking.transports=[]"}}};
    client::Client player{client::in_process(server)};
    std::optional<client::Reply> login;
    player.guest({}, [&](const client::Reply& reply) { login = reply; });
    wait_until(player, [&] { return login.has_value(); });
    if (login->failure) throw std::runtime_error(login->failure->message);
    wait_until(player, [&] { return player.gate() == players::Gate::ready; });

    // The host is an admin too, and the player sees what it does.
    const client::Mirror& mirror = player.mirror();
    const std::int64_t before = coins_of(mirror);
    server.admin("modules.reload", {{"name", "networking"}});
    server.admin("items.create", {{"proto", "coin"}, {"holder", mirror.self()->id}, {"count", 5}});
    wait_until(player, [&] { return coins_of(mirror) != before; });
    std::cout << "in the " << mirror.map()->proto << " with " << coins_of(mirror) << " coins\n";
    player.quit();
}

}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 3) throw std::runtime_error("usage: solo CONFIG DATA");
        play(argv[1], argv[2]);
        return 0;
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
