include(../../support/FixtureModule.cmake)

add_library(yard STATIC yard.cpp)
target_link_libraries(yard PUBLIC strake::testing strake::geometry GTest::gtest)
target_compile_options(yard PRIVATE -O0)

strake_add_fixture_module(maps_referee referee referee.cpp)
target_link_libraries(module_maps_referee PRIVATE strake::geometry)

strake_add_test(maps
    SOURCES blocking_test.cpp lifecycle_test.cpp map_content_test.cpp maps_test.cpp pitch.cpp
        reach_test.cpp sight_property_test.cpp sight_test.cpp triggers_test.cpp unloading_test.cpp
    LIBRARIES yard strake::client test_processes
    NEEDS server module_maps_referee)
target_include_directories(test_maps PRIVATE "${PROJECT_SOURCE_DIR}/modules/maps")
