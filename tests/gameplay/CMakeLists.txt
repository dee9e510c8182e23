strake_add_test(gameplay
    SOURCES adventure.cpp late_module_test.cpp manual_test.cpp quest_test.cpp subsets_test.cpp
    LIBRARIES strake::client strake::testing NEEDS server)
