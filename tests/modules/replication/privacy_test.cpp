// What a bystander can find in all that it decrypts.
#include <gtest/gtest.h>

#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/msgpack.hpp>

#include "views.hpp"

namespace {
using namespace online;

/// Entities by name. Those in capitals must stay unknown to a bystander.
using Cast = std::map<std::string, Id>;

Cast make_cast(Job& job, Entity owner) {
    const Entity map = *owner.holder();
    const Entity bag = job.call(items::create, "bag", owner);
    const Entity sword = job.call(items::create, "bag", owner);
    owner.set(items::slots, "hand", Audience::public_);
    sword.move_to(owner, "hand");
    return {{"owner", owner.id()},
            {"map", map.id()},
            {"world", job.world().id()},
            {"sword", sword.id()},
            {"title", make_charm(job, owner, Audience::public_).id()},
            {"BAG", bag.id()},
            {"IN_BAG", job.call(items::create, "coin", bag).id()},
            {"IN_SWORD", job.call(items::create, "bag", sword).id()},
            {"QUEST", make_charm(job, owner, Audience::owner).id()},
            {"PLOT", make_charm(job, job.world(), Audience::server).id()},
            {"FAR", job.call(critters::create, "villager", map, Cell{39, 9}).id()}};
}

bool is_secret(const std::string& name) {
    return name.front() <= 'Z';
}

void mark_cast(Game& game, const Cast& cast, std::string_view when) {
    game.world().run([&](Job& job) {
        for (const auto& [name, id] : cast) {
            const std::string text = cat(is_secret(name) ? "HIDDEN " : "shown ", name, " ", when);
            job.entity(id).set(probe::for_server, "SERVER");
            job.entity(id).set(probe::for_owner, cat("OWNER ", when));
            job.entity(id).set(probe::for_all, text);
        }
    });
}

/// The entities that the messages of the view are about.
std::set<Id> entities_named_in(std::string_view transcript) {
    std::set<Id> ids;
    Arena arena;
    while (!transcript.empty()) {
        const View next = unpack_next(transcript, arena);
        const wire::Tag tag = wire::tag_of(next);
        if (tag == wire::Tag::reset || tag == wire::Tag::enter || tag == wire::Tag::audit) {
            for (const View entity : next.at(tag == wire::Tag::reset ? 2 : 1).items()) {
                ids.insert(decode<Id>(entity.at(0)));
            }
        } else if (tag >= wire::Tag::leave && tag <= wire::Tag::set_element) {
            ids.insert(decode<Id>(next.at(1)));
        }
    }
    return ids;
}

std::vector<std::string> server_properties(Game& game) {
    return game.world().run([](Job& job) {
        auto names = job.call(Operation<std::vector<std::string>()>{"schema.properties"});
        std::erase_if(names, [&](const std::string& name) {
            return job.declaration(name).audience != Audience::server;
        });
        return names;
    });
}

TEST(Privacy, ABystandersWholeStreamHoldsNoPrivateValueNameOrEntity) {
    Game game;
    Client& owner = game.guest();
    const Cast cast =
        game.world().run([&](Job& job) { return make_cast(job, job.entity(self(owner))); });
    mark_cast(game, cast, "whole");

    RawPeer bystander{game.endpoint()};
    game.world().admin("players.set_start",
                       {{"map", cast.at("map")}, {"at", to_value(Cell{2, 2})}});
    bystander.greet().call(1, "players.guest");
    bystander.next(wire::Tag::reply);
    mark_cast(game, cast, "delta");
    game.world().reload("replication");
    mark_cast(game, cast, "swapped");
    EXPECT_EQ(checked(game, owner).find(cast.at("IN_BAG"))->get(probe::for_owner), "OWNER swapped");
    EXPECT_EQ(owner.mirror().self()->get(probe::for_server), "");
    game.world().run([&](Job& job) {
        job.entity(cast.at("IN_BAG")).move_to(job.entity(cast.at("owner")));
        for (const char* name : {"BAG", "QUEST", "PLOT", "FAR"})
            job.entity(cast.at(name)).destroy();
    });
    for (const char* operation : {"players.ready", "replication.audit"}) {
        bystander.call(2, operation);
        EXPECT_TRUE(bystander.next(wire::Tag::reply).at(2).is_nil()) << operation;
    }

    const std::string& stream = bystander.transcript();
    const std::set<Id> known = entities_named_in(stream);
    for (const auto& [name, id] : cast) {
        EXPECT_EQ(known.contains(id), !is_secret(name)) << name;
        for (const char* when : {"whole", "delta", "swapped"}) {
            EXPECT_EQ(contains(stream, cat(" ", name, " ", when)), !is_secret(name))
                << name << when;
        }
    }
    for (const char* hidden : {"SERVER", "OWNER", "HIDDEN"}) {
        EXPECT_FALSE(contains(stream, hidden)) << hidden;
    }
    EXPECT_TRUE(contains(stream, pack(probe::for_all.name.view())));
    const std::vector<std::string> names = server_properties(game);
    EXPECT_GT(names.size(), 10U);
    for (const std::string& name : names) EXPECT_FALSE(contains(stream, pack(name))) << name;
}

}  // namespace
