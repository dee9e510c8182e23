// The state that a module's old version hands to its new one.
#include <strake/msgpack.hpp>

#include "fuzzing.hpp"
#include "game.hpp"
#include "gateway.hpp"
#include "kernel/image.hpp"
#include "kernel/server.hpp"
#include "modules/metrics/http.hpp"

namespace strake::fuzz {
namespace {

using networking::State;

/// Networking's state, and then its links, which it would hold as bytes.
void try_networking(std::string_view input) {
    const Value values = take_values(input);
    State state;
    if (refusal_from({}, [&] { state = decode<State>(values.at(0)); })) return;
    // An input must not choose the descriptors that are written to and closed.
    state.links.clear();
    std::vector<Descriptor> clients;
    std::vector<Descriptor> handed;
    for (std::size_t at = 1; at < values.size(); ++at) {
        Value link = values.at(at);
        if (link.kind() == Kind::map && link["transport"] == View{"udp"}) {
            link.set("socket", -1);
        } else if (link.kind() == Kind::map) {
            auto [client, server] = socket_pair();
            link.set("socket", server.get());
            clients.push_back(std::move(client));
            handed.push_back(std::move(server));
        }
        state.links.push_back({pack(link)});
    }
    std::optional<Gateway> gateway;
    if (refusal_from({"bad_state"}, [&] { gateway.emplace(state); })) return;
    for (Descriptor& socket : handed) socket.release();
    expect(gateway->links.size() == state.links.size(), "a link is lost, and its socket with it");
    gateway->turn();
    gateway->links.describe();

    State next;
    gateway->links.reap();
    gateway->traffic.hand_over(next);
    gateway->links.hand_over(next);
    // A version that has taken over must be able to hand over.
    gateway.emplace(decode<State>(to_value(next)));
    gateway->turn();
    gateway->close();
}

/// It starts with the state, or refuses and can then start with the real one.
void try_persistence(std::string_view input) {
    static testing::World world{game_with("stored", "persistence: {}")};
    const Value values = take_values(input);
    if (values.size() == 0 || values.at(0).is_nil()) return;
    const kernel::ImagePtr image = detail::server_of(world).core().bindings()->image("persistence");
    const auto start = [&](View state) {
        kernel::run_step(*image, STRAKE_STEP_START, {.argument = state});
    };
    const Value real = kernel::run_step(*image, STRAKE_STEP_STOP, {.argument = true});
    if (const auto cause = refusal_from({}, [&] { start(values.at(0)); })) {
        expect(cause->code() != "module_failed", cause->what());
        start(real);
    }
    world.admin("journal.flush");
    expect_no_fault(world);
}

void try_metrics(std::string_view input) {
    using Exchanges = std::vector<metrics::Exchange>;
    Value read;
    if (refusal_from({}, [&] { read = to_value(decode<Exchanges>(unpack(input))); })) return;
    expect(to_value(decode<Exchanges>(read)) == read, "no round trip");
}

}  // namespace

std::vector<Trial> trials() {
    return {try_networking, try_persistence, try_metrics};
}

}  // namespace strake::fuzz
