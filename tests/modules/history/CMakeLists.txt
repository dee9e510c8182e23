include(../../support/FixtureModule.cmake)
strake_add_fixture_module(keepsakes keepsakes keepsakes.cpp)

strake_add_test(history
    SOURCES archive.cpp collections_test.cpp history_test.cpp transfer_test.cpp
    LIBRARIES yard
    NEEDS module_content module_maps module_critters module_items module_persistence module_keepsakes)
