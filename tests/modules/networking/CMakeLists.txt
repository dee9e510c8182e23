include(../../support/FixtureModule.cmake)
strake_add_fixture_module(failing_networking failing_networking failing_successor.cpp)
strake_add_fixture_module(networking_tap tap tap.cpp)

strake_add_test(networking
    SOURCES edge_fixture.cpp limits_test.cpp networking_test.cpp python_test.cpp relay.cpp
            swap_test.cpp transports_test.cpp udp_limits_test.cpp
    LIBRARIES test_online test_processes PkgConfig::enet
    NEEDS strakectl module_failing_networking module_networking_tap)
