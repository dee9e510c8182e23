include(../support/FixtureModule.cmake)
strake_add_fixture_module(leaky leaky leaky.cpp)

strake_add_test(harness SOURCES bundled_test.cpp confinement_test.cpp player_test.cpp twice_test.cpp
    LIBRARIES strake::testing NEEDS server module_leaky)
