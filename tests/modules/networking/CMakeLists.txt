include(../../support/FixtureModule.cmake)
strake_add_fixture_module(failing_networking failing_networking failing_successor.cpp)

strake_add_test(networking
    SOURCES networking_test.cpp LIBRARIES test_online NEEDS module_failing_networking)
