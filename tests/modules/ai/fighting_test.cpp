// Fights, with the module `combat`.
#include <set>

#include <strake/api/combat.hpp>

#include "glade.hpp"

namespace strake::testing {
namespace {

constexpr std::string_view fighters = R"(
arrow: {type: item, items.stackable: true}
victim: {inherits: man, combat.max_health: 100}
ally: {inherits: victim, critters.faction: bats}
biter: {inherits: ghoul, combat.max_health: 40, combat.damage: 5, ai.friends: [bats]}
archer:
  inherits: biter
  maps.sight: 12
  combat.range: 8
  combat.cooldown: 2000
  combat.projectile_speed: 40
)";

class Fight : public OnBothGrids {
protected:
    Fight() {
        folder.write("content/fighters.yaml", fighters);
        open("  combat:\n", GetParam());
    }

    std::int64_t health(Entity critter) { return call(combat::status, critter).health; }
    bool can_be_shot(Entity critter, Entity by) {
        const maps::Line line = call(maps::trace, map, cell_of(by), cell_of(critter));
        return line.stopped_at.value_or(cell_of(critter)) == cell_of(critter);
    }
};

TEST_P(Fight, ABiterStrikesAtItsWeaponsPaceThroughSwapsAndGoesHomeAfterTheKill) {
    const Entity biter = put("biter", {20, 20});
    const Entity victim = put("victim", {25, 20});
    ASSERT_TRUE(soon([&] { return health(victim) < 100; }));
    for (const auto* name : {"ai", "combat", "content", "ai"}) {
        world->reload(name);
        world->advance(1s);
    }
    EXPECT_EQ(health(victim), 75);
    ASSERT_TRUE(comes_to(biter, ai::Activity::none, 25s));
    EXPECT_EQ(get(victim, critters::condition), critters::Condition::dead);
    EXPECT_EQ(mind(biter).lost, ai::Loss::down);
    EXPECT_EQ(cell_of(biter), (Cell{20, 20}));
}

TEST_P(Fight, ABiterCatchesAndStrikesOneThatWalksAwayMoreSlowly) {
    const Entity biter = put("biter", {20, 5});
    const Entity victim = put("victim", {23, 5});
    call(critters::set_speed, biter, 4.5);
    set(biter, ai::leash, 60);
    ASSERT_TRUE(soon([&] { return health(victim) < 100; }));
    call(critters::set_speed, victim, 3.0);
    call(critters::walk, victim, Cell{58, 5});
    world->advance(10s);
    EXPECT_LE(health(victim), 70);
}

TEST_P(Fight, APackThatBlocksNothingSpreadsOut) {
    const Entity victim = put("victim", {25, 20});
    std::vector<Entity> pack;
    for (int x = 18; x < 21; ++x) {
        pack.push_back(put("biter", {x, 20}));
        set(pack.back(), maps::blocks_walking, false);
    }
    world->advance(6s);
    std::set<Cell> taken;
    for (const Entity one : pack) {
        EXPECT_EQ(apart(one, victim), 1);
        taken.insert(cell_of(one));
    }
    EXPECT_EQ(taken.size(), pack.size());
    EXPECT_LE(health(victim), 55);
}

TEST_P(Fight, AnArcherHidesBetweenShotsAndComesOutToShoot) {
    const Entity archer = put("archer", {39, 9});
    const Entity victim = put("victim", {46, 9});
    std::set<std::int64_t> hidden_at;
    for (int look = 0; look < 120; ++look) {
        world->advance(125ms);
        if (!can_be_shot(archer, victim)) hidden_at.insert(health(victim));
    }
    EXPECT_LE(health(victim), 75);
    EXPECT_GE(hidden_at.size(), 5U) << "after each shot";
    EXPECT_GE(apart(archer, victim), 6);
}

TEST_P(Fight, AnArcherInTheOpenStandsAndShoots) {
    const Entity archer = put("archer", {20, 20});
    const Entity victim = put("victim", {31, 20});
    ASSERT_TRUE(soon([&] { return health(victim) < 100; }));
    const Cell post = cell_of(archer);
    EXPECT_GE(apart(archer, victim), 7);
    world->advance(6s);
    EXPECT_EQ(health(victim), 80);
    EXPECT_EQ(cell_of(archer), post);
}

TEST_P(Fight, AnArcherHoldsFirePastAFriendAndMovesForAClearLine) {
    const Entity archer = put("archer", {20, 20});
    const Entity ally = put("ally", {23, 20});
    const Entity victim = put("victim", {26, 20});
    call(critters::set_speed, archer, 0.0);
    world->advance(5s);
    EXPECT_EQ(stance(archer), ai::Stance::attack);
    EXPECT_EQ(health(victim), 100);

    call(critters::set_speed, archer, 4.0);
    EXPECT_TRUE(soon([&] { return health(victim) <= 85; }, 8s));
    EXPECT_EQ(health(ally), 100);
}

TEST_P(Fight, AnArcherWithoutArrowsRuns) {
    const Entity archer = put("archer", {20, 20});
    set(archer, combat::ammo, content::Reference{"arrow"});
    call(items::add, archer, "arrow", 2);
    const Entity victim = put("victim", {25, 20});
    ASSERT_TRUE(comes_to(archer, ai::Activity::fleeing, 8s));
    EXPECT_TRUE(soon([&] { return apart(archer, victim) > 12; }));
    EXPECT_EQ(health(victim), 90);
}

TEST_P(Fight, OneOutOfStaminaIsTiredAndOneBadlyHurtRuns) {
    const Entity biter = put("biter", {20, 20});
    set(biter, combat::max_stamina, 20);
    set(biter, combat::recovery, 1.0);
    set(biter, combat::stamina_cost, 10);
    set(biter, ai::flees_below, 25);
    const Entity victim = put("victim", {21, 20});
    ASSERT_TRUE(soon([&] { return stance(biter) == ai::Stance::tired; }));
    EXPECT_EQ(health(victim), 90);
    EXPECT_TRUE(soon([&] { return health(victim) == 85; }, 10s));

    call(combat::hurt, biter, 31, victim);
    EXPECT_TRUE(soon([&] { return apart(biter, victim) > 8; }));
    EXPECT_EQ(health(victim), 85);
}

TEST_P(Fight, AShotFromOutOfSightBringsTheVictimAndItsKin) {
    const Entity biter = put("biter", {20, 20});
    const Entity kin = put("biter", {17, 20});
    const Entity sniper = put("victim", {32, 20});
    set(sniper, combat::damage, 1);
    set(sniper, combat::range, 20);
    set(sniper, combat::projectile_speed, 40.0);
    world->advance(2s);
    EXPECT_EQ(stance(biter), ai::Stance::idle);
    call(combat::attack, sniper, biter);
    EXPECT_TRUE(soon([&] { return apart(biter, sniper) == 1 && apart(kin, sniper) == 1; }, 8s));
}

TEST_P(Fight, OneThatRespawnsKeepsItsHomeAndHasNoGrudge) {
    const Entity biter = put("biter", {20, 20});
    set(biter, ai::home, Cell{15, 20});
    set(biter, combat::corpse_time, 1000);
    set(biter, combat::respawn_time, 3000);
    const Entity victim = put("victim", {33, 20});
    call(ai::attack, biter, victim);
    ASSERT_TRUE(soon([&] { return health(victim) < 100; }));
    call(combat::hurt, biter, 40, victim);
    world->advance(8s);
    EXPECT_EQ(health(biter), 40);
    EXPECT_EQ(stance(biter), ai::Stance::idle);
    EXPECT_EQ(cell_of(biter), (Cell{15, 20}));
}

TEST_P(Fight, OneThatDiesAbroadIsAtHomeWhereItRespawns) {
    const Entity biter = put("biter", {20, 20});
    set(biter, combat::corpse_time, 1000);
    set(biter, combat::respawn_time, 3000);
    call(critters::transfer, biter, call(maps::create, "yard"), Cell{50, 35});
    set(biter, ai::home, Cell{52, 35});
    call(combat::hurt, biter, 40);
    world->advance(6s);
    EXPECT_EQ(mind(biter).home, (Cell{20, 20}));
    EXPECT_EQ(cell_of(biter), (Cell{20, 20}));
}

TEST_P(Fight, NobodyIsChasedWhomCombatProtects) {
    const Entity biter = put("biter", {20, 20});
    put("man", {22, 20});
    EXPECT_FALSE(soon([&] { return stance(biter) != ai::Stance::idle; }, 3s));
    const Entity victim = put("victim", {24, 20});
    ASSERT_TRUE(soon([&] { return health(victim) < 100; }));
    set(map, combat::safe, true);
    ASSERT_TRUE(comes_to(biter, ai::Activity::none));
    EXPECT_EQ(mind(biter).lost, ai::Loss::peace);
}

INSTANTIATE_TEST_SUITE_P(Grids, Fight, ::testing::Values(Geometry::square, Geometry::hex_y_odd),
                         [](const auto& grid) { return std::string{name_of(grid.param)}; });

}  // namespace
}  // namespace strake::testing
