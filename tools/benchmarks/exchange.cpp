// The gameplay module of the `trades` benchmark. On each map, critters pay one another in a ring.
#include <chrono>
#include <thread>

#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr std::int64_t map_count = 20;
constexpr std::int64_t critters_per_map = 50;
constexpr std::int64_t first_coins = 1'000'000;
/// The stack that shrinks and the one that grows.
constexpr std::int64_t rows_per_move = 2;

/// Its place in the ring.
constexpr Property<std::int64_t> seat{"exchange.seat", Audience::server, Storage::durable};
/// Of a map: how many of its critters have made all their moves.
constexpr Property<std::int64_t> finished{"exchange.finished"};
/// (stack, payee, coins, moves left)
constexpr Operation<void(Entity, Entity, std::int64_t, std::int64_t)> pay{"exchange.pay"};

/// Neighbours pay different sums, so that a move that was not stored shows in the balances.
std::int64_t price_at(std::int64_t place) {
    return 1 + (place % critters_per_map);
}

void pay_next(Job& job, Entity stack, Entity payee, std::int64_t coins, std::int64_t left) {
    job.call(items::move, stack, payee, coins);
    if (left > 1) {
        job.post({}, pay, stack, payee, coins, left - 1);
    } else if (const auto map = payee.holder()) {
        map->set(finished, map->get(finished) + 1);
    }
}

Id make_ring(Job& job) {
    const Entity map = job.call(maps::create, "hall");
    map.set_storage_root();
    for (std::int64_t place = 0; place < critters_per_map; ++place) {
        const Entity critter = job.call(critters::create, "merchant", map);
        critter.set(seat, place);
        job.call(items::create, "coin", critter, first_coins);
    }
    return map.id();
}

void start_ring(const Job& job, Entity map, std::int64_t moves) {
    const std::vector<Entity> ring = map.children(critters::type);
    for (std::size_t at = 0; at < ring.size(); ++at) {
        job.post({}, pay, ring[at].children(items::type).at(0), ring[(at + 1) % ring.size()],
                 price_at(ring[at].get(seat)), moves);
    }
}

/// Returns rows a second, from the first move until the last is synced.
double trade(Task& task, std::int64_t moves) {
    std::vector<Id> halls(map_count);
    for (Id& hall : halls) hall = task.run(make_ring);
    task.call(flush_journal);
    const auto start = std::chrono::steady_clock::now();
    task.run([&](Job& job) {
        for (const Id hall : halls) start_ring(job, job.entity(hall), moves);
    });
    for (const Id hall : halls) {
        while (task.run([&](Job& job) { return job.entity(hall).get(finished); }) <
               critters_per_map) {
            if (task.cancelled()) refuse("cancelled", "the trading was cut short");
            std::this_thread::sleep_for(Millis{10});
        }
    }
    task.call(flush_journal);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    return static_cast<double>(map_count * critters_per_map * moves * rows_per_move) / time.count();
}

void audit(Job& job, std::int64_t moves) {
    const std::vector<Entity> all = job.list(critters::type);
    if (std::ssize(all) != map_count * critters_per_map) {
        refuse("miscounted", "there are ", all.size(), " critters");
    }
    for (const Entity critter : all) {
        const std::int64_t place = critter.get(seat);
        const std::int64_t gain = price_at(place + critters_per_map - 1) - price_at(place);
        const std::int64_t coins = job.call(items::count, critter, "coin");
        if (coins != first_coins + (gain * moves)) {
            refuse("miscounted", "critter ", critter.id(), " has ", coins, " coins");
        }
    }
}

}  // namespace

STRAKE_MODULE(exchange, module) {
    module.needs(critters::api, items::api, maps::api);
    module.declare(seat, finished);
    module.provide(pay, pay_next);
    module.provide("exchange.trade", trade, {{"moves"}, "Time that many moves by each critter"});
    module.provide("exchange.audit", audit, {{"moves"}, "Refuse unless every move is there"});
}
