# Frozen: never edit. If it stops building, the change to Strake is the fault.
cmake_minimum_required(VERSION 3.25)
project(Ferry C CXX)
enable_testing()
find_package(Strake 0.1 REQUIRED)

strake_add_module(ferry ferry.cpp)
target_link_libraries(module_ferry PRIVATE
    strake::sdk strake::geometry strake::msgpack strake::yaml strake::token)

# It sees only the header of its own release, so it is what a compiler made of it then.
add_library(tally MODULE tally.c)
target_include_directories(tally PRIVATE old)
set_target_properties(tally PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib/strake/modules")

strake_add_tests(ferry ferry_test.cpp)
target_link_libraries(test_ferry PRIVATE
    strake::testing strake::client strake::embedded strake::wire strake::release)
target_compile_definitions(test_ferry PRIVATE FERRY_MODULES="$<TARGET_FILE_DIR:tally>")
add_dependencies(test_ferry tally)
strake_add_run(server.yaml)
