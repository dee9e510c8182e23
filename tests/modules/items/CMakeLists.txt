include(../../support/FixtureModule.cmake)
strake_add_fixture_module(meddler meddler meddler.cpp meddler_chaos.cpp)

strake_add_test(items
    SOURCES conservation_test.cpp events_test.cpp handling_test.cpp items_test.cpp market.cpp
    LIBRARIES yard
    NEEDS module_content module_maps module_critters module_items module_persistence module_meddler)
