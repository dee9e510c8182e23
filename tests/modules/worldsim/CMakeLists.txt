strake_add_test(worldsim
    SOURCES calendar_test.cpp company_test.cpp content_test.cpp director_test.cpp minds_test.cpp travel_test.cpp
            vale.cpp
    LIBRARIES strake::testing strake::geometry
    NEEDS module_accounts module_ai module_combat module_content module_critters module_items module_maps
          module_persistence module_players module_replication module_scripting module_worldsim)

# A benchmark, here because it shares the tests' world.
add_executable(bench_travel EXCLUDE_FROM_ALL travel_cost.cpp vale.cpp)
target_link_libraries(bench_travel PRIVATE
    strake::testing strake::geometry test_paths GTest::gmock GTest::gtest_main)
target_include_directories(bench_travel PRIVATE "${PROJECT_SOURCE_DIR}/tests")
add_dependencies(bench_travel server)
