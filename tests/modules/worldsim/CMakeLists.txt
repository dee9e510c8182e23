strake_add_test(worldsim
    SOURCES calendar_test.cpp company_test.cpp content_test.cpp director_test.cpp minds_test.cpp travel_test.cpp
            vale.cpp cost_test.cpp
    LIBRARIES strake::testing strake::geometry
    NEEDS module_accounts module_ai module_combat module_content module_critters module_items module_maps
          module_persistence module_players module_replication module_scripting module_worldsim)
