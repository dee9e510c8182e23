strake_add_module(combat attacks.cpp blows.cpp buffs.cpp combat.cpp consuming.cpp content_check.cpp
    fates.cpp hurts.cpp loot.cpp meters.cpp projectiles.cpp respawns.cpp scene.cpp)
target_link_libraries(module_combat PRIVATE strake::geometry)
