#include "player.hpp"

#include <strake/api/accounts.hpp>
#include <strake/api/content.hpp>
#include <strake/token.hpp>

namespace strake::players {
namespace {

constexpr Property<std::string> token_digest{
    "players.token_digest", Audience::server, Storage::durable, {}, content::forbidden};
constexpr Property<bool> counted{.name = "players.counted", .loader = content::forbidden};
constexpr Gauge online_count{"players"};

std::string account_key(Entity owner) {
    return cat("players.player:", owner.id());
}

std::string link_key(Connection from) {
    return cat("players.link:", from.id);
}

std::string token_key(std::string_view digest) {
    return cat("players.token:", digest);
}

}  // namespace

void declare_player(Module& module) {
    module.define(type);
    module.declare(type, account, character, viewpoint, presence, link, in_world, wish);
    module.declare(type, token_digest, counted);
    module.declare(gate, controller, connection, door_closed);
    module.declare(online_count);
    module.provide(find, find_player);
}

Entity make_player(const Job& job, Entity owner) {
    const Entity player = job.create(type);
    player.set_storage_root();
    player.claim(account_key(owner));
    player.set(account, owner);
    return player;
}

void forget(const Job& job, Entity player) {
    set_link(job, player, std::nullopt);
    set_token(job, player, std::nullopt);
    set_counted(job, player, false);
    if (const auto owner = player.get(account)) job.release(account_key(*owner));
    player.reset(account);
}

bool is_forgotten(Entity player) {
    return !player.get(account);
}

std::optional<Entity> find_player(const Job& job, Entity entity) {
    if (entity.is(type)) return is_forgotten(entity) ? std::nullopt : std::optional{entity};
    if (const auto known = entity.get(controller)) return known;
    const auto owner = entity.is(accounts::type) ? entity : entity.get(account);
    return owner ? job.lookup(account_key(*owner)) : std::nullopt;
}

Entity player_of(const Job& job, Entity entity) {
    const auto player = find_player(job, entity);
    if (!player) refuse("not_online", "entity ", entity.id(), " has no player; see players.list");
    return *player;
}

std::optional<Entity> player_on(const Job& job, Connection from) {
    return job.lookup(link_key(from));
}

std::optional<Entity> player_with_token(const Job& job, std::string_view token) {
    return job.lookup(token_key(digest_of_token(token)));
}

void set_link(const Job& job, Entity player, std::optional<Connection> to) {
    if (const auto old = player.get(link)) job.release(link_key(*old));
    player.set(link, to);
    if (to) player.claim(link_key(*to));
}

void set_token(const Job& job, Entity player, std::optional<std::string_view> token) {
    if (const std::string old = player.get(token_digest); !old.empty()) job.release(token_key(old));
    const std::string digest = token ? digest_of_token(*token) : "";
    player.set(token_digest, digest);
    if (token) player.claim(token_key(digest));
}

void set_counted(const Job& job, Entity player, bool wanted) {
    if (player.get(counted) == wanted) return;
    player.set(counted, wanted);
    job.add(online_count, wanted ? 1 : -1);
}

bool is_counted(Entity player) {
    return player.get(counted);
}

std::optional<Entity> if_alive(std::optional<Entity> entity) {
    return entity && entity->exists() && !entity->destroying() ? entity : std::nullopt;
}

}  // namespace strake::players
