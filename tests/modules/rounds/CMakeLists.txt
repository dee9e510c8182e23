strake_add_test(rounds
    SOURCES content_test.cpp lists.cpp lives_test.cpp phases_test.cpp winning_test.cpp
    LIBRARIES strake::testing
    NEEDS module_accounts module_chat module_combat module_content module_critters module_items
          module_maps module_persistence module_players module_replication module_research
          module_rounds module_scripting module_world)
