include(../../support/FixtureModule.cmake)

strake_add_fixture_module(persistence_ledger ledger ledger.cpp)
strake_add_fixture_module(persistence_faulty faulty_disk faulty_disk.cpp)
target_include_directories(module_persistence_faulty PRIVATE "${PROJECT_SOURCE_DIR}/modules/persistence")
target_link_libraries(module_persistence_faulty PRIVATE persistence_core)

strake_add_test(persistence
    SOURCES loading_test.cpp overtaken_test.cpp persistence_test.cpp
    LIBRARIES strake::testing test_processes strake_kernel
    NEEDS module_persistence module_persistence_faulty module_persistence_ledger)
target_include_directories(test_persistence PRIVATE "${PROJECT_SOURCE_DIR}")
