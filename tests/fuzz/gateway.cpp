#include "gateway.hpp"

#include <sys/epoll.h>
#include <sys/socket.h>

#include "fuzzing.hpp"
#include "game.hpp"
#include "kernel/image.hpp"
#include "kernel/server.hpp"
#include "support/paths.hpp"

namespace strake::fuzz {
namespace {

testing::World& played_world() {
    static testing::World world{game_with(
        "played",
        cat("networking: {file: ", to_json(support::build_path("lib/strake/testing/networking.so")),
            "}, accounts: {guests: true, hash_kib: 8, hash_passes: 1, sign_ups_per_hour: 3600000}, "
            "players: {start_map: yard, start_items: {coin: 9, spear: 1}, linger_seconds: 0}, "
            "replication: {}, chat: {}"))};
    return world;
}

}  // namespace

std::array<Descriptor, 2> socket_pair() {
    std::array<int, 2> ends{};
    expect(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends.data()) == 0, "no sockets");
    return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

const networking::Settings& Gateway::settings() {
    static const networking::Settings defaults = [] {
        networking::Settings read;
        const kernel::Image reader{
            detail::server_of(played_world()).core(), "reader",
            [&](Module& module) { read = networking::read_settings(module); }};
        return read;
    }();
    return defaults;
}

Gateway::Gateway(networking::State state)
    : host_(detail::server_of(played_world()).core().bindings()->image("networking")->host()),
      epoll_(::epoll_create1(0)),
      datagrams_(-1, settings(), bytes_, {}),
      links(host_, settings(), epoll_.get(), datagrams_, bytes_, state),
      traffic(host_, settings(), links, state),
      orders(host_, links, traffic) {}

void Gateway::turn() {
    links.for_each([&](networking::Link& link) { traffic.serve(link); });
    played_world().settle();
    orders.take();
    links.flush();
    expect(!links.disconnects().contains("fault"), "networking faulted: ", played_world().log());
}

void Gateway::close() {
    links.for_each([&](networking::Link& link) { links.drop(link, "quit", "it is over"); });
    links.reap();
    expect_no_fault(played_world());
    orders.take();
}

}  // namespace strake::fuzz
