include(../support/FixtureModule.cmake)
strake_add_fixture_module(online_probe probe probe.cpp)

# The fixture of every test in which a client meets the server.
add_library(test_online STATIC online.cpp)
target_include_directories(test_online PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_options(test_online PRIVATE -O0)
target_link_libraries(test_online PUBLIC strake::client strake::testing PRIVATE test_paths)
add_dependencies(test_online server module_online_probe)

strake_add_test(client SOURCES bot_test.cpp client_test.cpp movement_test.cpp
    LIBRARIES test_online test_processes)
