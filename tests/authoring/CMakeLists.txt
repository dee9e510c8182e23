strake_add_test(authoring
    SOURCES generate_test.cpp script_tests_test.cpp source_map_test.cpp
    LIBRARIES strake::source_map strake::testing test_processes
    NEEDS server strake-test)

# These need Node and a compiler, and what they run is no part of a sanitizer's business.
if(NOT STRAKE_SANITIZE)
    strake_add_test(tutorial
        SOURCES new_game_test.cpp tutorial_test.cpp
        LIBRARIES strake::testing test_prefix test_processes
        NEEDS programs)
endif()
