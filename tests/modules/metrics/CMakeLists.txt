include(../../support/FixtureModule.cmake)
strake_add_fixture_module(metrics_oddity oddity oddity.cpp)

strake_add_test(metrics
    SOURCES metrics_test.cpp
    LIBRARIES test_online test_processes
    NEEDS module_metrics_oddity module_persistence_faulty)
