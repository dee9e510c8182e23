strake_add_test(combat
    SOURCES attacks_test.cpp brawl_test.cpp content_test.cpp death_test.cpp projectiles_test.cpp
            ring.cpp vitals_test.cpp
    LIBRARIES strake::testing
    NEEDS module_content module_maps module_critters module_items module_combat module_persistence
          module_accounts module_players module_replication module_scripting module_actions)
