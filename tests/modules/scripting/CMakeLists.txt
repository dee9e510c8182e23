include(../../support/FixtureModule.cmake)
strake_add_fixture_module(scripting_forge forge forge.cpp)

strake_add_test(scripting
    SOURCES stage.cpp binding_test.cpp failure_test.cpp game_test.cpp loading_test.cpp
    LIBRARIES strake::testing test_processes
    NEEDS strake module_scripting module_scripting_forge module_persistence module_content
          module_maps module_critters module_items module_accounts module_players module_replication)
