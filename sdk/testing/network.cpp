#include "network.hpp"

#include <algorithm>
#include <cstring>
#include <thread>

#include <strake/api/players.hpp>
#include <strake/api/storage/loads.hpp>
#include <strake/internal/wire.hpp>
#include <strake/msgpack.hpp>

#include "kernel/image.hpp"
#include "kernel/requests.hpp"
#include "stand_in.hpp"

namespace strake::testing {
namespace {

using networking::Order;

constexpr std::chrono::seconds longest_task{120};
constexpr Millis rest_period{1};

/// One for each connection, so that limits by address count nobody else against a player.
std::string address_of(std::uint64_t connection) {
    return cat("10.", (connection >> 16U) & 255U, ".", (connection >> 8U) & 255U, ".",
               connection & 255U);
}

template <class T>
T take_native(std::string_view& bytes) {
    T value{};
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
    return value;
}

kernel::Job::Args items_of(View list) {
    return {list.expect(Kind::list).as.items, list.size()};
}

}  // namespace

Network::~Network() {
    for (const auto& [connection, link] : links_) {
        link.player->connection_ = 0;
        link.player->closed_ = "shutdown";
    }
}

std::uint64_t Network::connect(Player& player) {
    links_[++last_connection_].player = &player;
    publish_links();
    return last_connection_;
}

void Network::close(std::uint64_t connection, std::string_view cause) {
    const auto node = links_.extract(connection);
    if (node.empty()) return;
    const auto [player, entity] = node.mapped();
    player->connection_ = 0;
    player->closed_ = cause;
    if (entity != 0)
        post(report_closed.name, connection, entity, Value::list({entity, connection, cause}));
    publish_links();
}

Value Network::call(std::uint64_t connection, const Name& operation, View args) {
    const Host host{core_.bindings()->image("kernel")->host()};
    const Id entity = links_.at(connection).entity;
    kernel::Request request{.operation = operation.view(), .args = {}, .lane = connection};
    Value all = Value::list();
    if (host.allows(operation, Caller::client)) {
        all.push(to_value(networking::Peer{{connection}, address_of(connection)}));
        for (const View arg : args.items()) all.push(arg);
        request.caller = static_cast<std::uint32_t>(Caller::client);
    } else if (!host.allows(operation, Caller::player)) {
        refuse("unknown_operation", "'", operation, "' is no operation that a client may call",
               host.has(operation) ? "; declare it with Callers::players" : "");
    } else if (entity == 0) {
        refuse("not_logged_in", "'", operation, "' is for players; log in first");
    } else {
        all = Value::list({entity, connection, operation.view(), args});
        request.operation = players::act.name.view();
        request.subject = entity;
    }
    request.args = items_of(all);
    return kernel::await_reply(
        core_, [&](kernel::Reply reply) { kernel::submit(core_, request, std::move(reply)); });
}

void Network::settle() {
    kernel::Channel* channel = core_.symbols.intern(networking::outbound.name).channel;
    while (true) {
        wait_for_rest();
        std::string_view records = channel != nullptr ? channel->take() : "";
        if (records.empty()) return;
        while (!records.empty()) {
            const auto size = take_native<std::uint32_t>(records);
            obey(records.substr(0, size));
            records.remove_prefix(size);
        }
    }
}

void Network::wait_for_rest() const {
    const auto& loads = core_.symbols.intern(storage::loads_pending.name).gauge;
    // Counted and not read from a clock, which would go on at a breakpoint.
    for (Millis waited{0};; waited += rest_period) {
        core_.scheduler.settle();
        bool resting = false;
        // In quiescence, or a job and a task could pass the work to each other unseen.
        core_.scheduler.quiesce(core_.config.job_exit, [&] {
            resting = core_.tasks.list().size() == 0 && loads == 0 &&
                      core_.scheduler.ready() == 0 &&
                      core_.scheduler.timers().next_due() > core_.clock.now_ms();
        });
        if (resting) return;
        if (waited > longest_task) {
            refuse("busy", "the world did not settle in ", longest_task.count(), " s: it has ",
                   loads.load(), " loads pending and the tasks ", to_json(core_.tasks.list()));
        }
        std::this_thread::sleep_for(rest_period);
    }
}

void Network::obey(std::string_view record) {
    const auto order = take_native<Order>(record);
    const auto size = take_native<std::uint32_t>(record);
    std::vector<std::uint64_t> ids;
    networking::for_each_id(record.substr(0, size), [&](std::uint64_t id) { ids.push_back(id); });
    record.remove_prefix(size);
    if (order == Order::bind) {
        bind(ids.at(0), ids.at(1));
    } else if (order == Order::close) {
        close(ids.at(0), record.substr(0, record.find(' ')));
    } else if (order == Order::send_to_connection) {
        deliver(ids.at(0), record);
    } else if (order == Order::send_to_entities || order == Order::send_to_all) {
        for (const auto& [connection, link] : links_) {
            const bool named = std::ranges::find(ids, link.entity) != ids.end();
            if (link.entity != 0 && (named || order == Order::send_to_all))
                deliver(connection, record);
        }
    }
}

void Network::bind(std::uint64_t connection, Id entity) {
    if (!links_.contains(connection)) {
        if (entity == 0) return;
        post(report_closed.name, connection, entity,
             Value::list({entity, connection, "closed_during_login"}));
        return;
    }
    for (auto& [each, link] : links_) {
        if (link.entity == entity) link.entity = 0;
    }
    links_[connection].entity = entity;
    publish_links();
}

void Network::deliver(std::uint64_t connection, std::string_view messages) {
    const auto found = links_.find(connection);
    if (found == links_.end()) return;
    const Link& link = found->second;
    while (!messages.empty()) {
        Arena arena;
        const View message = unpack_next(messages, arena);
        link.player->receive(message);
        if (wire::tag_of(message) != wire::Tag::gate) continue;
        if (decode<players::Gate>(message.at(1)) != players::Gate::view_sent) continue;
        post(players::act.name, connection, link.entity,
             Value::list({link.entity, connection, players::ready.name.view(), Value::list()}));
    }
}

void Network::post(const Name& operation, std::uint64_t lane, Id subject, View args) const {
    kernel::submit(
        core_,
        {.operation = operation.view(), .args = items_of(args), .subject = subject, .lane = lane},
        [](const kernel::Outcome& /*outcome*/) {});
}

void Network::publish_links() const {
    std::vector<networking::ConnectionInfo> all;
    for (const auto& [connection, link] : links_) {
        networking::ConnectionInfo& info = all.emplace_back();
        info.connection = {connection};
        info.address = address_of(connection);
        info.greeted = true;
        if (link.entity != 0) info.entity = link.entity;
    }
    post(report_connections.name, 0, STRAKE_WORLD_ID, Value::list({to_value(all)}));
    core_.symbols.intern("connections").gauge = static_cast<std::int64_t>(all.size());
}

}  // namespace strake::testing
