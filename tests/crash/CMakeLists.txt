include(../support/FixtureModule.cmake)
strake_add_fixture_module(crash_bazaar bazaar bazaar.cpp)

strake_add_test(crash
    SOURCES crash_test.cpp trader.cpp trial.cpp
    LIBRARIES strake::client strake::msgpack strake::testing strake_ctl test_processes PkgConfig::zmq
    NEEDS server module_crash_bazaar module_persistence_faulty)
