include(../support/FixtureModule.cmake)

strake_add_fixture_module(tools_echo echo echo.cpp)

strake_add_test(tools
    SOURCES scripts_test.cpp strakectl_test.cpp
    LIBRARIES strake::testing strake_ctl test_processes
    NEEDS strake strakectl module_tools_echo)
