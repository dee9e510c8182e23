// Whatever is committed, every mirror equals its audit.
#include <random>

#include <gtest/gtest.h>

#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/players.hpp>

#include "views.hpp"

namespace {
using namespace online;

struct Stage {
    /// The first is the likeliest, so that players meet.
    std::vector<Id> maps;
    Id location = 0;
    std::vector<Id> characters;
};

/// Random changes to all that is on the stage.
class Chaos {
public:
    Chaos(Job& job, const Stage& stage, std::uint32_t seed)
        : job_(job), stage_(stage), random_(seed) {}

    /// False if the change was not possible.
    bool change_something() {
        gather();
        try {
            const int kind = below(10);
            if (kind < 3) write(any());
            if (kind >= 3 && kind < 8) rearrange(any(), any());
            if (kind >= 8) move_player(job_.entity(pick(stage_.characters)));
            return true;
        } catch (const Refusal&) {
            return false;
        }
    }

private:
    std::int32_t below(std::size_t limit) { return static_cast<std::int32_t>(random_() % limit); }
    template <class T>
    T pick(const std::vector<T>& all) {
        return all.at(random_() % all.size());
    }
    Entity any() { return pick(entities_); }
    Cell any_cell() { return {below(24), below(10)}; }
    Entity any_map() { return job_.entity(below(2) == 0 ? stage_.maps[0] : pick(stage_.maps)); }
    Audience any_audience() { return static_cast<Audience>(std::min(below(4), 2)); }
    const char* any_slot() { return below(3) == 0 ? "" : "hand"; }

    void gather() {
        std::set<Entity> roots{job_.world(), job_.entity(stage_.location)};
        for (const Id id : stage_.maps) roots.insert(job_.entity(id));
        for (const Id id : stage_.characters) roots.insert(job_.entity(id).holder().value());
        entities_.assign(roots.begin(), roots.end());
        for (std::size_t i = 0; i < entities_.size(); ++i) {
            for (const Entity held : entities_[i].children()) {
                if (is_loose(held) || held.is(critters::type)) entities_.push_back(held);
            }
        }
    }

    static bool is_loose(Entity entity) {
        return entity.is(items::type) || entity.is(probe::charm);
    }

    void write(Entity one) {
        const std::string text = cat(below(3));
        const int kind = below(10);
        if (kind <= 1) one.set(below(2) == 0 ? probe::for_all : probe::for_owner, text);
        if (kind == 2) one.reset(below(2) == 0 ? probe::for_all : probe::for_owner);
        if (kind == 3) one.set(probe::notes, below(2), text);
        if (kind == 4) one.erase(probe::notes, below(2));
        if (kind == 5) one.set(probe::skills, {{below(3), true}});
        if (kind == 6) one.erase(probe::skills, below(3));
        if (kind == 7) one.set(items::slots, "hand", any_audience());
        if (kind == 8) change_audience(one.expect(probe::charm));
        if (kind == 9) conceal(one.expect(critters::type));
    }

    void change_audience(Entity charm) {
        charm.set(content::audience, any_audience());
        may_destroy_ = false;
    }

    void conceal(Entity critter) {
        critter.set(maps::concealed, true);
        critter.set(probe::seen_as, static_cast<maps::Visibility>(below(4)));
        job_.call(maps::refresh, critter);
    }

    void rearrange(Entity one, Entity other) {
        const int kind = below(11);
        if (kind == 0) job_.call(items::create, below(2) == 0 ? "coin" : "bag", one);
        if (kind == 1) make_charm(job_, one, any_audience());
        if (kind == 2) job_.call(items::move, one, other);
        if (kind == 3 && is_loose(one)) job_.call(maps::place, one, any_map(), any_cell());
        if (kind == 4) job_.call(critters::walk, one, any_cell());
        if (kind == 5 && below(3) == 0) job_.call(critters::create, "villager", any_map());
        if (kind == 6 && is_loose(one)) one.move_to(one.holder(), any_slot());
        const bool is_expendable = is_loose(one) || one.proto() == "villager";
        if (kind == 7 && is_expendable && may_destroy_) one.destroy();
        if (kind == 8 && is_loose(one)) one.move_to(other, any_slot());
        if (kind == 9 && is_loose(one)) one.move_to(job_.entity(pick(stage_.characters)), "hand");
        if (kind == 10) job_.call(critters::transfer, one, any_map(), any_cell());
    }

    void move_player(Entity character) {
        const int kind = below(10);
        const Entity companion = job_.entity(pick(stage_.characters));
        if (kind <= 2) job_.call(critters::transfer, character, any_map(), any_cell());
        if (kind == 3)
            job_.call(critters::travel, character, job_.call(critters::travel, companion));
        if (kind == 4) job_.call(players::release, character);
        if (kind == 5) job_.call(players::spectate, character, any_map(), any_cell());
        if (kind >= 6 && kind <= 8) job_.call(players::switch_to, character, character);
        if (kind == 9 && below(5) == 0 && may_destroy_) job_.call(maps::regenerate, any_map());
    }

    Job& job_;
    const Stage& stage_;
    std::mt19937 random_;
    std::vector<Entity> entities_;
    /// No job may change a custom entity's audience and also destroy it.
    bool may_destroy_ = true;
};

/// Some transactions are undone at their end.
void commit_chaos(Game& game, const Stage& stage, std::uint32_t seed) {
    const bool undone = seed % 7 == 0;
    const auto body = [&](Job& job) {
        Chaos chaos{job, stage, seed};
        for (std::uint32_t made = 0; made <= seed % 12;) made += chaos.change_something() ? 1 : 0;
        if (undone) refuse("undone", "on purpose");
    };
    EXPECT_EQ(refusal_code([&] { game.world().run(body); }), undone ? "undone" : "");
}

TEST(Chaos, LeavesEveryMirrorEqualToItsAudit) {
    Game game;
    const std::array clients{&game.guest({1, 1}), &game.guest({10, 5}), &game.guest({20, 5})};
    Stage stage = game.world().run([](Job& job) {
        const Entity town = job.call(maps::create_location);
        return Stage{
            {job.call(maps::create, "field", town).id(), job.call(maps::create, "cave", town).id()},
            town.id(),
            {}};
    });
    stage.maps.push_back(game.map("field"));
    for (Client* client : clients) {
        stage.characters.push_back(self(*client));
        expect_orderly_stream(*client);
    }
    const char* asked = std::getenv("STRAKE_SEEDS");
    const auto seeds = static_cast<std::uint32_t>(asked != nullptr ? std::stoul(asked) : 400);
    std::set<std::string> places;
    for (std::uint32_t seed = 1; seed <= seeds && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        if (seed % 150 == 50) game.world().reload("replication");
        if (seed % 150 == 100) game.edit_content("for_owner: ", "for_owner: more ");
        commit_chaos(game, stage, seed);
        game.world().advance(Millis{200});
        for (Client* client : clients) {
            // After a switch, the client must hear of its new view before it can say that it is
            // ready.
            game.call(*client, "probe.connection");
            const client::Mirror& mirror = checked(game, *client);
            places.insert(cat(mirror.self()->type, mirror.group() != nullptr ? " in a group" : "",
                              mirror.location() != nullptr ? " in a location" : ""));
        }
    }
    for (const char* met :
         {"critter in a group", "critter in a location", "spectator in a location"}) {
        EXPECT_TRUE(places.contains(met)) << met;
    }
    EXPECT_FALSE(contains(game.world().log(), "fault")) << game.world().log();
}

}  // namespace
