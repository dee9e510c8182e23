strake_add_test(research
    SOURCES academy.cpp bench_test.cpp content_test.cpp study_test.cpp writings_test.cpp
    LIBRARIES strake::testing
    NEEDS module_accounts module_actions module_content module_critters module_items module_maps
          module_persistence module_players module_replication module_research module_scripting)
