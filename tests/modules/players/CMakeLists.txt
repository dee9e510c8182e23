include(../../support/FixtureModule.cmake)
strake_add_fixture_module(players_referee referee referee.cpp)
target_link_libraries(module_players_referee PRIVATE strake::geometry)

strake_add_test(players
    SOURCES match.cpp arriving_test.cpp client_calls_test.cpp crash_test.cpp door_test.cpp intent_test.cpp
        leaving_test.cpp residence_test.cpp resume_test.cpp roll_call_test.cpp viewpoints_test.cpp
    LIBRARIES test_online test_processes
    NEEDS module_persistence_faulty module_players_referee strakectl)
