#include "view.hpp"

#include <algorithm>

#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/players.hpp>
#include <strake/msgpack.hpp>
#include <strake/wire.hpp>

namespace strake::replication {

std::optional<networking::Connection> connection_of(Entity entity) {
    if (!entity.is(critters::type)) return std::nullopt;
    return entity.get(players::connection);
}

std::optional<Entity> map_of(Entity entity) {
    const auto holder = entity.holder();
    if (holder && holder->exists() && holder->is(maps::type)) return holder;
    return std::nullopt;
}

std::vector<Id> owners_of(const Job& job, Id id) {
    std::vector<Id> owners;
    std::optional<Entity> at = id == 0 ? std::nullopt : job.find(id);
    while (at && at->exists() && !at->is(maps::type)) {
        if (connection_of(*at)) owners.push_back(at->id());
        at = at->holder();
    }
    return owners;
}

std::vector<Entity> subtree(Entity root) {
    std::vector<Entity> all{root};
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (const Entity child : all[i].children()) {
            if (child.exists() && !child.is(maps::type)) all.push_back(child);
        }
    }
    return all;
}

std::vector<Shown> view_of(Entity player, const std::vector<Entity>& seen) {
    std::vector<Shown> view;
    if (const auto map = map_of(player)) view.push_back({map->id(), Audience::public_});
    for (const Entity own : subtree(player)) view.push_back({own.id(), Audience::owner});
    for (const Entity other : seen) {
        if (other.exists()) view.push_back({other.id(), Audience::public_});
    }
    return view;
}

void write_whole(std::string& out, Entity entity, Audience up_to) {
    const auto is_shown = [up_to](const strake_own_value& own) {
        const auto audience = static_cast<Audience>(own.audience);
        return audience == Audience::public_ ||
               (audience == Audience::owner && up_to == Audience::owner);
    };
    const strake_entity about = entity.describe();
    wire::write_start(out, wire::Tag::enter, 6);
    pack(entity.id(), out);
    pack(Name{*about.type}.view(), out);
    pack(Name{*about.proto}.view(), out);
    pack(about.holder, out);
    pack(Name{*about.slot}.view(), out);
    const auto values = entity.values();
    pack_map_header(static_cast<std::size_t>(std::ranges::count_if(values, is_shown)), out);
    for (const strake_own_value& own : values) {
        if (!is_shown(own)) continue;
        pack(Name{*own.property}.view(), out);
        pack(own.value, out);
    }
}

}  // namespace strake::replication
