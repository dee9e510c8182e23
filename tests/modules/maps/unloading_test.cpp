// Maps and locations that are left on disk.
#include <strake/api/storage.hpp>

#include "pitch.hpp"

namespace strake::testing {
namespace {

class Unloading : public Pitch {
public:
    Unloading() {
        draw("vault", sketch({"..."}));
        draw("lane", sketch({"..."}, drawn(1, "warp", "1,0", {{"dest_map", "vault"}}) +
                                         drawn(2, "warp", "2,0", {{"dest_map", "vault_file"}})));
        folder.write("content/bank.yaml", "bank: {type: location, maps.maps: [vault]}");
        maps_settings = "{generate: [yard, bank], fallback: vault}";
        restart();
        bank = call(maps::find, "bank");
        vault = call(maps::find, "vault");
    }
    void restart() { kick_off("  persistence:\n"); }
    void load(Entity entity) {
        world->admin("storage.load", {{"id", entity.id()}});
        world->settle();
    }

    Entity bank;
    Entity vault;
};

TEST_F(Unloading, IsRefusedWhileAPlayerOrAWatcherIsThere) {
    for (const Entity guest :
         {put("hero", {0, 0}), watcher("guard", {1, 1}), call(maps::spectate, map)}) {
        call(maps::place, guest, vault);
        EXPECT_REFUSED(call(storage::unload, bank), "in_use");
        call(maps::place, guest, map);
    }
    EXPECT_REFUSED(call(storage::unload, vault), "forbidden");
    call(storage::unload, bank);
    EXPECT_FALSE(exists(vault));
}

TEST_F(Unloading, AnUnloadedMapIsNeitherAWarpsEndNorARefuge) {
    call(storage::unload, bank);
    const Entity lane = call(maps::create, "lane");
    const Entity hero = put("hero", {0, 0}, lane);
    steps(hero, {{1, 0}, {2, 0}});
    EXPECT_EQ(holder_of(hero), lane);
    call(maps::regenerate, lane);
    EXPECT_EQ(holder_of(hero), lane);
    load(bank);
    steps(hero, {{1, 0}});
    EXPECT_EQ(holder_of(hero), vault);
}

TEST_F(Unloading, AGeneratedOneIsAfterARestartAsItWasBefore) {
    call(storage::unload, bank);
    restart();
    EXPECT_EQ(call(maps::find, "bank"), bank);
    EXPECT_FALSE(exists(bank));
    load(bank);
    restart();
    EXPECT_TRUE(exists(vault));
}

TEST_F(Unloading, AWallBuiltMeanwhileMovesWhatItEncloses) {
    const Entity guard = put("guard", {0, 0}, vault);
    call(storage::unload, bank);
    draw("vault", sketch({"#.."}));
    world->reload("content");
    world->settle();
    load(bank);
    EXPECT_EQ(cell_of(guard), (Cell{1, 0}));
}

TEST_F(Unloading, NoSpectatorComesBackFromBeforeARestart) {
    const Entity dungeon = decode<Entity>(world->admin("maps.create", {{"source", "vault"}}));
    set(dungeon, storage::on_demand, true);
    const Entity spectator = call(maps::spectate, dungeon);
    restart();
    load(dungeon);
    EXPECT_TRUE(exists(dungeon));
    EXPECT_FALSE(exists(spectator));
}

}  // namespace
}  // namespace strake::testing
