add_library(test_processes STATIC process.cpp server_process.cpp)
target_link_libraries(test_processes PUBLIC strake::yaml PRIVATE test_paths GTest::gtest)
target_compile_options(test_processes PRIVATE -O0)
