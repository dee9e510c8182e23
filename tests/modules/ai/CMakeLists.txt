include(../../support/FixtureModule.cmake)

strake_add_fixture_module(ai_usher usher usher.cpp)

strake_add_test(ai SOURCES ai_test.cpp
    LIBRARIES yard strake::geometry
    NEEDS module_content module_maps module_critters module_items module_ai module_persistence
          module_ai_usher)
