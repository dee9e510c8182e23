#include "listing.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include <strake/api/critters.hpp>
#include <strake/api/operators.hpp>

#include "player.hpp"

namespace strake::players {
namespace {

/// Few, so that a listing never holds many maps at once.
constexpr std::size_t players_per_job = 16;

Player row_of(Entity player) {
    Player row{.player = player,
               .gate = player.get(gate),
               .presence = player.get(presence),
               .connection = player.get(link)};
    if (const auto owner = if_alive(player.get(account))) row.name = owner->get(accounts::name);
    if (const auto eye = if_alive(player.get(viewpoint))) {
        if (eye->is(critters::type)) row.critter = eye;
        row.map = eye->holder();
    }
    return row;
}

std::vector<Player> list_players(Task& task) {
    const std::vector<Entity> all = task.run([](Job& job) { return job.list(type); });
    std::vector<Player> rows;
    for (std::size_t first = 0; first < all.size(); first += players_per_job) {
        const auto page =
            std::span{all}.subspan(first, std::min(players_per_job, all.size() - first));
        std::vector<Player> some = task.run([&](Job& job) {
            std::vector<Player> found;
            for (const Entity listed : page) {
                const auto player = job.find(listed.id());
                if (player && !is_forgotten(*player)) found.push_back(row_of(*player));
            }
            return found;
        });
        std::ranges::move(some, std::back_inserter(rows));
    }
    return rows;
}

std::vector<Player> list_everyone(Task& task) {
    std::vector<Player> rows = list_players(task);
    const bool shows_addresses = task.run(operators::asking_role) >= operators::Role::moderator;
    std::map<Connection, std::size_t> row_on;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (const auto from = rows[i].connection) row_on.emplace(*from, i);
    }
    for (const networking::ConnectionInfo& open : task.call(networking::connections)) {
        const auto known = row_on.find(open.connection);
        Player& row = known != row_on.end() ? rows[known->second] : rows.emplace_back();
        row.connection = open.connection;
        if (shows_addresses) row.address = open.address;
        row.round_trip = open.round_trip;
    }
    return rows;
}

std::vector<Entity> list_viewpoints(Job& job) {
    std::vector<Entity> found;
    for (const Entity player : job.list(type)) {
        if (!player.exists() || !player.get(link)) continue;
        if (const auto eye = player.get(viewpoint)) found.push_back(*eye);
    }
    return found;
}

}  // namespace

void provide_listing(Module& module) {
    module.provide(list, list_everyone);
    module.provide(viewpoints, list_viewpoints);
}

}  // namespace strake::players
