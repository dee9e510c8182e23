add_library(test_processes STATIC process.cpp server_process.cpp)
target_link_libraries(test_processes PUBLIC strake::yaml PRIVATE test_paths GTest::gtest)
target_compile_options(test_processes PRIVATE -O0)

add_library(test_prefix STATIC EXCLUDE_FROM_ALL prefix.cpp)
target_link_libraries(test_prefix PUBLIC test_processes GTest::gtest PRIVATE test_paths)
target_compile_definitions(test_prefix PRIVATE
    CMAKE_PROGRAM="${CMAKE_COMMAND}" CTEST_PROGRAM="${CMAKE_CTEST_COMMAND}")
target_compile_options(test_prefix PRIVATE -O0)
add_dependencies(test_prefix programs)
